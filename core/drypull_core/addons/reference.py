"""Writes the lists in docs/addons.md from the declarations. `make docs` runs it."""

from __future__ import annotations

import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from drypull_core.addons import stock, table
from drypull_core.addons.getters import GETTERS

_BLOCK = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = list(head)
    lines = [f"| {' | '.join(cells)} |" for cells in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def _codes(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _events(events: Mapping[str, table.Declared]) -> str:
    rows = []
    for name, each in events.items():
        notes = [*([f"needs `{each.switch}`"] if each.switch else []), *["detail"] * each.detail]
        rows.append((f"`{name}`", ", ".join(each.arguments), each.when, ", ".join(notes)))
    return _table(("Event", "Arguments", "Fires when", "Notes"), rows)


def _grouped(head: tuple[str, str], words_by_name: Mapping[str, str]) -> str:
    names: dict[str, list[str]] = {}
    for name, words in words_by_name.items():
        names.setdefault(words, []).append(name)
    return _table(head, ((_codes(each), words) for words, each in names.items()))


def _getters() -> str:
    names: dict[object, list[str]] = {}
    for name, getter in GETTERS.items():
        names.setdefault(getter, []).append(name)
    rows = ((_codes(each), inspect.getdoc(getter) or "") for getter, each in names.items())
    return _table(("Function", "Returns"), rows)


def _unmodelled() -> str:
    lists = stock.sections("unmodelled").items()
    return _table(("Returns", "Functions"), ((f"`{k}`", ", ".join(names)) for k, names in lists))


def _never_fired() -> str:
    names = stock.events() - {*table.EVENTS, *table.LOGIN_EVENTS}
    return textwrap.fill(", ".join(sorted(names)) + ".", 100)


_LISTS: dict[str, Callable[[], str]] = {
    "login events": lambda: _events(table.LOGIN_EVENTS),
    "mod events": lambda: _events(table.MOD_EVENTS),
    "client events": lambda: _events(table.CLIENT_EVENTS),
    "log events": lambda: _grouped(
        ("Events", "Fire when"), {name: each.when for name, each in table.LOG_EVENTS.items()}
    ),
    "getters": _getters,
    "unmodelled": _unmodelled,
    "never fired": _never_fired,
}


def filled(page: str) -> str:
    """Return a page with each of its generated blocks written afresh."""
    return _BLOCK.sub(lambda block: f"{block[1]}{_LISTS[block[2]]()}\n{block[3]}", page)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(filled(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
