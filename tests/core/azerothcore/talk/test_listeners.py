"""What a cast, a chest and a greeting set off in a world from SQL."""

import pytest

from tests.core.azerothcore.scenes import Scene, template
from tests.smart_arena import GUIDE, MARK, OGRE, ZAP, insert, path


def needs_mark(source, **cells):
    cells |= {"sourcetypeorreferenceid": source, "conditiontypeorreference": 1}
    return insert("conditions", cells | {"conditionvalue1": MARK})


scene = Scene(
    sql=needs_mark(17, sourceentry=ZAP)
    + needs_mark(19, sourceentry=2)
    + template("npcflag = 3", 2)
    + insert("quest_template", {"id": 1, "requireditemid1": 5, "requireditemcount1": 9})
    + insert("quest_template", {"id": 2, "logtitle": "Marked"})
    + insert("creature_questender", {"id": 2, "quest": 1})
    + insert("creature_queststarter", {"id": 2, "quest": 2})
    + insert("gameobject_queststarter", {"id": 2, "quest": 2})
    + "UPDATE gameobject_template SET type = 3, data1 = 1 WHERE entry = 1;"
    + "UPDATE gameobject_template SET data19 = 10 WHERE entry = 2;"
    + insert("gossip_menu_option", {"menuid": 10, "optiontext": "Pull", "optiontype": 1})
    + insert("gameobject_loot_template", {"entry": 1, "item": 5, "chance": 99.01})
    + path("waypoint_data", 5, (41, 70)),
)
PATROL = scene.order("start_path 5", of=2)
MARK_HERO = f"gm aura hero spell_{MARK}"


@pytest.mark.parametrize(("line", "goes"), [("", False), (MARK_HERO, True)])
def test_a_spell_goes_only_if_its_condition_holds(line, goes):
    run = scene.play("gm spawn creature_1 40 43", line, f"cast spell_{ZAP} {OGRE}")
    assert bool(run.all("damage")) == goes


@pytest.mark.parametrize(("line", "options"), [("", ()), (MARK_HERO, ("Marked",))])
def test_a_quest_is_offered_only_if_its_condition_holds(line, options):
    run = scene.play("gm spawn creature_2 41 40", line, f"use {GUIDE}")
    assert run.actor("hero").menu.options == options


def test_a_chest_gives_what_a_quest_needs():
    run = scene.play("gm quest hero quest_1 taken", "gm spawn object_1 41 40", "use object_1_1")
    assert run.actor("hero").items == (5,)


def test_a_drop_that_is_almost_certain_still_misses_one_time_in_100():
    run = scene.play("gm quest hero quest_1 taken", "gm spawn object_1 41 40")
    for _ in range(150):
        run.play("gm set hero items=[]", *["use object_1_1"] * 4)
    assert 1 <= len(run.all("why", reason="chance")) <= 14


def test_a_goober_shows_its_menu_but_no_quests_and_says_nothing_of_them():
    run = scene.play(MARK_HERO, "gm spawn object_2 41 40", "use object_2_1")
    assert (run.actor("hero").menu.options, run.all("why", about="quest")) == (("Pull",), [])


def test_a_greeting_stops_a_patrol():
    run = scene.play("gm spawn creature_2 41 40", PATROL, "wait 100ms", f"use {GUIDE}", "wait 2s")
    assert run.all("moved") == []
