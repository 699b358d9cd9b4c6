"""Faction templates, and who may fight by them. Worked out from the server's Unit.cpp."""

import pytest

from drypull_core.azerothcore.creatures import hostility
from drypull_core.azerothcore.creatures.factions import Faction
from tests.core.azerothcore.scenes import Scene, creature, template, unit, victims
from tests.smart_arena import GUIDE, OGRE, insert

LONER, ADMIRER, BULLY = (f"creature_{n}_1" for n in (5, 6, 7))
GUARDIAN = (
    '[spells.call]\ntarget = "self"\nsummon = { template = "creature_1", role = "guardian" }\n'
)
scene = Scene(
    sql=insert("factiontemplate_dbc", {"id": 5, "faction": 5, "flags": 0x2000})
    + insert("factiontemplate_dbc", {"id": 6, "faction": 6, "friend_1": 7})
    + insert("factiontemplate_dbc", {"id": 7, "faction": 7, "enemies_1": 6})
    + creature(5, faction=5, detection_range=20)
    + creature(6, faction=6)
    + creature(7, faction=7)
    + creature(8, faction=1, detection_range=20)
    + template("faction = 11", 2),
    toml=GUARDIAN + '[actors.orc]\ntemplate = "dummy"\nfaction = "horde"\nat = [41, 40]\n',
)
IMMUNE, EVADE = scene.order("set_unit_flags 512"), scene.order("evade")
DEFECT = scene.order("set_faction 14")


def may(test, run, one, other):
    return test(unit(run, one), unit(run, other))


def test_each_flag_of_a_faction_has_its_own_bit():
    flags = [Faction(1, 1, bit, 0, 0, 0) for bit in (0x1, 0x2, 0x800)]
    assert [each.answers_calls for each in flags] == [True, False, False]
    assert [each.assists_players for each in flags] == [False, False, True]


def test_one_with_no_enemies_and_no_groups_starts_no_fight_though_it_hates_everyone():
    run = scene.play("gm spawn creature_5 40 50", "move 40 41", "wait 1s")
    assert (may(hostility.is_hostile, run, LONER, "hero"), victims(run, LONER)) == (True, [])


def test_a_creature_of_the_players_own_faction_fights_a_monster_that_appears():
    run = scene.play("gm spawn creature_8 5 5", "gm spawn creature_1 5 15")
    assert victims(run, "creature_8_1") == [(0, OGRE)]


def test_a_guard_is_shown_as_the_scenarios_player_sees_it():
    assert scene.play("gm spawn creature_2 5 5").actor(GUIDE).team == "neutral"


@pytest.mark.parametrize(("other", "fights"), [("orc", True), ("ally", False)])
def test_players_fight_only_those_of_the_other_side(other, fights):
    assert may(hostility.may_fight, scene.play(), "hero", other) == fights


def test_two_cannot_fight_if_either_is_friendly_to_the_other():
    run = scene.play("gm spawn creature_6 5 5", "gm spawn creature_7 6 6")
    assert may(hostility.is_hostile, run, BULLY, ADMIRER)
    assert not may(hostility.may_fight, run, ADMIRER, BULLY)
    assert not may(hostility.may_fight, run, BULLY, ADMIRER)


def test_a_guardian_and_its_owner_are_friends_whatever_their_factions():
    run = scene.play("cast call", DEFECT)
    assert may(hostility.is_friendly, run, OGRE, "hero")
    assert not may(hostility.may_attack, run, OGRE, "hero")


def test_a_creature_does_not_go_for_one_who_evades_or_while_it_evades_itself():
    run = scene.play("gm spawn creature_1 5 5", "gm spawn creature_2 6 6")
    pairs = (OGRE, GUIDE), (GUIDE, OGRE)
    assert [may(hostility.can_attack, run, *each) for each in pairs] == [True, True]
    run.play(EVADE)
    assert [may(hostility.can_attack, run, *each) for each in pairs] == [False, False]


def test_a_refusal_names_an_immunity_to_creatures():
    run = scene.play("gm spawn creature_1 5 5", "gm spawn creature_2 6 6", IMMUNE)
    assert (
        "immune to creatures (512)" in run.play(f"as {GUIDE} attack {OGRE}").one("refused").detail
    )


def test_a_refusal_to_attack_a_friend_does_not_blame_a_phase():
    assert (
        "phase"
        not in scene.play("gm spawn creature_2 6 6", f"attack {GUIDE}").one("refused").detail
    )
