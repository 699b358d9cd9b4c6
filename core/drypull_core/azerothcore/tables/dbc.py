"""The client's `.dbc` files: the format, and where Spell.dbc keeps each figure."""

from __future__ import annotations

import math
import struct
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from drypull_core.support.errors import BadInput
from drypull_core.support.exact import shortest_float32

_HEADER = struct.Struct("<4s4I")
_MAX_LOCALES = 32
_LOCALIZED_STRINGS = 4

# Each figure's field in 3.3.5a and in 1.12. An effect's figures are three fields in a row.
_FIELDS: dict[str, tuple[int | None, int | None]] = {
    "attributes_1": (5, 7),
    "attributes_2": (6, 8),
    "cast_index": (28, 18),
    "cooldown_ms": (29, 19),
    "category_cooldown_ms": (30, 20),
    "interrupt_flags": (31, 21),
    "duration_index": (40, 30),
    "power_type": (41, 31),
    "cost": (42, 32),
    "range_index": (46, 36),
    "effect": (71, 61),
    "die_sides": (74, 64),
    "base_dice": (None, 67),
    "base_points": (80, 76),
    "target_a": (86, 82),
    "target_b": (89, 85),
    "radius_index": (92, 88),
    "aura": (95, 91),
    "period_ms": (98, 94),
    "chain_targets": (104, 100),
    "name": (136, 120),
    "cost_pct": (204, 156),
    "gcd_ms": (206, 158),
    "damage_class": (213, 164),
    "chain_factor": (216, 167),
    "school_mask": (225, None),
    "school_index": (None, 1),
}


class Layout(NamedTuple):
    """One client's Spell.dbc."""

    version: str
    field_count: int
    locales: int
    max_range_field: int
    """In SpellRange.dbc."""
    fields: dict[str, int]


def _fields_of(column: int) -> dict[str, int]:
    return {name: at for name, each in _FIELDS.items() if (at := each[column]) is not None}


WRATH = Layout("3.3.5a", 234, 16, 3, _fields_of(0))
VANILLA = Layout("1.12", 173, 8, 2, _fields_of(1))


def layout_for(field_count: int) -> Layout:
    """Return the layout with this many fields, allowing for other numbers of locale slots."""
    for stock in (WRATH, VANILLA):
        extra, rest = divmod(field_count - stock.field_count, _LOCALIZED_STRINGS)
        if not rest and 1 <= stock.locales + extra <= _MAX_LOCALES:
            shift, name = extra * _LOCALIZED_STRINGS, stock.fields["name"]
            fields = {key: at + shift * (at > name) for key, at in stock.fields.items()}
            return stock._replace(
                field_count=field_count, locales=stock.locales + extra, fields=fields
            )
    raise BadInput(
        f"a Spell.dbc with {field_count} fields is of no known client: 3.3.5a has 234 and 1.12"
        " has 173, give or take 4 for each locale slot"
    )


def shortest(number: float) -> Decimal | None:
    """Return the shortest decimal that is the same float32, or None when it is no sane figure."""
    if not math.isfinite(number) or abs(number) > 1e9:
        return None
    return round(shortest_float32(number), 9).normalize() + 0


class Dbc:
    """One file: records of four-byte fields, the first of which is the id."""

    def __init__(self, data: bytes, path: Path, least_fields: int = 2) -> None:
        self.path, self._data = path, data
        if len(data) < _HEADER.size or data[:4] != b"WDBC":
            raise BadInput("this is not a .dbc file: it does not start with a WDBC header", path)
        _, records, self.field_count, size, string_bytes = _HEADER.unpack_from(data)
        if size != self.field_count * 4 or self.field_count < least_fields:
            cause = f"{self.field_count} fields in records of {size} bytes is not this table's form"
            raise BadInput(cause, path)
        self._strings = _HEADER.size + records * size
        if len(data) < (whole := self._strings + string_bytes):
            raise BadInput(f"the file is cut: it has {len(data)} of {whole} bytes", path)
        starts = range(_HEADER.size, self._strings, size)
        # As in the client, the last record with an id wins.
        self.starts = {struct.unpack_from("<I", data, start)[0]: start for start in starts}

    def integer(self, record: int, field: int) -> int:
        """Return a field as a signed number."""
        return int(struct.unpack_from("<i", self._data, self.starts[record] + 4 * field)[0])

    def real(self, record: int, field: int) -> float:
        """Return a field as a float32."""
        return float(struct.unpack_from("<f", self._data, self.starts[record] + 4 * field)[0])

    def text(self, record: int, field: int) -> str:
        """Return the string that a field points at."""
        offset = self.integer(record, field)
        if not offset:
            return ""
        end = self._data.find(b"\0", self._strings + offset) if offset > 0 else -1
        if end < 0:
            raise BadInput(f"record {record}, field {field}, points outside the strings", self.path)
        return self._data[self._strings + offset : end].decode("utf-8", "replace")
