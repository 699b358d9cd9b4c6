"""The destinations by id: the file's rows, under the scenario's `extra`."""

from __future__ import annotations

import difflib
import itertools
from collections.abc import Mapping, Sequence
from typing import Any, get_args

import msgspec

from drypull_core.plugins.waygate.settings import MOST_ID, Continent, Destination, Extra, Side
from drypull_core.support.errors import BadInput, unknown
from drypull_core.support.keys import KeyFault

CONTINENTS: tuple[Continent, ...] = get_args(Continent)
REQUIRED = ("name", "continent", "map", "x", "y")
FIRST_FREE_ID = 75
MOST_ROWS = 800
"""Each brings a stone and a flight master, and a world holds only so many actors."""
SETTINGS = ("plugins", "waygate")

Table = dict[int, Destination]


def checked(row: Mapping[str, Any]) -> dict[str, Any]:
    """Return a whole row with its continent and faction spelled as the menus spell them."""
    if missing := [name for name in REQUIRED if row.get(name) in (None, "")]:
        raise BadInput(f"the row lacks {', '.join(map(repr, missing))}")
    result = dict(row)
    for column, names in (("continent", CONTINENTS), ("faction", get_args(Side))):
        if column in row:
            spellings = {_squeezed(name): name for name in names}
            if _squeezed(row[column]) not in spellings:
                raise unknown(column, row[column], names)
            result[column] = spellings[_squeezed(row[column])]
    return result


def is_slip(word: str, names: Sequence[str]) -> bool:
    """Tell whether a word is one of `names`, mistyped."""
    return bool(difflib.get_close_matches(word, names, n=1, cutoff=0.8))


def by_id(rows: Sequence[Destination], extra: Mapping[str, Extra]) -> Table:
    """Return every destination in order of id. A row that has none gets the next from 75."""
    table = {row.id: row for row in rows if row.id is not None}
    if len(table) != sum(row.id is not None for row in rows):
        raise KeyFault((*SETTINGS, "destinations"), "two rows have the same id")
    free = (number for number in itertools.count(FIRST_FREE_ID) if number not in table)
    for row in rows:
        if row.id is None:
            table[next(free)] = row
    for key in sorted(extra, key=lambda key: not key.isdecimal()):
        number = int(key[:20]) if key.isdecimal() else next(free)
        table[number] = _changed(key, number, table.get(number), extra[key])
    if len(table) > MOST_ROWS:
        raise KeyFault(SETTINGS, f"{len(table)} destinations are over the limit of {MOST_ROWS}")
    return {
        number: msgspec.structs.replace(row, id=number, zone=row.zone or row.name)
        for number, row in sorted(table.items())
    }


def _changed(key: str, number: int, row: Destination | None, extra: Extra) -> Destination:
    given = {name: each for name, each in msgspec.structs.asdict(extra).items() if each is not None}
    try:
        if not 1 <= number <= MOST_ID:
            raise BadInput(f"an id is from 1 to {MOST_ID}")
        return Destination(**checked((msgspec.structs.asdict(row) if row else {}) | given))
    except BadInput as error:
        raise KeyFault((*SETTINGS, "extra", key), error.cause) from None


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold()))
