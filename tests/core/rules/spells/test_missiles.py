"""What a spell does as it sets off, in flight, and at its place."""

import pytest

from tests.core.rules.yard import amounts, times, whys

X = "[spells.x]\n"
MISSILE = f"{X}missile_speed_yards = 10\ndamage = 1\n"
AT_LAUNCH = 'trigger = { spell = "zap", at_launch = true }'


def test_a_trigger_at_launch_goes_for_each_who_is_hit_and_not_for_the_missed(yard):
    toml = f"{X}area.radius_yards = 5\n{AT_LAUNCH}\n[actors.b]\nmiss_pct = 100"
    run = yard("Habc", toml, "as mob cast x a")
    assert [each.target for each in run.all("cast_went", spell="zap")] == ["a", "c"]


@pytest.mark.parametrize(
    ("keys", "aim", "x"),
    [
        ("", "a", 8),
        ('spot = { origin = "caster", yards = 5 }', "a", 4),
        ('target = "ground"', "6 0", 5),
    ],
)
def test_a_charge_ends_before_its_target_or_its_place(yard, keys, aim, x):
    run = yard("H........a", f"{X}charge = true\n{keys}", f"as mob cast x {aim}")
    assert run.one("charged").end == (x, 0)


def test_an_area_around_the_caster_is_shown_once_as_its_missiles_set_off(yard):
    toml = f'{MISSILE}area = {{ radius_yards = 9, around = "caster" }}\ntarget = "self"'
    run = yard("Ha.......b", toml, "as mob cast x", "wait 1s")
    assert (times(run, "area_hit"), times(run, "damage")) == ([0], [500, 900])


def test_an_area_around_the_target_flies_to_its_field_as_one_missile(yard):
    run = yard("H......ab", f"{MISSILE}area.radius_yards = 2", "as mob cast x a", "wait 1s")
    assert run.one("missile_launched").target is None
    assert (times(run, "area_hit"), times(run, "damage")) == ([700], [700, 700])


def test_what_a_missile_at_someone_does_at_its_place_is_done_once(yard):
    run = yard("Ha...", f'{MISSILE}summon.template = "imp"', "as mob cast x a", "wait 1s")
    assert len(run.all("spawned", template="imp")) == 1


@pytest.mark.parametrize("line", ["gm kill a", "gm place a 1 0 far"])
def test_a_missile_does_nothing_to_one_who_has_died_or_left_the_map(yard, line):
    run = yard("Ha", f"{MISSILE}interrupt = true", "as mob cast x a", line, "wait 1s")
    assert (amounts(run), whys(run)) == ([], [])


def test_a_missile_for_the_dead_reaches_one_who_has_died(yard):
    toml = f"{MISSILE}hits_dead = true\ngive_item = 7"
    assert yard("Ha", toml, "as mob cast x a", "gm kill a", "wait 1s").actor("a").items == (7,)


def test_flat_damage_is_added_to_a_fraction_of_the_weapons(yard):
    run = yard("Ha", f"{X}damage = 7\nweapon_factor = 1.25", "as mob cast x a")
    assert amounts(run) == [("a", 7 + 12)]


def test_a_skill_multiplier_is_only_for_spells_that_use_the_weapon(yard):
    toml = f"{X}weapon_factor = 1\n[actors.mob]\nskill_multiplier = 3"
    run = yard("Ha", toml, "as mob cast zap a", "as mob cast x a")
    assert amounts(run) == [("a", 10), ("a", 30)]


def test_shared_damage_that_is_reflected_comes_back_whole(yard):
    toml = f"{X}damage = 10\nshares_damage = true\n[auras.glow]\nreflect_pct = 100"
    assert amounts(yard("Ha", toml, "gm aura a glow", "as mob cast x a")) == [("mob", 10)]


def test_a_later_effect_acts_at_the_place_though_the_first_only_hurts(yard):
    toml = f'{X}effects.y.damage = 1\neffects.z.caster_loses = "glow"'
    assert (
        yard("Ha", toml, "gm aura mob glow", "as mob cast x a").one("aura_removed").actor == "mob"
    )


@pytest.mark.parametrize("more", ["", "effects.y.heal = 1", "channel_ms = 2000"])
def test_whoever_an_area_spares_is_explained_once(yard, more):
    run = yard("Ha...b", f"{X}area.radius_yards = 1\n{more}", "as mob cast x a", "wait 2s")
    assert whys(run) == [("b", "out_of_radius")]


def test_a_target_of_two_effects_is_listed_once(yard):
    run = yard("Ha", f"{X}damage = 1\neffects.y.heal = 1", "as mob cast x a")
    assert run.one("cast_went").hits == ("a",)
