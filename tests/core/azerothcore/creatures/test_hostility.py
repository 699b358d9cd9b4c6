"""Who may attack, help and notice whom. These pin our rules."""

import pytest

from drypull_core.azerothcore.creatures import factions, hostility
from drypull_core.azerothcore.creatures.factions import FRIENDLY, HOSTILE, NEUTRAL, Faction
from drypull_core.azerothcore.creatures.roster import unit_of
from tests.smart_arena import GUIDE, IMP, MAGE, OGRE, after, insert, row

DOOR = "object_1_1"
GUARD, BEAST = 11, 7


def template(entry, **columns):
    changes = ", ".join(f"{name} = {value!r}" for name, value in columns.items())
    return f"UPDATE creature_template SET {changes} WHERE entry = {entry};"


@pytest.fixture
def crowd(smart):
    """A hostile ogre, a friendly guide, a neutral mage, a guard's imp and a door."""

    def start(*rows, sql="", **more):
        own = insert("factiontemplate_dbc", {"id": BEAST, "faction": BEAST})
        own += template(3, faction=BEAST) + template(4, faction=GUARD)
        run = smart(after(0, "set_active 0"), *rows, sql=own + sql, **more)
        spawns = (f"gm spawn creature_{n} {10 * n} 50" for n in range(1, 5))
        return run.play(*spawns, "gm spawn object_1 5 5", "wait 100ms")

    return start


def unit(run, key):
    return unit_of(run.world, run.world.actors[key])


def whom(run, key, test):
    return [other for other in run.world.actors if test(unit(run, key), unit(run, other))]


def faction(own, flags=0, group=0, friend_groups=0, enemy_groups=0, **lists):
    return Faction(own, own, flags, group, friend_groups, enemy_groups, **lists)


@pytest.mark.parametrize(
    ("one", "other", "reaction"),
    [
        (faction(1), faction(2), NEUTRAL),
        (faction(1), faction(1), FRIENDLY),
        (faction(1, enemies=(2,), friend_groups=4), faction(2, group=4), HOSTILE),
        (faction(1, enemy_groups=6), faction(2, group=4), HOSTILE),
        (faction(1, enemy_groups=2), faction(2, group=4), NEUTRAL),
        (faction(1, enemy_groups=4, friends=(2,)), faction(2, group=4), FRIENDLY),
        (faction(1, friend_groups=4), faction(2, group=4), FRIENDLY),
        (faction(1, friend_groups=2), faction(2, group=4), NEUTRAL),
        (faction(1, group=4), faction(2, friend_groups=4, enemies=(1,)), FRIENDLY),
        (faction(1), faction(2, friends=(1,)), FRIENDLY),
        (faction(1), faction(2, friends=(1,), enemies=(1,)), NEUTRAL),
        (faction(1, flags=0x2000), faction(2), HOSTILE),
        (faction(1, flags=0x1), faction(2), NEUTRAL),
    ],
)
def test_a_named_faction_counts_before_a_group(one, other, reaction):
    assert one.reaction_to(other) == reaction


def test_a_faction_reads_all_four_of_its_enemies_and_friends(crowd):
    cells = {"id": 9, "faction": 9, "enemies_1": 1, "enemies_4": 2, "friend_4": 3}
    run = crowd(sql=insert("factiontemplate_dbc", cells) + template(3, faction=9))
    assert (unit(run, MAGE).faction.enemies, unit(run, MAGE).faction.friends) == ((1, 2), (3,))


@pytest.mark.parametrize(("side", "team"), [("alliance", "neutral"), ("horde", "enemy")])
def test_a_guard_is_shown_as_an_enemy_to_the_other_side(crowd, side, team):
    run = crowd().play(f'gm config actors.hero.faction="{side}"', "gm spawn creature_4 70 70")
    assert run.actor("creature_4_2").team == team
    run.play(f'gm set hero faction="{side}"')
    assert hostility.is_friendly(unit(run, IMP), unit(run, "hero")) == (side == "alliance")


def test_an_actor_from_toml_takes_a_faction_by_its_team(crowd):
    toml = "".join(
        f'[actors.{team}]\ntemplate = "dummy"\nteam = "{team}"\nnpc = true\nat = [{x}, 1]\n'
        for x, team in enumerate(("enemy", "neutral"))
    )
    run = crowd(toml=toml)
    assert [unit(run, key).faction.id for key in ("enemy", "neutral")] == [14, 35]
    assert factions.of_players(run.world) == unit(run, "hero").faction


def test_a_player_may_attack_all_but_friends_and_a_creature_only_the_hostile(crowd):
    run = crowd()
    assert whom(run, "hero", hostility.may_attack) == [OGRE, MAGE]
    assert whom(run, MAGE, hostility.may_attack) == ["hero", "ally"]
    assert whom(run, OGRE, hostility.may_attack) == ["hero", "ally", IMP]
    assert whom(run, DOOR, hostility.may_attack)[:2] == ["hero", "ally"]
    assert GUIDE not in whom(run, DOOR, hostility.may_attack)
    assert OGRE in whom(run, DOOR, hostility.may_attack)


@pytest.mark.parametrize(
    ("action", "foes"),
    [
        ("set_unit_flags 256", [IMP]),
        ("set_unit_flags 512", ["hero", "ally"]),
        ("set_unit_flags 1", ["hero", "ally", IMP]),
        ("set_phase_mask 2", []),
    ],
)
def test_immunity_and_phases_work_both_ways(crowd, action, foes):
    run = crowd(after(0, action))
    assert whom(run, OGRE, hostility.may_attack) == foes
    assert (
        whom(
            run, OGRE, lambda me, other: hostility.may_attack(other, me) and other.actor.key != DOOR
        )
        == foes
    )


def test_a_player_helps_players_and_a_creature_all_but_its_enemies(crowd):
    run = crowd()
    assert whom(run, "hero", hostility.may_help) == ["hero", "ally"]
    assert whom(run, OGRE, hostility.may_help) == [OGRE, GUIDE, MAGE, IMP]


@pytest.mark.parametrize(
    "sql",
    [
        template(4, type_flags=0x1000),
        template(4, type_flags=0x4000000),
        f"UPDATE factiontemplate_dbc SET flags = 2048 WHERE id = {GUARD};",
    ],
)
def test_a_player_helps_a_creature_that_is_flagged_for_it(crowd, sql):
    assert whom(crowd(sql=sql), "hero", hostility.may_help) == ["hero", "ally", IMP]


@pytest.mark.parametrize(
    "action", ["set_unit_flags 2", "set_unit_flags 512", "set_visible 0", "set_phase_mask 2"]
)
def test_one_beyond_help_can_only_help_itself(crowd, action):
    run = crowd(after(0, action))
    assert OGRE not in whom(run, GUIDE, hostility.may_help)
    assert OGRE in whom(run, OGRE, hostility.may_help)


def test_all_but_friends_and_objects_can_be_in_combat(crowd):
    assert whom(crowd(), "hero", hostility.may_fight) == [OGRE, MAGE]
    assert whom(crowd(), OGRE, hostility.may_fight) == ["hero", "ally", GUIDE, MAGE, IMP]
    assert whom(crowd(sql=template(1, flags_extra=0x2000)), "hero", hostility.may_fight) == [MAGE]
    assert whom(crowd(after(0, "set_phase_mask 2")), "hero", hostility.may_fight) == [MAGE]


def test_a_creature_does_not_go_for_the_dead_the_feigning_or_the_far(crowd):
    run = crowd(after(0, "set_unit_flags 1 1", of=4))
    assert whom(run, OGRE, hostility.can_attack) == ["hero", "ally"]
    run.play("gm kill hero", f"gm place {OGRE} 0 79")
    assert whom(run, OGRE, hostility.can_attack) == []


def test_each_level_of_difference_is_a_yard_of_aggro_within_limits(crowd):
    run = crowd(sql=template(1, detection_range=19) + template(3, detection_range=30), toml="")
    run.play(f"gm set {OGRE} level=40")

    def yards(key, level):
        run.play(f"gm set ally level={level}")
        return hostility.aggro_yards(unit(run, key), unit(run, "ally"))

    assert [yards(OGRE, level) for level in (1, 39, 40, 53, 80)] == [44, 20, 19, 6, 5]
    assert (yards(MAGE, 1), yards(GUIDE, 1)) == (45, 0)


@pytest.mark.parametrize(
    ("columns", "ends_ms"),
    [
        ({}, 13_000),
        ({"minlevel": 39, "maxlevel": 39}, 14_000),
        ({"minlevel": 5}, 13_000),
        ({"type_flags": 4}, 0),
    ],
)
def test_a_leash_lasts_whole_seconds_by_level_and_a_boss_has_none(crowd, columns, ends_ms):
    run = crowd(sql=template(1, name="Ogre", **columns)).play(
        "wait 2400ms", f"gm threat {OGRE} hero"
    )
    assert hostility.leash_ends_ms(unit(run, OGRE)) == ends_ms


# Noticing


def approach(smart, *rows, sql="", y=50, wall=(), **columns):
    """Put the hero some way from an ogre that notices from 10 yd."""
    sql += template(1, **{"detection_range": 10} | columns)
    run = smart(after(0, "set_active 0", of=2), *rows, sql=sql, wall=wall)
    return run.play("gm spawn creature_1 40 59", "wait 1s", f"gm place hero 40 {y}", "wait 1s")


def test_a_creature_attacks_one_who_comes_inside_its_radius(smart):
    assert approach(smart).one("targeted").ms == 1300
    assert approach(smart, y=49).all("targeted") == []
    assert approach(smart, wall={(x, 55) for x in range(80)}).all("targeted") == []


@pytest.mark.parametrize(
    "columns",
    [
        {"flags_extra": 2},
        {"faction": 35},
        {"ainame": "ReactorAI"},
        {"ainame": "PassiveAI"},
        {"ainame": "", "type": 8},
        {"ainame": "", "type": 11},
        {"ainame": "", "npcflag": 0x1000000},
    ],
)
def test_some_kinds_of_creature_never_start_a_fight(smart, columns):
    assert approach(smart, **columns).all("targeted") == []


@pytest.mark.parametrize(
    "columns", [{"ainame": ""}, {"type": 8}, {"ainame": "CombatAI", "npcflag": 0x1000000}]
)
def test_other_kinds_do(smart, columns):
    assert approach(smart, **columns).actor(OGRE).target == "hero"


@pytest.mark.parametrize("action", ["set_react_state 0", "set_react_state 1", "set_phase_mask 2"])
def test_a_script_can_keep_it_from_starting_a_fight(smart, action):
    assert approach(smart, after(0, action)).all("targeted") == []


def test_one_that_has_just_respawned_is_calm_for_five_seconds(smart):
    run = approach(smart, row("emote_received 1", "despawn 0 1"), y=30)
    run.play(f"emote 1 {OGRE}", "wait 5s", "gm place hero 40 55", "wait 1s")
    assert (run.all("spawned", actor=OGRE)[1].ms, run.all("targeted")) == (3050, [])
    assert run.play("gm place hero 40 53", "wait 1s").actor(OGRE).target == "hero"


def test_one_that_reappears_is_noticed_at_once(smart):
    sql = template(4, faction=GUARD, detection_range=20)
    run = smart(row("respawn", "set_visible 0"), after(1000, "set_visible 1"), sql=sql)
    run.play("gm spawn creature_4 5 5", "gm spawn creature_1 5 15", "wait 2s")
    assert run.one("targeted", actor=IMP).ms == 1050


@pytest.mark.parametrize(
    ("type_flags", "x", "aids"), [(0x1000, 60, True), (0, 60, False), (0x1000, 78, False)]
)
def test_an_escort_defends_a_player_within_30_yards(smart, type_flags, x, aids):
    run = smart(after(0, "emote 1"), sql=template(4, faction=GUARD, type_flags=type_flags))
    run.play(f"gm spawn creature_4 {x} 44", "gm spawn creature_1 40 50", "wait 1s")
    assert run.all("targeted") == []
    assert (run.play(f"gm threat {OGRE} hero", "wait 2s").actor(IMP).target == OGRE) == aids


@pytest.mark.parametrize(("friends", "aids"), [(2, True), (4, False)])
def test_a_creature_attacks_one_that_it_does_not_hate_for_attacking_a_friend(smart, friends, aids):
    sql = insert(
        "factiontemplate_dbc", {"id": 8, "faction": 8, "factiongroup": 1, "friendgroup": friends}
    )
    run = smart(after(0, "emote 1"), sql=sql + template(4, faction=8, detection_range=20))
    run.play("gm spawn creature_4 45 44", "gm spawn creature_1 40 60", "wait 1s")
    assert run.all("targeted") == []
    assert (run.play(f"gm threat {OGRE} hero", "wait 2s").actor(IMP).target == OGRE) == aids


@pytest.mark.parametrize(("line", "kind"), [("attack", "refused"), ("cast spell_1", "cast_failed")])
@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("set_unit_flags 256", "Ogre's unit flags make it immune to players (256)"),
        ("set_unit_flags 2", "Ogre's unit flags (2) keep every attacker off"),
        ("set_visible 0", "Ogre is invisible"),
        ("set_phase_mask 2", "Ogre is in another phase"),
    ],
)
def test_a_refused_attack_names_what_shields_its_target(smart, line, kind, action, words):
    run = smart(row("update 0 0", action)).play("gm spawn creature_1 41 40", "wait 100ms")
    assert run.play(f"{line} creature_1_1").one(kind).detail == words
