"""Random draws that depend on nothing but the seed, the stream and how often it was used."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
_BLANK = blake2b(digest_size=16)


class Dice:
    """A stream for each owner and purpose, so that one new roll does not shift the others."""

    def __init__(self, seed: int) -> None:
        self._seed = str(seed)
        self._counters: dict[tuple[str, str], int] = {}

    def below(self, owner: str, purpose: str, bound: int) -> int:
        """Draw from 0 up to, but not including, `bound`."""
        stream = owner, purpose
        count = self._counters.get(stream, 0)
        self._counters[stream] = count + 1
        digest = _BLANK.copy()
        digest.update(f"{self._seed}/{owner}/{purpose}/{count}".encode())
        return int.from_bytes(digest.digest()) % bound

    def roll(self, owner: str, purpose: str, span: int | tuple[int, int]) -> int:
        """Return a number as it is, or draw from `(least, most)`, both included."""
        if isinstance(span, int):
            return span
        return span[0] + self.below(owner, purpose, span[1] - span[0] + 1)

    def chance(self, owner: str, purpose: str, pct: int) -> bool:
        """Return True `pct` times in a hundred. What is certain draws nothing."""
        return pct >= 100 or (pct > 0 and self.below(owner, purpose, 100) < pct)

    def pick(self, owner: str, purpose: str, choices: Sequence[T]) -> T:
        """Draw one of `choices`."""
        return choices[self.below(owner, purpose, len(choices))]
