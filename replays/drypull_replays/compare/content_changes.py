"""The content keys that differ between two runs."""

from __future__ import annotations

import itertools
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from drypull_core.loading.build import plain_data
from drypull_core.schema import Content
from drypull_core.script.matching import literal
from drypull_core.support import text
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath, dotted

Origins = Mapping[KeyPath, Origin]

_NEVER_PLAYED = (("title",), ("description",), ("sources",))
_ROW_KEYS = tuple(
    ("azerothcore", key) for key in ("rows", "columns", "dropped", "corrected", "whole_tables")
)
_MAX_VALUE_CHARACTERS = 50
_ABSENT = object()


@dataclass(frozen=True)
class Change:
    """One key, and what became of it."""

    path: KeyPath
    words: str

    @property
    def is_row(self) -> bool:
        """Whether it is a row of SQL, whose words name it in the database's terms."""
        return self.path[:2] == ("azerothcore", "rows")

    def __str__(self) -> str:
        return text.one_line(self.words if self.is_row else f"{dotted(self.path)} {self.words}")


def changes(
    old: Content,
    new: Content,
    names: Collection[str] = (),
    origins: Origins | None = None,
) -> list[Change]:
    """Return what differs: rows of SQL, then the keys that mention one of `names`, then the rest.

    `origins` gives the file and line of the new rows.
    """
    keys = _key_changes(old, new, names)
    if old.azerothcore is None and new.azerothcore is None:
        return keys
    from drypull_replays.compare.row_changes import row_changes

    entries = {int(number) for name in names for number in re.findall(r"\d{1,10}", name)[:1]}
    rows = row_changes(old, new, entries, origins or {})
    return [*(Change(each.path, each.words) for each in rows), *keys]


def _key_changes(old: Content, new: Content, names: Collection[str]) -> list[Change]:
    found = list(_changes((), plain_data(old), plain_data(new)))
    templates = {each for each in found if each.path[0] == "templates"}

    def inherited(change: Change) -> bool:
        actor = new.actors.get(change.path[1]) if len(change.path) > 2 else None
        if change.path[0] != "actors" or actor is None:
            return False
        return (
            Change(("templates", actor.template or "", *change.path[2:]), change.words) in templates
        )

    own = [each for each in found if not inherited(each)]
    shared = [
        [key for key in one.actors if key in two.actors] for one, two in ((old, new), (new, old))
    ]
    if shared[0] != shared[1]:
        own.append(Change(("actors",), "are in another order"))
    wanted = {*names, *(new.actors[key].template for key in names if key in new.actors)}
    return sorted(own, key=lambda change: wanted.isdisjoint(change.path))


def _changes(path: KeyPath, old: Any, new: Any) -> Iterator[Change]:
    if path in _NEVER_PLAYED or path in _ROW_KEYS or _same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes((*path, key), old.get(key, _ABSENT), new.get(key, _ABSENT))
    elif old is _ABSENT or (old is None and isinstance(new, dict)):
        yield Change(path, "is new")
    elif new is _ABSENT or (new is None and isinstance(old, dict)):
        yield Change(path, "is removed")
    elif path[0] == "maps" and path[-1] == "rows":
        yield Change(path, _redrawn(old, new))
    elif max(len(literal(old)), len(literal(new))) > _MAX_VALUE_CHARACTERS:
        yield from _long_change(path, old, new)
    else:
        yield Change(path, f"{literal(old)} -> {literal(new)}")


def _long_change(path: KeyPath, old: Any, new: Any) -> Iterator[Change]:
    if isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from _changes((*path, str(number)), *pair)
    else:
        was, now = (literal(each)[:_MAX_VALUE_CHARACTERS] for each in (old, new))
        yield Change(path, "has changed" if was == now else f"{was}... -> {now}...")


def _same(old: Any, new: Any) -> bool:
    """Compare, knowing that a plugin's settings come back from a file with text for decimals."""
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_same(old[key], new[key]) for key in old)
    if isinstance(old, Decimal) != isinstance(new, Decimal) and str(old) == str(new):
        return True
    return bool(old == new)


def _redrawn(old: str, new: str) -> str:
    rows = itertools.zip_longest(old.split(), new.split(), fillvalue="")
    fields = [
        f"at {x},{y}: {was!r} -> {now!r}"
        for y, pair in enumerate(rows)
        if pair[0] != pair[1]
        for x, (was, now) in enumerate(itertools.zip_longest(*pair, fillvalue=""))
        if was != now
    ]
    if not fields:
        return "is spaced differently"
    return fields[0] + (f" and {len(fields) - 1} more fields" if len(fields) > 1 else "")
