"""The kinds of aura of which an actor has one at a time, such as a mage's armors or curses."""

from __future__ import annotations

from typing import NamedTuple

from drypull_core.azerothcore.spells.reading import Reading
from drypull_core.support.keys import Table

_MAGE, _WARLOCK, _HUNTER, _PALADIN, _SHAMAN = 3, 5, 9, 10, 11
"""Values of `SpellClassSet`."""


class _Kind(NamedTuple):
    """A spell is of this kind by its class, and either its dispel type or a bit of its masks."""

    name: str
    class_set: int
    masks: tuple[int, int, int] = (0, 0, 0)
    dispel_type: int | None = None
    per_caster: bool = False


_KINDS = (
    _Kind("mage_armor", _MAGE, (0x12040000, 0, 0)),
    _Kind("intellect", _MAGE, (0x400, 0, 0)),
    _Kind("curse", _WARLOCK, dispel_type=2, per_caster=True),
    _Kind("warlock_armor", _WARLOCK, (0, 0x20000020, 0x10)),
    _Kind("corruption", _WARLOCK, (0x2, 0x10, 0), per_caster=True),
    _Kind("sting", _HUNTER, dispel_type=4, per_caster=True),
    _Kind("aspect", _HUNTER, (0x380000, 0x440000, 0x1010), per_caster=True),
    _Kind("seal", _PALADIN, (0xA000000, 0x26000C00, 0), per_caster=True),
    _Kind("hand", _PALADIN, (0x2190, 0, 0), per_caster=True),
    _Kind("paladin_aura", _PALADIN, (0, 0, 0x20), per_caster=True),
    _Kind("elemental_shield", _SHAMAN, (0, 0x420, 0)),
)


def groups(spell: Reading) -> Table:
    """Return the `group` or the `caster_group` of a spell's aura, if it has one."""
    record = spell.record
    for kind in _KINDS:
        if kind.class_set != record.integer("spellclassset"):
            continue
        shared = (
            record.flags(f"spellclassmask_{n}") & mask for n, mask in enumerate(kind.masks, 1)
        )
        if any(shared) or kind.dispel_type == record.integer("dispeltype"):
            return {"caster_group" if kind.per_caster else "group": kind.name}
    return {}
