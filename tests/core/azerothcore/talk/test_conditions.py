"""Each type of condition, on a gossip option. Worked out from the server's ConditionMgr.cpp."""

import pytest

from drypull_core.azerothcore.conditions.kinds import KINDS

OPTION = """INSERT INTO gossip_menu_option (MenuID, OptionID, OptionText, OptionType, OptionNpcFlag)
VALUES (10, 0, 'Guarded', 1, 1);
INSERT INTO gameobject_template (entry, type, name) VALUES (7, 0, 'Door');
INSERT INTO conditions (SourceTypeOrReferenceId, SourceGroup, ConditionTypeOrReference,
  ConditionTarget, ConditionValue1, ConditionValue2, ConditionValue3)
VALUES (15, 10, {}, {}, {}, {}, {});
"""
PLAYER, SPEAKER = 0, 1


def flags(*names):
    return f"gm set hero flags={list(names)}".replace(", ", ",")


# The type, its target and values, a line after which it does not hold, and one after which it does.
TURNS = [
    (2, PLAYER, (5, 2, 0), "gm set hero items=[5]", "gm set hero items=[5,5]"),
    (3, PLAYER, (5, 0, 0), "gm set hero items=[5]", flags("equipped_5")),
    (4, PLAYER, (12, 0, 0), flags("zone_1"), flags("zone_12")),
    (5, PLAYER, (69, 32, 0), flags("reputation_69=8999"), flags("reputation_69=9000")),
    (6, PLAYER, (67, 0, 0), "", 'gm set hero faction="horde"'),
    (7, PLAYER, (171, 50, 0), flags("skill_171=49"), flags("skill_171=50")),
    (10, PLAYER, (2, 0, 0), flags("drunk"), flags("drunk=3")),
    (11, PLAYER, (8, 2, 0), flags("world_state_8=3"), flags("world_state_8=2")),
    (12, PLAYER, (4, 0, 0), "", flags("event_4")),
    (13, PLAYER, (1, 3, 2), flags("instance_data_1=3"), flags("boss_state_1=3")),
    (15, PLAYER, (128 | 16, 0, 0), "", "gm set hero class=8"),
    (16, PLAYER, (8, 0, 0), "", 'gm set hero race="Night Elf"'),
    (17, PLAYER, (6, 0, 0), "", flags("achievement_6")),
    (20, PLAYER, (1, 0, 0), "", 'gm set hero gender="female"'),
    (21, SPEAKER, (0x400, 0, 0), "", "gm aura creature_10_1 freeze"),
    (27, PLAYER, (30, 1, 0), "", "gm set hero level=31"),
    (27, PLAYER, (29, 4, 0), "", "gm set hero level=29"),
    (29, PLAYER, (11, 5, 1), "", "gm kill creature_11_1"),
    (30, PLAYER, (7, 5, 0), "gm spawn object_7 20 0", "gm spawn object_7 4 0"),
    (30, PLAYER, (7, 5, 2), "gm spawn object_7 4 0", "use object_7_1"),
    (35, PLAYER, (SPEAKER, 2, 3), "gm place hero 5 0", "gm place hero 6 0"),
    (37, PLAYER, (99_999, 2, 0), "gm hit hero 1", "gm hit hero 1"),
    (38, PLAYER, (50, 4, 0), "gm hit hero 49999", "gm hit hero 1"),
    (47, PLAYER, (1, 32, 0), "gm quest hero quest_1 taken", "gm quest hero quest_1 failed"),
    (101, PLAYER, (1, 0, 0), "gm reward hero quest_1", "gm quest hero quest_1 none"),
]
# The type, its target, values for which it holds in the town, and values for which it does not.
FACTS = [
    (19, PLAYER, (1, 0, 0), (2, 0, 0)),
    (22, PLAYER, (0, 0, 0), (1, 0, 0)),
    (26, SPEAKER, (3, 0, 0), (2, 0, 0)),
    (31, SPEAKER, (3, 10, 0), (3, 11, 0)),
    (31, PLAYER, (4, 0, 0), (3, 0, 0)),
    (32, PLAYER, (16, 0, 0), (32, 0, 0)),
    (34, SPEAKER, (PLAYER, 16, 0), (PLAYER, 2, 0)),
    (42, PLAYER, (1, 0, 0), (1, 1, 0)),
    (49, PLAYER, (0, 0, 0), (1, 0, 0)),
    (104, SPEAKER, (1, 0, 0), (1, 1, 0)),
]


def listed(run):
    return "Guarded" in run.play("use creature_10_1").actor("hero").menu.options


@pytest.mark.parametrize(("kind", "target", "values", "fails", "holds"), TURNS)
def test_a_condition_holds_once_what_it_asks_for_is_so(town, kind, target, values, fails, holds):
    run = town(OPTION.format(kind, target, *values))
    assert not listed(run.play(fails))
    assert run.one("why", about="option").reason == "condition"
    assert listed(run.play(holds))


@pytest.mark.parametrize(("kind", "target", "right", "wrong"), FACTS)
def test_a_condition_tells_right_values_from_wrong_ones(town, kind, target, right, wrong):
    assert listed(town(OPTION.format(kind, target, *right)))
    assert not listed(town(OPTION.format(kind, target, *wrong)))


def test_a_condition_on_a_player_never_holds_for_the_speaker(town):
    assert not listed(town(OPTION.format(14, SPEAKER, 1, 0, 0)))


def test_the_why_names_what_is_asked_for_and_the_flag_that_stages_it(town):
    run = town(OPTION.format(12, PLAYER, 4, 0, 0))
    listed(run)
    assert (
        "is in game event 4 (staged by the flag event_4)" in run.one("why", about="option").detail
    )


def test_references_that_go_round_in_a_circle_never_hold(town):
    loop = """INSERT INTO conditions (SourceTypeOrReferenceId, ConditionTypeOrReference)
      VALUES (-1, -2), (-2, -1);"""
    assert not listed(town(OPTION.format(-1, 0, 0, 0, 0) + loop))


def test_every_type_that_the_server_has_is_declared():
    assert set(KINDS) == {*range(1, 50), *range(101, 106)} - {41}
