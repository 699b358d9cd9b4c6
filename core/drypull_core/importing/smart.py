"""One creature's `smart_scripts`, as AI rows."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from drypull_core.azerothcore.declarations.script_row import EventFlag
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.importing.conditions import Conditions
from drypull_core.importing.pack import Pack, Unsupported, given, span, within_a_run
from drypull_core.importing.spellbook import Spellbook
from drypull_core.support.keys import Table

DIFFICULTY_FLAGS = {"normal": EventFlag.NORMAL_DUNGEON, "heroic": EventFlag.HEROIC_DUNGEON}

_EVENTS = {
    0: "in_combat", 2: "health", 4: "aggro", 6: "death", 9: "range", 16: "missing_aura", 61: "link"
}  # fmt: skip
_NOTHING, _TALK, _CAST, _PHASE = 0, 1, 11, 22
_TARGETS = {
    1: "self", 2: "victim", 3: "second_threat", 4: "last_threat", 5: "random",
    6: "random_not_victim", 7: "invoker",
}  # fmt: skip
_PHASES = 12
_MAX_LINKS = 100
_CAST_FLAGS = {
    1: "interrupt an earlier cast",
    2: "triggered",
    32: "only if the aura is absent",
    64: "stand at range",
}
_SPELL_NAME = re.compile(r"Cast '(.+)'")


def subject_of(row: Row) -> str:
    """Name a row, with the comment that its author gave it."""
    comment = row.text("comment")[:120]
    name = f"smart_scripts {row.integer('entryorguid')} row {row.integer('id')}"
    return f"{name} ({comment})" if comment else name


@dataclass
class Script:
    """What one creature's rows are read with."""

    pack: Pack
    spellbook: Spellbook
    conditions: Conditions
    difficulty: str
    key: str
    name: str
    lines: Mapping[int, Sequence[Row]]
    """The creature's `creature_text`, by group."""
    groups_said: set[int] = field(default_factory=set)

    def ai_rows(self, script: Sequence[Row]) -> Table:
        """Return the rows that can run, and report the others."""
        made: dict[int, Table] = {}
        left: dict[int, str] = {}
        rows: dict[int, Row] = {}
        for row in script:
            if rows.setdefault(row.unsigned("id"), row) is not row:
                self.pack.note("left out", subject_of(row), "an earlier row has its id", row.origin)
        for row_id, row in rows.items():
            if _EVENTS.get(row.integer("event_type")) != "link":
                self._follow(row_id, rows, made, left, ())
        for row_id, row in rows.items():
            if row_id not in made:
                reason = left.get(row_id, "no imported row links to it")
                self.pack.note("left out", subject_of(row), reason, row.origin)
            elif comment := row.text("comment"):
                self.pack.comments["templates", self.key, "ai_rows", str(row_id)] = comment
        return {str(row_id): made[row_id] for row_id in sorted(made)}

    def _follow(
        self,
        row_id: int,
        rows: Mapping[int, Row],
        made: dict[int, Table],
        left: dict[int, str],
        before: tuple[int, ...],
    ) -> bool:
        """Make a row and those that it links to. One that only leads on keeps its trigger."""
        if row_id in made or row_id in left:
            return row_id in made
        row, chain = rows[row_id], (*before, row_id)
        gaps: list[str] = []
        try:
            trigger = self._trigger(row, gaps)
        except Unsupported as error:
            left[row_id] = str(error)
            return False
        try:
            action = self._action(row, rows[chain[0]], gaps)
        except Unsupported as error:
            action = {}
            gaps.insert(0, str(error))
        if link := row.unsigned("link"):
            if link not in rows or _EVENTS.get(rows[link].integer("event_type")) != "link":
                gaps.append(f"it links to {link}, which is no row with event 61")
            elif link in chain or len(chain) > _MAX_LINKS:
                gaps.append(f"its link to {link} is cut, since the links do not end")
            elif self._follow(link, rows, made, left, chain):
                action["then"] = str(link)
        if not action:
            left[row_id] = gaps[0] if gaps else "it does nothing"
            return False
        if trigger["when"] == "missing_aura":
            trigger["aura"] = self.spellbook.aura(row.unsigned("event_param1"), row.origin)
        made[row_id] = trigger | action
        self.pack.note_gaps(subject_of(row), gaps, row.origin)
        return True

    def _trigger(self, row: Row, gaps: list[str]) -> Table:
        event, flags = row.integer("event_type"), row.unsigned("event_flags")
        if flags & EventFlag.DIFFICULTIES and not flags & DIFFICULTY_FLAGS[self.difficulty]:
            raise Unsupported(f"it is not for --difficulty {self.difficulty}")
        if flags & EventFlag.DEBUG_ONLY:
            raise Unsupported("it runs only in a debug build of the server")
        if event not in _EVENTS:
            raise Unsupported(f"event {event} is not modelled")
        if others := flags & ~int(EventFlag.ONCE | EventFlag.DIFFICULTIES):
            gaps.append(f"event flags {others} are not modelled")
        if self.conditions.take_rows(
            ConditionSource.SMART_EVENT, row.integer("id") + 1, row.integer("entryorguid")
        ):
            gaps.append("its conditions are not modelled, so it runs without them")
        trigger = {"when": _EVENTS[event]} | _timing(row, _EVENTS[event], gaps)
        if flags & EventFlag.ONCE:
            trigger.pop("repeat_ms", None)
            if trigger["when"] == "link":
                gaps.append("a linked row runs each time, not once")
        mask, chance = row.unsigned("event_phase_mask"), row.unsigned("event_chance", 100)
        if mask >> _PHASES:
            raise Unsupported(f"the server refuses phase mask {mask}")
        phases = [bit + 1 for bit in range(_PHASES) if mask >> bit & 1]
        # The server takes a chance of 0 as certain.
        return trigger | given(phases=phases, chance_pct=chance < 100 and chance)

    def _action(self, row: Row, first: Row, gaps: list[str]) -> Table:
        action, value = row.integer("action_type"), row.unsigned("action_param1")
        target = row.integer("target_type")
        if action == _NOTHING:
            return {}
        if action == _PHASE and value > _PHASES:
            raise Unsupported(f"the server refuses phase {value}")
        if action == _PHASE:
            return {"phase": value}
        if action not in (_TALK, _CAST):
            raise Unsupported(f"action {action} is not modelled")
        if target not in _TARGETS and (action, target) != (_TALK, 0):
            raise Unsupported(f"target {target} is not modelled")
        if action == _TALK:
            return {"say": self._say(row, value, gaps)}
        event = _EVENTS[first.integer("event_type")]
        if event == "death":
            raise Unsupported("a cast on death is not modelled")
        return self._cast(row, value, _TARGETS[target], event, gaps)

    def _say(self, row: Row, group: int, gaps: list[str]) -> str | list[str]:
        self.groups_said.add(group)
        rows = self.lines.get(group, ())
        lines = [text.replace("%s", self.name) for each in rows if (text := each.text("text"))]
        if not lines:
            subject = f"creature_text {row.integer('entryorguid')} group {group}"
            self.pack.note("stand-in", subject, "the input lacks these lines", row.origin)
            return f"[{subject}]"
        if len({each.real("probability") for each in rows}) > 1:
            gaps.append("its lines are equally likely here")
        return lines[0] if len(lines) == 1 else lines

    def _cast(self, row: Row, spell_id: int, target: str, event: str, gaps: list[str]) -> Table:
        named = _SPELL_NAME.search(row.text("comment")[:255])
        on_friend = (target, event) == ("invoker", "missing_aura")
        suits = "friend" if on_friend else "self" if target == "self" else "enemy"
        key = self.spellbook.spell(spell_id, named[1] if named else "", suits, row.origin)
        if target == "self" and self.pack.table("spells", key)["target"] == "enemy":
            target = "victim"
            gaps.append("its spell needs an enemy, so it is cast on the victim")
        flags = row.unsigned("action_param2")
        for flag in (1 << bit for bit in range(32) if flags >> bit & 1):
            words = f" ({_CAST_FLAGS[flag]})" if flag in _CAST_FLAGS else ""
            gaps.append(f"cast flag {flag}{words} is not modelled")
        if any(row.integer(f"target_param{number}") for number in range(1, 5)):
            gaps.append("its target's filters are not modelled")
        return {"cast": key, "target": target}


def _timing(row: Row, when: str, gaps: list[str]) -> Table:
    if when in ("aggro", "death", "link"):
        return {}
    first, second, *_, fifth, sixth = (row.unsigned(f"event_param{n}") for n in range(1, 7))
    repeat = _wait(row.unsigned("event_param3"), row.unsigned("event_param4"), gaps)
    if when == "health":
        timing = {"health_pct": [min(each, 100) for each in _ordered(first, second)]}
    elif when == "missing_aura":
        timing = {"range_yards": [0, second]}
    elif when == "range" and not sixth and not fifth:
        timing = {"range_yards": _ordered(first, second)}
        gaps.append(
            "parameters 5 and 6 are 0, so 1 and 2 are taken as the range, as older cores do"
        )
    else:
        timing = given(range_yards=when == "range" and _ordered(fifth, sixth))
        timing |= given(first_ms=_wait(first, second, gaps))
    return timing | given(repeat_ms=repeat)


def _ordered(least: int, most: int) -> list[int]:
    if least > most:
        raise Unsupported(
            f"the server refuses it, since its least, {least}, is over its most, {most}"
        )
    return [least, most]


def _wait(least: int, most: int, gaps: list[str]) -> int | list[int]:
    return span(*(within_a_run(each, "a wait", gaps) for each in _ordered(least, most)))
