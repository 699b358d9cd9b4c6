"""The behaviours that a row installs. From the server's `SmartScript::InstallTemplate`."""

import pytest

from tests.smart_arena import GUIDE, MAGE, ZAP, row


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
