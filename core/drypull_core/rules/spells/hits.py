"""Whom a spell reaches, and whom it passes over."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from drypull_core.engine.actor import Actor

_ONE = Decimal(1)


@dataclass(slots=True)
class Hit:
    """One target of a spell."""

    target: Actor
    missed: bool = False
    hop: int | None = None
    origin: Actor | None = None
    factor: Decimal = _ONE
    hidden: bool = False
    """A chain went through the target, but the caster could not see it."""

    @property
    def lands(self) -> bool:
        """Whether the spell's effects apply."""
        return not (self.missed or self.hidden)


class Spared(NamedTuple):
    """Someone who was passed over, and why."""

    actor: Actor
    reason: str
    detail: str
