"""A spell in the client's terms."""

from __future__ import annotations

from drypull_core.schema.spells import Spell
from drypull_core.schema.tags import SCHOOLS

ICON = "Interface\\Icons\\Temp"
"""Content has no icons, so every spell has this one."""
SWING_SPELL_ID = 6603

NORMAL, NON_GCD, CHANNEL, TARGETING, TARGETING_NON_GCD = 0, 1, 3, 4, 5


def school_number(school: str) -> int:
    """Return the client's number for a school."""
    return SCHOOLS.index(school) if school in SCHOOLS else 0


def cast_type(spell: Spell | None) -> int:
    """Return nampower's `castType`. A spell that is aimed at the ground is "targeting"."""
    if spell is None:
        return NORMAL
    if spell.channel_ms:
        return CHANNEL
    if spell.target == "ground":
        return TARGETING if spell.gcd else TARGETING_NON_GCD
    return NORMAL if spell.gcd else NON_GCD
