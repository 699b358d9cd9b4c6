"""The slots in which the client keeps a unit's auras: 32 for buffs, then 16 for debuffs."""

from __future__ import annotations

from typing import NamedTuple

from drypull_core.feed.view import AuraView

BUFF_SLOTS, DEBUFF_SLOTS = range(32), range(32, 48)
AuraKey = tuple[str, str | None]
"""An aura, and its caster."""


class Slot(NamedTuple):
    """One aura in its slot."""

    number: int
    name: str
    spell_id: int
    stacks: int
    caster_level: int
    shown: AuraView

    @property
    def harmful(self) -> bool:
        """Whether it is a debuff."""
        return self.number in DEBUFF_SLOTS


class SlotChange(NamedTuple):
    """A slot that was filled, emptied or refreshed."""

    before: Slot | None
    after: Slot | None
    position: int
    """Its place among the unit's buffs, or debuffs, from 1."""


class AuraSlots:
    """One unit's slots. An aura takes the lowest that is free, and keeps it."""

    def __init__(self) -> None:
        self.by_key: dict[AuraKey, Slot] = {}

    def listed(self, harmful: bool) -> list[Slot]:
        """Return the buffs, or the debuffs, as `UnitBuff` counts them."""
        slots = (each for each in self.by_key.values() if each.harmful == harmful)
        return sorted(slots, key=lambda each: each.number)

    def free_number(self, harmful: bool) -> int | None:
        """Return the slot for a new aura, or None when the client has no room to show it."""
        taken = {each.number for each in self.by_key.values()}
        return next((n for n in (DEBUFF_SLOTS if harmful else BUFF_SLOTS) if n not in taken), None)

    def put(self, key: AuraKey, slot: Slot) -> SlotChange:
        """Fill or refresh a slot."""
        before, self.by_key[key] = self.by_key.get(key), slot
        return SlotChange(before, slot, self._position(slot))

    def remove(self, key: AuraKey) -> SlotChange:
        """Empty a slot."""
        slot = self.by_key.pop(key)
        return SlotChange(slot, None, self._position(slot))

    def _position(self, slot: Slot) -> int:
        return 1 + sum(each.number < slot.number for each in self.listed(slot.harmful))
