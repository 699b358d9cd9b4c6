"""Rows of `conditions`, as the condition on a text or an option."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.importing.ordered import OrderedTables
from drypull_core.importing.pack import Pack
from drypull_core.importing.spellbook import Spellbook
from drypull_core.support.keys import Table

_NONE, _AURA, _ITEM, _TEAM, _CLASS, _LEVEL = 0, 1, 2, 6, 15, 27
_QUEST_STATES = {8: "rewarded", 9: "taken", 14: "none", 28: "complete"}
_TEAMS = {469: "alliance", 67: "horde"}
_FLAG_NAMES = {
    _AURA: "aura", _ITEM: "item", 3: "equipped", 4: "zone", 5: "reputation", _TEAM: "team",
    7: "skill", 10: "drunk", 11: "world_state", 12: "active_event", 13: "instance_info",
    _CLASS: "class", 16: "race", 17: "achievement", 18: "title", 20: "gender", 22: "map",
    23: "area", 25: "spell", _LEVEL: "level", 29: "near_creature", 30: "near_object",
    31: "object_entry", 36: "alive", 47: "quest_state",
}  # fmt: skip


class Conditions:
    """The table, by what each row guards."""

    def __init__(self, database: OrderedTables, pack: Pack, spellbook: Spellbook) -> None:
        self.pack, self.spellbook = pack, spellbook
        self.other_sources = 0
        self._rows: dict[tuple[int, int, int], list[Row]] = defaultdict(list)
        for row in database.rows("conditions", "elsegroup"):
            source = row.integer("sourcetypeorreferenceid")
            if source in (ConditionSource.MENU_TEXT, ConditionSource.MENU_OPTION) or (
                source == ConditionSource.SMART_EVENT and not row.integer("sourceid")
            ):
                self._rows[source, row.integer("sourcegroup"), row.integer("sourceentry")].append(
                    row
                )
            else:
                self.other_sources += 1

    def take_rows(self, source: int, group: int, entry: int) -> list[Row]:
        """Return the rows that guard something, which then count as dealt with."""
        return self._rows.pop((source, group, entry), [])

    def take(self, source: int, menu_id: int, entry: int) -> Table | None:
        """Return a condition: all the rows of an else-group must hold, in any one group."""
        groups: dict[int, list[Table]] = defaultdict(list)
        for row in self.take_rows(source, menu_id, entry):
            test = self._test(row)
            groups[row.integer("elsegroup")].append(
                {"not": test} if row.integer("negativecondition") else test
            )
        ways = [_all_of(tests) for tests in groups.values()]
        if not ways or not all(ways):
            return None
        return ways[0] if len(ways) == 1 else {"any": ways}

    def left(self) -> Iterator[tuple[int, int, int, Row]]:
        """Yield the source, group and entry of each row that nothing has taken."""
        return ((*key, row) for key, rows in self._rows.items() for row in rows)

    def _test(self, row: Row) -> Table:
        kind = row.integer("conditiontypeorreference")
        values = [row.unsigned(f"conditionvalue{number}") for number in (1, 2, 3)]
        on_source = bool(row.integer("conditiontarget"))
        subject = f"a condition of menu {row.integer('sourcegroup')}"
        gaps = [f"the script {name} is not run" for name in [row.text("scriptname")] if name]
        if kind == _ITEM and values[1] > 1 and not on_source:
            gaps.append(f"one of item {values[0]} is enough here, not {values[1]}")
        self.pack.note_gaps(subject, gaps, row.origin)
        if not on_source and (test := self._modelled(row, kind, values[0], values[1])) is not None:
            return test
        flag = _flag(kind, values, on_source)
        what = f"reference {-kind}" if kind < 0 else f"type {kind}"
        what += " on the speaker" * on_source
        self.pack.note("stand-in", subject, f"{what} becomes the flag {flag}", row.origin)
        return {"flag": flag}

    def _modelled(self, row: Row, kind: int, value: int, second: int) -> Table | None:
        if kind == _AURA:
            return {"aura": self.spellbook.aura(value, row.origin)}
        if kind in _QUEST_STATES:
            reason = "quests are not imported, so only staging sets its state"
            key = self.pack.stand_in("quests", f"quest_{value}", {"id": value}, reason, row.origin)
            return {"quest": key, "state": _QUEST_STATES[kind]}
        if kind == _TEAM and value in _TEAMS:
            return {"faction": _TEAMS[value]}
        if kind == _CLASS and value:
            return {"classes": [bit + 1 for bit in range(32) if value >> bit & 1]}
        if kind == _LEVEL:
            return _level(value, second)
        plain: dict[int, Table] = {_NONE: {}, _ITEM: {"item": value}}
        return plain.get(kind)


def _level(level: int, comparison: int) -> Table | None:
    tests: list[Table] = [
        {"min_level": level, "max_level": level},
        {"min_level": level + 1},
        {"max_level": max(level - 1, 0)},
        {"min_level": level},
        {"max_level": level},
    ]
    return tests[comparison] if comparison < len(tests) else None


def _flag(kind: int, values: Sequence[int], on_source: bool) -> str:
    name = f"reference_{-kind}" if kind < 0 else _FLAG_NAMES.get(kind, f"condition_{kind}")
    last = max((at + 1 for at, value in enumerate(values) if value), default=0)
    return "_".join([*["speaker"] * on_source, name, *map(str, values[:last])])


def _all_of(tests: Sequence[Table]) -> Table:
    """Tests with no key in common read best as one table."""
    merged = {key: value for test in tests for key, value in test.items()}
    return merged if len(merged) == sum(map(len, tests)) else {"all": [t for t in tests if t]}
