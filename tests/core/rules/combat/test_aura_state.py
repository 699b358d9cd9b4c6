"""What auras make of their bearer: crowd control, haste and full health."""

import pytest

from tests.core.rules.yard import failures, times

GLOW = '[spells.x]\ntarget = "any"\naura = "glow"\n[auras.glow]\n'
"""`x` puts on `glow`, whose keys follow."""
ROAD = "." * 8 + "Ha" + "." * 8


def steps(run):
    return [each.to[0] for each in run.all("moved", actor="a")]


@pytest.mark.parametrize(
    ("key", "reason"),
    [("stuns", "stunned"), ("fears", "feared"), ("confuses", "confused"), ("silences", "silenced")],
)
def test_one_part_is_enough_to_break_a_cast_and_hold_back_the_next(yard, key, reason):
    lines = "as a cast slow mob", "gm aura a glow", "as a cast zap mob"
    run = yard("Ha", f"{GLOW}parts.more.{key} = true", *lines)
    assert failures(run) == [("interrupted", reason), (reason, "")]


@pytest.mark.parametrize("keys", ["", "freezes = true", "pacifies = true"])
def test_any_other_aura_leaves_a_cast_alone(yard, keys):
    assert failures(yard("Ha", GLOW + keys, "as a cast slow mob", "gm aura a glow")) == []


@pytest.mark.parametrize(("keys", "x"), [("", 12), ("stuns = true", 10), ("freezes = true", 10)])
def test_only_a_stun_or_a_root_ends_a_walk_however_short_it_is(yard, keys, x):
    run = yard(ROAD, GLOW + keys, "as a move 12 0", "gm aura a glow 50ms", "wait 1s")
    assert run.actor("a").at == (x, 0)


@pytest.mark.parametrize("key", ["fears", "confuses"])
def test_even_a_short_fright_ends_a_walk(yard, key):
    run = yard(ROAD, f"{GLOW}{key} = true", "as a move 12 0", "gm aura a glow 50ms", "wait 1s")
    assert steps(run) == [10]


def test_the_feared_run_at_their_own_pace_each_time_that_they_are_feared(yard):
    toml = f"{GLOW}fears = true\nduration_ms = 400"
    run = yard(ROAD, toml, "as mob cast x a", "wait 1s", "as mob cast x a", "wait 1s")
    assert times(run, "moved") == [50, 200, 350, 1050, 1200, 1350]
    assert steps(run) == [10, 11, 12, 13, 14, 15]


def test_the_feared_run_from_the_source_of_the_fear_and_not_of_another_aura(yard):
    toml = f'{GLOW}fears = true\n[spells.y]\naura = "mark"\n[auras.mark]'
    run = yard("H..a....F", toml, "as friend cast y a", "as mob cast x a", "wait 400ms")
    assert steps(run) == [4, 5, 6]


def test_a_second_fright_does_not_make_the_confused_step_more_often(yard):
    toml = f"{GLOW}confuses = true\n[auras.dread]\nfears = true"
    run = yard(ROAD, toml, "gm aura a glow", "wait 200ms", "gm aura a dread 100ms", "wait 1300ms")
    assert times(run, "moved") == [50, 800]


def test_the_slow_and_confused_take_no_step_that_falls_due_before_the_last_is_over(yard):
    toml = f"{GLOW}confuses = true\n[actors.a]\nspeed_yards = 1"
    assert times(yard(ROAD, toml, "gm aura a glow", "wait 2s"), "moved") == [50, 1550]


@pytest.mark.parametrize(
    ("pct", "attack_class", "cast_ms"),
    [(100, "magic", 10_000), (1, "magic", 19_850), (-50, "magic", 30_000), (100, "melee", 20_000)],
)
def test_cast_haste_divides_a_magic_casts_time_and_a_slow_adds_to_it(
    yard, pct, attack_class, cast_ms
):
    toml = f"{GLOW}cast_haste_pct = {pct}\n[spells.y]\ncast_ms = 20000\n"
    toml += f'attack_class = "{attack_class}"'
    run = yard("Ha", toml, "gm aura a glow", "as a cast y mob")
    assert run.one("cast_started").cast_ms == cast_ms


def test_stacks_of_health_are_given_and_a_dispel_takes_one_back(yard):
    toml = f'{GLOW}max_health = 100\ngives_health = true\nmax_stacks = 2\ntags = ["magic"]\n'
    run = yard("Ha", f'{toml}[spells.y]\ndispel.tags = ["magic"]', "gm hit a 500")
    a = run.play(*["gm aura a glow"] * 2).actor("a")
    assert (a.health, a.max_health) == (700, 1200)
    a = run.play("as mob cast y a").actor("a")
    assert (a.health, a.max_health) == (600, 1100)


def test_losing_given_health_leaves_1(yard):
    toml = f"{GLOW}max_health = 100\ngives_health = true"
    run = yard("a", toml, "gm aura a glow 1s", "gm hit a 1050", "wait 1s")
    assert run.actor("a").health == 1


def test_full_health_is_announced_only_when_it_changes(yard):
    run = yard("a", f"{GLOW}max_health = 100", "gm aura a glow", "gm aura a freeze")
    assert run.one("changed", key="max_health").value == 1100
