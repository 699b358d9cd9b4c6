"""What no recorded case covers, worked out from PlayerQuest.cpp and QuestHandler.cpp."""

import pytest

from drypull_core.feed.words import Narrator

TALK = "use creature_10_1"
ACCEPT = f"{TALK}\nchoose Errand\nchoose Accept"
HAND_IN = f"{TALK}\nchoose Errand\nchoose Complete"
KILL_A_RAT = "UPDATE quest_template SET RequiredNpcOrGo1 = 11, RequiredNpcOrGoCount1 = 1;"
TWO_TAILS = "UPDATE quest_template SET RequiredItemId1 = 5, RequiredItemCount1 = 2;"
SECOND = """INSERT INTO quest_template (ID, LogTitle) VALUES (2, 'Sequel');
INSERT INTO creature_queststarter (id, quest) VALUES (10, 2);
INSERT INTO creature_questender (id, quest) VALUES (10, 2);"""


def states(run, actor="hero", quest="quest_1"):
    return [
        (each.state, *each.kills) for each in run.all("quest_updated", actor=actor, quest=quest)
    ]


def offered(run):
    return run.play(TALK).actor("hero").menu.options


def test_items_complete_a_quest_while_they_are_in_the_bags_and_are_taken_for_its_reward(town):
    run = town(TWO_TAILS + "UPDATE quest_template SET RewardItem1 = 9, RewardAmount1 = 2;")
    run.play(ACCEPT, "gm set hero items=[5,5]", "gm set hero items=[5]", HAND_IN)
    assert run.one("refused").reason == "unfinished"
    run.play("gm set hero items=[5,7,5,5]", HAND_IN)
    assert states(run) == [
        ("taken", 0),
        ("complete", 2),
        ("taken", 1),
        ("complete", 2),
        ("rewarded",),
    ]
    assert sorted(run.actor("hero").items) == [5, 7, 9, 9]


def test_a_quest_hands_over_its_start_item_and_takes_it_back_when_abandoned(town):
    run = town(
        "UPDATE quest_template SET StartItem = 5;"
        "UPDATE quest_template_addon SET ProvidedItemCount = 2;" + TWO_TAILS
    ).play(ACCEPT)
    assert (run.actor("hero").items, states(run)[-1]) == ((5, 5), ("complete", 2))
    assert run.play("abandon quest_1").actor("hero").items == ()
    assert offered(run) == ("Errand",)


def test_a_kill_drops_the_items_that_a_quest_needs(town):
    loot = """INSERT INTO creature_loot_template (Entry, Item, Chance, MinCount, MaxCount)
      VALUES (11, 5, 100, 2, 2), (11, 6, 100, 1, 1);"""
    run = town(TWO_TAILS + loot).play("gm kill creature_11_1")
    assert run.actor("hero").items == ()
    run.play(ACCEPT, "gm spawn creature_11 2 0", "gm kill creature_11_2")
    assert (run.actor("hero").items, states(run)[-1]) == ((5, 5), ("complete", 2))


def test_negative_money_is_a_goal_and_is_paid(town):
    run = town("UPDATE quest_template SET RewardMoney = -150;").play(
        ACCEPT, "gm set hero copper=200"
    )
    assert states(run.play(HAND_IN)) == [("taken", 100), ("complete", 150), ("rewarded",)]
    assert run.actor("hero").copper == 50


def test_a_money_difficulty_pays_by_the_players_level(town):
    table = "INSERT INTO quest_money_reward (Level, Money2) VALUES (29, 1), (30, 700);"
    run = town(table + "UPDATE quest_template SET RewardMoney = 5, RewardMoneyDifficulty = 2;")
    assert run.play(ACCEPT, HAND_IN).one("money").change == 700


def test_using_a_goober_counts_only_while_its_own_quest_is_under_way(town):
    run = town(
        SECOND
        + "INSERT INTO gameobject_template (entry, type, name, Data1) VALUES (7, 10, 'Bell', 2);"
        "UPDATE quest_template SET RequiredNpcOrGo1 = -7, RequiredNpcOrGoCount1 = 1;"
    ).play(ACCEPT, "gm spawn object_7 1 0", "use object_7_1", "wait 1s")
    assert states(run) == [("taken", 0)]
    assert states(run.play("gm quest hero quest_2 taken", "use object_7_1"))[-1] == ("complete", 1)


def test_the_first_player_to_hurt_a_creature_gets_the_credit(town):
    run = town(KILL_A_RAT, "actors.ally.attack_damage=10", "actors.hero.attack_damage=9000")
    run.play(ACCEPT, "gm quest ally quest_1 taken", "as ally attack creature_11_1")
    run.play("attack creature_11_1", "expect died actor=creature_11_1 killer=hero")
    assert (states(run, "ally")[-1], states(run)[-1]) == (("complete", 1), ("taken", 0))


def test_a_party_member_shares_the_credit(town):
    run = town(KILL_A_RAT, 'actors.ally.ai="damage"', "actors.ally.attack_damage=9000")
    run.play(ACCEPT, "control ally", "as ally attack creature_11_1")
    assert states(run)[-1] == ("complete", 1)


def test_a_kill_that_is_mostly_a_creatures_work_gives_no_credit(town):
    run = town(KILL_A_RAT, "actors.hero.attack_damage=10", "actors.ally.npc=true")
    run.play(ACCEPT, "attack creature_11_1", "gm set ally attack_damage=9000")
    run.play("as ally attack creature_11_1", "expect why reason=no_credit")
    assert states(run) == [("taken", 0)]


def test_a_failed_quest_is_offered_again_once_it_is_abandoned(town):
    run = town(KILL_A_RAT + "UPDATE quest_template SET TimeAllowed = 1;").play(ACCEPT, "wait 1s")
    assert (states(run)[-1], offered(run)) == (("failed", 0), ())
    assert states(run.play("abandon quest_1", ACCEPT, "wait 950ms"))[-1] == ("taken", 0)


def test_a_timed_quest_that_is_complete_does_not_fail_and_shuts_out_another(town):
    run = town(SECOND + "UPDATE quest_template SET TimeAllowed = 1;").play(ACCEPT, "wait 2s")
    assert (states(run)[-1], offered(run)) == (("complete",), ("Errand",))


def test_a_daily_is_done_once(town):
    run = town(
        "UPDATE quest_template SET Flags = 4096; UPDATE quest_template_addon SET SpecialFlags = 1;"
    )
    assert offered(run.play(ACCEPT, HAND_IN)) == ()


def test_an_auto_accept_quest_is_taken_by_reading_it(town):
    run = town(KILL_A_RAT + "UPDATE quest_template_addon SET SpecialFlags = 4;")
    assert states(run.play(TALK, "choose Errand")) == [("taken", 0)]
    assert run.play("choose Accept").all("refused") == []


@pytest.mark.parametrize("column", ["QuestType = 0", "Flags = 65536"])
def test_a_quest_that_skips_the_log_is_handed_in_at_once(town, column):
    assert states(town(f"UPDATE quest_template SET {column};").play(HAND_IN)) == [("rewarded",)]


def test_the_next_in_a_chain_opens_on_the_reward_and_waits_until_then(town):
    run = town(SECOND + "UPDATE quest_template SET RewardNextQuest = 2 WHERE ID = 1;")
    assert offered(run) == ("Errand", "Sequel")
    assert offered(run.play(ACCEPT)) == ("Errand",)
    assert states(run.play(HAND_IN, "choose Accept"), quest="quest_2")[0] == ("taken",)


def test_one_who_only_gives_quests_opens_a_single_one_at_once(town):
    run = town("UPDATE creature_template SET npcflag = 2 WHERE entry = 10;")
    assert offered(run) == ("Accept", "Not now")


def test_a_reputation_is_staged_by_a_flag(town):
    run = town(
        "UPDATE quest_template_addon SET RequiredMinRepFaction = 69, RequiredMinRepValue = 3000;"
    )
    assert offered(run.play('gm set hero flags=["reputation_69=2999"]')) == ()
    assert offered(run.play('gm set hero flags=["reputation_69=3000"]')) == ("Errand",)


def test_marks_follow_the_quest_and_the_givers_flag(town):
    row = """INSERT INTO smart_scripts (entryorguid, event_type, event_param1, action_type,
      action_param1, target_type, comment) VALUES (10, 22, 101, 83, 2, 1, '');"""
    run, clerk = town(row), ("creature_10_1",)
    assert (run.actor("hero").offers, run.actor("hero").hand_ins) == (clerk, ())
    assert (run.play(ACCEPT).actor("hero").offers, run.actor("hero").hand_ins) == ((), clerk)
    assert run.play("emote 101 creature_10_1").actor("hero").hand_ins == ()


def test_the_log_names_a_goal_that_is_no_kill(town):
    tail = "INSERT INTO item_template (entry, name) VALUES (5, 'Rat Tail');"
    run = town(TWO_TAILS + tail).play(ACCEPT, "gm set hero items=[5]")
    narrator = Narrator(run.scenario.content, run.scenario.catalog)
    assert [narrator.words(each) for each in run.all("quest_updated", actor="hero")] == [
        "Hero accepts Errand",
        "Hero's quest Errand: taken, Rat Tail 1/2",
    ]
