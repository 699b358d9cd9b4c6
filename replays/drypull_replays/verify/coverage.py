"""Which of the user's SmartAI rows and gossip options the tests reach, by SQL line."""

from __future__ import annotations

import functools
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from drypull_core.engine.scenario import Scenario
from drypull_core.engine.world import World
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.scripts import RowFired
from drypull_core.feed.events.talk import OptionChosen
from drypull_core.support import text
from drypull_core.support.errors import short_path
from drypull_replays.format import outputs
from drypull_replays.verify.verdict import Reached, capped

LCOV = outputs.FileKind("coverage report", None, rb"TN:|SF:")

_MAX_LISTED = 40
_real = functools.lru_cache(os.path.realpath)


class Counting:
    """A sink that counts how often each row fires, and each option is chosen."""

    def __init__(self, scenario: Scenario) -> None:
        self._rows = scenario.own_rows
        self._counts: Counter[str] = Counter()
        self._told = False

    def on_line(self, ms: int, text: str) -> None:
        """Lines count for nothing."""

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Count."""
        for event in events:
            if isinstance(event, RowFired):
                self._counts[f"{event.script} row {event.row}"] += 1
            elif isinstance(event, OptionChosen):
                self._counts[f"menu_{event.menu} option {event.option}"] += 1

    def take_reached(self) -> list[Reached]:
        """Return the counts since the last call. The first call gives those that are 0 too."""
        names = self._counts.keys() & self._rows.keys() if self._told else self._rows
        reached = []
        for name in names:
            (file, line), words = self._rows[name]
            reached.append(Reached(_real(file), line or 1, name, words, self._counts[name]))
        self._counts.clear()
        self._told = True
        return reached


class _Share(NamedTuple):
    reached: int
    total: int

    def __str__(self) -> str:
        return f"{self.reached} of {self.total} ({100 * self.reached // self.total}%)"


def merged(counts: Iterable[Reached]) -> list[Reached]:
    """Add up what several tests reached, in the order of the files."""
    totals: Counter[Reached] = Counter()
    for each in counts:
        totals[each._replace(times=0)] += each.times
    return [each._replace(times=totals[each]) for each in sorted(totals)]


def report(rows: Sequence[Reached], everything: bool = False) -> list[str]:
    """Return, as safe text, what no test reached, and then the share reached in each file."""
    if not rows:
        return ["Coverage: no test plays a file with smart_scripts or gossip_menu_option rows."]
    missed = [
        f"{short_path(each.file)}:{each.line}: not reached: {each.name}"
        + (f": {each.words}" if each.words else "")
        for each in rows
        if not each.times
    ]
    lines = missed if everything else capped(missed, _MAX_LISTED, "are not reached; -v lists all")
    files = _by_file(rows)
    if len(files) > 1:
        lines += [f"  {short_path(file)}: {_share(own)}" for file, own in files.items()]
    lines.append(f"Coverage of rows and options: {_share(rows)}")
    return [text.one_line(line) for line in lines]


def write_lcov(rows: Sequence[Reached], path: Path) -> None:
    """Write an LCOV tracefile. A line with several rows counts as often as its rarest."""
    outputs.check_kind(path, LCOV)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in _records(rows)), "utf-8", newline="\n")


def _records(rows: Sequence[Reached]) -> Iterator[str]:
    yield "TN:"
    for file, own in _by_file(rows).items():
        counts: dict[int, int] = {}
        for each in own:
            counts[each.line] = min(each.times, counts.get(each.line, each.times))
        yield f"SF:{text.one_line(short_path(file)).replace(os.sep, '/')}"
        yield from (f"DA:{line},{count}" for line, count in counts.items())
        yield from (f"LF:{len(counts)}", f"LH:{sum(map(bool, counts.values()))}", "end_of_record")


def _by_file(rows: Sequence[Reached]) -> dict[str, list[Reached]]:
    files = defaultdict(list)
    for each in rows:
        files[each.file].append(each)
    return files


def _share(rows: Sequence[Reached]) -> _Share:
    return _Share(sum(bool(each.times) for each in rows), len(rows))
