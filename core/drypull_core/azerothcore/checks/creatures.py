"""The start-up tests of creature and object templates, and of the tables that hang on them."""

from __future__ import annotations

from difflib import get_close_matches

from drypull_core.azerothcore.checks.inspection import KEPT, Checked, Inspection, Outcome
from drypull_core.azerothcore.checks.known_ids import LAST_AURA_TYPE
from drypull_core.azerothcore.tables.codes import NpcFlag

_MODULE_EXTRA = 0x1000000
_DUNGEON_BOSS_EXTRA = 0x10000000
_OUTDATED_EXTRAS = {0x100: "taunts", 0x400000: "area spells", 0x40000000: "knock-backs"}

_CREATURE_AIS = (
    "SmartAI", "NullCreatureAI", "TriggerAI", "AggressorAI", "ReactorAI", "PassiveAI", "CritterAI",
    "GuardAI", "PetAI", "TotemAI", "CombatAI", "ArcherAI", "TurretAI", "VehicleAI",
)  # fmt: skip
_OBJECT_AIS = ("SmartGameObjectAI", "GameObjectAI", "NullGameObjectAI")
_CLASSES = (1, 2, 4, 8)
_FAMILIES = set(range(47)) - {13, 14, 18, 22, 36}
_LAST_EFFECT_TYPE = 164

# The default of the server's Creatures.CustomIDs setting: these may have a menu without the flag.
_MODULE_ENTRIES = (190010, 55005, 999991, 25462, 98888, 601014, 34567, 34568)

# By an object's type, the number of the Data column that holds each thing.
_LOCKS = {0: 1, 1: 1, 2: 0, 3: 0, 6: 0, 10: 0, 12: 0, 13: 0, 24: 0, 25: 4, 26: 0}
_BOOLEANS = {0: (3,), 1: (4,), 2: (5,), 3: (3,), 10: (5, 11), 24: (5,), 26: (3,)}
_LINKED_TRAPS = {3: 7, 8: 2, 10: 12}
_CHAIR_HEIGHTS = {7: 1, 32: 0}
_CHEST, _TRAP, _SPELL_FOCUS, _GOOBER, _SPELL_CASTER, _FISHING_HOLE = 3, 6, 8, 10, 22, 25


def check_templates(inspection: Inspection) -> None:
    """Test `creature_template`."""
    for creature in inspection.each("creature_template"):
        check_ai_name(creature)
        creature.need("faction", "faction", KEPT)
        creature.clear_if_missing("KillCredit1", "creature")
        creature.clear_if_missing("KillCredit2", "creature")
        creature.clear_if_missing("VehicleId", "vehicle")
        creature.need_if_set("PetSpellDataId", "pet_spells", KEPT)
        _check_figures(creature)
        _check_flags(creature)
        _check_levels(creature)
        _check_models(creature)
        for column in ("difficulty_entry_1", "difficulty_entry_2", "difficulty_entry_3"):
            if creature[column] and creature.need(column, "creature", KEPT):
                _check_harder_version(creature, column)


def check_ai_name(template: Checked) -> None:
    """Test the AIName of a creature or an object. The server clears only a creature's."""
    is_creature = template.table == "creature_template"
    known = _CREATURE_AIS if is_creature else _OBJECT_AIS
    outcome: Outcome = {"AIName": ""} if is_creature else KEPT
    name = template.text("AIName")
    if name and name not in known:
        by_lower_case = {each.lower(): each for each in known}
        close = get_close_matches(name.lower(), by_lower_case, 1) or [known[0].lower()]
        mend = f"Write {by_lower_case[close[0]]!r} exactly, or leave it empty"
        template.error("unknown_ai", f"AIName {name!r} is no AI of the server's", mend, outcome)


def _check_figures(creature: Checked) -> None:
    if creature["unit_class"] not in _CLASSES:
        mend = "Use 1 (warrior), 2 (paladin), 4 (rogue) or 8 (mage)"
        problem = f"unit_class is {creature['unit_class']}"
        creature.error("bad_value", problem, mend, {"unit_class": 1})
    if creature["family"] not in _FAMILIES:
        problem = f"family {creature['family']} does not exist"
        creature.error("bad_value", problem, "Use one from CreatureFamily.dbc", {"family": 0})
    creature.within("dmgschool", 0, 6, {"dmgschool": 0})
    creature.within("type", 0, 13, {"type": 7})
    creature.within("MovementType", 0, 2, {"MovementType": 0})
    creature.within("exp", 0, 2, {"exp": 0})
    for column, usual in (("speed_walk", 1.0), ("speed_run", 1.14286)):
        if not creature.real(column):
            mend = "Give a speed, and root the creature if it must not move"
            creature.error("bad_value", f"{column} is 0", mend, {column: usual})
    if creature.real("HoverHeight") < 0:
        creature.error("bad_value", "HoverHeight is negative", "Use 1", {"HoverHeight": 1.0})


def _check_flags(creature: Checked) -> None:
    extra, npc_flags = creature["flags_extra"], creature["npcflag"]
    if extra & _DUNGEON_BOSS_EXTRA:
        problem = f"flags_extra has bit {_DUNGEON_BOSS_EXTRA}, which only the server may set"
        outcome = {"flags_extra": extra & ~_DUNGEON_BOSS_EXTRA}
        creature.error("bad_flags", problem, "Remove that bit", outcome)
    for bit, what in _OUTDATED_EXTRAS.items():
        if extra & bit:
            problem = f"flags_extra bit {bit} still works against {what}, but is being retired"
            creature.error("outdated_flag", problem, "Use a row of creature_immunities")
    excused = extra & _MODULE_EXTRA or creature["entry"] in _MODULE_ENTRIES
    if creature["gossip_menu_id"] and not npc_flags & NpcFlag.GOSSIP and not excused:
        problem = f"it has menu {creature['gossip_menu_id']}, but npcflag lacks the gossip bit"
        creature.error("menu_without_flag", problem, f"Set npcflag to {npc_flags | NpcFlag.GOSSIP}")
    inspection = creature.inspection
    if (
        npc_flags & NpcFlag.SPELL_CLICK
        and inspection.tables.is_whole("npc_spellclick_spells")
        and not inspection.rows("npc_spellclick_spells", npc_entry=creature["entry"])
    ):
        problem = "npcflag has the spell click bit, but the creature has no click spell"
        outcome = {"npcflag": npc_flags & ~NpcFlag.SPELL_CLICK}
        creature.error("bad_flags", problem, "Add one to npc_spellclick_spells", outcome)


def _check_levels(creature: Checked) -> None:
    inspection, table = creature.inspection, "creature_classlevelstats"
    low, high, unit_class = creature["minlevel"], creature["maxlevel"], creature["unit_class"]
    if low > high:
        creature.warn("levels_reversed", f"minlevel {low} is above maxlevel {high}", "Swap them")
    if inspection.tables.is_whole(table) and inspection.rows(table, **{"class": 1}):
        for level in range(low, high + 1):
            if not inspection.rows(table, **{"level": level, "class": unit_class}):
                problem = f"there are no base stats for level {level} of class {unit_class}"
                creature.error("missing_stats", problem, f"Use another level, or add it to {table}")
                break


def _check_models(creature: Checked) -> None:
    inspection, table = creature.inspection, "creature_template_model"
    models = inspection.rows(table, creatureid=creature["entry"])
    if not models and inspection.has_rows(table):
        problem = "it has no model, so the server never spawns it"
        creature.error("missing_model", problem, f"Add a row to {table}")
    elif sum(model.real("probability") for model in models) < 0:
        problem = "its models' Probability adds up to less than 0, so all count as 1"
        creature.error("bad_value", problem, f"Correct it in {table}")


def _check_harder_version(creature: Checked, column: str) -> None:
    harder = creature.inspection.row_of("creature", creature[column])
    if harder is None:
        return
    it = f"its {column}, creature {creature[column]},"
    for name in ("faction", "unit_class", "npcflag", "family", "type", "dmgschool"):
        if harder.integer(name) != creature[name]:
            creature.error("difficulty_differs", f"{it} has another {name}", "Make them the same")
    if harder.integer("exp") < creature["exp"]:
        creature.error("difficulty_differs", f"{it} has a lower exp", "Make them the same")
    if harder.integer("vehicleid") and not creature["VehicleId"]:
        creature.error("difficulty_differs", f"{it} alone is a vehicle", "Make them the same")
    own = ("AIName", "ScriptName", "difficulty_entry_1", "difficulty_entry_2", "difficulty_entry_3")
    for name in own:
        if harder.get(name.lower()):
            problem = f"{it} sets {name}, which only the normal version may"
            creature.error("difficulty_differs", problem, "Clear it there")


def check_side_tables(inspection: Inspection) -> None:
    """Test the tables that add to a creature's template."""
    for model in inspection.each("creature_template_model"):
        loads = model.need("CreatureID", "creature") and model.need("CreatureDisplayID", "model")
        if loads and inspection.has_rows("creature_model_info"):
            model.need("CreatureDisplayID", "model_info", KEPT)
    for spell in inspection.each("creature_template_spell"):
        if spell.within("Index", 0, 7) and spell.need("CreatureID", "creature"):
            spell.clear_if_missing("Spell", "spell")
    for resistance in inspection.each("creature_template_resistance"):
        resistance.within("School", 1, 6)
        resistance.need("CreatureID", "creature")
    for equipment in inspection.each("creature_equip_template"):
        equipment.need("CreatureID", "creature")
        equipment.within("ID", 1, 255)
    for click in inspection.each("npc_spellclick_spells"):
        click.need("npc_entry", "creature")
        click.need("spell_id", "spell")
        click.within("user_type", 0, 3, KEPT)
    for immunities in inspection.each("creature_immunities"):
        _check_numbers(immunities, "Effects", _LAST_EFFECT_TYPE)
        _check_numbers(immunities, "Auras", LAST_AURA_TYPE)
    for stats in inspection.each("creature_classlevelstats"):
        if stats["class"] not in _CLASSES:
            stats.error("bad_value", f"class is {stats['class']}", "Use 1, 2, 4 or 8")
        for column in ("basehp0", "basehp1", "basehp2"):
            stats.within(column, 1, 2**32 - 1, {column: 1})


def _check_numbers(row: Checked, column: str, last: int) -> None:
    words = [word for word in row.text(column).split(",") if word]
    good = [word for word in words if word.isascii() and word.isdigit() and int(word[:9]) <= last]
    if good != words:
        mend = f"List numbers up to {last}, with commas and no spaces"
        row.error("bad_value", f"{column} is {row.text(column)!r}", mend, {column: ",".join(good)})


def check_object_templates(inspection: Inspection) -> None:
    """Test `gameobject_template` and its addons."""
    for template in inspection.each("gameobject_template"):
        check_ai_name(template)
        _check_object_data(template, template["type"])
    for addon in inspection.each("gameobject_template_addon"):
        addon.need("entry", "object")
        addon.need_if_set("faction", "faction", KEPT)
        owner = inspection.row_of("object", addon["entry"])
        if owner and owner.integer("type") not in (_CHEST, _FISHING_HOLE):
            addon.unused("maxgold", "only a chest or a fishing hole is looted")


def _check_object_data(template: Checked, object_type: int) -> None:
    if object_type in _LOCKS:
        template.need_if_set(f"Data{_LOCKS[object_type]}", "lock", KEPT)
    for number in _BOOLEANS.get(object_type, ()):
        template.within(f"Data{number}", 0, 1, KEPT)
    if object_type in _CHAIR_HEIGHTS:
        column = f"Data{_CHAIR_HEIGHTS[object_type]}"
        template.within(column, 0, 2, {column: 0})
    if object_type in _LINKED_TRAPS:
        column = f"Data{_LINKED_TRAPS[object_type]}"
        trap = template.inspection.row_of("object", template[column])
        # Templates load in order, so the server sees only a trap with a lower entry.
        if trap and 0 < template[column] <= template["entry"] and trap.integer("type") != _TRAP:
            problem = f"{column} links object {template[column]}, which is not a trap"
            template.error("bad_value", problem, f"Link one of type {_TRAP}")
    if object_type == _SPELL_FOCUS:
        template.need_if_set("Data0", "spell_focus", KEPT)
    elif object_type == _GOOBER:
        template.need_if_set("Data7", "page_text", KEPT)
    elif object_type == _SPELL_CASTER:
        template.need("Data0", "spell", KEPT)
