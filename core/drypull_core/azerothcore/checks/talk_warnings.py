"""Menus, conditions and quests that load, and then do not work as their author meant."""

from __future__ import annotations

from collections import defaultdict
from difflib import SequenceMatcher

from drypull_core.azerothcore.checks.conditions import SOURCE, TYPE
from drypull_core.azerothcore.checks.inspection import Checked, Inspection
from drypull_core.azerothcore.checks.quests import COMPLETE_QUEST_EFFECT, special_flags
from drypull_core.azerothcore.checks.script_index import Script, Scripts
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.tables.codes import ConditionSource, QuestSpecialFlag
from drypull_core.support.graphs import Graph

_GOSSIP_OPTION = 1
_SERVICES = {
    3: ("npc_vendor", "entry", "sell"),
    5: ("creature_default_trainer", "creatureid", "teach"),
}
_OBJECT_MENU_COLUMNS = {2: "Data3", 10: "Data19"}
_TEXT_COLUMNS = {
    "creature_text": ("Text", "BroadcastTextId"),
    "gossip_menu_option": ("OptionText", "OptionBroadcastTextID"),
    "npc_text": ("text0_0", "BroadcastTextID0"),
}
_CREDITING_ACTIONS = ("quest_event", "group_quest_event", "start_escort", "stop_escort", "follow")


def check(inspection: Inspection, scripts: Scripts) -> None:
    """Follow the menus from their owners, and the quests along their chains."""
    _check_menus(inspection, scripts)
    _check_chosen_options(inspection, scripts)
    _check_overridden_texts(inspection)
    guarded: dict[tuple[Script, int], Checked] = {}
    for condition in inspection.each("conditions"):
        _check_reference(condition)
        if condition[SOURCE] == ConditionSource.SMART_EVENT:
            script = Script(condition["SourceId"], condition["SourceEntry"])
            guarded.setdefault((script, condition["SourceGroup"] - 1), condition)
    for (script, number), condition in guarded.items():
        if scripts.is_complete(script):
            _check_guarded_row(condition, [each.typed for each in scripts.written[script]], number)
    _check_quest_chains(inspection)
    _check_quest_steps(inspection, scripts)


def _check_menus(inspection: Inspection, scripts: Scripts) -> None:
    options: dict[int, list[Checked]] = defaultdict(list)
    leads: Graph[int] = Graph()
    for option in inspection.each("gossip_menu_option"):
        options[option["MenuID"]].append(option)
        if option["ActionMenuID"] and option["OptionType"] == _GOSSIP_OPTION:
            leads.add_edge(option["MenuID"], option["ActionMenuID"])
            _check_menu_exists(option, "ActionMenuID")

    owners = [(each, "gossip_menu_id") for each in inspection.each("creature_template")]
    owners += [
        (each, _OBJECT_MENU_COLUMNS[each["type"]])
        for each in inspection.each("gameobject_template")
        if each["type"] in _OBJECT_MENU_COLUMNS
    ]
    shown_by: dict[int, list[Checked]] = defaultdict(list)
    for owner, column in owners:
        if owner[column]:
            _check_menu_exists(owner, column)
            for menu in _menus_from(leads, owner[column]):
                shown_by[menu].append(owner)
    for menu, its_options in options.items():
        for option in its_options:
            _check_option(option, shown_by.get(menu, []), scripts)
    # C++ may open any menu, so with a ScriptName about none is known to be unused.
    if shown_by and not any(owner.text("ScriptName") for owner, _ in owners):
        for menu in sorted(options.keys() - shown_by.keys() - {0}):
            if not _is_led_to(menu, scripts):
                problem = f"no creature, object, option or script row leads to menu {menu}"
                mend = "Name it in a gossip_menu_id or an ActionMenuID"
                options[menu][0].warn("menu_never_shown", problem, mend)


def _is_led_to(menu: int, scripts: Scripts) -> bool:
    """Look through the whole input, and not only the rows under check."""
    rows = scripts.inspection.tables.rows
    return bool(
        any(
            each.integer("menuid") != menu for each in rows("gossip_menu_option", actionmenuid=menu)
        )
        or rows("creature_template", gossip_menu_id=menu)
        or any(
            rows("gameobject_template", **{"type": kind, column.lower(): menu})
            for kind, column in _OBJECT_MENU_COLUMNS.items()
        )
        or menu in scripts.ids_named("menu", "send_menu", "set_menu")
    )


def _menus_from(leads: Graph[int], menu: int) -> set[int]:
    return {menu} | leads.descendants(menu)


def _check_menu_exists(row: Checked, column: str) -> None:
    tables, menu = row.inspection.tables, row[column]
    if tables.rows("gossip_menu", menuid=menu) or tables.rows("gossip_menu_option", menuid=menu):
        return
    if row.lacks("menu", menu):
        problem = f"{column} names menu {menu}, which has no text and no options"
        row.warn("missing_menu", problem, "Correct the id, or add it to gossip_menu")


def _check_option(option: Checked, owners: list[Checked], scripts: Scripts) -> None:
    """A creature shows an option only if they share an NPC flag. An object ignores the flags."""
    creatures = [owner for owner in owners if owner.table == "creature_template"]
    flags, option_type = option["OptionNpcFlag"], option["OptionType"]
    showing = [each for each in creatures if _has_npc_flag(each, flags, scripts)]
    if showing and not option_type:
        problem = "OptionType is 0, so the server hides the option and logs it each time"
        option.error("option_type_zero", problem, "Use 1 for a plain option")
    elif owners and not option_type:
        option.warn("option_type_zero", "OptionType 0 is never shown", "Use 1 for a plain option")
    elif creatures and creatures == owners and not showing:
        entry, npc_flags = creatures[0]["entry"], creatures[0]["npcflag"]
        problem = (
            f"it is never shown: OptionNpcFlag {flags} shares no bit with npcflag {npc_flags}"
            f" of creature {entry}"
        )
        option.warn("option_hidden", problem, "For a plain option, both need bit 1")
    elif option_type in _SERVICES:
        _check_service(option, showing)


def _check_service(option: Checked, creatures: list[Checked]) -> None:
    inspection, (table, column, verb) = option.inspection, _SERVICES[option["OptionType"]]
    other_goods = option["ActionMenuID"] if table == "npc_vendor" else 0
    for creature in creatures if inspection.tables.is_whole(table) else ():
        if not inspection.rows(table, **{column: other_goods or creature["entry"]}):
            problem = f"creature {creature['entry']} has nothing to {verb}, so the option is hidden"
            option.error("empty_service", problem, f"Add it to {table}, or use OptionType 1")
            return


def _has_npc_flag(creature: Checked, flags: int, scripts: Scripts) -> bool:
    """Tell whether a creature has one of these flags, or may get one from a spawn or a script."""
    if creature["npcflag"] & flags:
        return True
    entry = creature["entry"]
    if any(
        spawn.integer("npcflag") & flags
        for spawn in creature.inspection.rows("creature", id1=entry)
    ):
        return True
    return any(
        row.action.get("flags") & flags
        for row in scripts.anywhere("set_npc_flags", "add_npc_flags")
        if row.target.name != "self" or row.owner == entry or row.owner < 0 or row.in_list
    )


def _check_chosen_options(inspection: Inspection, scripts: Scripts) -> None:
    table = "gossip_menu_option"
    for row in scripts.rows():
        if row.typed.in_list or row.typed.event.name != "gossip_select":
            continue
        menu, number = row.typed.event.get("menu"), row.typed.event.get("option")
        option = inspection.first(table, menuid=menu, optionid=number)
        if option is None and inspection.tables.is_whole(table):
            problem = f"it waits for option {number} of menu {menu}, which does not exist"
            row.warn("missing_menu_option", problem, "Use the option's MenuID and OptionID")
        elif option is None:
            row.stand_in("menu_option", f"option {number} of menu {menu}", f"its {table} row")
        elif option.integer("boxmoney") and row.typed.action.name != "close_gossip":
            problem = "its option has a price, but the server runs the row for one who cannot pay"
            row.warn("runs_unpaid", problem, "Let a C++ script charge, or accept free use")


def _check_overridden_texts(inspection: Inspection) -> None:
    for table, (own_column, id_column) in _TEXT_COLUMNS.items():
        for row in inspection.each(table):
            shown = inspection.row_of("broadcast_text", row[id_column]) if row[id_column] else None
            if shown is None or not (own := row.text(own_column).casefold()):
                continue
            text = shown.text("maletext") or shown.text("femaletext")
            if (
                SequenceMatcher(None, own[:200], text.casefold()[:200], autojunk=False).ratio()
                < 0.5
            ):
                problem = f"players see broadcast text {row[id_column]}, {text[:60]!r}, not its own"
                row.warn("text_overridden", problem, f"Set {id_column} to 0 to show {own_column}")


def _check_reference(condition: Checked) -> None:
    tables = condition.inspection.tables
    if condition[TYPE] < 0 and not tables.rows("conditions", **{SOURCE.lower(): condition[TYPE]}):
        if tables.is_whole("conditions"):
            problem = f"reference {condition[TYPE]} does not exist, so it holds nothing back"
            condition.warn("missing_reference", problem, f"Add rows with that {SOURCE}")
        else:
            condition.stand_in("reference", f"reference {condition[TYPE]}", "its conditions rows")


def _check_guarded_row(condition: Checked, rows: list[ScriptRow], number: int) -> None:
    meant = [row for row in rows if row.id == number]
    if not meant:
        problem = f"it is for row {number} of {rows[0].script}, which does not exist"
        condition.warn("condition_without_row", problem, "SourceGroup is the row's id plus 1")
    elif meant[0].event.name == "link" and not meant[0].in_list:
        problem = f"row {number} of {rows[0].script} is a link, whose conditions the server ignores"
        condition.warn("condition_on_link", problem, "Put it on the first row of the chain")


def _check_quest_chains(inspection: Inspection) -> None:
    addons = {addon["ID"]: addon for addon in inspection.each("quest_template_addon")}
    unlocks: Graph[int] = Graph()
    for number, addon in addons.items():
        if addon["PrevQuestID"]:
            unlocks.add_edge(abs(addon["PrevQuestID"]), number)
        if addon["NextQuestID"] > 0:
            unlocks.add_edge(number, addon["NextQuestID"])
        quest = inspection.row_of("quest", number)
        if quest and 0 < addon["MaxLevel"] < quest.integer("minlevel"):
            problem = f"MaxLevel {addon['MaxLevel']} is under MinLevel, so nobody can take it"
            addon.warn("levels_reversed", problem, "Raise it, or use 0 for no limit")
    # Any one earlier quest unlocks a quest, so a loop is dead only if nothing leads into it.
    for group in unlocks.loops():
        before = {earlier for number in group for earlier in unlocks.predecessors(number)}
        if before == group:
            quests = ", ".join(map(str, sorted(group)))
            problem = f"quests {quests} wait for each other, so none can be taken"
            mend = "Clear the first one's PrevQuestID, or the last one's NextQuestID"
            addons[min(group & addons.keys())].warn("quest_loop", problem, mend)


def _check_quest_steps(inspection: Inspection, scripts: Scripts) -> None:
    """Where the input has givers or scripts at all, each quest should have its own."""
    for quest in inspection.each("quest_template"):
        number = quest["ID"]
        if inspection.rows("disables", sourcetype=1, entry=number):
            continue
        started = _has_giver(inspection, "starter", number) or number in scripts.ids_named(
            "quest", "offer_quest"
        )
        ended = _has_giver(inspection, "ender", number)
        if started and not ended and _is_known(inspection, "creature_questender"):
            quest.warn(
                "quest_without_ender", "nobody takes it back", "Add a creature_questender row"
            )
        started = started or bool(inspection.rows("item_template", startquest=number))
        if ended and not started and _is_known(inspection, "creature_queststarter"):
            quest.warn(
                "quest_without_starter", "nobody offers it", "Add a creature_queststarter row"
            )
        waits = (special_flags(inspection, number) or 0) & QuestSpecialFlag.EVENT
        if waits and scripts.loaded and not _may_be_credited(quest, scripts):
            problem = "it waits for an event (SpecialFlags 2), and no script row gives the credit"
            quest.warn("quest_event_never_given", problem, "Give it with action 15 or 26")


def _has_giver(inspection: Inspection, role: str, quest: int) -> bool:
    tables = (f"creature_quest{role}", f"gameobject_quest{role}")
    return any(inspection.tables.rows(table, quest=quest) for table in tables)


def _is_known(inspection: Inspection, table: str) -> bool:
    return inspection.tables.is_whole(table) or inspection.has_rows(table)


def _may_be_credited(quest: Checked, scripts: Scripts) -> bool:
    """Tell whether a row, an area, a spell or some C++ script may give a quest's event credit."""
    inspection, number = quest.inspection, quest["ID"]
    if number in scripts.ids_named("quest", *_CREDITING_ACTIONS):
        return True
    if inspection.rows("areatrigger_involvedrelation", quest=number):
        return True
    for effect in (1, 2, 3):
        completing = {
            f"effect_{effect}": COMPLETE_QUEST_EFFECT,
            f"effectmiscvalue_{effect}": number,
        }
        if inspection.rows("spell_dbc", **completing):
            return True
    return any(creature.text("ScriptName") for creature in inspection.each("creature_template"))
