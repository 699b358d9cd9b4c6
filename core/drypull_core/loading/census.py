"""Counting a long file's actors without parsing it, since tomllib reads only 1 MiB a second."""

from __future__ import annotations

import re
from collections.abc import Iterator

from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_core.support.toml import KEY_PART

_QUICK_TO_PARSE_CHARACTERS = 2**19
_KEY = rf"(?P<first>{KEY_PART})(?:[ \t]*+\.[ \t]*+(?P<second>{KEY_PART}))?"
# Strings and comments, which are skipped. Each may lack its end, so that nothing is read twice.
_TEXT = "|".join(
    (
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    )
)
_STATEMENT = re.compile(
    rf"^[ \t]*+(?P<header>\[[ \t]*+)?{_KEY}(?=[ \t]*+[.=\]])|{_TEXT}", re.MULTILINE
)
_INLINE = re.compile(rf"[{{,][ \t]*+(?P<key>{KEY_PART})(?=[ \t]*+[.=])|[{{}}]|{_TEXT}")


def check_actor_count(text: str) -> None:
    """Refuse a long file that has more actors than a world holds. `consistency` counts exactly."""
    if len(text) < _QUICK_TO_PARSE_CHARACTERS or "actors" not in text:
        return
    actors = set()
    for key, offset in _actor_keys(text):
        actors.add(key)
        if len(actors) > limits.ACTORS:
            cause = f"actors: this one is over the limit of {limits.ACTORS}"
            raise BadInput(cause, line=text.count("\n", 0, offset) + 1)


def _actor_keys(text: str) -> Iterator[tuple[str, int]]:
    """Yield the key in `[actors.KEY]`, `actors.KEY = `, or `KEY = ` under `[actors]`."""
    table: list[str] = []
    for found in _STATEMENT.finditer(text):
        if found["first"] is None:
            continue
        path = [part.strip("\"'") for part in found.group("first", "second") if part is not None]
        if found["header"]:
            table = path
        else:
            path = table + path
        if path[0] == "actors" and len(path) > 1:
            yield path[1], found.start()
        elif path == ["actors"] and not found["header"]:
            yield from _inline_keys(text, found.end())
            return


def _inline_keys(text: str, start: int) -> Iterator[tuple[str, int]]:
    """Yield the keys of `{KEY = ..., KEY = ...}`."""
    depth = 0
    for found in _INLINE.finditer(text, start):
        depth += (found[0][0] == "{") - (found[0] == "}")
        if depth <= 0:
            return
        if depth == 1 and found["key"]:
            yield found["key"].strip("\"'"), found.start()
