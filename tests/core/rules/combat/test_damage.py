"""The steps of a hit and of a heal: the miss, the critical hit, auras, defences and limits."""

import pytest

from drypull.plugin import deal_damage
from tests.core.rules.yard import EVADING, amounts, bearers, fighters, threat, whys

X = "[spells.x]\n"
LIMIT = 10**12


def test_bonus_damage_is_added_to_every_swing(yard):
    assert amounts(yard("Ha", "[actors.mob]\nbonus_damage = 3", "as mob attack a")) == [("a", 13)]


def many_swings(yard, toml, *lines):
    """Return a run of 401 swings of 1 by the mob."""
    sets = ["actors.mob.swing_ms=50", "actors.mob.attack_damage=1", "actors.a.crit_immune=false"]
    return yard("Ha", toml, *lines, "as mob attack a", "wait 20s", sets=sets)


def test_a_chance_of_1_percent_is_still_rolled(yard):
    run = many_swings(yard, "[actors]\nmob.crit_pct = 1\na.miss_pct = 1")
    assert 0 < len(run.all("missed")) < 15
    assert 0 < len(run.all("damage", critical=True)) < 15


def test_what_makes_swings_miss_gives_a_spell_no_chance_to(yard):
    lines = "gm aura a glow", *["as mob cast x a"] * 300
    assert yard("Ha", f"{X}[auras.glow]\navoid_pct = 100", *lines).all("missed") == []


@pytest.mark.parametrize(
    ("defence", "physical", "fire"),
    [
        ("armor_pct = 25", 750, 1000),
        ("resist_pct.fire = 25", 1000, 750),
        # Against level 1: 485 / (485 + 400 + 85), and 75% × 2 / 5.
        ("armor = 485", 500, 1000),
        ("resistance.fire = 2", 1000, 700),
        ("armor = 1440", 251, 1000),
        ("armor = 9999\nresistance.fire = 99", 250, 250),
    ],
)
def test_a_defence_cuts_only_its_own_school_and_a_rating_by_75_percent_at_most(
    yard, defence, physical, fire
):
    toml = f'{X}damage = 1000\n[spells.y]\ndamage = 1000\nschool = "fire"\n'
    toml += f"[actors.a]\nmax_health = 9999\n{defence}"
    run = yard("Ha", toml, "as mob cast x a", "as mob cast y a")
    assert [(each.amount, each.mitigated) for each in run.all("damage")] == [
        (physical, 1000 - physical),
        (fire, 1000 - fire),
    ]


@pytest.mark.parametrize(
    ("up", "damage", "dealt"), [("false", 485, 484), ("true", 485, 485), ("true", 486, 485)]
)
def test_the_least_fraction_that_gets_through_armor_is_rounded(yard, up, damage, dealt):
    # 1 armor lets 485 / 486 through.
    toml = f"[rules.defence]\nrounds_up = {up}\n{X}damage = {damage}\n[actors.a]\narmor = 1"
    assert amounts(yard("Ha", toml, "as mob cast x a")) == [("a", dealt)]


@pytest.mark.parametrize(("up", "dealt"), [("false", 0), ("true", 1)])
def test_rounding_a_single_point_through_armor(yard, up, dealt):
    toml = f"[rules.defence]\nrounds_up = {up}\n{X}damage = 1\n[actors.a]\narmor = 1"
    assert amounts(yard("Ha", toml, "as mob cast x a")) == [("a", dealt)]


def test_a_spell_counts_as_its_other_schools_for_auras(yard):
    toml = f'{X}damage = 10\nother_schools = ["frost"]\n'
    toml += '[auras.glow]\nschools = ["frost"]\ndamage_taken_pct = 50'
    assert amounts(yard("Ha", toml, "gm aura a glow", "as mob cast x a")) == [("a", 15)]


@pytest.mark.parametrize(("once", "dealt"), [("false", 1320), ("true", 1322)])
def test_two_percent_changes_are_rounded_after_each_or_only_once(yard, once, dealt):
    # 115% of 115% is 132.25%.
    toml = f"[rules.auras]\nrounds_once = {once}\n{X}damage = 1000\n"
    toml += "[auras.glow]\ndamage_done_pct = 15\nparts.more.damage_done_pct = 15"
    assert amounts(yard("Ha", toml, "gm aura mob glow", "as mob cast x a")) == [("a", dealt)]


@pytest.mark.parametrize(
    ("keys", "damage", "dealt"),
    [
        ("damage_done_pct = 100", 10, 20),
        ("damage_done_pct = -100", 10, 0),
        ("speed_pct = 1", 2**24 + 1, 2**24 + 1),
    ],
)
def test_single_precision_doubles_nullifies_or_leaves_an_amount_exactly(yard, keys, damage, dealt):
    toml = f"[rules.auras]\nrounds_once = true\n{X}damage = {damage}\n[auras.glow]\n{keys}"
    assert amounts(yard("Ha", toml, "gm aura mob glow", "as mob cast x a")) == [("a", dealt)]


def test_stacks_multiply_a_change_to_damage(yard):
    toml = "[auras.glow]\nmax_stacks = 3\ndamage_taken = 2"
    assert amounts(yard("Ha", toml, *["gm aura a glow"] * 3, "as mob cast zap a")) == [("a", 16)]


def test_a_hit_that_factors_raise_past_the_limit_is_cut_to_it(yard):
    toml = f"{X}damage = {LIMIT}\n[auras.glow]\ndamage_taken_pct = 100"
    assert amounts(yard("Ha", toml, "gm aura a glow", "as mob cast x a")) == [("a", LIMIT)]


@pytest.mark.parametrize("amount", [-1, 1.5])
def test_a_plugin_cannot_deal_a_negative_or_a_fraction(yard, amount):
    world = yard("a").world
    with pytest.raises(ValueError, match="whole number"):
        deal_damage(world, None, world.actors["a"], amount)


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("", EVADING),
        ("hits_dead = true", "gm kill wolf"),
        ("", 'gm set wolf immune_to=["physical_damage"]'),
    ],
)
def test_nothing_is_dealt_to_the_evading_the_dead_or_the_immune_and_so_nothing_is_leeched(
    yard, keys, line
):
    run = yard("abW", f"{X}damage = 5\nleech_factor = 1\n{keys}", line, "as b cast x wolf")
    assert (run.one("cast_went").hits, amounts(run), amounts(run, "heal")) == (("wolf",), [], [])


def test_a_tick_with_no_source_is_kept_off_by_an_immunity_and_starts_no_fight(yard):
    toml = '[auras.glow]\ndamage = 5\n[actors.a]\nimmune_to = ["physical_damage"]'
    run = yard("Ha", toml, "gm aura a glow", "wait 1s")
    assert (whys(run), fighters(run)) == ([("a", "immune")], [])


def test_an_exact_hit_goes_through_a_shield_and_is_not_critical(yard):
    hit = yard("a", "[auras.glow]\nabsorb = 50", "gm aura a glow", "gm hit a 7").one("damage")
    assert (hit.amount, hit.absorbed, hit.critical) == (7, 0, False)


def test_a_hit_for_nothing_breaks_no_aura(yard):
    toml = '[auras.glow]\nends_on = ["damage"]'
    assert bearers(yard("a", toml, "gm aura a glow", "gm hit a 0")) == ["a"]


def test_a_tick_that_goes_by_its_casters_bonus_at_the_start_is_not_critical(yard):
    toml = f'[rules.auras]\nfixed_at_start = true\n{X}aura = "glow"\n[auras.glow]\ndamage = 5'
    assert yard("Ha", toml, "as mob cast x a", "wait 1s").one("damage").critical is False


def test_a_threat_factor_multiplies_the_threat_and_not_the_damage(yard):
    run = yard("Ha", f"{X}damage = 10\nthreat_factor = 2.5", "as a cast x mob")
    assert (amounts(run), threat(run, "mob")) == ([("mob", 10)], {"a": 25})


def test_a_flat_bonus_to_healing_is_for_a_direct_heal_and_not_for_a_tick(yard):
    toml = f'{X}target = "friend"\nheal = 10\naura = "renew"\nbonus_done_factor = 0.5\n'
    toml += "[auras.renew]\nheal = 10\n[auras.glow]\nhealing_done = 8"
    run = yard("a", toml, "gm aura a glow", "as a cast x", "wait 1s")
    assert amounts(run, "heal") == [("a", 14), ("a", 10)]


def test_in_single_precision_two_cuts_of_100_percent_do_not_cancel_out(yard):
    toml = f"[rules.auras]\nrounds_once = true\n{X}damage = 100000\n[auras.glow]\nmax_stacks = 2\n"
    toml += "damage_done_pct = -100\nparts.more.damage_done_pct = -100"
    assert amounts(yard("Ha", toml, *["gm aura mob glow"] * 2, "as mob cast x a")) == [("a", 0)]
