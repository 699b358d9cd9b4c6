"""Which speakers show a `!` or a `?`, and how quests from SQL are handed in."""

import pytest

from tests.core.azerothcore.scenes import Scene, creature, template, times
from tests.smart_arena import GUIDE, IMP, OGRE, SLOW_BOLT, insert

QUESTS = {
    1: {"requirednpcorgo1": 1, "requirednpcorgocount1": 1},
    2: {"minlevel": 21},
    3: {"rewardmoney": 1, "requireditemid1": 5, "requireditemcount1": 1, "requireditemid2": 6},
    4: {"questtype": 0, "minlevel": 20, "requirednpcorgo1": 1, "requirednpcorgocount1": 1},
    5: {"rewardmoney": -5, "requirednpcorgo1": 1, "requirednpcorgocount1": 1, "timeallowed": 2},
    6: {"rewardspell": SLOW_BOLT},
}
ROLES = {"starter": {2: (1, 2), 4: (2, 3, 4, 6)}, "ender": {2: (1, 2, 3, 5), 4: (4, 6), 5: (1,)}}
OWN_QUEST = '[quests.own]\nname = "Own"\nid = 1\n'
scene = Scene(
    sql=creature(5, faction=35, npcflag=3)
    + template("npcflag = 3", 2)
    + template("npcflag = 3", 4)
    + "".join(
        insert("quest_template", {"id": n, "logtitle": f"Q{n}", **each})
        for n, each in QUESTS.items()
    )
    + "".join(
        insert(f"creature_quest{role}", {"id": entry, "quest": quest})
        for role, speakers in ROLES.items()
        for entry, quests in speakers.items()
        for quest in quests
    )
    + insert("gameobject_queststarter", {"id": 2, "quest": 1})
    + f"UPDATE spell_dbc SET ImplicitTargetA_1 = 25 WHERE ID = {SLOW_BOLT};",
    toml=OWN_QUEST,
)
ENDER = "creature_5_1"
CLOSE, OPEN = (scene.order(f"set_npc_flags {flags}", of=2) for flags in (1, 3))
LEVER_MENU = scene.order("send_menu 1 1", "invoker", of=2, source=1)
SPAWN = "gm spawn creature_2 41 40"


def marks(run):
    return run.actor("hero").offers, run.actor("hero").hand_ins


@pytest.mark.parametrize(
    ("stage", "offers", "hand_ins"),
    [
        ("none", (GUIDE,), ()),
        ("taken", (), ()),
        ("complete", (), (GUIDE, ENDER)),
        ("rewarded", (), ()),
    ],
)
def test_one_quest_to_give_or_to_take_back_is_enough_for_a_mark(stage, offers, hand_ins):
    run = scene.play(f"gm quest hero quest_1 {stage}", SPAWN, "gm spawn creature_5 5 5")
    assert marks(run) == (offers, hand_ins)


def test_a_mark_goes_and_comes_with_the_givers_flag():
    run = scene.play(SPAWN, CLOSE)
    assert (marks(run), marks(run.play(OPEN))) == (((), ()), ((GUIDE,), ()))


def test_one_with_another_ai_shows_no_mark():
    run = scene.play(SPAWN, f'gm set {GUIDE} ai="none"', "gm spawn creature_5 5 5")
    assert marks(run) == ((), ())


def test_an_object_of_another_type_says_why_it_lists_no_quest():
    run = scene.play("gm spawn object_2 41 40", LEVER_MENU)
    assert run.one("why", about="quest").detail == "the object's type is not 2"


def test_a_quest_of_the_scenarios_own_is_not_taken_for_the_one_from_sql_with_its_id():
    run = scene.play("gm quest hero own taken", "gm spawn creature_1 5 5", f"gm kill {OGRE}")
    assert [(each.quest, each.state) for each in run.all("quest_updated")] == [("own", "taken")]


def test_accepting_closes_the_page_and_a_single_copper_is_shown_as_a_reward():
    run = scene.play("gm spawn creature_4 41 40", f"use {IMP}", "choose Q3")
    assert "Reward:" in run.actor("hero").menu.text
    assert run.play("choose Accept").actor("hero").menu is None


def test_an_item_with_no_count_is_no_goal():
    run = scene.play("gm quest hero quest_3 taken", "gm set hero items=[5]")
    assert run.all("quest_updated")[-1].kills == (1,)


def test_a_page_that_is_still_open_cannot_accept_a_quest_twice():
    run = scene.play(SPAWN, f"use {GUIDE}", "choose Q1", "gm quest hero quest_1 taken")
    assert run.play("choose Accept").one("refused").reason == "quest_state"


def test_an_ender_that_has_lost_its_flag_takes_no_quest_back():
    run = scene.play(SPAWN, "gm quest hero quest_1 complete", f"use {GUIDE}", "choose Q1", CLOSE)
    assert run.play("choose Complete").one("refused").reason == "no_npcflag"


@pytest.mark.parametrize(("level", "rewarded"), [(20, True), (19, False)])
def test_a_quest_that_skips_the_log_needs_no_kills_but_must_still_be_on_offer(level, rewarded):
    run = scene.play("gm spawn creature_4 41 40", f"use {IMP}", "choose Q4")
    run.play(f"gm set hero level={level}", "choose Complete")
    assert bool(run.all("quest_updated", state="rewarded")) == rewarded


def test_an_ordinary_quest_that_is_abandoned_while_its_page_is_open_is_not_handed_in():
    run = scene.play("gm spawn creature_4 41 40", "gm quest hero quest_6 complete", f"use {IMP}")
    run.play("choose Q6", "abandon quest_6", "choose Complete")
    assert run.one("refused").reason == "quest_state"


def test_money_counts_as_it_comes_beside_other_goals():
    run = scene.play("gm quest hero quest_5 taken", "gm set hero copper=3")
    assert run.all("quest_updated")[-1].kills == (0, 3)


def test_a_quest_fails_after_just_its_seconds():
    run = scene.play(
        "gm quest hero quest_5 taken", "wait 1s", "gm quest hero quest_5 taken", "wait 3s"
    )
    assert times(run, "quest_updated", state="failed") == [3000]


def test_a_rewards_spell_takes_no_cast_time():
    run = scene.play("gm spawn creature_4 41 40", "gm quest hero quest_6 complete", f"use {IMP}")
    assert times(run.play("choose Q6", "choose Complete"), "cast_went") == [0]
