"""The admin panel's JSON: its references, its lists, and its ways of writing a value."""

from __future__ import annotations

import base64
import json
import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from drypull_core.support import files
from drypull_core.support.errors import BadInput

FILE_BYTES = 256 * 2**20
MAX_DEPTH = 200

_TIME_SPAN = re.compile(r"(?:(\d{1,5})\.)?(\d\d?):(\d\d):(\d\d(?:\.\d{1,9})?)", re.ASCII)
_REFERENCE_KEYS = frozenset(("$id", "$ref", "id"))


class Node:
    """One JSON object. Its keys are in lower case: the panel writes both `Name` and `maps`."""

    def __init__(self, keys: dict[str, Any], where: str, by_id: dict[str, dict[str, Any]]) -> None:
        self.id = _id_of(keys)
        self._keys = by_id.get(self.id, keys) if _REFERENCE_KEYS.issuperset(keys) else keys
        self._where, self._by_id = where, by_id

    def has(self, key: str) -> bool:
        """Tell whether the object has a value for a key."""
        return self._keys.get(key.lower()) is not None

    def child(self, key: str) -> Node | None:
        """Return the object under a key, or the one that it refers to."""
        value = self._value(key, dict, "an object")
        return None if value is None else Node(value, self._place(key), self._by_id)

    def children(self, key: str) -> list[Node]:
        """Return the objects of a list, which may be wrapped as `{"$values": [...]}`."""
        value = self._keys.get(key.lower())
        if isinstance(value, dict):
            value = self._by_id.get(_id_of(value), value).get("$values", value)
        if value is None:
            return []
        if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
            raise BadInput(f"{self._place(key)}: expected a list of objects")
        return [Node(each, f"{self._place(key)}[{n}]", self._by_id) for n, each in enumerate(value)]

    def text(self, key: str) -> str:
        """Return a text, less the translations that follow `||`."""
        value: str = self._value(key, str, "text") or ""
        return value.partition("||")[0].encode("utf-8", "replace").decode()

    def flag(self, key: str) -> bool:
        return bool(self._value(key, bool, "true or false"))

    def number(self, key: str) -> float:
        """Return a number, or 0 when it is left out."""
        if self._keys.get(key.lower(), 0) is None:
            raise BadInput(f"{self._place(key)}: expected a number, not null")
        value: float = self._value(key, int | float, "a number") or 0
        if isinstance(value, bool) or abs(value) > 2**32 or not math.isfinite(value):
            raise BadInput(f"{self._place(key)}: {str(value)[:40]} is out of range")
        return value

    def integer(self, key: str, most: int = 2**31) -> int:
        """Return a whole number from 0 to `most`."""
        value = self.number(key)
        if value != int(value) or not 0 <= value <= most:
            raise BadInput(
                f"{self._place(key)}: expected a whole number from 0 to {most}, not {value}"
            )
        return int(value)

    def choice(self, key: str, names: Sequence[str]) -> str:
        """Return the name of an enumeration's value, which is written as its number or its name."""
        value = self._keys.get(key.lower())
        by_name = {name.lower(): name for name in names}
        if isinstance(value, str) and value.lower() in by_name:
            return by_name[value.lower()]
        return names[self.integer(key, len(names) - 1)]

    def duration_ms(self, key: str) -> int:
        """Return a .NET time span, such as `00:00:01.6000000`."""
        written = self._value(key, str, "a time such as 00:00:10") or "00:00:00"
        found = _TIME_SPAN.fullmatch(written)
        if found is None:
            raise BadInput(f"{self._place(key)}: {written[:40]!r} is not a time such as 00:00:10")
        days, hours, minutes, seconds = (Decimal(part or 0) for part in found.groups())
        return int((((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000)

    def data(self, key: str) -> bytes:
        """Return bytes that are written in Base64."""
        try:
            return base64.b64decode(self._value(key, str, "Base64 text") or "", validate=True)
        except ValueError:
            raise BadInput(f"{self._place(key)}: this is not Base64") from None

    def _value(self, key: str, kind: Any, expected: str) -> Any:
        value = self._keys.get(key.lower())
        if value is not None and not isinstance(value, kind):
            raise BadInput(f"{self._place(key)}: expected {expected}, not {str(value)[:40]!r}")
        return value

    def _place(self, key: str) -> str:
        return f"{self._where}.{key}" if self._where else key


def parse(data: bytes) -> Node:
    """Return a file's top object."""
    if len(data) > FILE_BYTES:
        raise BadInput(f"it is over the limit of {FILE_BYTES // 2**20} MiB")
    too_deep = BadInput(f"it is nested past the limit of {MAX_DEPTH}")
    try:
        top = json.loads(files.decode(data), object_pairs_hook=_lower_keys)
    except json.JSONDecodeError as error:
        raise BadInput(f"this is not JSON: {error.msg}", line=error.lineno) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise BadInput("it holds a number that is too long") from None
    if not isinstance(top, dict):
        raise BadInput("expected a JSON object: a map's export, or the configuration")
    by_id = {}
    for depth, each in _objects(top):
        if depth > MAX_DEPTH:
            raise too_deep
        if _id_of(each) and not _REFERENCE_KEYS.issuperset(each):
            by_id[_id_of(each)] = each
    return Node(top, "", by_id)


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.lower(): value for key, value in pairs}


def _id_of(keys: dict[str, Any]) -> str:
    return str(keys.get("$ref") or keys.get("$id") or keys.get("id") or "").lower()


def _objects(top: dict[str, Any]) -> Iterator[tuple[int, dict[str, Any]]]:
    waiting: list[tuple[int, Any]] = [(1, top)]
    while waiting:
        depth, value = waiting.pop()
        if isinstance(value, dict):
            yield depth, value
            value = value.values()
        waiting += [(depth + 1, each) for each in value if isinstance(each, dict | list)]
