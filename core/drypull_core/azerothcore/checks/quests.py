"""The start-up tests of quests, and of those who give and end them."""

from __future__ import annotations

from drypull_core.azerothcore.checks.inspection import DROPPED, KEPT, Checked, Inspection, Outcome
from drypull_core.azerothcore.checks.known_ids import MAX_SKILL, PLAYABLE_CLASSES, PLAYABLE_RACES
from drypull_core.azerothcore.tables.codes import NpcFlag, QuestFlag, QuestSpecialFlag
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.graphs import Graph

_MAX_REPUTATION = 42999
_QUEST_GIVER_OBJECT = 2
_DISABLED_QUEST = 1
COMPLETE_QUEST_EFFECT = 16


def special_flags(inspection: Inspection, quest: int) -> int | None:
    """Return a quest's `SpecialFlags`, or None if the input cannot tell."""
    if addon := inspection.first("quest_template_addon", id=quest):
        return addon.integer("specialflags")
    return 0 if inspection.tables.is_whole("quest_template_addon") else None


def check_quests(inspection: Inspection) -> None:
    """Test `quest_template` and the tables that add to it. No quest is ever dropped."""
    for table in ("quest_details", "quest_request_items", "quest_offer_reward"):
        for row in inspection.each(table):
            row.need("ID", "quest")
    addons = {addon["ID"]: addon for addon in inspection.each("quest_template_addon")}
    for number, addon in addons.items():
        if addon.need("ID", "quest") and not _is_disabled(inspection, number):
            _check_addon(addon)
    for quest in inspection.each("quest_template"):
        if not _is_disabled(inspection, quest["ID"]):
            _check_quest(quest)
            _check_goals(quest)
            _check_rewards(quest)
            _check_with_addon(quest, addons.get(quest["ID"]))
    _check_breadcrumbs(addons)
    for spell in inspection.each("spell_dbc"):
        _check_completing_spell(spell)


def _is_disabled(inspection: Inspection, quest: int) -> bool:
    return bool(inspection.rows("disables", sourcetype=_DISABLED_QUEST, entry=quest))


def _check_quest(quest: Checked) -> None:
    quest.within("QuestType", 0, 2, KEPT)
    if quest["Flags"] & QuestFlag.DAILY and quest["Flags"] & QuestFlag.WEEKLY:
        outcome = {"Flags": quest["Flags"] & ~QuestFlag.DAILY}
        quest.error("bad_flags", "it is both daily and weekly", "Keep one of the two", outcome)
    if sort := quest["QuestSortID"]:
        quest.need("QuestSortID", "area" if sort > 0 else "quest_sort", KEPT, abs(sort))
    _check_mask(quest, "AllowableRaces", PLAYABLE_RACES, "race")
    for number in (1, 2):
        _check_reputation(quest, f"RequiredFactionId{number}", f"RequiredFactionValue{number}")
    quest.clear_if_missing("StartItem", "item")
    quest.clear_if_missing("RewardNextQuest", "quest")


def _check_mask(row: Checked, column: str, playable: int, noun: str) -> None:
    if row[column] and not row[column] & playable:
        problem = f"{column} {row[column]} has the bit of no playable {noun}"
        row.error("bad_flags", problem, f"Use 0 for any {noun}", {column: 0})


def _check_reputation(row: Checked, faction: str, value: str) -> None:
    if row[faction]:
        row.need(faction, "reputation", KEPT)
    else:
        row.unused(value, f"{faction} is 0")


def _check_counted(quest: Checked, what: str, count: str, stray: Outcome = KEPT) -> None:
    """Test that a column and its count are set together."""
    if not quest[what]:
        quest.unused(count, f"{what} is 0", stray)
    elif not quest[count]:
        quest.error("count_zero", f"{what} is set, but {count} is 0", "Give a count")


def _check_goals(quest: Checked) -> None:
    for number in range(1, 5):
        goal = f"RequiredNpcOrGo{number}"
        _check_counted(quest, goal, f"RequiredNpcOrGoCount{number}")
        if entry := quest[goal]:
            quest.need(goal, "creature" if entry > 0 else "object", {goal: 0}, abs(entry))
        if quest[drop := f"ItemDrop{number}"]:
            quest.need(drop, "item", KEPT)
        else:
            quest.unused(f"ItemDropQuantity{number}", f"{drop} is 0")
    for number in range(1, 7):
        item, count = f"RequiredItemId{number}", f"RequiredItemCount{number}"
        _check_counted(quest, item, count, {count: 0})
        quest.need_if_set(item, "item", {count: 0})


def _check_rewards(quest: Checked) -> None:
    for number in range(1, 7):
        item = f"RewardChoiceItemID{number}"
        if number > 1 and quest["Flags"] & QuestFlag.TRACKING:
            quest.unused(item, f"a quest with flag {QuestFlag.TRACKING} offers no choice")
        _check_counted(quest, item, f"RewardChoiceItemQuantity{number}")
        quest.clear_if_missing(item, "item")
    given = [quest[f"RewardItem{number}"] for number in range(1, 5)]
    if 0 in given and any(given[given.index(0) :]):
        problem = f"RewardItem{given.index(0) + 1} is 0, but a later one is set"
        quest.error("reward_gap", problem, "Fill the reward items in from the first")
    for number in range(1, 5):
        _check_counted(quest, f"RewardItem{number}", f"RewardAmount{number}")
        quest.clear_if_missing(f"RewardItem{number}", "item")
    for number in range(1, 6):
        if quest[faction := f"RewardFactionID{number}"]:
            quest.within(f"RewardFactionValue{number}", -9, 9, KEPT)
            quest.clear_if_missing(faction, "reputation")
        else:
            quest.unused(f"RewardFactionOverride{number}", f"{faction} is 0")
    quest.clear_if_missing("RewardTitle", "title")
    quest.clear_if_missing("RewardDisplaySpell", "spell")
    if quest["RewardSpell"] > 0:
        quest.clear_if_missing("RewardSpell", "spell")


def _check_addon(addon: Checked) -> None:
    flags = addon["SpecialFlags"]
    addon.within(
        "SpecialFlags", 0, QuestSpecialFlag.ALL, {"SpecialFlags": flags & QuestSpecialFlag.ALL}
    )
    _check_mask(addon, "AllowableClasses", PLAYABLE_CLASSES, "class")
    addon.need_if_set("RequiredSkillID", "skill", KEPT)
    addon.within("RequiredSkillPoints", 0, MAX_SKILL, KEPT)
    _check_reputation(addon, "RequiredMinRepFaction", "RequiredMinRepValue")
    _check_reputation(addon, "RequiredMaxRepFaction", "RequiredMaxRepValue")
    least, most = addon["RequiredMinRepValue"], addon["RequiredMaxRepValue"]
    if least > _MAX_REPUTATION or (least and most and most <= least):
        mend = f"Keep RequiredMinRepValue under RequiredMaxRepValue and {_MAX_REPUTATION + 1}"
        addon.error("bad_value", "nobody can have the reputation that it asks for", mend)
    addon.clear_if_missing("SourceSpellID", "spell")
    addon.clear_if_missing("RewardMailTemplateID", "mail_template")
    for column in ("PrevQuestID", "NextQuestID", "BreadcrumbForQuestId"):
        if addon[column]:
            addon.need(column, "quest", {column: 0}, abs(addon[column]))
    if addon["BreadcrumbForQuestId"]:
        addon.unused("NextQuestID", "the quest is a breadcrumb")
        addon.unused("ExclusiveGroup", "the quest is a breadcrumb")


def _check_with_addon(quest: Checked, addon: Checked | None) -> None:
    flags = special_flags(quest.inspection, quest["ID"])
    if flags is None:
        return
    resets = quest["Flags"] & QuestFlag.DAILY_OR_WEEKLY or flags & QuestSpecialFlag.MONTHLY
    if resets and not flags & QuestSpecialFlag.REPEATABLE:
        problem = "it is daily, weekly or monthly, but not marked as repeatable"
        mend = f"Set SpecialFlags to {flags | QuestSpecialFlag.REPEATABLE} in quest_template_addon"
        outcome = {"SpecialFlags": flags | QuestSpecialFlag.REPEATABLE} if addon else KEPT
        (addon or quest).error("bad_flags", problem, mend, outcome)
    if quest["StartItem"] and not (addon and addon["ProvidedItemCount"]):
        problem = "StartItem is set, but ProvidedItemCount is 0"
        outcome = {"ProvidedItemCount": 1} if addon else KEPT
        (addon or quest).error("count_zero", problem, "Set it in quest_template_addon", outcome)
    elif addon and not quest["StartItem"]:
        addon.unused("ProvidedItemCount", "StartItem is 0", {"ProvidedItemCount": 0})


def _check_breadcrumbs(addons: dict[int, Checked]) -> None:
    leads: Graph[int] = Graph()
    for number, addon in addons.items():
        if addon["BreadcrumbForQuestId"]:
            leads.add_edge(number, addon["BreadcrumbForQuestId"])
    for loop in leads.loops():
        problem = f"the breadcrumbs of quests {', '.join(map(str, sorted(loop)))} form a loop"
        addons[min(loop)].error("quest_loop", problem, "Clear one BreadcrumbForQuestId")


def _check_completing_spell(spell: Checked) -> None:
    inspection = spell.inspection
    for effect in (1, 2, 3):
        if spell[f"Effect_{effect}"] == COMPLETE_QUEST_EFFECT:
            quest = spell[f"EffectMiscValue_{effect}"]
            if inspection.exists("quest", quest):
                check_event_flag(spell, quest, KEPT)


def check_event_flag(row: Checked, quest: int, outcome: Outcome) -> None:
    """Report a row that gives the event credit of a quest that has no event."""
    flags = special_flags(row.inspection, quest)
    if flags is None and not row.inspection.tables.is_whole("quest_template"):
        # The input defines the quest. Only one that it redefines can have an addon row elsewhere.
        problem = (
            f"it gives the event credit of quest {quest}, which has no quest_template_addon row"
            " in the input. Without one, the quest has no event to wait for"
        )
        if outcome is DROPPED:
            problem += ", and the server drops this row"
        row.warn(
            "quest_without_event", problem, f"Add one with SpecialFlags {QuestSpecialFlag.EVENT}"
        )
    elif flags is not None and not flags & QuestSpecialFlag.EVENT:
        problem = f"it gives the event credit of quest {quest}, which has no event to wait for"
        wanted = flags | QuestSpecialFlag.EVENT
        mend = f"Set the quest's SpecialFlags to {wanted} in quest_template_addon"
        row.error("quest_without_event", problem, mend, outcome)


def check_givers(inspection: Inspection) -> None:
    """Test the four tables that say who starts and ends each quest."""
    for kind, stem in (("creature", "creature"), ("object", "gameobject")):
        for table in (f"{stem}_queststarter", f"{stem}_questender"):
            for relation in inspection.each(table):
                if relation.need("quest", "quest") and relation.need("id", kind, KEPT):
                    _check_giver(relation, kind, inspection.row_of(kind, relation["id"]))


def _check_giver(relation: Checked, kind: str, giver: Row | None) -> None:
    if giver is None:
        return
    problem = f"{kind} {relation['id']} is not a quest giver"
    if kind == "object" and giver.integer("type") != _QUEST_GIVER_OBJECT:
        relation.error("giver_without_flag", problem, f"Set its type to {_QUEST_GIVER_OBJECT}")
    elif kind == "creature" and not giver.integer("npcflag") & NpcFlag.QUEST_GIVER:
        mend = f"Set its npcflag to {giver.integer('npcflag') | NpcFlag.QUEST_GIVER}"
        relation.error("giver_without_flag", problem, mend)
