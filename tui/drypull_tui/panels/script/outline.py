"""The rows of a script and of the action lists that it calls, read from the content and worded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from drypull_core.azerothcore.declarations import sentences
from drypull_core.azerothcore.declarations.references import references
from drypull_core.azerothcore.declarations.script_row import EventFlag, ScriptRow
from drypull_core.azerothcore.tables.embedded import tables_in
from drypull_core.schema import Content
from drypull_core.support import text
from drypull_core.support.errors import BadInput
from drypull_tui.panels.script.entry import Entry

_TABLE = "smart_scripts"
_VERB_OF_TEXT_TYPE = {14: "yell", 15: "whisper", 16: "emote", 41: "emote", 42: "whisper"}
_DIFFICULTIES = {0b0001: "normal", 0b0010: "heroic"}
"""A dungeon's, by the four difficulty bits of `event_flags`. A raid reads those bits otherwise."""
_TARGETS_THAT_DO_NOT_SPEAK = frozenset({0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 21, 24})
"""The script's owner and players. Any other target of a `talk` says a text of its own."""


class Outlines:
    """Every script in some content. Rows are worded when their script is first asked for."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._tables = tables_in(content)
        self._rows: dict[str, dict[str, ScriptRow]] = defaultdict(dict)
        for key, cells in self._tables.keyed(_TABLE).items():
            try:
                row = ScriptRow.of(cells)
            except BadInput:
                continue  # A replay's content is not checked again when it is viewed.
            self._rows[row.script][key] = row
        self._worded: dict[tuple[str, int], list[Entry]] = {}

    def has(self, script: str) -> bool:
        """Tell whether the content holds any row of a script."""
        return script in self._rows

    def entries(self, scripts: Sequence[str], speaker: int) -> list[Entry]:
        """Return the rows of scripts, then of each list that they lead to.

        `speaker` is the entry of the creature whose texts they say.
        """
        names = list(dict.fromkeys(scripts))
        for name in names:
            names += [each for each in dict.fromkeys(self._lists_of(name)) if each not in names]
        return [entry for name in names for entry in self._script(name, speaker)]

    def _lists_of(self, script: str) -> Iterator[str]:
        for row in self._rows.get(script, {}).values():
            yield from (f"list_{each.id}" for each in references(row) if each.kind == "list")

    def _script(self, name: str, speaker: int) -> list[Entry]:
        if (name, speaker) not in self._worded:
            rows = sorted(self._rows.get(name, {}).items(), key=lambda each: each[1].id)
            self._worded[name, speaker] = [self._entry(key, row, speaker) for key, row in rows]
        return self._worded[name, speaker]

    def _entry(self, key: str, row: ScriptRow, speaker: int) -> Entry:
        names = partial(self._name, speaker if self._speaks_itself(row) else 0)
        linked = row.event.name == "link" and not row.in_list
        when = sentences.event_words(row._replace(phase_mask=0), names)
        if linked:
            when = when.replace("then", self._after_which(row), 1)
        what = sentences.action_words(row, names)
        if row.action.name == "talk" and self._speaks_itself(row):
            what = what.replace("say", self._verb(speaker, row.action.get("text")), 1)
        parts = (row.action, row.target) if row.in_list else (row.event, row.action, row.target)
        unmodelled = [part for part in parts if part.mark == "unmodelled"]
        return Entry(
            row.script,
            row.id,
            when,
            what,
            phases=tuple(row.phases),
            once=bool(row.flags & EventFlag.ONCE),
            linked=linked,
            other_difficulty=self._other_difficulty(row),
            key=key,
            comment=row.comment,
            dropped=self._tables.spec.dropped.get(_TABLE, {}).get(key, {}).get("message", ""),
            unmodelled=", ".join(f"{part.role} {part.number} ({part.name})" for part in unmodelled),
        )

    def _other_difficulty(self, row: ScriptRow) -> str:
        bits = row.flags >> 1 & 0b1111
        if not bits or bits >> self._tables.spec.difficulty & 1:
            return ""
        modes = ",".join(str(mode) for mode in range(4) if bits >> mode & 1)
        in_a_raid = any(each.flags & EventFlag.RAIDS for each in self._rows[row.script].values())
        return f"mode {modes}" if in_a_raid else _DIFFICULTIES.get(bits, f"mode {modes}")

    def _after_which(self, row: ScriptRow) -> str:
        callers = [each.id for each in self._rows[row.script].values() if each.link == row.id != 0]
        if not callers:
            return "linked from no row"
        return f"with row {' or '.join(map(str, sorted(callers)))}"

    def _speaks_itself(self, row: ScriptRow) -> bool:
        if row.action.name != "talk":
            return True
        return row.target.number in _TARGETS_THAT_DO_NOT_SPEAK or bool(
            row.action.get("use_talk_target")
        )

    def _name(self, speaker: int, kind: str, number: int) -> str | None:
        if kind == "spell" and (spell := self.content.spells.get(f"spell_{number}")):
            return spell.name
        if kind != "text":
            return sentences.name_in(self._tables, kind, number)
        texts = self._tables.rows("creature_text", creatureid=speaker, groupid=number)
        if not texts:
            return None
        others = f" or {len(texts) - 1} more" if len(texts) > 1 else ""
        return f"“{text.one_line(texts[0].text('text'))}”{others}"

    def _verb(self, speaker: int, group: int) -> str:
        first = self._tables.first("creature_text", creatureid=speaker, groupid=group)
        return _VERB_OF_TEXT_TYPE.get(first.integer("type") if first else 0, "say")
