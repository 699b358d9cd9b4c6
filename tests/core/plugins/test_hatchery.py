import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.arena import Run, builtin

CLOSED = "The Hatchery Gate is closed, you cannot enter."
FLOOR = "\n".join(["." * 9] * 9)
MAPS = f'''
include = ["pack:raklion"]
player = "late"
templates.selupan.attack_damage = 1
[maps.field]
rows = "s...."
[maps.hatchery]
rows = """{FLOOR}"""
[gates]
way_in = {{ map = "field", area = [4, 0, 4, 0], to_map = "hatchery", to = [4, 4] }}
way_out = {{ map = "hatchery", area = [0, 0, 0, 0], to_map = "field", to = [1, 0] }}
[actors]
inside = {{ template = "dummy", map = "hatchery", at = [1, 1] }}
late = {{ template = "dummy", map = "field", at = [3, 0] }}
'''
EGGS = [f"gm kill egg_{n}" for n in range(1, 16)]


@pytest.fixture
def hatchery(tmp_path):
    """Start two maps with the pack's own timers, and no egg placed."""

    def start(more="", *sets, text=MAPS):
        path = tmp_path / "hatchery.toml"
        path.write_text(text + more, encoding="utf-8")
        return Run(load(Source(str(path), (), sets)))

    return start


def states(run):
    """Return when each state began."""
    shown = [(each.ms, each.value) for each in run.all("state")]
    return [now for n, now in enumerate(shown) if n == 0 or shown[n - 1][1] != now[1]]


def test_the_event_runs_from_fifteen_eggs_to_the_reopening(hatchery):
    run = hatchery("", "raklion.first_state=eggs", "raklion.reopen_after_ms=400000")
    assert len(run.all("spawned", template="egg")) == 15
    run.play(*EGGS[:9], "expect no message", EGGS[9], 'expect 1 message text~"left: 5"')
    run.play(*EGGS[10:14], "wait 10s", EGGS[14], "wait 310s", "gm kill selupan", "wait 400s")
    assert states(run) == [
        (0, "eggs"),
        (10_000, "falling"),
        (15_000, "battle"),
        (315_000, "closed"),
        (320_000, "ended"),
        (620_000, "resting"),
        (720_000, "eggs"),
    ]
    run.play("expect 1 visual kind=shadow ms=10000 duration_ms=5000")
    assert run.one("cast_went", spell="selupan_fall").ms == 15_000
    assert run.one("ended").outcome == "won"
    assert run.one("teleported", actor="inside", map="field").ms == 620_000
    assert [each.template for each in run.view.actors.values()] == ["dummy"] * 2 + ["egg"] * 15


def test_laid_eggs_lie_within_their_radius_of_the_landing(hatchery):
    sets = "first_state=eggs", "landing=[6,6]", "egg_radius=1", "egg_count=9"
    eggs = hatchery("", *(f"raklion.{each}" for each in sets)).all("spawned", template="egg")
    assert {each.at for each in eggs} == {(x, y) for x in (5, 6, 7) for y in (5, 6, 7)}


def test_his_death_closes_the_hatchery_for_twelve_hours(hatchery):
    run = hatchery().play("gm raklion state battle", "wait 1s", "gm kill selupan", "move 4 0")
    assert run.one("gate_denied").text == CLOSED
    run.play("wait 300s")
    assert run.view.states["raklion"].ends_ms == 1000 + 12 * 3600 * 1000
    run.play("move 3 0", "wait 1s", "move 4 0", "expect 2 gate_denied")


def test_each_battle_has_one_fall(hatchery):
    run = hatchery().play("gm raklion state battle", "wait 20s", "gm raklion state battle")
    run.play("wait 20s", "gm raklion state eggs", *EGGS, "wait 20s")
    assert [each.ms for each in run.all("cast_went", spell="selupan_fall")] == [0, 45_000]


@pytest.mark.parametrize("leaving", ["gm kill inside", "as inside move 0 0", "gm despawn inside"])
def test_the_battle_is_lost_once_the_closed_hatchery_is_empty(hatchery, leaving):
    run = hatchery("", "raklion.close_after_ms=1000").play("gm raklion state battle", "wait 1s")
    run.play("expect no ended", leaving, "wait 300ms", "expect ended outcome=lost")
    assert run.view.states["raklion"].value == "ended"
    assert "selupan" not in run.view.actors


def test_an_empty_hatchery_keeps_its_battle_while_the_gate_is_open(hatchery):
    run = hatchery("", "raklion.close_after_ms=9000").play("gm raklion state battle")
    run.play("gm kill inside", "wait 8950ms", "expect no ended", "wait 50ms", "expect ended")


def test_the_fight_is_lost_at_once_when_every_player_is_dead(hatchery):
    run = hatchery().play("gm raklion state battle", "gm kill inside", "gm kill late")
    assert run.one("ended").outcome == "lost"


@pytest.mark.parametrize("state", ["off", "eggs", "battle"])
def test_the_gate_is_open_unless_the_hatchery_is_closed(hatchery, state):
    run = hatchery().play("gm raklion state closed", f"gm raklion state {state}", "move 4 0")
    assert run.actor("late").map == "hatchery"
    assert run.view.states["raklion"].closed_gates == ()


def test_a_denied_player_is_warped_to_their_own_field_and_never_appears_inside(hatchery):
    run = hatchery().play("gm raklion state closed")
    before = len(run.events)
    moved, denied, warped = run.play("move 4 0", "wait 1s").events[before:]
    assert (moved.type, denied.type, warped.type) == ("moved", "gate_denied", "teleported")
    assert (denied.actor, denied.gate, denied.text) == ("late", "way_in", CLOSED)
    assert (warped.map, warped.to) == ("field", (4, 0))
    assert run.view.states["raklion"].closed_gates == ("way_in",)


def test_the_way_out_stays_open(hatchery):
    run = hatchery().play("gm raklion state closed", "as inside move 0 0")
    assert run.actor("inside").map == "field"


def test_closed_holds_until_the_next_such_line(hatchery):
    run = hatchery("", "raklion.close_after_ms=1000", "raklion.send_out_after_ms=1000")
    run.play("gm raklion state battle", "gm raklion state closed", "gm despawn inside")
    run.play("gm kill selupan", "wait 10s")
    assert states(run)[-1] == (0, "closed")


def test_off_takes_away_the_events_selupan_but_not_one_placed_by_hand(hatchery):
    lines = "gm raklion state battle", "wait 2s", "gm raklion state off"
    assert "selupan" not in hatchery().play(*lines).view.actors
    run = hatchery('selupan = { template = "selupan", map = "hatchery", at = [2, 2] }').play(*lines)
    assert run.actor("selupan").alive
    assert run.one("cast_went", spell="selupan_fall").ms == 1500


def test_placed_eggs_start_the_event_and_come_back_where_they_were(hatchery):
    run = hatchery('egg_1 = { template = "egg", map = "hatchery", at = [7, 2] }')
    run.play("gm kill egg_1", "wait 5s", "expect actor selupan at=[7,2]", "gm raklion state eggs")
    assert [each.at for each in run.all("spawned", template="egg")] == [(7, 2), (7, 2)]
    assert run.actor("egg_1").alive


def test_gm_config_moves_a_running_countdown(hatchery):
    run = hatchery().play("gm raklion state battle", "wait 5s")
    run.play("gm config raklion.close_after_ms=8000", "wait 5s")
    assert states(run)[-1] == (8000, "closed")


def test_the_setting_names_the_map_that_is_guarded(hatchery):
    text = MAPS.replace("hatchery", "cave")
    run = hatchery(text=text).play("gm raklion state closed", "move 4 0")
    assert run.one("refused").reason == "unknown_name"
    assert run.actor("late").map == "cave"
    run = hatchery("", "raklion.hatchery_map=cave", text=text)
    assert run.play("gm raklion state closed", "move 4 0").one("gate_denied").text == CLOSED


def test_party_ai_finishes_the_raklion_scenario_and_the_latecomer_is_turned_away():
    run = builtin("raklion").play("release knight", "wait for ended outcome=won within 240s")
    order = [value for _, value in states(run)]
    assert order == ["eggs", "falling", "battle", "closed", "ended"]
    assert len([each for each in run.all("died") if each.actor.startswith("egg")]) == 15
    assert run.one("cast_went", spell="selupan_fall").hits
    assert run.one("gate_denied").actor == "latecomer"


def test_the_raklion_scenario_is_a_wipe_without_its_healer():
    run = builtin("raklion").play("release knight", "gm kill elf", "wait for ended within 240s")
    assert run.one("ended").outcome == "lost"


def test_the_raid_is_forty_players_against_selupan_and_his_adds_for_an_hour():
    run = builtin("raid").play("wait 60s")
    players = [each for each in run.view.actors.values() if not each.npc]
    assert len(players) == 40
    assert all(each.alive for each in players)
    assert len(run.all("spawned", template="coolutin")) >= 10
    boss = run.actor("selupan")
    assert 0 < (boss.max_health - boss.health) * 60 < boss.max_health


STAGING = (
    *(f"gm raklion state {state}" for state in ("off", "eggs", "battle", "closed")),
    *(f"gm {verb} {who}" for verb in ("kill", "despawn") for who in ("selupan", "inside", "egg_1")),
    "gm spawn selupan 6 6 hatchery",
    "gm place selupan 2 0 field",
    "gm set selupan health=100",
    "gm set selupan ai=none team=party",
    "gm config raklion.hatchery_map=field",
    "as selupan cast selupan_summon",
    "as late cast triple_shot selupan",
    "move 4 0",
    "wait 1s",
    "wait 4s",
)


@given(st.lists(st.sampled_from(STAGING), min_size=8, max_size=20))
def test_no_staging_makes_a_selupan_fall_twice_or_lets_anyone_through_a_closed_gate(
    hatchery, lines
):
    timers = [f"raklion.{name}_after_ms=1000" for name in ("fall", "close", "send_out", "reopen")]
    run = hatchery("", "raklion.egg_count=1", *timers).play(*lines, "wait 5s")
    fallen, closed = set(), ()
    for event in run.events:
        if event.type == "spawned":
            fallen.discard(event.actor)
        elif event.type == "state":
            closed = event.closed_gates
        elif event.type == "cast_went" and event.spell == "selupan_fall":
            assert event.caster not in fallen
            fallen.add(event.caster)
        elif event.type == "teleported" and (event.actor, event.to) == ("late", (4, 4)):
            assert "way_in" not in closed
