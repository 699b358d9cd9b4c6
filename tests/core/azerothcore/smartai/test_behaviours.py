"""The behaviours that a row installs. From the server's `SmartScript::InstallTemplate`."""

import pytest

from tests.core.azerothcore.scenes import Scene, creature, exact, times
from tests.smart_arena import GUIDE, MAGE, SLOW_BOLT, ZAP, row


def casts_ms(run):
    return [each.ms for each in run.all("cast_went")]


@pytest.mark.parametrize(("mana", "casts"), [(450, True), (449, False)])
def test_a_caster_starts_with_15_percent_more_mana_than_that_at_which_it_stops(smart, mana, casts):
    run = smart(row("respawn", f"install_template 1 {ZAP} 500 500 0 30", of=3))
    run.play(
        "gm spawn creature_3 40 43",
        f"gm set {MAGE} mana={mana} mana_regen=0",
        f"gm threat {MAGE} hero",
        "wait 1500ms",
    )
    assert (run.actor(MAGE).phase, len(casts_ms(run))) == ((1, 3) if casts else (0, 0))
    run.play(f"gm set {MAGE} mana=300", "wait 100ms")
    assert (run.actor(MAGE).phase, len(casts_ms(run.play("wait 2s")))) == (0, 3 if casts else 0)


@pytest.mark.parametrize(
    ("stops_pct", "mana", "phase"), [(14, 999, 0), (14, 1000, 1), (15, 300, 1)]
)
def test_one_that_stops_below_15_percent_starts_only_at_full_mana(smart, stops_pct, mana, phase):
    run = smart(row("respawn", f"install_template 1 {ZAP} 500 500 0 {stops_pct}", of=3))
    run.play(
        "gm spawn creature_3 40 43",
        f"gm set {MAGE} mana={mana} mana_regen=0",
        f"gm threat {MAGE} hero",
        "wait 200ms",
    )
    assert run.actor(MAGE).phase == phase


def test_a_second_behaviour_is_turned_down_but_the_basic_one_is_none(smart):
    run = smart(*(row("respawn", f"install_template {n} {ZAP} 500 500") for n in (0, 2, 1)))
    assert run.play("gm spawn creature_1 40 43").whys() == [("creature_1:2", "no_effect")]
    assert [len(run.targets(row=n)) for n in range(3)] == [1, 1, 0]


@pytest.mark.parametrize("x", [45, 55])
def test_a_cage_frees_its_captive_within_10_yards_who_steps_out_and_speaks(smart, x):
    rows = (
        row("respawn", "install_template 4 2 1", source=1),
        row("respawn", "install_template 5 1 500 1 5 3", of=2),
    )
    run = smart(*rows, row("data_set", "talk 0", "closest_creature 2", source=1))
    run.play(
        "gm spawn object_1 41 40",
        f"gm spawn creature_2 {x} 40",
        "wait 1s",
        "use object_1_1",
        "wait 4s",
    )
    freed = x == 45
    assert run.actor(GUIDE).at == (x, 33 if freed else 40)
    assert run.said() == ([(3100, "0"), (3100, "3")] if freed else [])


CAGE, TURRET = "object_1_1", "creature_11_1"
MAGE_SPAWN, MAGE_PULL = "gm spawn creature_3 40 50", f"gm threat {MAGE} hero"
scene = Scene(
    row("ai_started", f"install_template 2 {SLOW_BOLT} 500 500", "self 2", of=11),
    row("data_set", "talk 1", "closest_creature 2", source=1),
    sql=creature(11),
)
CASTER = {
    pct: scene.order(f"install_template 1 {ZAP} 500 500 0 {pct}", of=3) for pct in (30, 115, 116)
}
NO_CHASE = scene.order("combat_movement 0", of=3)
CAGES = {late: scene.order(f"install_template 4 2 {late}", source=1) for late in (0, 1)}
CAPTIVE, FREE = scene.order("install_template 5 1 500 1 5 3", of=2), scene.order("set_data", of=2)
MISPLACED = [
    scene.order("install_template 4 2", of=2),
    scene.order("install_template 5 1", source=1),
    scene.order("install_template 3 2", source=1),
    scene.order("install_template 3 1", of=2),
]
TO_ITSELF = scene.order("move_to 1", of=2, target_x=1)
OPEN = f"gm event {CAGE} object_state_changed 2"


def caged(x, *lines):
    """The cage stands at 41,40. It is no thicker than 0.4 yd, and the guide reaches 1.5."""
    return scene.play("gm spawn object_1 41 40", f"gm spawn creature_2 {x} 40", *lines)


def acted(run, key):
    """Return when each installed row acted, or found nobody to act on."""
    rows = [(each.ms, each.row) for each in run.all("row_fired", script="template", actor=key)]
    whys = run.all("why", about="row", actor=key)
    return sorted(rows + [(each.ms, int(each.subject.split(":")[1])) for each in whys])


def test_a_turret_that_is_installed_in_time_stands_and_casts_at_once_with_its_targets_flags():
    run = scene.play("gm spawn creature_11 40 50", f"gm threat {TURRET} hero", "wait 600ms")
    assert (casts_ms(run), run.all("moved")) == ([50, 600], [])


@pytest.mark.parametrize(("mana", "rows"), [(0, [2, 3]), (300, [2, 3]), (310, []), (1000, [1])])
def test_a_caster_looks_at_its_mana_every_second(mana, rows):
    run = scene.play(MAGE_SPAWN, f"gm set {MAGE} mana={mana} mana_regen=0", CASTER[30], MAGE_PULL)
    timers = run.play("wait 4s").all("row_timer", script="template")
    waits = [(each.row, each.wait_ms) for each in timers if each.row]
    assert waits == [(n, 1000) for n in rows] * 4


def test_a_caster_that_is_out_of_mana_gives_chase():
    run = scene.play(MAGE_SPAWN, f"gm set {MAGE} mana=0 mana_regen=0", NO_CHASE, CASTER[30])
    assert exact(run.play(MAGE_PULL, "wait 1500ms"), MAGE) == (40, 43.5)


@pytest.mark.parametrize(("stops_pct", "phases"), [(115, []), (116, [1, 0])])
def test_above_115_percent_the_mana_to_start_at_is_full_mana_again(stops_pct, phases):
    run = scene.play(MAGE_SPAWN, CASTER[stops_pct], MAGE_PULL, "wait 100ms")
    assert [each.phase for each in run.all("phase_changed")] == phases


@pytest.mark.parametrize("order", MISPLACED)
def test_a_cage_is_only_an_object_a_captive_only_a_creature_and_the_passive_kind_adds_nothing(
    order,
):
    run = caged(43, order, "wait 100ms", OPEN, f"gm event {GUIDE} object_state_changed 2", FREE)
    assert acted(run, CAGE) + acted(run, GUIDE) == []


@pytest.mark.parametrize(("late", "credit_ms"), [(0, 100), (1, 200)])
def test_a_cage_tries_to_give_credit_as_it_opens_or_when_its_captive_is_away(late, credit_ms):
    """It finds nobody to credit, since the server stores no target for that."""
    run = caged(43, CAGES[late], "wait 100ms", OPEN, "wait 100ms", f"gm event {CAGE} data_set 0 0")
    assert times(run, "why", subject="template:3", reason="no_target") == [credit_ms]


@pytest.mark.parametrize(("x", "found"), [(52, [(GUIDE,)]), (53, [])])
def test_a_cage_signals_a_captive_less_than_10_yards_off(x, found):
    assert caged(x, CAGES[0], "wait 100ms", OPEN).targets("template", 2) == found


@pytest.mark.parametrize(("x", "found"), [(52, [(CAGE,)]), (53, [()])])
def test_a_captive_remembers_a_cage_less_than_10_yards_off(x, found):
    assert caged(x, CAPTIVE, "wait 100ms", FREE).targets("template", 0) == found


@pytest.mark.parametrize(("x", "shut"), [(47, [(CAGE,)]), (48, [])])
def test_a_captive_shuts_the_cages_within_5_yards_once(x, shut):
    assert caged(x, CAPTIVE, "wait 300ms").targets("template", 1) == shut


def test_a_freed_captive_steps_out_once_after_a_second_and_tells_its_cage_when_it_is_away():
    run = caged(43, CAPTIVE, "wait 100ms", FREE, "wait 3500ms")
    steps = run.all("row_fired", script="template", row=4)
    assert ([each.ms for each in steps], run.actor(GUIDE).phase) == ([1150], 1)
    assert [text for _, text in run.said()] == ["1", "3"]


def test_a_captive_says_nothing_at_the_end_of_any_other_trip():
    assert caged(43, CAPTIVE, "wait 100ms", FREE, TO_ITSELF, "wait 500ms").said() == []
