"""The start-up tests of `conditions`."""

from __future__ import annotations

from collections import defaultdict

from drypull_core.azerothcore.checks.inspection import DROPPED, KEPT, Checked, Inspection
from drypull_core.azerothcore.checks.known_ids import (
    LAST_AURA_TYPE,
    MAX_SKILL,
    PLAYABLE_CLASSES,
    PLAYABLE_RACES,
)
from drypull_core.azerothcore.spells.records import Record
from drypull_core.azerothcore.tables.codes import ConditionSource

SOURCE, TYPE = "SourceTypeOrReferenceId", "ConditionTypeOrReference"

_FIRST, _SECOND, _THIRD = _VALUES = ("ConditionValue1", "ConditionValue2", "ConditionValue3")
_TYPES = {*range(1, 41), *range(42, 50), *range(101, 106)}
_SOURCES = {*range(1, 25), 28, 29, 30}
_GROUPED_SOURCES = {*range(1, 16), 18, 21, 22, 23, 28}
_TWO_TARGET_SOURCES = {13, 14, 15, 16, 17, 18, 21, 23, 24, 30}

# By source: the kind of id in SourceGroup, and the kind in SourceEntry.
_GROUP_KINDS = {18: "creature", 21: "creature", 23: "creature"}
_ENTRY_KINDS = {
    13: "spell", 16: "creature", 17: "spell", 18: "spell", 19: "quest", 20: "creature",
    21: "spell", 24: "spell",
}  # fmt: skip

# By condition type: the kind of id in its first value.
_FIRST_KINDS = {
    1: "spell", 2: "item", 3: "item", 4: "area", 5: "reputation", 7: "skill", 8: "quest",
    9: "quest", 12: "game_event", 14: "quest", 17: "achievement", 18: "title", 22: "map",
    25: "spell", 28: "quest", 29: "creature", 30: "object", 39: "achievement", 43: "quest",
    48: "quest", 101: "quest",
}  # fmt: skip
# By condition type: the limits of its values, past which the row is dropped.
_LIMITS = {
    1: {_SECOND: (0, 2)},
    2: {_SECOND: (1, 2**32 - 1)},
    7: {_SECOND: (1, MAX_SKILL)},
    10: {_FIRST: (0, 3), _SECOND: (0, 0)},
    19: {_FIRST: (0, 15)},
    20: {_FIRST: (0, 1)},
    24: {_FIRST: (1, 13)},
    27: {_SECOND: (0, 4)},
    33: {_SECOND: (0, 5)},
    34: {_SECOND: (1, 2**32 - 1)},
    35: {_THIRD: (0, 4)},
    37: {_SECOND: (0, 4)},
    38: {_FIRST: (0, 100), _SECOND: (0, 4)},
    42: {_FIRST: (0, 1)},
    45: {_FIRST: (0, 15)},
    47: {_SECOND: (0, 127)},
    48: {_SECOND: (0, 3)},
    49: {_FIRST: (0, 3)},
    102: {_FIRST: (1, LAST_AURA_TYPE)},
    105: {_FIRST: (0, 1), _SECOND: (0, 3)},
}
# By condition type: the bits of which its first value needs at least one.
_MASKS = {15: PLAYABLE_CLASSES, 16: PLAYABLE_RACES, 21: 2**32 - 1, 32: 0xB8}
_QUEST_TYPES = (8, 9, 14, 28, 43, 101)
# By condition type: how many values it reads. The server logs a later one, and keeps the row.
_VALUES_READ = {
    36: 0,
    **dict.fromkeys((3, 4, 6, 12, 15, 16, 17, 20, 22, 25, 26, 32), 1),
    **dict.fromkeys((1, 5, 7, 10, 11, 27, 33, 37, 38, 105, *_QUEST_TYPES), 2),
}
_TEAM, _NEAR_OBJECT, _ENTRY_OR_GUID, _TYPE_MASK, _STAND_STATE, _QUEST_GOAL = 6, 30, 31, 32, 42, 48
_BETWEEN_TWO_TARGETS = (33, 34, 35)

# A spell's targets that search, and its effects that cover an area: conditions can filter these.
_SEARCHING_TARGETS = {
    2, 3, 4, 7, 8, 15, 16, 20, 24, 30, 31, 33, 34, 37, 38, 40, 46, 51, 52, 54, 56, 58, 59, 60, 61,
    89, 93, 104, 108,
}  # fmt: skip
_AREA_EFFECTS = {27, 35, 65, 119, 128, 129, 143}


def check_conditions(inspection: Inspection) -> None:
    """Test every condition: its type and values, then what it is attached to."""
    effect_masks: dict[int, set[int]] = defaultdict(set)
    for condition in inspection.each("conditions"):
        if condition[TYPE] < 0:
            _check_reference(condition)
        else:
            _check_type(condition)
        if condition[SOURCE] >= 0 and not condition.is_dropped:
            _check_source(condition)
        if condition[SOURCE] == ConditionSource.SPELL_TARGET and not condition.is_dropped:
            _check_shared_effects(condition, effect_masks[condition["SourceEntry"]])


def _check_reference(condition: Checked) -> None:
    if condition[TYPE] == condition[SOURCE]:
        condition.error("condition_loop", "it refers to itself", "Refer to another", DROPPED)
    unread = ["ConditionTarget", *_VALUES, "NegativeCondition"]
    if condition[SOURCE] < 0:
        unread += ["SourceGroup", "SourceEntry"]
    for column in unread:
        condition.unused(column, "a reference does not read it")


def _check_type(condition: Checked) -> None:
    kind = condition[TYPE]
    if kind not in _TYPES:
        problem = f"the server has no condition type {kind}"
        condition.error("unknown_condition", problem, f"Correct {TYPE}", DROPPED)
        return
    condition.within("ConditionTarget", 0, _last_target(condition))
    if kind in _FIRST_KINDS:
        condition.need(_FIRST, _FIRST_KINDS[kind])
    for column, (low, high) in _LIMITS.get(kind, {}).items():
        condition.within(column, low, high)
    if kind in _MASKS:
        _check_mask(condition, kind)
    _check_special_values(condition, kind)
    if not condition.is_dropped:
        for column in _VALUES[_VALUES_READ.get(kind, 3) :]:
            condition.unused(column, f"condition type {kind} does not read it")


def _last_target(condition: Checked) -> int:
    if condition[SOURCE] == ConditionSource.SMART_EVENT:
        return 2
    return 1 if condition[SOURCE] in _TWO_TARGET_SOURCES else 0


def _check_mask(condition: Checked, kind: int) -> None:
    value, mask = condition[_FIRST], _MASKS[kind]
    if not value & mask or (kind == _TYPE_MASK and value & ~mask):
        problem = f"{_FIRST} is {value}, which is no mask for condition type {kind}"
        condition.error("bad_flags", problem, f"Use bits out of {mask}", DROPPED)


def _check_special_values(condition: Checked, kind: int) -> None:
    first = condition[_FIRST]
    if kind == _TEAM and first not in (469, 67):
        mend = "Use 469 (Alliance) or 67 (Horde)"
        condition.error("bad_value", f"team {first} does not exist", mend, DROPPED)
    elif kind in _QUEST_TYPES:
        condition.within(_SECOND, 0, 1, KEPT)
    elif kind == _NEAR_OBJECT:
        condition.within(_THIRD, 0, 2, KEPT)
    elif kind == _STAND_STATE:
        condition.within(_SECOND, 0, 1 if first else 9)
    elif kind == _ENTRY_OR_GUID:
        _check_entry_or_guid(condition)
    elif kind == _QUEST_GOAL and not condition.is_dropped:
        _check_quest_goal(condition)
    elif kind in _BETWEEN_TWO_TARGETS:
        condition.within(_FIRST, 0, _last_target(condition))
        if first == condition["ConditionTarget"]:
            problem = f"it compares target {first} with itself"
            condition.error("bad_value", problem, f"Name the other target in {_FIRST}", DROPPED)


def _check_entry_or_guid(condition: Checked) -> None:
    type_id, entry, guid = (condition[column] for column in _VALUES)
    if type_id in (4, 7):
        for column in (_SECOND, _THIRD):
            condition.unused(column, "a player or a corpse has no entry or guid")
    elif type_id in (3, 5):
        kind, column = ("creature", "id1") if type_id == 3 else ("object", "id")
        condition.need_if_set(_SECOND, kind)
        # For a creature, a "guid" of 1 stands for any that is attackable.
        if guid > (kind == "creature") and condition.need(_THIRD, f"{kind}_guid"):
            spawn = condition.inspection.row_of(f"{kind}_guid", guid)
            if spawn and entry and spawn.integer(column) != entry:
                problem = f"spawn {guid} is {kind} {spawn.integer(column)}, not {entry}"
                condition.error("bad_value", problem, f"Correct {_SECOND} or {_THIRD}", DROPPED)
    else:
        mend = "Use 3 (creature), 4 (player), 5 (object) or 7 (corpse)"
        condition.error("bad_value", f"{_FIRST} is {type_id}", mend, DROPPED)


def _check_quest_goal(condition: Checked) -> None:
    quest, goal = condition.inspection.row_of("quest", condition[_FIRST]), condition[_SECOND] + 1
    if quest and not quest.integer(f"requirednpcorgo{goal}"):
        problem = f"quest {condition[_FIRST]} has no RequiredNpcOrGo{goal}"
        condition.error("bad_value", problem, f"{_SECOND} counts goals from 0", DROPPED)
    elif quest:
        condition.within(_THIRD, 0, quest.integer(f"requirednpcorgocount{goal}"))


def _check_source(condition: Checked) -> None:
    source = condition[SOURCE]
    if condition[TYPE] >= 0:
        _check_source_ids(condition, source)
    if source not in _GROUPED_SOURCES:
        condition.unused("SourceGroup", f"source {source} has no groups", DROPPED)
    if source != ConditionSource.SMART_EVENT:
        condition.unused("SourceId", "only a script row's condition has one", DROPPED)
    if source != ConditionSource.SPELL_CAST:
        condition.unused("ErrorType", "only a cast's condition has one", {"ErrorType": 0})
    if not condition["ErrorType"]:
        condition.unused("ErrorTextId", "ErrorType is 0", {"ErrorTextId": 0})
    if source == ConditionSource.MENU_TEXT and condition["SourceGroup"]:
        _check_attached(condition, "gossip_menu", "textid", "text")
    elif source == ConditionSource.MENU_OPTION and condition["SourceGroup"]:
        _check_attached(condition, "gossip_menu_option", "optionid", "option")


def _check_source_ids(condition: Checked, source: int) -> None:
    if source not in _SOURCES:
        problem = f"the server has no condition source {source}"
        condition.error("unknown_condition", problem, f"Correct {SOURCE}", DROPPED)
    if source in _GROUP_KINDS:
        condition.need("SourceGroup", _GROUP_KINDS[source])
    if source in _ENTRY_KINDS:
        condition.need("SourceEntry", _ENTRY_KINDS[source])
    if source == ConditionSource.SPELL_TARGET and condition.within("SourceGroup", 1, 7):
        spell = condition.inspection.spellbook.record(condition["SourceEntry"])
        if spell:
            _check_spell_effects(condition, spell)


def _check_attached(condition: Checked, table: str, column: str, noun: str) -> None:
    inspection, menu, entry = (
        condition.inspection,
        condition["SourceGroup"],
        condition["SourceEntry"],
    )
    where = {"menuid": menu, column: entry}
    if inspection.rows(table, **where):
        return
    if inspection.tables.is_whole(table) or inspection.tables.rows(table, **where):
        problem = f"it is for {noun} {entry} of menu {menu}, which the server does not have"
        mend = f"SourceGroup and SourceEntry must be the key of a row of {table}"
        condition.error(f"missing_menu_{noun}", problem, mend, DROPPED)
    else:
        condition.stand_in(f"menu_{noun}", f"{noun} {entry} of menu {menu}", f"its {table} row")


def _check_spell_effects(condition: Checked, spell: Record) -> None:
    mask = condition["SourceGroup"]
    fixed = [n for n in (1, 2, 3) if mask >> (n - 1) & 1 and not _chooses_targets(spell, n)]
    if fixed:
        left = mask - sum(1 << (effect - 1) for effect in fixed)
        effects = " and ".join(map(str, fixed))
        problem = f"effect {effects} of spell {spell.id} does not search for targets to filter"
        mend = "Keep SourceGroup to area, cone, chain and nearby effects, or use source 17"
        condition.error(
            "bad_effect_mask", problem, mend, {"SourceGroup": left} if left else DROPPED
        )


def _chooses_targets(spell: Record, effect: int) -> bool:
    return (
        spell.integer(f"implicittargeta_{effect}") in _SEARCHING_TARGETS
        or spell.integer(f"implicittargetb_{effect}") in _SEARCHING_TARGETS
        or spell.integer(f"effect_{effect}") in _AREA_EFFECTS
        or spell.integer(f"effectchaintargets_{effect}") > 1
    )


def _check_shared_effects(condition: Checked, taken: set[int]) -> None:
    """Effects that share one condition share them all, so a spell's masks cannot overlap."""
    mask = condition["SourceGroup"]
    overlapping = [other for other in taken if other & mask and other != mask]
    if overlapping:
        problem = f"its effect mask {mask} overlaps mask {overlapping[0]} of another condition"
        condition.error("bad_effect_mask", problem, "Give both the same SourceGroup", DROPPED)
    else:
        taken.add(mask)
