"""Who may take a quest. Worked out from the server's `Player::SatisfyQuest...`."""

import pytest

from drypull_core.azerothcore.quests import availability
from drypull_core.azerothcore.quests.definition import quest_of

OTHERS = """INSERT INTO quest_template (ID, LogTitle) VALUES (2, 'Second'), (3, 'Third');
INSERT INTO quest_template_addon (ID) VALUES (2), (3);
INSERT INTO creature_queststarter (id, quest) VALUES (10, 2), (10, 3);
"""
STATES = ("none", "taken", "complete", "failed", "rewarded")
IN_THE_LOG = ["taken", "complete", "failed"]


def addon(columns, *ids):
    return f"UPDATE quest_template_addon SET {columns} WHERE ID IN ({', '.join(map(str, ids))});"


def template(columns, *ids):
    return addon(columns, *ids).replace("_addon", "")


def obstacle(run, *lines):
    world = run.play(*lines).world
    return availability.obstacle(world, world.actors["hero"], quest_of(world, 1))


def shut_while(run, quest):
    """Return the states of a quest in which quest 1 cannot be taken."""
    return [each for each in STATES if obstacle(run, f"gm quest hero quest_{quest} {each}")]


def test_a_quest_is_taken_once(town):
    assert shut_while(town(), 1) == [*IN_THE_LOG, "rewarded"]


@pytest.mark.parametrize(
    ("flags", "special", "again"),
    [(0, 1, True), (0x1000, 0, False), (0x8000, 0, False), (0, 0x10, False), (0, 0x9, False)],
)
def test_a_repeatable_quest_comes_again_unless_it_waits_for_a_reset(town, flags, special, again):
    run = town(template(f"Flags = {flags}", 1) + addon(f"SpecialFlags = {special}", 1))
    assert obstacle(run) is None
    unmet = obstacle(run, "gm reward hero quest_1")
    assert unmet is None if again else "next reset" in unmet.detail


def test_both_ends_of_its_levels_are_included(town):
    run = town(template("MinLevel = 10", 1) + addon("MaxLevel = 12", 1))
    found = [obstacle(run, f"gm set hero level={level}") for level in (9, 10, 12, 13)]
    assert [each and each.reason for each in found] == [
        "level_too_low",
        None,
        None,
        "level_too_high",
    ]


def test_a_highest_level_of_1_counts(town):
    assert obstacle(town(addon("MaxLevel = 1", 1))).reason == "level_too_high"


def test_classes_and_races_are_masks(town):
    run = town(template("AllowableRaces = 4", 1) + addon("AllowableClasses = 128", 1))
    assert obstacle(run) == ("wrong_class", "needs mage")
    assert obstacle(run, "gm set hero class=8").reason == "wrong_race"
    assert obstacle(run, 'gm set hero race="Dwarf"') is None


@pytest.mark.parametrize(
    ("sql", "fact", "shut"),
    [
        (addon("RequiredSkillID = 171, RequiredSkillPoints = 50", 1), "skill_171", [49]),
        (addon("RequiredSkillPoints = 50", 1), "skill_171", []),
        (addon("RequiredMaxRepFaction = 69, RequiredMaxRepValue = 50", 1), "reputation_69", [50]),
        (template("RequiredFactionId2 = 69, RequiredFactionValue2 = 50", 1), "reputation_69", [50]),
    ],
)
def test_a_least_value_is_included_and_a_highest_is_not(town, sql, fact, shut):
    run = town(sql)
    assert [n for n in (49, 50) if obstacle(run, f'gm set hero flags=["{fact}={n}"]')] == shut


def test_a_positive_group_allows_one_of_its_quests(town):
    run = town(OTHERS + addon("ExclusiveGroup = 1", 1, 2))
    assert shut_while(run, 3) == []
    assert shut_while(run, 2) == [*IN_THE_LOG, "rewarded"]


@pytest.mark.parametrize(
    ("sql", "shut"),
    [
        (addon("SpecialFlags = 1", 1, 2), False),
        (addon("SpecialFlags = 1", 2), True),
        (addon("SpecialFlags = 1", 1, 2) + template("Flags = 4096", 2), True),
    ],
)
def test_a_finished_rival_shuts_a_quest_unless_both_repeat_freely(town, sql, shut):
    run = town(OTHERS + addon("ExclusiveGroup = 1", 1, 2) + sql)
    assert bool(obstacle(run, "gm reward hero quest_2")) == shut


def test_a_negative_group_allows_all_of_its_quests(town):
    assert shut_while(town(OTHERS + addon("ExclusiveGroup = -1", 1, 2)), 2) == []


@pytest.mark.parametrize("sql", [addon("PrevQuestID = 2", 1), addon("NextQuestID = 1", 2)])
def test_a_predecessor_must_be_finished(town, sql):
    run = town(OTHERS + sql)
    assert obstacle(run).detail == 'needs "Second" finished'
    assert shut_while(run, 2) == ["none", *IN_THE_LOG]


def test_a_negative_predecessor_need_only_be_taken(town):
    run = town(OTHERS + addon("PrevQuestID = -2", 1))
    assert obstacle(run).detail == 'needs "Second" taken'
    assert shut_while(run, 2) == ["none"]


@pytest.mark.parametrize(("group", "shut"), [(0, False), (1, False), (-1, True)])
def test_one_predecessor_is_enough_unless_their_group_is_negative(town, group, shut):
    run = town(OTHERS + addon(f"NextQuestID = 1, ExclusiveGroup = {group}", 2, 3))
    assert bool(obstacle(run, "gm reward hero quest_2")) == shut
    assert obstacle(run, "gm reward hero quest_3") is None


def test_a_negative_predecessor_in_a_negative_group_must_be_the_only_one_taken(town):
    run = town(OTHERS + addon("PrevQuestID = -2", 1) + addon("ExclusiveGroup = -1", 2, 3))
    assert shut_while(run.play("gm quest hero quest_2 taken"), 3) == [*IN_THE_LOG, "rewarded"]


def test_a_repeatable_predecessor_stays_finished_when_it_is_taken_again(town):
    run = town(OTHERS + addon("PrevQuestID = 2", 1) + addon("SpecialFlags = 1", 2))
    assert obstacle(run, "gm reward hero quest_2", "gm quest hero quest_2 taken") is None


@pytest.mark.parametrize(
    "sql",
    [
        template("RewardNextQuest = 2", 1),
        addon("BreadcrumbForQuestId = 2", 1),
        addon("BreadcrumbForQuestId = 2", 1) + addon("SpecialFlags = 1", 2),
    ],
)
def test_a_quest_that_leads_to_another_is_gone_once_that_is_taken(town, sql):
    assert shut_while(town(OTHERS + sql), 2) == [*IN_THE_LOG, "rewarded"]


@pytest.mark.parametrize(
    "sql", [template("RewardNextQuest = 1", 2), addon("BreadcrumbForQuestId = 1", 2)]
)
def test_a_quest_waits_while_one_that_leads_to_it_is_in_the_log(town, sql):
    assert shut_while(town(OTHERS + sql), 2) == IN_THE_LOG


@pytest.mark.parametrize(
    ("timed", "shut"), [((1, 2), ["taken", "complete"]), ((1,), []), ((2,), [])]
)
def test_only_one_timed_quest_runs_at_once(town, timed, shut):
    assert shut_while(town(OTHERS + template("TimeAllowed = 60", *timed)), 2) == shut


@pytest.mark.parametrize(("previous", "stage"), [(1, "rewarded"), (-1, "taken")])
def test_quest_1_can_be_a_predecessor_too(town, previous, stage):
    world = (run := town(OTHERS + addon(f"PrevQuestID = {previous}", 2))).world
    found = []
    for each in ("none", "taken", stage):
        run.play(f"gm quest hero quest_1 {each}")
        found.append(availability.obstacle(world, world.actors["hero"], quest_of(world, 2)) is None)
    assert found == [False, previous < 0, True]
