"""The part of the stock frames' outline that some Lua can reach by name.

Building all 12,000 stock widgets takes longer than most tests of a small addon do.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache

from drypull_core.addons import stock

_SHORTEST_STEM = 6
_WORD = re.compile(rb"[A-Z]\w{%d,}" % (_SHORTEST_STEM - 1))
_TREE = re.compile(rb"\n\w[^\n]*(?:\n [^\n]*)*")
_NAME = re.compile(rb"\n *\w+ (\w+)")
_ALWAYS_KEPT = re.compile(rb"\nFont |\n[^\n]* virtual")


def words_in(source: bytes) -> frozenset[bytes]:
    """Return the words of some Lua that may be a frame's name, or its start."""
    return frozenset(_WORD.findall(source))


@lru_cache(maxsize=64)
def reached_by(words: frozenset[bytes]) -> bytes:
    """Return the fonts, the templates, and each frame that holds a name like one of `words`.

    A word may be longer, as a child's name is, or shorter, as in `"ActionButton" .. n`.
    """
    stems = {stem for word in words for stem in _stems(word)}
    return b"".join(
        tree
        for tree, names, starts in _trees()
        if _ALWAYS_KEPT.match(tree) or not (names.isdisjoint(stems) and starts.isdisjoint(words))
    )


def _stems(name: bytes) -> list[bytes]:
    return [name[:end] for end in range(_SHORTEST_STEM, len(name) + 1)]


@cache
def _trees() -> list[tuple[bytes, set[bytes], set[bytes]]]:
    trees = _TREE.findall(stock.read("frames").replace(b"\r", b""))
    names = [set(_NAME.findall(tree)) for tree in trees]
    starts = [{stem for name in each for stem in _stems(name)} for each in names]
    return list(zip(trees, names, starts, strict=True))
