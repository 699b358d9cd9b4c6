"""Auras from several casters, auras that meet, and the clocks of one that is applied again."""

import pytest

from tests.core.rules.yard import amounts, bearers, times, whys

GLOW = '[spells.x]\ntarget = "any"\naura = "glow"\n[auras.glow]\n'
"""`x` puts on `glow`, whose keys follow."""
BY_CASTER = "[rules.auras]\nby_caster = true\n"
DIMINISH = "[rules.auras]\nstuns_diminish_ms = 1000\n"
TICK_THAT_KILLS = "damage = 1000\nparts.more.trigger.spell = 'y'\n[spells.y]\ntarget = 'self'\n"


def applied(run, *fields):
    return [tuple(getattr(each, key) for key in fields) for each in run.all("aura_applied")]


@pytest.mark.parametrize(
    ("rules", "keys", "copy", "ended"),
    [
        ("", "", 0, 0),
        ("", "damage = 1", 0, 0),
        (BY_CASTER, "", 0, 1),
        (BY_CASTER, "damage = 1", 1, 0),
        (BY_CASTER, "parts.more.heal = 1", 1, 0),
        (BY_CASTER, 'casters = "share"', 0, 0),
    ],
)
def test_by_default_casters_share_an_aura_and_by_the_rule_only_one_that_ticks_is_separate(
    yard, rules, keys, copy, ended
):
    run = yard("Hab", f"{rules}{GLOW}{keys}", "as a cast x mob", "as b cast x mob")
    assert (applied(run, "copy")[1], len(run.all("aura_removed"))) == ((copy,), ended)


def test_a_caster_restarts_its_own_separate_copy(yard):
    run = yard("Hab", f'{GLOW}casters = "separate"', *(f"as {each} cast x mob" for each in "abab"))
    assert applied(run, "copy") == [(0,), (1,), (0,), (1,)]


def test_an_aura_with_no_end_has_a_duration_of_0(yard):
    assert applied(yard("a", "", "gm aura a glow"), "duration_ms", "ends_ms") == [(0, None)]


@pytest.mark.parametrize(
    ("keys", "kept"),
    [("", ["mob", "friend"]), ("one_bearer = true", ["friend"])],
)
def test_only_an_aura_for_one_bearer_moves_on(yard, keys, kept):
    assert bearers(yard("HFa", GLOW + keys, "as a cast x mob", "as a cast x friend")) == kept


@pytest.mark.parametrize("line", ["as a cast x mob", "as b cast x friend"])
def test_it_stays_when_it_is_cast_on_its_bearer_again_or_by_another_caster(yard, line):
    assert (
        yard("HFab", f"{GLOW}one_bearer = true", "as a cast x mob", line).all("aura_removed") == []
    )


def test_a_casters_group_leaves_its_auras_of_no_group(yard):
    toml = f'{GLOW}caster_group = "curse"\n[spells.y]\naura = "freeze"'
    assert yard("Ha", toml, "as a cast y mob", "as a cast x mob").all("aura_removed") == []


def test_a_brought_aura_goes_only_with_the_aura_of_its_own_source(yard):
    toml = f'{GLOW}brings = ["freeze"]\nduration_ms = 100\n[spells.y]\naura = "freeze"'
    run = yard("Hab", toml, "as b cast y mob", "as a cast x mob", "wait 200ms")
    assert run.one("aura_removed").aura == "glow"


@pytest.mark.parametrize(
    ("keys", "ticks"),
    [
        ("damage = 1", [1650, 2650]),
        ("heal = 1\nmax_stacks = 2", [1650, 2650]),
        ("damage = 1\nmax_stacks = 2", [1100, 2100]),
        ("parts.more.damage = 1\nmax_stacks = 2", [1100, 2100]),
    ],
)
def test_applying_it_again_restarts_its_ticks_unless_it_stacks_damage(yard, keys, ticks):
    lines = "wait 100ms", "gm aura a glow", "wait 550ms", "gm aura a glow", "wait 2s"
    run = yard("a", GLOW + keys, *lines)
    assert times(run, "damage") + times(run, "heal") == ticks


def test_a_first_tick_at_once_comes_on_the_next_tick(yard):
    run = yard("a", f"{GLOW}damage = 1\nfirst_tick_at_once = true", "gm aura a glow", "wait 1s")
    assert times(run, "damage") == [50, 1000]


def test_once_one_part_has_killed_its_bearer_the_next_does_not_tick(yard):
    run = yard("Ha", GLOW + TICK_THAT_KILLS, "as mob cast x a", "wait 3s")
    assert (times(run, "died"), run.all("cast_went", spell="y")) == ([1000], [])


def test_an_auras_end_casts_nothing_when_its_bearer_dies(yard):
    toml = f'{GLOW}end_triggers.y = {{ spell = "mend", on = "caster" }}'
    assert amounts(yard("Ha", toml, "as mob cast x a", "gm kill a"), "heal") == []


@pytest.mark.parametrize(("health", "pct", "short"), [(1000, 50, 499), (1, 1, 0)])
def test_it_ends_once_a_share_of_full_health_is_lost(yard, health, pct, short):
    toml = f"{GLOW}ends_after_damage_pct = {pct}\nabsorb = 0\n[actors.a]\nmax_health = {health}"
    run = yard("a", toml, "gm aura a glow", f"gm hit a {short}")
    assert bearers(run) == ["a"]
    assert bearers(run.play("gm hit a 1")) == []


def test_a_shield_of_two_parts_covers_the_schools_of_either(yard):
    toml = f'{GLOW}absorb = 20\nschools = ["fire"]\nparts.more.absorb = 20'
    assert yard("Ha", toml, "gm aura a glow", "as mob cast zap a").one("damage").absorbed == 10


def test_each_stack_adds_a_whole_shield(yard):
    run = yard("a", f"{GLOW}absorb = 20\nmax_stacks = 2", *["gm aura a glow"] * 2)
    assert applied(run, "absorb") == [(20,), (40,)]


@pytest.mark.parametrize(("purges", "left"), [("false", ["a"]), ("true", [])])
def test_an_immunity_ends_what_is_there_already_only_if_it_purges(yard, purges, left):
    toml = f'{GLOW}immune_to = ["root"]\npurges = {purges}'
    assert bearers(yard("a", toml, "gm aura a freeze", "gm aura a glow"), "freeze") == left


def test_a_spell_that_ignores_all_immunity_gives_its_aura(yard):
    toml = '[spells.x]\naura = "stun"\nignores_immunity = "all"\n[actors.a]\nimmune_to = ["stun"]'
    assert bearers(yard("Ha", toml, "as mob cast x a"), "stun") == ["a"]


def test_a_corpse_takes_an_aura_that_outlasts_death(yard):
    toml = f'{GLOW}outlasts = ["death"]'
    run = yard("Ha", toml, "gm kill a", "as mob cast x a", sets=["spells.x.hits_dead=true"])
    assert bearers(run) == ["a"]


def test_only_stuns_diminish_and_the_fourth_says_why_it_failed(yard):
    toml = f'{DIMINISH}{GLOW}duration_ms = 400\n[spells.y]\naura = "stun"'
    run = yard("Ha", toml, *["as a cast x mob", "as a cast y mob"] * 4)
    assert [each.duration_ms for each in run.all("aura_applied", aura="glow")] == [400] * 4
    assert whys(run) == [("mob", "immune")]


@pytest.mark.parametrize(("wait", "second_ms"), [("1400ms", 200), ("1450ms", 400)])
def test_the_wait_for_a_full_stun_runs_from_the_last_stuns_end_and_no_other_auras(
    yard, wait, second_ms
):
    lines = "as a cast x mob", "gm aura mob freeze 1s", f"wait {wait}", "as a cast x mob"
    run = yard("Ha", f"{DIMINISH}{GLOW}stuns = true\nduration_ms = 400", *lines)
    assert run.all("aura_applied")[-1].duration_ms == second_ms


def test_a_tick_for_a_share_of_full_health_is_rounded_up(yard):
    toml = f"{GLOW}damage_max_pct = 50\n[actors.a]\nmax_health = 1001"
    assert amounts(yard("a", toml, "gm aura a glow", "wait 1s")) == [("a", 501)]


def test_a_ticks_leech_is_a_periodic_heal_and_it_burns_no_mana_that_it_did_not_drain(yard):
    toml = f"{GLOW}damage = 4\nleech_factor = 1\nburn_factor = 9"
    run = yard("Ha", toml, "as mob cast x a", "wait 1s")
    assert (run.one("heal").amount, run.one("heal").periodic) == (4, True)
