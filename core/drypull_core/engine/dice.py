"""Random draws that depend on nothing but the seed, the stream and how often it was used."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")
_BLANK = blake2b(digest_size=16)
_from_bytes = int.from_bytes


class Dice:
    """A stream for each owner and purpose, so that one new roll does not shift the others."""

    def __init__(self, seed: int) -> None:
        self._seed = str(seed)
        self._draws: dict[str, int] = {}
        """The number of each stream's last draw, from 0."""

    def below(self, owner: str, purpose: str, bound: int) -> int:
        """Draw from 0 up to, but not including, `bound`."""
        return self.roll(owner, purpose, (0, bound - 1))

    def roll(self, owner: str, purpose: str, span: int | tuple[int, int]) -> int:
        """Return a number as it is, or draw from `(least, most)`, both included."""
        if isinstance(span, int):
            return span
        stream = f"{self._seed}/{owner}/{purpose}/"
        self._draws[stream] = count = self._draws.get(stream, -1) + 1
        digest = _BLANK.copy()
        digest.update(f"{stream}{count}".encode())
        least, most = span
        return least + _from_bytes(digest.digest()) % (most - least + 1)

    def chance(self, owner: str, purpose: str, pct: int) -> bool:
        """Return True `pct` times in a hundred. What is certain draws nothing."""
        return pct >= 100 or (pct > 0 and self.below(owner, purpose, 100) < pct)

    def pick(self, owner: str, purpose: str, choices: Sequence[T]) -> T:
        """Draw one of `choices`."""
        return choices[self.below(owner, purpose, len(choices))]
