"""The choice of targets and places: rolls, limits, cones, chains and spots."""

import math

import pytest

from tests.core.rules.yard import amounts, enlarge, threat, whys

X = "[spells.x]\n"
OPEN = " ".join(["." * 21] * 10 + ["." * 10 + "H" + "." * 10] + ["." * 21] * 10)
"""The mob is at 10,10."""
MARK = "area.radius_yards = 0\n"
"""An area that shows where the spell's place is."""


def places(run, count=1):
    return [each.at for each in run.play(*["as mob cast x"] * count).all("area_hit")]


def test_a_target_has_one_roll_to_be_missed_by_all_effects(yard):
    toml = f"{X}damage = 1\neffects.y.damage = 2\n[actors.a]\nmiss_pct = 50"
    run = yard("Ha", toml, *["as mob cast x a"] * 20)
    assert set(amounts(run)) == {("a", 3)}
    assert 0 < len(run.all("missed")) < 20


def test_a_target_has_one_roll_to_reflect_all_effects(yard):
    toml = f"{X}damage = 1\neffects.y.damage = 2\n[auras.glow]\nreflect_pct = 50"
    run = yard("Ha", toml, "gm aura a glow", *["as mob cast x a"] * 20)
    assert set(amounts(run)) == {("a", 3), ("mob", 3)}


def test_a_friend_is_never_missed(yard):
    run = yard("ab", "[actors.b]\nmiss_pct = 100", "as a cast mend b")
    assert amounts(run, "heal") == [("b", 10)]


def test_a_miss_is_reported_and_starts_a_fight_with_no_threat(yard):
    run = yard("Ha", "[actors.mob]\nmiss_pct = 100", "as a cast zap mob")
    assert (run.one("missed").spell, threat(run, "mob")) == ("zap", {"a": 0})


@pytest.mark.parametrize(("ignores", "hurt"), [("none", []), ("schools", []), ("all", [("a", 1)])])
def test_only_a_spell_that_ignores_all_immunity_gets_past_one_to_its_effects_tag(
    yard, ignores, hurt
):
    toml = f'{X}damage = 1\ntags = ["bleed"]\nignores_immunity = "{ignores}"\n'
    toml += '[actors.a]\nimmune_to = ["bleed"]'
    assert amounts(yard("Ha", toml, "as mob cast x a")) == hurt


def test_an_area_around_the_caster_is_centred_there_whomever_it_is_aimed_at(yard):
    run = yard("Hb..a", f'{X}area = {{ radius_yards = 1, around = "caster" }}', "as mob cast x a")
    assert (run.one("area_hit").at, run.one("cast_went").hits) == ((0, 0), ("b",))


def test_a_cone_behind_opens_exactly_away_from_the_target(yard):
    toml = f'{X}area = {{ shape = "cone", radius_yards = 5, behind = true }}'
    assert yard("Ha", toml, "as mob cast x a").one("area_hit").toward == (-1000, 0)


def test_only_those_whom_a_limited_area_did_not_draw_are_told_so(yard):
    run = yard("Habc", f"{X}area = {{ radius_yards = 5, max_targets = 2 }}", "as mob cast x a")
    why = run.one("why")
    assert (why.reason, why.detail) == ("too_many_targets", "2 of 3")
    assert {why.subject, *run.one("cast_went").hits} == {"a", "b", "c"}


def test_an_area_reaches_a_big_body_from_further_off(yard):
    toml = f"[rules.range]\nareas_gain_reach = true\n{X}area.radius_yards = 2"
    run = enlarge(yard("bHc...a", toml), a=2).play("as mob cast x c")
    assert run.one("cast_went").hits == ("a", "b", "c")


@pytest.mark.parametrize(
    ("picture", "hits"),
    [("bH.a", ("a", "b")), ("b.H.a", ("a",)), ("b.. ... H.a", ("a",)), ("b.. H.a", ("a", "b"))],
)
def test_a_cone_takes_a_body_on_any_side_only_under_two_yards(yard, picture, hits):
    toml = (
        f'[rules.range]\nareas_gain_reach = true\n{X}area = {{ shape = "cone", radius_yards = 5 }}'
    )
    assert yard(picture, toml, "as mob cast x a").one("cast_went").hits == hits


@pytest.mark.parametrize(("rounding", "second"), [("exact", 63), ("float32", 62)])
def test_single_precision_can_cost_a_hop_a_point(yard, rounding, second):
    # In single precision 0.21 is 0.2099999934, and 300 times that is nearest to 62.999996.
    toml = f'[rules.chain]\nrounding = "{rounding}"\n{X}damage = 300\nchain.factor = 0.21'
    assert amounts(yard("Hab", toml, "as mob cast x a")) == [("a", 300), ("b", second)]


def test_a_chain_from_the_caster_has_its_pool_there_too(yard):
    toml = f"{X}chain = {{ targets = 2, jump_yards = 2, from_caster = true }}"
    assert yard("bH.......a", toml, "as mob cast x a").one("cast_went").hits == ("a", "b")


@pytest.mark.parametrize(
    ("pick", "hop", "left"),
    [("nearest", "b", ("c", "not_nearest")), ("most_hurt", "c", ("b", "not_most_hurt"))],
)
def test_a_chain_goes_by_distance_or_by_health_and_says_which(yard, pick, hop, left):
    toml = f'{X}chain = {{ targets = 2, pick = "{pick}" }}'
    run = yard("Habc", toml, "gm hit b 1", "gm hit c 2", "as mob cast x a")
    assert (run.one("cast_went").hits, whys(run)) == (("a", hop), [left])


def test_a_chain_of_one_explains_nobody(yard):
    assert whys(yard("Hab", f"{X}chain.targets = 1", "as mob cast x a")) == []


@pytest.mark.parametrize(("x", "hits"), [(1, ("a", "b")), (0, ("a",))])
def test_a_cleave_takes_exactly_the_half_that_is_in_front(yard, x, hits):
    picture = " ".join([".Ha", *["..."] * 119, "b.."])
    toml = f"{X}chain = {{ in_front = true, jump_yards = 200 }}"
    run = yard(picture, toml, f"gm place b {x} 120", "as mob cast x a")
    assert run.one("cast_went").hits == hits


def test_a_trigger_for_the_place_is_cast_at_the_targets_field(yard):
    toml = f'{X}trigger = {{ spell = "y", once = true }}\n[spells.y]\ntarget = "ground"'
    assert yard("H..a", toml, "as mob cast x a").one("cast_went", spell="y").at == (3, 0)


def test_a_channel_aims_nothing_after_the_tick_on_which_it_ends(yard):
    toml = f'{X}target = "self"\nto = "channel_target"\ndamage = 1\n'
    toml += '[spells.hold]\nchannel_ms = 500\nchannel_holds_auras = true\naura = "glow"'
    run = yard("Ha", toml, "as mob cast hold a", "wait 500ms", "as mob cast x")
    assert amounts(run.play("wait 50ms", "as mob cast x")) == [("a", 1)]


@pytest.mark.parametrize("origin", ["place", "home"])
def test_a_spot_with_no_other_origin_on_this_map_is_the_spells_own_place(yard, origin):
    toml = f'{X}target = "self"\nspot.origin = "{origin}"\n{MARK}'
    toml += "[spells.beam]\nchannel_ms = 5000\nrooted = false"
    run = yard("H..a", toml, "gm threat mob a", "gm place mob 5 0 far", "gm place a 7 0 far")
    assert places(run.play("as mob cast beam a")) == [(5, 0)]


def test_a_scattered_spot_lies_at_any_distance_up_to_its_limit(yard):
    run = yard(OPEN, f'{X}target = "self"\nspot.scatter_yards = 8\n{MARK}')
    yards = [math.dist(at, (10, 10)) for at in places(run, 40)]
    assert min(yards) < 2
    assert 6 < max(yards) < 8 + math.sqrt(0.5)


@pytest.mark.parametrize(
    ("spot_map", "own_map", "at"),
    [
        ("", "", (4, 3)),
        ("world_map = 1", "", (4, 3)),
        ("", "world_map = 1", (4, 3)),
        ("world_map = 1", "world_map = 1", (4, 3)),
        ("world_map = 0", "world_map = 1", (10, 10)),
    ],
)
def test_a_world_position_is_a_field_unless_it_is_known_to_be_on_another_map(
    yard, spot_map, own_map, at
):
    toml = f'{X}target = "self"\n{MARK}[spells.x.spot]\nworld = [94, 42]\n{spot_map}\n'
    toml += f"[maps.arena]\nworld_origin = [100, 50]\n{own_map}"
    assert places(yard(OPEN, toml, yards=2)) == [at]
