"""What loads on the server, and does not run in drypull."""

from __future__ import annotations

from drypull_core.azerothcore.checks.conditions import SOURCE, TYPE
from drypull_core.azerothcore.checks.inspection import Checked, Inspection
from drypull_core.azerothcore.checks.script_index import Scripts

_PLAYED_SOURCES = (13, 14, 15, 17, 19, 20, 22)
_CASTING_ACTIONS = ("cast", "self_cast", "cross_cast", "invoker_cast", "custom_cast", "add_aura")


def check(inspection: Inspection, scripts: Scripts) -> None:
    """Report unmodelled events, actions, targets, conditions and C++ scripts."""
    for row in scripts.rows():
        for part in row.typed.unmodelled_parts:
            problem = f"drypull does not play {part.role} {part.number} ({part.name})"
            row.report("unmodelled", f"unmodelled_{part.role}", problem, "")
    for table in ("creature_template", "gameobject_template"):
        for template in inspection.each(table):
            if name := template.text("ScriptName"):
                problem = f"drypull does not run the C++ script {name!r}"
                template.report("unmodelled", "unmodelled_script", problem, "")
    sources_reported: set[int] = set()
    for condition in inspection.each("conditions"):
        _check_condition(condition, sources_reported)


def _check_condition(condition: Checked, sources_reported: set[int]) -> None:
    # This brings in the engine, which a file with no conditions need not wait for.
    from drypull_core.azerothcore.conditions.kinds import KINDS

    source, kind = condition[SOURCE], KINDS.get(condition[TYPE])
    if source > 0 and source not in _PLAYED_SOURCES:
        if source not in sources_reported:
            sources_reported.add(source)
            problem = f"drypull plays no condition of source {source}"
            condition.report("unmodelled", "unmodelled_condition", problem, "")
    elif kind and kind.flag:
        values = [condition[f"ConditionValue{number}"] for number in (1, 2, 3)]
        instance = "boss_state" if values[2] == 2 else "instance_data"
        problem = f"drypull has no rule for condition type {condition[TYPE]}"
        mend = f"Stage it with the flag {kind.flag.format(0, *values, instance=instance)}"
        condition.report("unmodelled", "unmodelled_condition", problem, mend)


def check_spells(inspection: Inspection, scripts: Scripts) -> None:
    """Report what does not play of the spells that the scripts cast."""
    cast = {
        row.typed.action.get("spell")
        for row in scripts.rows()
        if row.typed.action.name in _CASTING_ACTIONS
    }
    known = filter(inspection.spellbook.exists, sorted(cast))
    inspection.found += inspection.spellbook.convert(known).findings
