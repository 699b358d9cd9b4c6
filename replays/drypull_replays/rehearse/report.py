"""A whole run of `rehearse`: each subject's part, and the count of every script's rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from drypull_core.azerothcore.conversion.references import Thing, owner_of, script_name
from drypull_core.azerothcore.declarations import sentences
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.support.errors import short_path
from drypull_replays.rehearse import reasons
from drypull_replays.rehearse.cast import Cast, RowName, name_of
from drypull_replays.rehearse.reasons import Unfired
from drypull_replays.rehearse.rehearsal import Rehearsal
from drypull_replays.rehearse.review import Review, review
from drypull_replays.rehearse.subjects import Version


@dataclass
class Part:
    """One creature's or object's rehearsal."""

    rehearsal: Rehearsal
    unfired: list[Unfired]
    review: Review | None = None
    """None when there is no earlier version, or that has nothing of this creature."""
    is_gone: bool = False
    """The update takes all of it away, so the rehearsal is the earlier version's."""

    @property
    def is_empty(self) -> bool:
        """Whether it has no script, nothing to say, and no change."""
        takes = self.rehearsal.takes
        talks = any(event.type == "gossip_shown" for take in takes for event in take.events)
        return not (self.rehearsal.cast.written_rows or talks or self.review)


@dataclass
class Report:
    """Rehearses one subject after another, and keeps the tally."""

    version: Version
    before: Version | None = None
    seed: int = 0
    rows: dict[RowName, ScriptRow] = field(default_factory=dict)
    fired: set[RowName] = field(default_factory=set)
    unfired: dict[RowName, Unfired] = field(default_factory=dict)
    _played: set[Thing] = field(default_factory=set)

    def parts_for(self, subject: Thing) -> Iterator[Part]:
        """Rehearse those who play a subject, unless they have been rehearsed already."""
        if subject in self._played:
            return
        earlier = {cast.lead: cast for cast in self.before.casts(subject)} if self.before else {}
        casts = self.version.casts(subject)
        for cast in casts:
            if cast.lead not in self._played or subject.kind in ("list", "menu"):
                yield self._part(cast, earlier.get(cast.lead))
        for cast in earlier.values() if not casts else ():
            yield Part(Rehearsal(cast, self.seed).run(), [], is_gone=True)

    def add_the_unplayable(self) -> None:
        """Count the user's rows of the kinds of script that never run here."""
        for written in self.version.database.own_rows("smart_scripts"):
            if owner_of(written) is None:
                row = ScriptRow.of(written)
                words = f"drypull runs no script of source_type {row.source}"
                self.rows[name_of(row)] = row
                unfired = Unfired(row, sentences.sentence(row), "unmodelled", words)
                self.unfired[name_of(row)] = unfired

    def scripts(self) -> Iterator[dict[str, Any]]:
        """Yield a line of JSON for each script."""
        by_script = defaultdict(list)
        for name in self.rows:
            by_script[name[0]].append(name)
        for script, names in by_script.items():
            left = [self.unfired[name] for name in names if name not in self.fired]
            counts = {"script": script, "rows": len(names), "fired": len(names) - len(left)}
            yield counts | {"unfired": [_plain(each) for each in left]}

    @property
    def fired_count(self) -> int:
        return len(self.fired & self.rows.keys())

    def _part(self, cast: Cast, earlier: Cast | None) -> Part:
        rehearsal = Rehearsal(cast, self.seed).run()
        part = Part(rehearsal, reasons.unfired(rehearsal))
        if earlier is not None and (earlier.written_rows or not cast.written_rows):
            part.review = review(Rehearsal(earlier, self.seed).run(), rehearsal)
        self.rows |= {name_of(row): row for row in cast.written_rows}
        self.fired |= rehearsal.fired
        for each in part.unfired:
            self.unfired.setdefault(name_of(each.row), each)
        self._played |= {cast.lead, *(Thing("list", each) for each in cast.lists)}
        self._played |= {each.thing for each in cast.selection.reached_from([cast.lead])
                         if each.thing.kind in ("menu", "quest")}  # fmt: skip
        return part


def title_of(cast: Cast) -> str:
    """Return a cast's name, with its script's."""
    return f"{cast.name} ({script_name(cast.lead)})"


def _plain(unfired: Unfired) -> dict[str, Any]:
    file, line = unfired.row.origin
    place = {"file": short_path(file), "line": line}
    return {"row": unfired.row.id, "reason": unfired.reason, "message": unfired.words, **place}
