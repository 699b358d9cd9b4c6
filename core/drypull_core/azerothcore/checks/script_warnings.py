"""Likely mistakes in scripts, which the server passes over in silence."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from drypull_core.azerothcore.checks.inspection import KEPT, Inspection
from drypull_core.azerothcore.checks.script_index import (
    LIST_ACTIONS,
    SMART_AI_NAMES,
    SOMEONE,
    Script,
    Scripts,
    addressee,
    lists_called,
    script_of,
)
from drypull_core.azerothcore.checks.script_loading import CheckedScript
from drypull_core.azerothcore.declarations.notation import Source
from drypull_core.azerothcore.declarations.references import references
from drypull_core.azerothcore.declarations.script_row import PHASE_COUNT, EventFlag, ScriptRow
from drypull_core.support.graphs import Graph

# The actions that a player would notice being done twice.
_ADDING_UP = (
    "talk", "simple_talk", "summon", "summon_group", "summon_object", "add_item", "remove_item",
    "kill_credit", "step_phase",
)  # fmt: skip
_STARTING_TIMED_EVENTS = ("create_timed_event", "trigger_timed_event")
_DATA_SET = 38
_PHASE_IN_COMMENT = re.compile(r"\(phase (\d\d?)\)", re.IGNORECASE)
_CHECKED_ELSEWHERE = ("text", "summon_group", "list", "menu", "map", "area", "game_event")


def check(inspection: Inspection, scripts: Scripts) -> None:
    """Warn of rows that never act, and of the server's oddities."""
    for script, rows in scripts.loaded.items():
        if script.source == Source.LIST:
            _check_called(script, scripts)
            continue
        _check_ai_name(script, rows[0], scripts)
        if scripts.is_complete(script) and not scripts.may_be_joined(script):
            _check_links(scripts.written[script])
            if everything := _rows_run_by(script, scripts):
                _check_phases(rows, everything)
                _check_timed_events(rows, everything)
    for row in scripts.rows():
        _check_ids(row, scripts)
        _check_oddities(row)
        if row.typed.action.name == "set_data":
            _check_heard(row, scripts)


def _check_ai_name(script: Script, first: CheckedScript, scripts: Scripts) -> None:
    template = scripts.template(script)
    if template is None:
        return
    name, entry = SMART_AI_NAMES[script.source], template.integer("entry")
    if template.text("ainame") != name:
        problem = f"this script never runs, since the AIName of entry {entry} is not {name}"
        first.warn("rows_without_ai", problem, f"Set AIName to {name!r}")
    elif script.owner > 0 and template.text("scriptname"):
        problem = f"entry {entry} also has a ScriptName, and a C++ AI wins over SmartAI"
        first.warn("script_name_wins", problem, "Clear ScriptName, unless that script has no AI")


def _check_called(script: Script, scripts: Scripts) -> None:
    if scripts.runs.predecessors(script):
        return
    # A list is numbered from its owner's entry times 100, so that is where a caller would be.
    # Where single spawns have scripts, it may be one that the input lacks.
    owners = [Script(source, script.owner // 100) for source in SMART_AI_NAMES]
    owner_is_here = any(map(scripts.is_complete, owners)) and not scripts.has_spawn_scripts
    is_known = owner_is_here or scripts.inspection.tables.is_whole("smart_scripts")
    if is_known and script.owner not in scripts.ids_named("list", *LIST_ACTIONS):
        mend = "Run it with action 80, or delete it"
        scripts.loaded[script][0].warn("list_never_run", "no row runs this action list", mend)


def _check_links(written: list[CheckedScript]) -> None:
    linked = {row.typed.id: row for row in written if row.typed.event.name == "link"}
    if not linked:
        return
    links = Graph(
        (row.typed.id, row.typed.link)
        for row in written
        if row.typed.link and row.typed.link != row.typed.id and row.typed.link in linked
    )
    for number, row in linked.items():
        if not links.predecessors(number) and not row.is_dropped:
            problem = "it waits for a link, and no row links to it"
            if not number:
                problem = "it waits for a link, but a link of 0 means none"
            row.warn("never_linked", problem, "Put its id in the link of the row before it")
    for loop in links.loops():
        numbers = ", ".join(map(str, sorted(loop)))
        problem = f"rows {numbers} link in a loop, which can hang the server"
        linked[min(loop)].warn("link_loop", problem, "Set the last one's link to 0")


def _rows_run_by(script: Script, scripts: Scripts) -> list[ScriptRow]:
    """Return every row that may run on a script's owner, or none if the input lacks some."""
    lists = scripts.lists_run_by(script)
    if not all(each in scripts.written for each in lists):
        return []
    # A list of its own number may be started on it as an invoker, a summon or a single spawn.
    lists |= {Script(Source.LIST, script.owner * 100 + number) for number in range(100)}
    every = [script, *(each for each in lists if each in scripts.written)]
    return [row.typed for each in every for row in scripts.written[each]]


def _check_phases(rows: list[CheckedScript], everything: list[ScriptRow]) -> None:
    phased = [row for row in rows if row.typed.phase_mask]
    if not phased:
        return
    changes: Graph[int] = Graph()
    for each in everything:
        for phase in each.phases or range(PHASE_COUNT + 1):
            for after in _phases_after(each, phase):
                changes.add_edge(phase, after)
    entered = changes.descendants(0)
    reported = set()
    for row in phased:
        mask, phases = row.typed.phase_mask, row.typed.phases
        if entered.isdisjoint(phases) and mask not in reported:
            reported.add(mask)
            problem = f"it runs only in phase {_either(phases)}, which the script never enters"
            mend = "Enter it with action 22, or clear event_phase_mask"
            if mask in entered:
                mend = f"event_phase_mask is a mask: phase {mask} is {1 << (mask - 1)}"
            row.warn("phase_never_entered", problem, mend)
        elif mask in entered and mask not in phases and not entered.isdisjoint(phases):
            _check_meant_phase(row)


def _check_meant_phase(row: CheckedScript) -> None:
    """A mask of 3 is sound for phases 1 and 2, so only the comment can tell that it is a slip."""
    mask, meant = row.typed.phase_mask, _PHASE_IN_COMMENT.search(row.typed.comment)
    if meant and int(meant[1]) == mask:
        problem = f"its comment says phase {mask}, but it runs in phase {_either(row.typed.phases)}"
        mend = f"event_phase_mask is a mask: phase {mask} is {1 << (mask - 1)}"
        row.warn("phase_as_mask", problem, mend)


def _phases_after(row: ScriptRow, phase: int) -> Iterable[int]:
    action = row.action
    match action.name:
        case "set_phase" | "random_phase":
            return action.values
        case "random_phase_range":
            return range(action.values[0], min(action.values[1], PHASE_COUNT) + 1)
        case "step_phase":
            step = action.get("up") or -action.get("down")
            return [min(max(phase + step, 0), PHASE_COUNT)]
        case "install_template":
            return [1]
    return ()


def _either(numbers: Iterable[int]) -> str:
    return " or ".join(map(str, numbers))


def _check_timed_events(rows: list[CheckedScript], everything: list[ScriptRow]) -> None:
    started = set(_timed_events_started(everything))
    awaited = {each.event.values[0] for each in everything if each.event.name == "timed_event"}
    for row in rows:
        event, action = row.typed.event, row.typed.action
        if event.name == "timed_event" and event.get("id") not in started:
            problem = f"it waits for timed event {event.get('id')}, which no row starts"
            row.warn("timed_event_never_started", problem, "Start it with action 67 or 73")
        if action.name in _STARTING_TIMED_EVENTS and action.get("id") not in awaited:
            problem = f"no row waits for timed event {action.get('id')}"
            row.warn("timed_event_unheard", problem, "Add a row with event 59, or delete this")


def _timed_events_started(rows: list[ScriptRow]) -> Iterator[int]:
    for row in rows:
        if row.action.name in _STARTING_TIMED_EVENTS:
            yield row.action.get("id")
        elif row.action.name == "trigger_random_timed_event":
            low, high = row.action.pair("id")
            yield from range(low, high + 1)[:1000]


def _check_heard(row: CheckedScript, scripts: Scripts) -> None:
    typed = row.typed
    if not typed.action.get("value"):
        # Setting data back to 0 is a habit that harms nothing.
        return
    hearer = addressee(typed)
    if hearer == SOMEONE or not scripts.is_complete(hearer):
        return
    template = scripts.template(hearer)
    if scripts.may_be_joined(hearer) or (template and template.text("scriptname")):
        return
    rows = [each.typed for each in scripts.written[hearer]]
    heard = [each.event.values[:2] for each in rows if each.event.name == "data_set"]
    field, value = typed.action.values[:2]
    if (field, value) not in heard and not _some_spawn_hears(row.inspection, field, value):
        problem = f"no row of {rows[0].script} waits for data {field} to be {value}"
        row.warn("data_unheard", problem, "Add a row with event 38 there, or correct the numbers")


def _some_spawn_hears(inspection: Inspection, field: int, value: int) -> bool:
    waiting = {"event_type": _DATA_SET, "event_param1": field, "event_param2": value}
    rows = inspection.tables.rows("smart_scripts", **waiting)
    return any(row.integer("entryorguid") < 0 for row in rows)


def _check_ids(row: CheckedScript, scripts: Scripts) -> None:
    """Look for the ids that the server does not test."""
    typed, inspection = row.typed, row.inspection
    for reference in references(typed):
        tested = reference.tested or (
            typed.action.name == "start_path" and "path" in reference.kind
        )
        if not tested and reference.kind not in _CHECKED_ELSEWHERE:
            code = f"missing_{reference.kind}" if reference.column == "action_param1" else ""
            row.need(
                reference.column, reference.kind, KEPT, reference.id, row.level_on_reaching(code)
            )
    for called in lists_called(typed):
        if inspection.tables.rows("smart_scripts", entryorguid=called.owner, source_type=9):
            continue
        if inspection.tables.is_whole("smart_scripts"):
            problem = f"action list {called.owner} does not exist"
            row.warn("missing_list", problem, "Add its rows with source_type 9, or correct the id")
            break
        row.stand_in("list", f"action list {called.owner}", "its smart_scripts rows")
    if typed.action.name == "summon_group":
        _check_summon_group(row, scripts)


def _check_summon_group(row: CheckedScript, scripts: Scripts) -> None:
    table, group = "creature_summon_groups", row.typed.action.get("summon_group")
    for runner in sorted(scripts.runners(script_of(row.typed))):
        entry, tables = scripts.entry(runner), row.inspection.tables
        if not entry or tables.rows(
            table, summonerid=entry, summonertype=runner.source, groupid=group
        ):
            continue
        if tables.is_whole(table):
            problem = f"entry {entry} has no summon group {group}"
            row.warn("missing_summon_group", problem, f"Add it to {table}")
        else:
            row.stand_in("summon_group", f"summon group {group} of {entry}", f"its {table} rows")


def _check_oddities(row: CheckedScript) -> None:
    typed = row.typed
    event, action, target = typed.event, typed.action, typed.target
    if not typed.chance_pct:
        problem = "an event_chance of 0 means always on the server"
        row.warn("chance_zero", problem, "Write 100, or delete the row to turn it off")
    if target.name == "farthest":
        problem = "target 28 is called farthest, but the server picks the nearest"
        row.warn("farthest_is_nearest", problem, "Set a least distance in target_param4")
    if typed.in_list:
        return
    twice = event.name == "waypoint_reached" or (
        event.name == "path_ended" and not event.get("point")
    )
    if twice and action.name in _ADDING_UP and not typed.flags & EventFlag.ONCE:
        problem = f"the server sets event {event.number} off twice in a row, so this is done twice"
        mend = "Use event 34 (movement_ended) with movement type 2, or add event flag 1"
        row.warn("fires_twice", problem, mend)
    if event.name == "out_of_combat" and target.name == "victim" and action.name == "cast":
        problem = "it casts on its victim out of combat, when it has none"
        row.warn("no_victim", problem, "Use event 0 (in_combat), or another target")
