"""TOML text as tables with exact numbers, whatever the text holds."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from decimal import Decimal, InvalidOperation
from typing import Any

from drypull_core.support import exact, limits
from drypull_core.support.errors import BadInput

KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
TOO_DEEP = f"tables are nested past the limit of {limits.TABLE_DEPTH}"

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_PASTED = re.compile("[\u00a0\u200b\u2018\u2019\u201c\u201d\u2212]")
_STEP = rf"(?:{KEY_PART}[ \t]*+\.[ \t]*+)"
# tomllib's time and memory grow with the square of a key's length. A map's row can look like a
# key, `s.s.s.`, but has no `=` after it and no more steps than half a map's side.
_LONG_KEY = re.compile(
    rf"(?:^|[{{,\[])[ \t]*+{_STEP}{{{limits.TABLE_DEPTH}}}"
    rf"(?:{_STEP}{{{limits.MAP_SIDE_FIELDS}}}|{_STEP}*+{KEY_PART}[ \t]*+[=\]])",
    re.MULTILINE,
)


def parse(text: str) -> dict[str, Any]:
    """Return the text's table. Raises `BadInput` with a line but no file."""
    if found := _LONG_KEY.search(text):
        raise BadInput(TOO_DEEP, line=_line_at(text, found.end()))
    try:
        with exact.arithmetic():
            return tomllib.loads(text, parse_float=_decimal)
    except RecursionError:
        raise BadInput("values are nested too deeply", line=1) from None
    except BadInput as error:
        cause = f"{error.cause[:40]} is not a number within the limit of {limits.NUMBER}"
        raise BadInput(cause, line=_line_at(text, text.find(error.cause))) from None
    except ValueError as error:
        raise _invalid(text, str(error)) from None


def _decimal(digits: str) -> Decimal:
    try:
        return Decimal(digits)
    except InvalidOperation:
        raise BadInput(digits) from None


def _invalid(text: str, message: str) -> BadInput:
    if "integer string conversion" in message and (huge := re.search(r"[0-9_]{640}", text)):
        cause = f"a number is over the limit of {limits.NUMBER}"
        return BadInput(cause, line=_line_at(text, huge.start()))
    found = _POSITION.search(message)
    line = int(found[1]) if found and found[1] else text.rstrip().count("\n") + 1
    cause = f"not valid TOML: {_POSITION.sub('', message)}"
    written = text.split("\n", line)[line - 1]
    if pasted := _PASTED.search(written):
        cause += f"; the line holds a {unicodedata.name(pasted[0]).lower()}, so type that again"
    elif "Cannot" in cause and "plugins" in written:
        cause += "; a [plugins.NAME] table names its plugin, so drop `plugins = [...]`"
    return BadInput(cause, line=line)


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
