"""Conditions on a character."""

from __future__ import annotations

from typing import Literal

from msgspec import field

from drypull_core.schema.base import (
    AuraKey,
    Count,
    Faction,
    QuestKey,
    Spec,
)

QuestState = Literal["none", "taken", "complete", "rewarded", "failed"]


class Condition(Spec, frozen=True):
    """A test of the character. Every key that is given must hold."""

    quest: QuestKey | None = None
    """A quest that must be in `state`."""
    state: QuestState = "rewarded"
    """`taken` is under way, and `complete` is ready to hand in."""
    faction: Faction | None = None
    """The character's faction."""
    classes: tuple[int, ...] | None = None
    """The character's class is one of these."""
    min_level: Count | None = None
    """The lowest level."""
    max_level: Count | None = None
    """The highest level."""
    min_copper: Count | None = None
    """The least money."""
    aura: AuraKey | None = None
    """An aura that the character bears."""
    item: Count | None = None
    """An item that the character carries."""
    flag: str | None = None
    """One of the character's `flags`."""
    all_of: tuple[Condition, ...] = field(default=(), name="all")
    """Conditions that must all hold."""
    any_of: tuple[Condition, ...] = field(default=(), name="any")
    """Conditions of which one must hold."""
    unless: Condition | None = field(default=None, name="not")
    """A condition that must not hold."""
