"""The start-up tests of `smart_scripts`. Most come straight from the declarations."""

from __future__ import annotations

from drypull_core.azerothcore.checks.inspection import DROPPED, KEPT, Checked, Inspection, Outcome
from drypull_core.azerothcore.checks.quests import check_event_flag
from drypull_core.azerothcore.checks.spawns import MAX_COORDINATE_YARDS, lacks_equipment
from drypull_core.azerothcore.declarations.notation import Declaration, Source
from drypull_core.azerothcore.declarations.references import part_references
from drypull_core.azerothcore.declarations.script_row import PHASE_COUNT, Part, ScriptRow
from drypull_core.azerothcore.tables.findings import Level
from drypull_core.azerothcore.tables.rows import Row

OWNER_KINDS: dict[int, str] = {
    Source.CREATURE: "creature",
    Source.OBJECT: "object",
    Source.AREA_TRIGGER: "area_trigger",
}

_ALL_EVENT_FLAGS = 0x3FF
_EVENT_NUMBERS = {*range(83), *range(101, 111)}
_ACTION_NUMBERS = {*range(1, 199), *range(201, 242)}
_SEARCHING_TARGETS = ("creatures_in_range", "creatures_within", "closest_creature")
_FRIEND_TARGETS = (
    *_SEARCHING_TARGETS, "creature_by_guid", "closest_player", "players_in_range", "players_within",
)  # fmt: skip
_FAILS_WITHOUT = {
    **dict.fromkeys(("cast", "self_cast", "cross_cast", "invoker_cast"), "missing_spell"),
    **dict.fromkeys(("summon", "summon_cone", "summon_vortex", "summon_ring"), "missing_creature"),
    "summon_object": "missing_object",
}
# The server has no parameter count for these, and logs that for every row that uses one.
_ALWAYS_LOGGED = (
    "add_immunity", "remove_immunity", "random_music", "custom_cast", "summon_cone", "player_talk",
    "summon_vortex", "start_encounter", "players_by_role",
)  # fmt: skip


class CheckedScript(Checked):
    """A row of `smart_scripts` under check."""

    def __init__(self, inspection: Inspection, row: Row) -> None:
        super().__init__(inspection, "smart_scripts", row)
        self.typed = ScriptRow.of(row)
        self.overlooked = False
        """The server makes no more tests of this row, so nothing more can drop it."""

    def label(self) -> str:
        return f"{self.typed.script} row {self.typed.id}"

    def report(
        self, level: Level, code: str, problem: str, mend: str, outcome: Outcome = KEPT
    ) -> None:
        if self.overlooked and level == "error":
            level, outcome = self.level_on_reaching(code), KEPT
            problem += (
                f", though the server does not test an action after event {self['event_type']}"
            )
        super().report(level, code, problem, mend, outcome)

    def level_on_reaching(self, code: str) -> Level:
        """Judge a mistake that start-up lets through. A failed cast or summon is logged."""
        fails = code == _FAILS_WITHOUT.get(self.typed.action.name)
        return "error" if fails else "warning"

    def drop(self, code: str, problem: str, mend: str) -> None:
        self.error(code, problem, mend, DROPPED)


def load(inspection: Inspection) -> list[CheckedScript]:
    """Test every row, and return them all, dropped or not."""
    rows = [CheckedScript(inspection, row) for row in inspection.selected.rows("smart_scripts")]
    for row in rows:
        if _check_owner(row) and _check_numbers(row):
            _check_target(row)
            _check_event(row)
            _check_action(row)
    return rows


def owner_entry(inspection: Inspection, source: int, owner: int) -> int | None:
    """Return the entry that a script belongs to, or None for a spawn that the input lacks."""
    if owner > 0:
        return owner
    spawn = inspection.row_of(f"{OWNER_KINDS[source]}_guid", -owner)
    return spawn.integer("id1" if source == Source.CREATURE else "id") if spawn else None


def _check_owner(row: CheckedScript) -> bool:
    source, owner = row.typed.source, row.typed.owner
    if source not in OWNER_KINDS and source != Source.LIST:
        mend = "Use 0 (creature), 1 (object), 2 (area trigger) or 9 (action list)"
        row.drop("bad_source", f"the server loads no script of source_type {source}", mend)
    elif not owner or (owner < 0 and source not in (Source.CREATURE, Source.OBJECT)):
        row.drop("bad_source", f"entryorguid is {owner}", "Use an id above 0")
    elif source != Source.LIST:
        kind = OWNER_KINDS[source] + ("_guid" if owner < 0 else "")
        row.need("entryorguid", kind, number=abs(owner))
    return not row.is_dropped


def _check_numbers(row: CheckedScript) -> bool:
    typed = row.typed
    event, action, target = typed.event, typed.action, typed.target
    if event.number not in _EVENT_NUMBERS or not (event.declared or typed.in_list):
        _drop_unknown(row, event)
    elif event.declared and not typed.in_list and typed.source not in event.declared.sources:
        _drop_wrong_source(row, event)
    # Only the server's last test catches action 85, and the gaps between the actions' numbers.
    if action.number not in _ACTION_NUMBERS or (
        action.declared and action.declared.refused and action.name != "self_cast"
    ):
        _drop_unknown(row, action)
    if target.declared is None or target.declared.refused:
        _drop_unknown(row, target)
    row.within("event_phase_mask", 0, 2**PHASE_COUNT - 1)
    row.within("event_flags", 0, _ALL_EVENT_FLAGS)
    return not row.is_dropped


def _drop_unknown(row: CheckedScript, part: Part) -> None:
    problem = f"the server has no {part.role} {part.number}"
    mend = f"Correct {part.role}_type"
    if part.declared:
        problem = f"the server does not support {_called(part)}"
    if part.name == "self_cast":
        mend = "Use action 11 (cast), 86 (cross_cast) or 134 (invoker_cast)"
    row.drop(f"unknown_{part.role}", problem, mend)


def _drop_wrong_source(row: CheckedScript, part: Part) -> None:
    owner = OWNER_KINDS[row.typed.source].replace("_", " ")
    problem = f"{_called(part)} is not for {owner} scripts"
    row.drop("wrong_source", problem, f"Correct {part.role}_type or source_type")


def _called(part: Part) -> str:
    return f"{part.role} {part.number} ({part.name})"


def _check_declared(row: CheckedScript, part: Part, declared: Declaration) -> None:
    """Test what a declaration says of ids, limits, ranges and spare columns."""
    for reference in part_references(part):
        if reference.tested:
            row.need(reference.column, reference.kind)
    for parameter, value in zip(declared.parameters, part.values, strict=False):
        if parameter.limits and not parameter.limits[0] <= value <= parameter.limits[1]:
            row.within(part.column(parameter.name), *parameter.limits, meaning=parameter.name)
    for pair in declared.pairs.values():
        if pair.tested and part.get(pair.low) > part.get(pair.high):
            _drop_reversed(row, part.column(pair.low), part.column(pair.high))
    if not declared.lenient:
        for position in range(len(declared.parameters), len(part.values)):
            if part.values[position]:
                column = f"{part.role}_param{position + 1}"
                row.unused(column, f"{_called(part)} does not read it", DROPPED)
    if part.role != "event" and declared.invoker:
        _check_invoker(row, part)
    if part.name in _ALWAYS_LOGGED and not row.is_dropped and not row.overlooked:
        problem = f"the server logs a complaint about every use of {_called(part)}"
        mend = "The row still works, and `--ignore always_logged` hides this"
        row.error("always_logged", problem, mend)


def _drop_reversed(row: CheckedScript, low: str, high: str) -> None:
    problem = f"the minimum {row[low]} in {low} is above the maximum {row[high]} in {high}"
    row.drop("range_reversed", problem, "Swap them, or make them equal")


def _check_invoker(row: CheckedScript, part: Part) -> None:
    event = row.typed.event
    inherits_one = row.typed.in_list or event.name == "link"
    if not inherits_one and event.declared and not event.declared.invoker:
        problem = f"{_called(part)} needs an invoker, and {_called(event)} has none"
        row.drop("no_invoker", problem, f"Use another {part.role}")


def _check_target(row: CheckedScript) -> None:
    target = row.typed.target
    if target.declared and row.typed.action.name != "install_template":
        _check_declared(row, target, target.declared)


def _check_event(row: CheckedScript) -> None:
    typed, event = row.typed, row.typed.event
    if typed.in_list:
        # In a list the server ignores event_type, and reads the parameters as a timer's.
        for low in (1, 3):
            if event.values[low - 1] > event.values[low]:
                _drop_reversed(row, f"event_param{low}", f"event_param{low + 1}")
    elif event.declared:
        _check_declared(row, event, event.declared)
        _check_special_event(row, event)


def _check_special_event(row: CheckedScript, event: Part) -> None:
    typed = row.typed
    match event.name:
        case "link" if typed.link and typed.link == typed.id:
            row.drop("link_loop", "it links to itself", "Link to the next row, or set link to 0")
        case "spell_hit" | "spell_hit_target":
            _check_school(row, event)
        case "respawn":
            for reference in part_references(event):
                row.need(reference.column, reference.kind)
        case "phase_changed" if typed.phase_mask and not row.is_dropped:
            if not typed.phase_mask & event.get("phase_flags"):
                problem = "event_phase_mask has none of the phases that event_param1 waits for"
                row.drop("bad_value", problem, "Set event_phase_mask to 0")
        case "game_event_started" | "game_event_ended":
            row.need("event_param1", "game_event", level="warning")
        case "friend_health":
            _check_friend_target(row, typed.target)
        case "creature_near" | "object_near" if bool(event.values[0]) == bool(event.values[1]):
            problem = f"{_called(event)} needs either a guid or an entry"
            row.drop("bad_value", problem, "Set one of event_param1 and event_param2")
        case "victim_in_melee" if event.get("extra_yards") > event.get("invert"):
            problem = "the server tests event_param5 (extra_yards) and event_param6 as a range"
            row.drop("range_reversed", problem, "Keep event_param5 at or under event_param6")


def _check_school(row: CheckedScript, event: Part) -> None:
    spell, schools = row.inspection.spellbook.record(event.get("spell")), event.get("school_flags")
    if spell and schools and spell.flags("schoolmask") & ~schools:
        problem = f"spell {spell.id} has school mask {spell.flags('schoolmask')}, not {schools}"
        row.drop("wrong_school", problem, "Set event_param2 to 0")


def _check_friend_target(row: CheckedScript, target: Part) -> None:
    if target.name in ("self", "invoker"):
        row.within("event_param6", 1, 2**32 - 1, meaning="radius_yards")
    elif target.name not in _FRIEND_TARGETS:
        problem = f"{_called(row.typed.event)} cannot look for friends with {_called(target)}"
        row.drop("bad_target", problem, "Use target 7 (invoker), with a radius in event_param6")


def _check_action(row: CheckedScript) -> None:
    typed, action = row.typed, row.typed.action
    event = typed.event.declared
    row.overlooked = not typed.in_list and event is not None and event.lenient
    if action.declared is None or action.declared.refused:
        if not (row.overlooked and action.declared):
            _drop_unknown(row, action)
    elif typed.source not in action.declared.sources:
        _drop_wrong_source(row, action)
    else:
        _check_declared(row, action, action.declared)
        _check_special_action(row, action)
    row.overlooked = False


def _check_special_action(row: CheckedScript, action: Part) -> None:
    typed, values = row.typed, action.values
    match action.name:
        case "talk" | "simple_talk" if typed.source == Source.CREATURE and not row.overlooked:
            _check_text(row)
        case "morph" | "mount" if values[0] and values[1]:
            row.drop("bad_value", "it names both a creature and a model", "Keep one of the two")
        case "random_emote" | "random_phase" | "run_random_list" | "step_phase" if not any(values):
            row.drop("bad_value", f"{_called(action)} has only zeros", "Fill in action_param1")
        case "start_closest_path":
            row.within("action_param1", 1, 2**32 - 1, meaning="the first path")
        case "quest_event" | "group_quest_event" if row.inspection.exists("quest", values[0]):
            check_event_flag(row, values[0], DROPPED)
        case "set_instance_data" if action.get("kind") == 1:
            row.within("action_param2", 0, 4, meaning="the boss's state")
        case "set_speed" if not action.get("whole") and not action.get("fraction"):
            row.drop("bad_value", "it sets a speed of 0", "Use action 103 (set_root) to stop it")
        case "load_grid" if max(map(abs, typed.position[:2])) > MAX_COORDINATE_YARDS:
            row.drop("bad_position", "it lies outside the map", "Correct target_x and target_y")
        case "equip" if typed.source == Source.CREATURE:
            # The server looks the set up by entryorguid, even when that is a spawn's.
            if lacks_equipment(row.inspection, typed.owner, values[0] % 256):
                problem = f"creature {typed.owner} has no equipment {values[0]}"
                row.drop("missing_equipment", problem, "Add it to creature_equip_template")


def _check_text(row: CheckedScript) -> None:
    """The server looks for the text on the script's own creature, whoever is to say it."""
    typed = row.typed
    if typed.event.name == "text_over":
        entry: int | None = typed.event.get("creature")
        if not entry:
            problem = "it talks when a text is over, but event_param2 names no creature"
            row.drop("missing_text", problem, "Set it to the entry of the one who spoke")
            return
    elif typed.target.name in _SEARCHING_TARGETS:
        return
    else:
        entry = owner_entry(row.inspection, typed.source, typed.owner)
    if entry:
        check_text_group(row, entry, DROPPED)


def check_text_group(row: CheckedScript, entry: int, outcome: Outcome) -> None:
    """Report a row that talks, if a creature lacks the text group."""
    inspection, group = row.inspection, row.typed.action.get("text") % 256
    if inspection.rows("creature_text", creatureid=entry, groupid=group):
        return
    if not _has_all_texts(inspection, entry):
        row.stand_in("text", f"text group {group} of creature {entry}", "its creature_text rows")
        return
    problem = f"creature {entry} has no text group {group}"
    if outcome is DROPPED and row.typed.target.name not in ("none", "self", "victim", "invoker"):
        problem += ", and the server looks there whoever is to say it"
    row.error("missing_text", problem, "Correct action_param1, or add it to creature_text", outcome)


def _has_all_texts(inspection: Inspection, entry: int) -> bool:
    """A file that brings a creature's template and its first text is taken to bring them all."""
    tables = inspection.tables
    if tables.is_whole("creature_text"):
        return True
    if tables.is_whole("creature_template") or not tables.rows("creature_template", entry=entry):
        return False
    return bool(tables.rows("creature_text", creatureid=entry, groupid=0))
