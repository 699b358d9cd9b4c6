"""A row of `smart_scripts` in words, for the log and the script panel."""

from __future__ import annotations

import math
import re
from collections.abc import Callable

from drypull_core.azerothcore.declarations.notation import IDS, Declaration, Parameter
from drypull_core.azerothcore.declarations.script_row import CastFlag, EventFlag, Part, ScriptRow
from drypull_core.azerothcore.tables.rows import Tables

Names = Callable[[str, int], str | None]
"""Gives the name of an id of some kind (a key of `IDS`), if it is known."""

_OPTIONAL = re.compile(r"\[([^\]|]*)(?:\|([^\]]*))?\]")
_FIELD = re.compile(r"\{(\w+)\}")
_SUFFIXES = {"ms": " s", "s": " s", "yards": " yd", "pct": "%"}
_LIFETIMES = {
    **dict.fromkeys((1, 2, 4), " for {} out of combat"),
    3: " for {}",
    6: " until {} after its death",
}
"""What a summon's duration counts, by its type. The other types ignore it."""
_NAME_COLUMNS = {
    "creature": "name",
    "object": "name",
    "item": "name",
    "quest": "logtitle",
    "spell": "name_lang_enus",
}


def no_names(kind: str, number: int) -> None:
    """Know no names, so that ids are given as numbers."""


def name_in(tables: Tables, kind: str, number: int) -> str | None:
    """Look up a name. `functools.partial(name_in, tables)` is a `Names`."""
    if kind not in _NAME_COLUMNS:
        return None
    home = IDS[kind]
    rows = tables.rows(home.table, **{home.column: number})
    return rows[0].text(_NAME_COLUMNS[kind]) if rows else None


def sentence(row: ScriptRow, names: Names = no_names) -> str:
    """Return a whole row: "In combat, after 2 s (phase 1): cast Fireball on its victim"."""
    when = event_words(row, names)
    return f"{when[0].upper()}{when[1:]}: {action_words(row, names)}"


def event_words(row: ScriptRow, names: Names = no_names) -> str:
    """Return when a row acts, with its phases, its chance and whether it repeats."""
    if row.in_list:
        low_ms, high_ms = row.event.values[:2]
        words = f"after {_span('ms', low_ms, high_ms)}" if high_ms else "at once"
    else:
        words = _words(row.event, row, names)
    limits = []
    if row.phases:
        limits.append(f"phase {' or '.join(map(str, row.phases))}")
    if 0 < row.chance_pct < 100:
        limits.append(f"{row.chance_pct}% chance")
    if row.flags & EventFlag.ONCE:
        limits.append("once")
    return f"{words} ({', '.join(limits)})" if limits else words


def action_words(row: ScriptRow, names: Names = no_names) -> str:
    """Return what a row does, and to whom."""
    if row.action.name == "face" and (turn := _turn(row)):
        return turn
    words = _words(row.action, row, names)
    if row.action.name == "summon" and (duration_ms := row.action.get("duration_ms")):
        lifetime = _LIFETIMES.get(row.action.get("summon_type"), "")
        words += lifetime.format(_span("ms", duration_ms, duration_ms))
    return words


def _turn(row: ScriptRow) -> str | None:
    """Return the words of a `face` row that goes by an angle, and not by where its target is."""
    if row.action.get("random"):
        return "face a random way"
    if degrees := row.action.get("turn_degrees"):
        return f"turn {degrees}° to its left"
    if row.target.name == "position":
        return f"face {round(math.degrees(row.position[3])) % 360}° west of north"
    return "face as it does at home" if row.target.name == "self" else None


def _words(part: Part, row: ScriptRow, names: Names) -> str:
    declared = part.declared
    if declared is None:
        return f"unknown {part.role} {part.number}"

    def choose(match: re.Match[str]) -> str:
        for name in _FIELD.findall(match[1]):
            if any(part.pair(name)) if name in declared.pairs else part.get(name):
                return match[1]
        return match[2] or ""

    def fill(match: re.Match[str]) -> str:
        if match[1] == "position":
            return "({:g}, {:g}, {:g})".format(*row.position)
        if match[1] == "target":
            return _words(row.target, row, names)
        if match[1] == "inner_target" and row.inner_target:
            return _words(row.inner_target, row, names)
        return _field(part, declared, match[1], names)

    return _FIELD.sub(fill, _OPTIONAL.sub(choose, declared.sentence))


def _field(part: Part, declared: Declaration, name: str, names: Names) -> str:
    if name in declared.pairs:
        kind = declared.parameters[declared.positions[declared.pairs[name].low]].kind
        span = _span(kind, *part.pair(name))
        return f"{IDS[kind].noun}s {span}" if kind in IDS else span
    return _value(declared.parameters[declared.positions[name]], part.get(name), names)


def _value(parameter: Parameter, value: int, names: Names) -> str:
    if parameter.kind == "bool":
        return ""
    if parameter.kind in IDS:
        if not value and parameter.must_exist and parameter.zero_is_none:
            return ""
        return names(parameter.kind, value) or f"{IDS[parameter.kind].noun} {value}"
    if 0 <= value < len(parameter.choices):
        return parameter.choices[value].replace("_", " ")
    if parameter.name == "cast_flags":
        flags = [str(flag.name) for flag in CastFlag if value & flag]
        return ", ".join(flags).lower().replace("_", " ") or f"flags {value}"
    return _span(parameter.kind, value, value)


def _span(kind: str, low: int, high: int) -> str:
    ends = [f"{end / 1000:.10g}" if kind == "ms" else str(end) for end in (low, high)]
    return " to ".join(dict.fromkeys(ends)) + _SUFFIXES.get(kind, "")
