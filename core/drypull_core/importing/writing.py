"""A pack as TOML that a person would write, and saving it without losing anyone's edits."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import tomli_w

from drypull_core.importing.pack import Pack
from drypull_core.schema import FORMAT
from drypull_core.support import files, limits, text
from drypull_core.support.errors import BadInput
from drypull_core.support.keys import Table

_HEAD = "# Written by `drypull import`. Once edited, it is replaced only with --force. Seal: "
_ORDER = (
    "maps", "gates", "actors", "templates", "spawns", "menus", "spells", "auras", "quests",
    "flights", "waygate", "sources",
)  # fmt: skip
_INLINE = ("when", "chain", "area")
_PLAIN_TEXT = re.compile(r'[^\x00-\x1f\x7f"\\]*')


def as_toml(pack: Pack) -> str:
    """Return the pack's file. Nothing in it depends on the time, or on where the sources lie."""
    top = {key: value for key, value in pack.data.items() if key not in _ORDER}
    tables = {key: pack.data[key] for key in _ORDER if pack.data.get(key)}
    body = "".join(f"{line}\n" for line in _lines(pack, (), {"format": FORMAT} | top | tables))
    toml = f"{_HEAD}{files.seal(body)}\n{body}"
    if len(toml.encode("utf-8")) > limits.FILE_BYTES:
        raise BadInput(
            f"the pack would be over the limit of {limits.FILE_BYTES // 2**20} MiB;"
            " pick a part with --menu, --creature or --spell"
        )
    return toml


def check_replaceable(path: Path) -> None:
    """Refuse a path that holds anything but an untouched import."""
    if not path.exists():
        return
    try:
        head, _, body = files.read_text(path).partition("\n")
    except BadInput:
        head, body = "?", ""
    if (head or body) and head != _HEAD + files.seal(body):
        what = "was edited since it was imported" if head.startswith(_HEAD) else "is already there"
        raise BadInput(f"this file {what}; add --force to replace it", path)


def save(toml: str, path: Path) -> None:
    """Write the whole file or none of it."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    if target.exists() and not target.is_file():
        raise BadInput("this is not an ordinary file; leave out -o to print the pack", path)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(toml.encode("utf-8"))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot be written: {error.strerror}", path) from None


def _lines(pack: Pack, path: tuple[str, ...], table: Table) -> Iterator[str]:
    inner = [key for key, value in table.items() if isinstance(value, dict) and key not in _INLINE]
    if path and (len(inner) < len(table) or not table):
        yield ""
        if comment := pack.comments.get(path):
            yield f"# {text.one_line(comment)}"
        yield f"[{'.'.join(path)}]"
    for key, value in table.items():
        if key == "rows":
            yield f'rows = """\n{value}\n"""'
        elif not isinstance(value, dict) or key in _INLINE:
            yield f"{key} = {_value(value)}"
    for key in inner:
        yield from _lines(pack, (*path, key), table[key])


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    if isinstance(value, Decimal):
        return f"{value.normalize():f}"
    if isinstance(value, str) and _PLAIN_TEXT.fullmatch(value):
        return f'"{value}"'
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
