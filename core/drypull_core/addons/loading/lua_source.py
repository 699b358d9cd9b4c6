"""From the client's Lua 5.0 to the Lua 5.1 that runs it, keeping every line's number.

The tokenizer passes over strings and comments, and follows blocks just enough to find the list of
a `for ... in`. Whether the source is valid is left to Lua.
"""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

_KEYWORD = rb"(?:function|if|for|while|in|do|end)\b"
_GLUED_NUMBER = rb"\d++(?:\.\d*+)?(?=(?:then|do|and|or|end|else|elseif)\b)"
# Whatever needs no attention, and then the next token that may.
_TOKEN = re.compile(
    rb"""(?:
      [^-\["'\#%%.\w]++
    | (?!%(keyword)s|%(number)s)\w++
    | "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'?
    | \[(?!=*+\[) | --(?!\[=*+\[)[^\n]*+ | -(?!-) | \.(?!\.\.)
    )*+(?:
      (?P<long>(?:--)?\[=*\[)
    | (?P<keyword>%(keyword)s)
    | (?P<number>%(number)s)
    | (?P<newer>\#|%%|\.\.\.)
    )"""
    % {b"keyword": _KEYWORD, b"number": _GLUED_NUMBER},
    re.VERBOSE | re.DOTALL,
)
_BRACKETS = re.compile(rb"\[\[|\]\]")
_PARAMETERS = re.compile(rb"(?:--[^\n]*|[^()])*+\((?:--[^\n]*|[^()])*+\)")
_MAX_PARAMETERS_BYTES = 4096
_ITERATOR = re.compile(rb"\s*i?pairs\s*\(")
_EACH = b' ("")[0]('
"""`lua50.lua` makes this a function that turns a table into `next` and that table."""
_NEWER_SYNTAX = {b"#": "the operator #", b"%": "the operator %", b"...": "... as a value"}
_NEWER_NAME = rb"select|load|string\.(?:match|gmatch|reverse)|table\.maxn|math\.(?:fmod|modf)"
_PROBE = re.compile(rb"(%s)(?:\s+(?:or|and|then)\b|\s*[=~]=|\)\s*[=~]=)" % _NEWER_NAME)


class Translation(NamedTuple):
    """Source that Lua 5.1 runs as the client would run the original."""

    source: bytes
    newer: tuple[tuple[int, str], ...]
    """The first line of each piece of syntax that only 5.1 accepts, and what it is."""
    probed: frozenset[str]
    """Functions of 5.1 that the source tests for, and so can do without."""


@functools.lru_cache(maxsize=1024)
def translate(source: bytes) -> Translation:
    """Translate one chunk."""
    translator = _Translator(source)
    translator.scan()
    pieces, start = [], 0
    for at, length, replacement in sorted(translator.edits):
        pieces += [source[start:at], replacement]
        start = at + length
    newer = [(source.count(b"\n", 0, at) + 1, what) for what, at in translator.newer.items()]
    probed = frozenset(name.decode() for name in _PROBE.findall(source))
    return Translation(b"".join([*pieces, source[start:]]), tuple(newer), probed)


class _Translator:
    def __init__(self, source: bytes) -> None:
        self.edits: list[tuple[int, int, bytes]] = []
        """Each a position, how many bytes go, and what takes their place."""
        self.newer: dict[str, int] = {}
        self._source = source
        self._blocks: list[bytes | int] = []
        """The keywords that are open. A number is where the list of a `for ... in` starts."""
        self._parameters_end = 0
        self._unclosed_levels: set[int] = set()

    def scan(self) -> None:
        at = 0
        while token := _TOKEN.match(self._source, at):
            at, kind = token.end(), token.lastgroup
            if kind == "keyword":
                self._keyword(token)
            elif kind == "long":
                at = self._long_bracket(token)
            elif kind == "number":
                # 5.0 reads `1then` as two tokens.
                self.edits.append((at, 0, b" "))
            elif kind == "newer" and at > self._parameters_end:
                self.newer.setdefault(_NEWER_SYNTAX[token["newer"]], at)

    def _keyword(self, token: re.Match[bytes]) -> None:
        word, blocks = token["keyword"], self._blocks
        innermost = blocks[-1] if blocks else None
        if word == b"end":
            del blocks[-1:]
        elif word == b"in":
            if innermost == b"for" and not _ITERATOR.match(self._source, token.end()):
                blocks[-1] = token.end()
        elif word == b"do" and isinstance(innermost, int):
            self.edits += [(innermost, 0, _EACH), (token.start("keyword"), 0, b") ")]
            blocks[-1] = word
        elif word == b"do" and innermost in (b"for", b"while"):
            blocks[-1] = word
        else:
            blocks.append(word)
        if word == b"function" and token.end() > self._parameters_end:
            furthest = token.end() + _MAX_PARAMETERS_BYTES
            found = _PARAMETERS.match(self._source, token.end(), furthest)
            self._parameters_end = found.end() if found else furthest

    def _long_bracket(self, token: re.Match[bytes]) -> int:
        """Return where a long string or comment ends. In 5.0 they nest, and have no `=`."""
        source, start = self._source, token.end()
        if level := token["long"].count(b"="):
            closing = b"]" + b"=" * level + b"]"
            end = -1 if level in self._unclosed_levels else source.find(closing, start)
            if end < 0 and token["long"].startswith(b"--"):
                # To 5.0 this is an ordinary comment.
                self._unclosed_levels.add(level)
                self.edits.append((token.start("long") + 2, 0, b" "))
                end = source.find(b"\n", start)
                return len(source) if end < 0 else end
            self.newer.setdefault("a long bracket with =", start)
            return len(source) if end < 0 else end + level + 2
        depth, nested = 1, False
        for bracket in _BRACKETS.finditer(source, start):
            depth += 1 if bracket[0] == b"[[" else -1
            nested = nested or depth > 1
            if depth == 0:
                if nested:
                    runs = re.findall(rb"=+", source[start : bracket.start()])
                    marks = b"=" * (max(map(len, runs), default=0) + 1)
                    self.edits += [(start - 1, 0, marks), (bracket.start() + 1, 0, marks)]
                return bracket.end()
        return len(source)
