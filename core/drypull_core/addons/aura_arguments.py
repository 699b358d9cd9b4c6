"""An aura in the client's terms. The game has one effect for each thing that an aura does;
here the first that applies stands for them all.
"""

from __future__ import annotations

from drypull_core.feed.view import ActorView
from drypull_core.schema import Content
from drypull_core.schema.spells import Aura
from drypull_core.support.limits import period_ms

_APPLY_AURA = 6
_DUMMY = 4
_ALL_SCHOOLS = 127
_BUFF_SLOTS, _DEBUFF_SLOTS = 32, 16


def aura_arguments(content: Content, aura: Aura, bearer: ActorView) -> dict[str, int]:
    """Return the arguments of the aura pair that say what the aura does, and to whom."""
    name, misc_value = _kind(aura)
    debuffs = sum(key in content.auras and content.auras[key].harmful for key in bearer.auras)
    buffs = len(bearer.auras) - debuffs
    return {
        "effect": _APPLY_AURA,
        "effectAuraName": name,
        "effectAmplitude": period_ms(aura.tick_ms) if aura.damage or aura.heal else 0,
        "effectMiscValue": misc_value,
        "auraCapStatus": (buffs >= _BUFF_SLOTS) + 2 * (debuffs >= _DEBUFF_SLOTS),
    }


def _kind(aura: Aura) -> tuple[int, int]:
    kinds = (
        (aura.damage, 3, 0),
        (aura.heal, 8, 0),
        (aura.stuns, 12, 0),
        (aura.freezes, 26, 0),
        (aura.damage_taken_pct, 87, _ALL_SCHOOLS),
        (aura.damage_done_pct, 79, _ALL_SCHOOLS),
        (aura.haste_pct, 138, 0),
        (aura.speed_pct > 0, 31, 0),
        (aura.speed_pct < 0, 33, 0),
    )
    return next(((name, misc) for has, name, misc in kinds if has), (_DUMMY, 0))
