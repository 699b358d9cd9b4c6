"""Each way in which `pack:worldserver` differs, beside what happens without it."""

from decimal import Decimal

import pytest

CREATURE = {"H": ("ogre", "level = 20\nmax_health = 100000\nspeed_yards = 0")}
ZAP = '[spells.zap]\nschool = "fire"\ngcd = false\ndamage = 100\n'


@pytest.fixture
def both(arena):
    """Play some lines without the pack, and with it."""

    def play(picture, toml, *lines, sets=()):
        packs = ((), ("pack:worldserver",))
        starts = (arena(picture, toml, cast=CREATURE, include=each, sets=sets) for each in packs)
        return [run.play(*lines) for run in starts]

    return play


def test_someone_at_range_needs_130_percent_of_the_victims_threat(both):
    lines = ["as a cast zap ogre"] * 10 + ["wait 500ms"] + ["as b cast zap ogre"] * 12
    runs = both("aH..........b", ZAP, *lines, "wait 500ms")
    assert [run.actor("ogre").target for run in runs] == ["b", "a"]


def test_a_creature_ignores_cooldowns(both):
    runs = both("Ha", ZAP + "cooldown_ms = 9000", "as ogre cast zap a", "as ogre cast zap a")
    assert [len(run.all("damage")) for run in runs] == [1, 2]


def test_a_creature_with_no_mana_cannot_pay(both):
    runs = both("Ha", ZAP + "mana = 10", "as ogre cast zap a")
    assert [len(run.all("cast_failed", reason="no_power")) for run in runs] == [0, 1]


def test_a_creature_regains_no_mana_for_five_seconds_after_a_cast(both):
    sets = ["actors.ogre.max_mana=100", "actors.ogre.mana_regen=17"]
    runs = both("Ha", ZAP + "mana = 90", "as ogre cast zap a", "wait 6s", sets=sets)
    assert [run.actor("ogre").mana for run in runs] == [10 + 3 * 17, 10 + 17]


def test_an_area_gains_the_reach_of_a_body(both):
    runs = both("Ha....b", ZAP + "area = { radius_yards = 4 }", "as ogre cast zap a")
    assert [run.one("cast_went").hits for run in runs] == [("a",), ("a", "b")]


def test_a_running_channel_needs_no_sight(both):
    lines = "as ogre cast zap a", "wait 1500ms", "gm place a 0 2", "wait 2s"
    runs = both("H..a ##.. ....", ZAP + "channel_ms = 3000", *lines)
    assert [len(run.all("damage")) for run in runs] == [1, 3]


def test_each_caster_has_its_own_damage_over_time(both):
    toml = '[spells.rot]\naura = "rot"\n[auras.rot]\nduration_ms = 1000\ndamage = 1'
    runs = both("aHb", toml, "as a cast rot ogre", "as b cast rot ogre", "wait 2s")
    assert [len(run.all("damage")) for run in runs] == [1, 2]


def test_a_rows_heal_that_is_aimed_at_the_victim_fails(both):
    toml = '[spells.mend]\ntarget = "friend"\nheal = 5\n[actors.ogre.ai_rows.0]\ncast = "mend"'
    runs = both("Ha", toml, "gm threat ogre a", "wait 1s")
    assert [len(run.all("heal")) for run in runs] == [1, 0]
    assert runs[1].one("why", about="ai").reason == "bad_target"


def test_a_players_stuns_last_half_as_long_each_time_and_the_fourth_fails(both):
    toml = '[spells.bash]\ngcd = false\naura = "stun"'
    plain, server = both("Ha", toml, *["as a cast bash ogre"] * 4)
    assert [each.duration_ms for each in plain.all("aura_applied")] == [5000] * 4
    assert [each.duration_ms for each in server.all("aura_applied")] == [5000, 2500, 1250]


def test_armor_counts_for_less_against_high_levels_and_rounds_up(both):
    # 5000 / (5000 + 400 + 85 × 80) is 41.0%, and with the level as 80 + 4.5 × 21 it is 24.7%.
    sets = ["actors.a.level=80", "actors.ogre.armor=5000"]
    runs = both("Ha", "[spells.hit]\ndamage = 100", "as a cast hit ogre", sets=sets)
    assert [run.one("damage").amount for run in runs] == [59, 76]


def test_a_big_body_is_reached_from_further_off(arena):
    toml = '[spells.bite]\ngcd = false\nrange_yards = 5\nrange_kind = "melee"\ndamage = 1'
    run = arena("H" + "." * 11 + "a", toml, cast=CREATURE, include=("pack:worldserver",))
    assert run.play("as ogre cast bite a").one("cast_failed").reason == "out_of_range"
    # Reaches of 10 and 1.5 swing at 12.8 yd, and the spell gains a yard.
    run.world.actors["ogre"].bulk_yards = Decimal("8.5")
    assert run.play("as ogre cast bite a").one("damage")


def test_an_evading_creature_is_not_hit_at_all(both):
    sets = ["actors.ogre.speed_yards=1", "actors.ogre.leash_yards=1"]
    lines = "gm threat ogre a", "wait 1500ms", "as a cast zap ogre"
    runs = both("H" + "." * 15 + "a", ZAP, *lines, sets=sets)
    assert [run.one("cast_went").hits for run in runs] == [("ogre",), ()]
