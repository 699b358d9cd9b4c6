"""The names by which immunities, dispels and `needs` know spells, effects and auras."""

import re
from typing import get_args

from drypull_core.schema.base import School
from drypull_core.schema.effects import Effect
from drypull_core.schema.spells import AuraPart

SCHOOLS: tuple[School, ...] = get_args(School)
MECHANICS = (
    "", "charm", "disorient", "disarm", "distract", "fear", "grip", "root", "slow_attack",
    "silence", "sleep", "snare", "stun", "freeze", "knockout", "bleed", "bandage", "polymorph",
    "banish", "shield", "shackle", "mount", "infected", "turn", "horror", "invulnerability",
    "interrupt", "daze", "discovery", "immune_shield", "sap", "enraged",
)  # fmt: skip
"""By the server's number."""
DISPEL_TYPES = {
    1: "magic", 2: "curse", 3: "disease", 4: "poison", 5: "stealth", 6: "invisibility", 9: "enrage",
}  # fmt: skip
NAMED = (
    *SCHOOLS,
    *(f"{school}_damage" for school in SCHOOLS),
    *MECHANICS[1:],
    *DISPEL_TYPES.values(),
    "area", "chain", "knockback", "being_thrown", "taunt", "shapeshifted",
)  # fmt: skip
NUMBERED = re.compile(r"(effect|aura|mechanic|dispel|form|state|spell)_\d+")
"""The server's own kinds, such as `aura_12`."""

_OF_EFFECTS = {
    "interrupt": "interrupt",
    "taunt": "taunt",
    "match_threat": "taunt",
    "knockback_yards": "knockback",
    "pull": "grip",
}
_OF_AURAS = {
    "stuns": "stun",
    "freezes": "root",
    "silences": "silence",
    "fears": "fear",
    "confuses": "disorient",
    "taunts": "taunt",
}


def of_effect(effect: Effect) -> tuple[str, ...]:
    """Return an effect's tags, as written or as its keys imply."""
    if effect.tags is not None:
        return effect.tags
    return tuple(tag for key, tag in _OF_EFFECTS.items() if getattr(effect, key))


def of_part(part: AuraPart) -> tuple[str, ...]:
    """Return an aura's or a part's tags, as written or as its keys imply."""
    if part.tags is not None:
        return part.tags
    snare = ("snare",) if part.speed_pct < 0 else ()
    return (*(tag for key, tag in _OF_AURAS.items() if getattr(part, key)), *snare)
