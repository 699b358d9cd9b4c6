"""How far a channel holds, how it ends, and what goes on beside it. Also auto-repeat shots."""

import pytest

from tests.core.rules.yard import amounts, bearers, enlarge, threat, times

X = "[spells.x]\n"
BEAM = f"{X}channel_ms = 2000\ndamage = 1\n"
HOLD = f"{X}channel_ms = 2000\nchannel_holds_auras = true\n"
SLACK = "[rules.range]\nlanding_slack_pct = 20\n"
ROW = "Ha" + "." * 18


def ends(run):
    return [(each.ms, each.cancelled) for each in run.all("channel_updated", remaining_ms=0)]


def test_a_channel_starts_a_fight_with_no_threat_before_its_first_tick(yard):
    assert threat(yard("Ha", BEAM, "as a cast x mob"), "mob") == {"a": 0}


def test_a_channel_with_an_area_begins_though_its_target_is_missed(yard):
    toml = f"{BEAM}effects.y = {{ area.radius_yards = 5, damage = 2 }}\n[actors.a]\nmiss_pct = 100"
    assert amounts(yard("Hab", toml, "as mob cast x a", "wait 1s")) == [("b", 2)]


@pytest.mark.parametrize(("x", "end"), [(12, (2000, False)), (13, (1000, True))])
def test_a_tick_has_the_slack_of_a_landing(yard, x, end):
    toml = f"{SLACK}{BEAM}range_yards = 10"
    assert ends(yard(ROW, toml, "as mob cast x a", f"gm place a {x} 0", "wait 2s")) == [end]


@pytest.mark.parametrize(("x", "held"), [(13, ["a"]), (14, [])])
def test_a_channel_holds_an_aura_further_by_both_bodies(yard, x, held):
    run = enlarge(yard(ROW, f'{HOLD}aura = "glow"\nrange_yards = 10'), mob=1, a=2)
    assert bearers(run.play("as mob cast x a", f"gm place a {x} 0", "wait 50ms")) == held


@pytest.mark.parametrize(("x", "held"), [(6, ["a", "b"]), (7, ["b"])])
def test_with_no_range_it_holds_each_as_far_as_its_widest_area(yard, x, held):
    toml = f'{HOLD}target = "self"\nrange_yards = 0\n'
    toml += 'effects.y = { area.radius_yards = 2, aura = "glow" }\neffects.z.area.radius_yards = 6'
    run = yard("Hab.....", toml, "as mob cast x", f"gm place a {x} 0", "wait 100ms")
    assert (bearers(run), ends(run)) == (held, [])


def test_it_lets_go_of_one_who_leaves_the_map(yard):
    toml = f'{HOLD}target = "self"\narea.radius_yards = 5\naura = "glow"'
    assert bearers(yard("Hab", toml, "as mob cast x", "gm place a 1 0 far", "wait 50ms")) == ["b"]


def test_a_channel_whose_aura_runs_out_with_it_was_not_cancelled(yard):
    toml = f'{HOLD}aura = "glow"\n[auras.glow]\nduration_ms = 2000'
    assert ends(yard("Ha", toml, "as mob cast x a", "wait 2s")) == [(2000, False)]


def test_a_channel_that_holds_nothing_runs_its_time(yard):
    toml = f'{HOLD}aura = "stun"\ndamage = 1\n[actors.a]\nimmune_to = ["stun"]'
    assert ends(yard("Ha", toml, "as mob cast x a", "wait 2s")) == [(2000, False)]


def test_an_aura_from_a_channels_tick_outlasts_the_channel(yard):
    assert bearers(yard("Ha", f'{BEAM}aura = "glow"', "as mob cast x a", "wait 3s")) == ["a"]


def test_a_channel_whose_last_tick_kills_its_target_ends_then(yard):
    run = yard("Ha", BEAM, "gm set a health=2", "as mob cast x a", "wait 3s")
    assert ends(run) == [(2000, False)]


@pytest.mark.parametrize(("hold", "end_ms"), [(BEAM, 1500), (f'{HOLD}aura = "glow"', 1500)])
def test_a_hit_takes_its_share_off_a_channel(yard, hold, end_ms):
    toml = f"[rules.pushback]\nchannel_pct = 25\n{hold}"
    run = yard("Ha", toml, "as a cast x mob", "wait 100ms", "gm hit a 1", "wait 2s")
    assert ends(run) == [(end_ms, False)]


def test_the_share_is_of_the_channels_whole_length(yard):
    toml = f"[rules.pushback]\nchannel_pct = 50\n{X}channel_ms = 20000"
    run = yard("Ha", toml, "as a cast x mob", "wait 1s", "gm hit a 1")
    assert run.one("channel_updated").remaining_ms == 9000


@pytest.mark.parametrize("line", ["as mob move 0 1", "as mob cast zap a"])
@pytest.mark.parametrize(("rooted", "end"), [("true", (0, True)), ("false", (2000, False))])
def test_a_channel_that_is_not_rooted_goes_on_through_a_walk_or_an_instant(yard, line, rooted, end):
    assert ends(yard("Ha ..", f"{BEAM}rooted = {rooted}", "as mob cast x a", line, "wait 2s")) == [
        end
    ]


@pytest.mark.parametrize("keys", ["cast_ms = 500", "channel_ms = 500", "repeat_ms = 500"])
def test_anything_but_an_instant_replaces_even_a_channel_that_is_not_rooted(yard, keys):
    run = yard(
        "Ha", f"{BEAM}rooted = false\n[spells.y]\n{keys}", "as mob cast x a", "as mob cast y a"
    )
    assert run.one("channel_updated").detail == "began Y"


@pytest.mark.parametrize("keys", ["", "cast_ms = 500"])
def test_one_whom_the_end_of_its_channel_kills_casts_nothing_more(yard, keys):
    toml = f'{HOLD}target = "self"\naura = "glow"\n[auras.glow]\nend_triggers.y.spell = "doom"\n'
    toml += f'[spells.doom]\ntarget = "self"\nkill = true\n[spells.y]\n{keys}'
    run = yard("Ha", toml, "as mob cast x", "as mob cast y a")
    assert (run.one("died").actor, run.all("cast_started", spell="y")) == ("mob", [])


def test_one_who_dies_as_a_channel_goes_does_not_channel(yard):
    toml = f'{BEAM}trigger = {{ spell = "doom", at_launch = true }}\n'
    toml += '[spells.doom]\ntarget = "self"\nkill = true'
    assert yard("Ha", toml, "as mob cast x a").all("channel_started") == []


def test_shots_stop_when_they_cannot_be_paid_for(yard):
    run = yard("Ha", f"{X}repeat_ms = 500\nmana = 200", "as mob cast x a", "wait 2s")
    stopped = run.one("repeat_stopped")
    assert (times(run, "cast_went"), stopped.ms, stopped.detail) == (
        [0, 500],
        1000,
        "not enough mana",
    )


def test_a_shot_that_kills_is_the_last(yard):
    run = yard("Ha", f"{X}repeat_ms = 500\ndamage = 1000", "as mob cast x a", "wait 1s")
    assert (times(run, "cast_went"), times(run, "repeat_stopped")) == ([0], [0])


@pytest.mark.parametrize(
    ("keys", "cancelled"),
    [("tick_ms = 1000", True), ("tick_ms = 750", False), ("channel_holds_auras = true", False)],
)
def test_losing_its_target_as_it_ends_cancels_a_channel_only_if_a_tick_was_still_due(
    yard, keys, cancelled
):
    toml = f"{X}channel_ms = 1000\n{keys}\n[spells.y]\ncast_ms = 1000\nkill = true"
    run = yard("HFa", toml, "as mob cast y a", "as friend cast x a", "wait 1s")
    assert ends(run) == [(1000, cancelled)]
