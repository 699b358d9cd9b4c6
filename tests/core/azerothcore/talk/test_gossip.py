"""What no recorded case covers, worked out from the server's PlayerGossip.cpp."""

from collections import Counter

import pytest

TALK = "use creature_10_1"
OPTIONS = """INSERT INTO gossip_menu_option (MenuID, OptionID, OptionText, OptionType,
  OptionNpcFlag) VALUES """
ROWS = """INSERT INTO smart_scripts (entryorguid, event_type, event_param1, action_type,
  action_param1, action_param2, target_type, comment) VALUES """


def shown(run):
    return run.play(TALK).actor("hero").menu


def test_a_speaker_with_no_options_of_its_own_gets_the_stock_ones_that_its_flags_allow(town):
    stock = OPTIONS + "(0, 6, 'Inn', 8, 65536), (0, 7, 'Bank', 9, 131072);"
    run = town(stock + "UPDATE creature_template SET npcflag = 65537 WHERE entry = 10;")
    assert shown(run).options == ("Inn",)
    assert run.all("why", about="option") == []


@pytest.mark.parametrize(("whole", "options"), [("true", ()), ("false", ("Browse",))])
def test_a_vendor_is_hidden_only_when_it_is_known_to_have_nothing(town, whole, options):
    sql = OPTIONS + "(10, 0, 'Browse', 3, 1); DELETE FROM creature_queststarter;"
    sql += "INSERT INTO factiontemplate_dbc (ID, FriendGroup) VALUES (35, 1), (14, 0);"
    assert shown(town(sql, f"azerothcore.whole={whole}")).options == options


def test_a_hostile_creature_does_not_talk(town):
    run = town("UPDATE creature_template SET faction = 14 WHERE entry = 10;")
    assert (shown(run), run.one("refused").reason) == (None, "hostile")


def test_a_condition_on_the_greeting_keeps_the_whole_menu_shut(town):
    run = town(
        "INSERT INTO conditions (SourceTypeOrReferenceId, SourceEntry, ConditionTypeOrReference,"
        " ConditionValue1) VALUES (20, 10, 8, 1);"
    )
    assert (shown(run), run.one("refused").reason) == (None, "condition")
    assert shown(run.play("gm reward hero quest_1")).text == "Good day."


def test_a_greeting_is_drawn_by_its_probabilities(town):
    run = town("UPDATE npc_text SET text1_0 = 'Rain.', Probability1 = 3, text2_0 = 'Never.';")
    counts = Counter(shown(run).text for _ in range(400))
    assert set(counts) == {"Good day.", "Rain."}
    assert 260 < counts["Rain."] < 340


def test_an_options_broadcast_text_follows_the_players_gender(town):
    sql = OPTIONS + "(10, 0, 'Own', 1, 1); UPDATE gossip_menu_option SET OptionBroadcastTextID = 3;"
    run = town(
        sql + "INSERT INTO broadcast_text (ID, MaleText, FemaleText) VALUES (3, 'Lad', 'Lass');"
    )
    assert shown(run).options[-1] == "Lad"
    assert shown(run.play('gm set hero gender="female"')).options[-1] == "Lass"


def test_a_row_that_sends_another_menu_stops_the_options_own_cost(town):
    sql = OPTIONS + "(10, 0, 'Pay', 1, 1), (20, 0, 'Other', 1, 1);"
    sql += "UPDATE gossip_menu_option SET BoxMoney = 5 WHERE MenuID = 10;"
    run = town(sql + ROWS + "(10, 62, 10, 98, 20, 10, 7, '');").play(TALK, "choose 0")
    assert (run.actor("hero").menu.options[-1], run.all("money")) == ("Other", [])


def test_a_script_can_give_a_creature_another_menu(town):
    run = town(OPTIONS + "(20, 0, 'Other', 1, 1);" + ROWS + "(10, 22, 101, 240, 20, 0, 1, '');")
    assert "Other" not in shown(run).options
    assert "Other" in shown(run.play("emote 101 creature_10_1")).options


@pytest.mark.parametrize(("action", "items"), [(56, (5, 5, 5, 5, 5)), (57, (5,))])
def test_a_script_gives_and_takes_items(town, action, items):
    run = town(ROWS + f"(10, 64, 0, {action}, 5, 2, 7, '');", "actors.hero.items=[5,5,5]")
    assert run.play(TALK).actor("hero").items == items
