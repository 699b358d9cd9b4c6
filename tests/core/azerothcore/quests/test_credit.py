"""Who gets a kill and its loot. Worked out from the server's Unit::Kill and KillRewarder."""

import pytest

from drypull_core.azerothcore.quests import characters
from tests.core.azerothcore.scenes import STRIPS, Scene, template
from tests.smart_arena import GUIDE, IMP, MAGE, OGRE, insert, row

KILLS = {"id": 1, "requirednpcorgo1": 1, "requirednpcorgocount1": 9}
ITEMS = {"id": 2, "requireditemid1": 5, "requireditemcount1": 9000}
SPELLS = """[spells.hit]\ndamage = 300\ngcd = false\ntarget = "any"
[spells.pet]\ntarget = "self"\nsummon = { template = "creature_4", role = "guardian" }\n"""
scene = Scene(
    row("death", "kill_credit 1", of=3),
    sql=insert("quest_template", KILLS)
    + insert("quest_template", ITEMS)
    + "".join(insert("creature_questender", {"id": 2, "quest": n}) for n in (1, 2))
    + template("faction = 11", 2)
    + template("lootid = 1, flags_extra = 1")
    + insert("creature_loot_template", {"entry": 1, "item": 1, "chance": 100})
    + insert(
        "spell_dbc",
        {
            "id": 9,
            "castingtimeindex": 1,
            "rangeindex": 6,
            "effect_1": 90,
            "effectmiscvalue_1": 1,
            "implicittargeta_1": 25,
        },
    ),
    toml=SPELLS + '[actors.dummy]\ntemplate = "dummy"\nnpc = true\nteam = "enemy"\nat = [1, 1]\n',
    layer=STRIPS + '[actors.dummy]\nmap = "field"\n',
)
DIE, EVADE = scene.order("die"), scene.order("evade")
GIVE_MANY, CREDIT_SPELL = (
    scene.order("add_item 5 1001", "invoker"),
    scene.order("cast 9", "invoker"),
)
GUARD, PET = f"as {GUIDE} cast hit {OGRE}", f"as {IMP} cast hit {OGRE}"
HERO, ALLY = f"cast hit {OGRE}", f"as ally cast hit {OGRE}"


def hunt(*lines):
    """Both players are on a quest to kill ogres. A guard stands by."""
    run = scene.play(
        "gm spawn creature_1 40 43", "gm spawn creature_2 45 45", "gm place ally 41 41"
    )
    return run.play("gm quest hero quest_1 taken", "gm quest ally quest_1 taken", *lines)


def kills(run):
    return [run.actor(key).quests["quest_1"].kills[0] for key in ("hero", "ally")]


@pytest.mark.parametrize(
    ("blows", "counts"),
    [
        ([HERO, HERO, HERO, HERO], [1, 0]),
        ([ALLY, HERO, HERO, HERO], [0, 1]),
        ([GUARD, HERO, HERO, HERO], [1, 0]),
        ([GUARD, GUARD, HERO, HERO], [0, 0]),
        ([HERO, HERO, GUARD, GUARD], [1, 0]),
        ([HERO, GUARD, GUARD, GUARD], [0, 0]),
        ([GUARD, GUARD, GUARD, GUARD], [0, 0]),
        ([ALLY, EVADE, "wait 100ms", HERO, HERO, HERO], [1, 0]),
        ([ALLY, f"gm hit {OGRE} 600", HERO], [0, 1]),
        ([HERO, DIE], [0, 0]),
    ],
)
def test_the_first_player_to_hurt_it_gets_a_kill_if_players_dealt_half_of_it(blows, counts):
    assert kills(hunt(*blows)) == counts


def test_a_pets_kill_is_its_owners():
    assert kills(hunt("as ally cast pet", *[PET] * 4)) == [0, 1]


def test_a_kill_with_no_killer_is_the_scenarios_players():
    assert kills(hunt(f"gm hit {OGRE} 1000")) == [1, 0]


def test_one_who_has_left_gets_no_kill_and_nor_does_anyone_else():
    run = hunt(ALLY, "gm despawn ally", HERO, HERO, HERO)
    assert [each.kills for each in run.all("quest_updated")] == [(0,), (0,)]


def test_a_death_row_credits_the_killer_of_one_that_nobody_had_hurt():
    assert kills(hunt("gm spawn creature_3 5 5", f"gm kill {MAGE}")) == [1, 0]


def test_the_death_of_one_with_no_template_row_counts_for_nothing():
    assert kills(hunt("gm kill dummy")) == [0, 0]


def test_a_group_member_on_another_map_shares_nothing():
    run = hunt('gm set ally ai="healer"', "control ally", "gm place ally 40 0 road")
    assert kills(run.play(f"gm kill {OGRE}")) == [1, 0]


def test_a_spell_can_grant_a_kill():
    assert kills(hunt(CREDIT_SPELL)) == [1, 0]


def test_an_item_with_the_id_of_a_creature_to_kill_does_not_drop():
    assert hunt(f"gm kill {OGRE}").actor("hero").items == ()


def test_a_script_gives_at_most_1000_items_at_once():
    assert len(hunt(GIVE_MANY).actor("hero").items) == 1000


def test_a_creature_and_a_player_of_no_known_race_have_race_0():
    actors = hunt('gm set hero race="Ogre"').world.actors
    assert [characters.race_id(actors[key]) for key in ("hero", OGRE)] == [0, 0]


def test_with_no_player_no_fact_about_the_world_is_staged():
    run = hunt('gm set hero flags=["event_4"]')
    assert characters.staged_for_world(run.world, "event_4") == 1
    assert characters.staged_for_world(run.play("gm despawn hero").world, "event_4") == 0
