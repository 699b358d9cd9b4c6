"""What the server logs about scripts after loading them: mostly on reaching a row."""

from __future__ import annotations

from drypull_core.azerothcore.checks.inspection import KEPT, Inspection
from drypull_core.azerothcore.checks.script_index import (
    LIST_ACTIONS,
    SMART_AI_NAMES,
    SOMEONE,
    Script,
    Scripts,
    addressee,
    script_of,
)
from drypull_core.azerothcore.checks.script_loading import CheckedScript, check_text_group
from drypull_core.azerothcore.declarations.notation import Source
from drypull_core.azerothcore.declarations.references import part_references

_NEED_SMART_TARGETS = (*LIST_ACTIONS, "set_counter", "send_targets")
_PLAYER_TARGETS = (
    "closest_player", "players_in_range", "players_within", "players_with_aura", "players_by_role",
)  # fmt: skip
_GREETING_EVENTS = ("gossip_hello", "gossip_select", "quest_accepted", "quest_rewarded")


def check(inspection: Inspection, scripts: Scripts) -> None:
    """Test that each SmartAI has rows, and that each row can be carried out."""
    _check_empty_scripts(inspection, scripts)
    for row in scripts.rows():
        if row.typed.link and row.typed.link != row.typed.id:
            _check_link(row, scripts)
        _check_action(row, scripts)


def _check_empty_scripts(inspection: Inspection, scripts: Scripts) -> None:
    tables = {Source.CREATURE: "creature_template", Source.OBJECT: "gameobject_template"}
    for source, table in tables.items():
        for template in inspection.each(table):
            script, name = Script(source, template["entry"]), SMART_AI_NAMES[source]
            if template.text("AIName") != name or script in scripts.loaded:
                continue
            owners = [script, *scripts.spawn_scripts(script)]
            if any(
                inspection.rows("smart_scripts", entryorguid=each.owner, source_type=each.source)
                for each in owners
            ):
                continue
            if any(map(scripts.is_complete, owners)):
                problem = f"AIName is {name}, but the server drops all of its rows"
                template.error("script_without_rows", problem, "Mend those first")
            elif inspection.tables.is_whole("smart_scripts"):
                mend = "Add rows to smart_scripts, or clear AIName"
                template.error("script_without_rows", f"AIName is {name}, but it has no rows", mend)
            else:
                template.stand_in(
                    "script", f"the script of {script.owner}", "its smart_scripts rows"
                )


def _check_link(row: CheckedScript, scripts: Scripts) -> None:
    """A link is looked for in the script of whoever runs the row, even from an action list."""
    link = row.typed.link
    for runner in sorted(scripts.runners(script_of(row.typed))):
        place = (
            f" of {scripts.written[runner][0].typed.script}" if runner in scripts.written else ""
        )
        it = f"it links to row {link}{place if row.typed.in_list else ''}"
        linked = [each.typed for each in scripts.loaded.get(runner, ()) if each.typed.id == link]
        mend = "Rows of a list follow each other: set link to 0" if row.typed.in_list else ""
        if linked and linked[0].event.name == "link":
            continue
        if linked:
            problem = (
                f"{it}, whose event_type is {linked[0].event.number}, so the link does nothing"
            )
            row.error("link_to_plain_row", problem, mend or "Give that row event_type 61")
        elif any(each.typed.id == link for each in scripts.written.get(runner, ())):
            row.error(
                "missing_link", f"{it}, which the server drops", mend or "Mend that row first"
            )
        elif scripts.is_complete(runner) and not scripts.may_be_joined(runner):
            mend = mend or "Add that row with event_type 61, or set link to 0"
            row.error("missing_link", f"{it}, which does not exist", mend)
        elif not row.typed.in_list:
            row.stand_in("link", f"row {link}{place}", "the whole script")
        return


def _check_action(row: CheckedScript, scripts: Scripts) -> None:
    action, target = row.typed.action, row.typed.target
    if action.declared is None:
        problem = f"the server has no action {action.number}, and says so on reaching the row"
        row.error("unknown_action", problem, "Correct action_type")
    elif action.name in ("talk", "simple_talk"):
        for entry in _talkers(row, scripts):
            check_text_group(row, entry, KEPT)
    elif action.name == "despawn" and action.get("remove_from_world"):
        for column in ("action_param1", "action_param2"):
            row.unused(column, "action_param3 removes the target at once and for good")
    elif action.name in LIST_ACTIONS and target.name == "none":
        problem = "it runs an action list on nobody, so the list never starts"
        row.error("list_without_target", problem, "Set target_type to 1")
    elif action.name in LIST_ACTIONS and target.name == "self" and row.typed.in_list:
        problem = "a running action list cannot start another on its own creature"
        row.error("list_in_list", problem, "Set off a timed event, and start it from that")
    elif action.name == "start_path":
        for path in part_references(action):
            row.need(path.column, path.kind, KEPT)
    elif action.name == "start_closest_path":
        row.within("action_param5", 0, 1, KEPT, meaning="path_source")
    if action.name in _NEED_SMART_TARGETS:
        _check_smart_target(row, scripts)


def _talkers(row: CheckedScript, scripts: Scripts) -> list[int]:
    """Return the entries whose text a row is sure to use."""
    typed = row.typed
    other = addressee(typed)
    says_it_itself = (
        typed.target.name in ("self", *_PLAYER_TARGETS)
        or (typed.action.name == "talk" and typed.target.name == "none")
        or (typed.action.name == "talk" and typed.action.get("use_talk_target"))
        or (typed.target.name == "invoker" and typed.event.name in _GREETING_EVENTS)
    )
    talkers = scripts.runners(script_of(typed)) if says_it_itself else {other}
    entries = (scripts.entry(each) for each in talkers if each.source == Source.CREATURE)
    return sorted({entry for entry in entries if entry})


def _check_smart_target(row: CheckedScript, scripts: Scripts) -> None:
    other = addressee(row.typed)
    template = None if other == SOMEONE else scripts.template(other)
    if template and template.text("ainame") != SMART_AI_NAMES[other.source]:
        name = SMART_AI_NAMES[other.source]
        problem = f"its target, entry {template.integer('entry')}, does not use {name}"
        row.error("target_not_smart", problem, f"Set that entry's AIName to {name!r}")
