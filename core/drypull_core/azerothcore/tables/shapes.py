"""The shape of a table, and the shapes that a server has before any module runs.

`STOCK[table]` reads a shape from shapes.txt when it is first asked for. Names are in lower case,
since MySQL ignores the case of a column's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from drypull_core.azerothcore.tables.rows import Value

DESTINATIONS = "mod_waygate_network_locations"
PRIMARY = "primary"

Kind = Literal["integer", "float", "double", "decimal", "char", "varchar", "text", "enum", "any"]

FLOAT_MAX = 3.4028234663852886e38
TEXT_BYTES = {"tinytext": 2**8 - 1, "text": 2**16 - 1, "mediumtext": 2**24 - 1, "longtext": 2**32}

_WORD = re.compile(r"(~?)([\w.]+)(?::(\w+(?:\(.*\))?))?([?!+]?)(?:=(.*))?")


class Column(NamedTuple):
    """A column of a table."""

    name: str
    kind: Kind = "any"
    least: float = 0
    most: float = 0
    """The greatest number, or the longest text: in characters, but in bytes for `text`."""
    default: Value = None
    nullable: bool = True
    required: bool = False
    """It has no default, so an INSERT must give it a value."""
    counts_up: bool = False
    choices: tuple[str, ...] = ()
    """An ENUM's values."""
    decimals: int = 0
    """A DECIMAL's digits after the point."""
    listed: bool = True
    """False for one that is there only because a statement named it, so it has no place."""
    spelling: str = ""
    """The name in the letter case of its definition."""

    @property
    def is_number(self) -> bool:
        return self.kind in ("integer", "float", "double", "decimal")

    @property
    def zero(self) -> Value:
        """What MySQL stores when it must store something."""
        if self.is_number:
            return 0 if self.kind == "integer" else 0.0
        return self.choices[0] if self.choices else ""


@dataclass
class Shape:
    """A table's columns, in the order that an INSERT without names fills them."""

    columns: list[Column]
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The primary key and the unique ones."""
    checks: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The least and greatest value that a CHECK constraint allows in a column."""
    next_id: int = 1
    assumed: bool = False
    """The input uses the table without creating it, so the user's may be another release's."""
    partial: bool = False
    """The table has more columns than these."""
    former: dict[str, Column] = field(default_factory=dict)
    """The columns that only other releases have."""
    renamed: dict[str, str] = field(default_factory=dict)
    """Today's name for each column that other releases name differently."""
    layouts: dict[int, list[str]] = field(default_factory=dict)
    """The columns of older releases, by their count."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def positions(self) -> dict[str, int]:
        """Where each column is, as a `Row` wants it."""
        return {column.name: at for at, column in enumerate(self.columns)}

    @property
    def primary_key(self) -> tuple[str, ...]:
        return self.keys.get(PRIMARY, ())

    @property
    def defaults(self) -> dict[str, Value]:
        """Each column's value in a row that does not name it."""
        return {column.name: column.default for column in self.columns}

    def copy(self) -> Shape:
        return replace(
            self, columns=list(self.columns), keys=dict(self.keys), checks=dict(self.checks)
        )


def integer_range(bits: int, unsigned: bool) -> tuple[int, int]:
    """Return the least and greatest value of a whole-number type."""
    if unsigned:
        return 0, 2**bits - 1
    return -(2 ** (bits - 1)), 2 ** (bits - 1) - 1


class _Stock(Mapping[str, Shape]):
    def __getitem__(self, table: str) -> Shape:
        return _stock_shape(table)

    def __contains__(self, table: object) -> bool:
        return table in _paragraphs()

    def __iter__(self) -> Iterator[str]:
        return iter(_paragraphs())

    def __len__(self) -> int:
        return len(_paragraphs())


STOCK: Mapping[str, Shape] = _Stock()
"""Every table that drypull reads. The shapes are shared, so copy one before changing it."""


@cache
def _paragraphs() -> dict[str, str]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    _legend, *tables = text.split("\n\n")
    return {name: lines for name, _, lines in (each.partition("\n") for each in tables)}


@cache
def _stock_shape(table: str) -> Shape:
    shape = Shape([], assumed=True)
    every_name: list[str] = []
    older: set[str] = set()
    for line in _paragraphs()[table].splitlines():
        keyword, *words = line.split()
        lower = [word.lower() for word in words]
        if keyword == "columns":
            for column in (each for word in words for each in _columns(word)):
                every_name.append(column.name)
                if column.listed:
                    shape.columns.append(column)
                else:
                    shape.former[column.name] = column
        elif keyword == "key":
            shape.keys[PRIMARY] = tuple(lower)
        elif keyword == "unique":
            shape.keys[lower[0]] = tuple(lower)
        elif keyword == "next":
            shape.next_id = int(words[0])
        elif keyword == "check":
            shape.checks[lower[0]] = (float(words[1]), float(words[2]))
        elif keyword == "older":
            changed = {name for word in lower for name in _numbered(word[1:])}
            older = (older or set(shape.names)) ^ changed
            shape.layouts[len(older)] = [name for name in every_name if name in older]
        elif keyword == "renamed":
            shape.renamed.update(word.partition(">")[::2] for word in lower)
        else:
            shape.partial = True
    return shape


def _numbered(name: str) -> list[str]:
    """Spell `a1..3` out."""
    found = re.fullmatch(r"(\w*?)(\d+)\.\.(\d+)", name) if ".." in name else None
    if found is None:
        return [name]
    return [f"{found[1]}{number}" for number in range(int(found[2]), int(found[3]) + 1)]


def _columns(word: str) -> list[Column]:
    found = _WORD.fullmatch(word)
    assert found is not None, word
    former, names, type_name, mark, written = found.groups()
    column = _typed(type_name or "u32")
    default = None if mark == "?" else column.zero
    if written is not None:
        default = {"integer": int, "float": float}.get(column.kind, str)(written)
    column = column._replace(
        default=default,
        nullable=mark == "?",
        required=mark == "!",
        counts_up=mark == "+",
        listed=not former,
    )
    return [column._replace(name=each.lower(), spelling=each) for each in _numbered(names)]


@cache
def _typed(type_name: str) -> Column:
    stem = type_name.rstrip("0123456789")
    size = int(type_name[len(stem) :] or 0)
    if stem in ("u", "i"):
        return Column("", "integer", *integer_range(size, unsigned=stem == "u"))
    if stem in ("float", "ufloat"):
        return Column("", "float", -FLOAT_MAX if stem == "float" else 0, FLOAT_MAX)
    if stem in ("char", "varchar"):
        return Column("", "char" if stem == "char" else "varchar", most=size)
    if stem in TEXT_BYTES:
        return Column("", "text", most=TEXT_BYTES[stem])
    if stem.startswith("enum"):
        return Column("", "enum", choices=tuple(stem[5:-1].split(",")))
    return Column("")


SPELL_COLUMNS = {
    "attributes_1": "attributesex",
    "attributes_2": "attributesex2",
    "cast_index": "castingtimeindex",
    "cooldown_ms": "recoverytime",
    "category_cooldown_ms": "categoryrecoverytime",
    "interrupt_flags": "interruptflags",
    "duration_index": "durationindex",
    "power_type": "powertype",
    "cost": "manacost",
    "range_index": "rangeindex",
    "effect": "effect_{}",
    "die_sides": "effectdiesides_{}",
    "base_points": "effectbasepoints_{}",
    "target_a": "implicittargeta_{}",
    "target_b": "implicittargetb_{}",
    "radius_index": "effectradiusindex_{}",
    "aura": "effectaura_{}",
    "period_ms": "effectauraperiod_{}",
    "chain_targets": "effectchaintargets_{}",
    "name": "name_lang_enus",
    "cost_pct": "manacostpct",
    "gcd_ms": "startrecoverytime",
    "damage_class": "defensetype",
    "chain_factor": "effectchainamplitude_{}",
    "school_mask": "schoolmask",
}
"""The column of `spell_dbc` for each figure in `dbc`; `{}` is the effect, from 1."""
