"""The tests of conditions that ask about bodies: what they are, and what is around them."""

from __future__ import annotations

from drypull_core.azerothcore.conditions.question import Asked, compare
from drypull_core.azerothcore.creatures import hostility
from drypull_core.azerothcore.creatures.flags import ObjectState
from drypull_core.azerothcore.creatures.roster import unit_of
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject, Unit
from drypull_core.azerothcore.quests import characters
from drypull_core.engine.world import World
from drypull_core.rules.combat import auras

# The server's TypeID values, and the TypeMask of each.
_CREATURE, _PLAYER, _OBJECT = 3, 4, 5
_TYPE_MASKS = {_CREATURE: 0x09, _PLAYER: 0x19, _OBJECT: 0x21}
_UNATTACKABLE_FLAGS = 0x2 | 0x2000000
# The server's ranks of reputation.
_HOSTILE, _NEUTRAL, _FRIENDLY = 1, 3, 4
_SITTING = (1, 2, 4, 5, 6)
_LYING_OR_KNEELING = (3, 8)


def difficulty(world: World) -> int:
    """Return the map's spawn mode, from 0."""
    return world.content.azerothcore.difficulty if world.content.azerothcore else 0


def has_aura(asked: Asked) -> bool:
    return auras.stacks(asked.actor, f"spell_{asked.value1}") > 0


def in_state(asked: Asked) -> bool:
    """Of the server's unit states, those that have a counterpart here."""
    actor, unit = asked.actor, _unit(asked)
    states = {
        0x1: not actor.alive,
        0x2: actor.target is not None,
        0x8: actor.stunned,
        0x20: actor.target is not None and actor.spec.npc,
        0x80: actor.feared,
        0x100: actor.flying,
        0x400: actor.frozen or (isinstance(unit, Creature) and unit.rooted),
        0x800: actor.confused,
        0x8000: actor.cast is not None,
        0x400000: actor.evading,
    }
    return any(holds and asked.value1 & bit for bit, holds in states.items())


def is_of_creature_type(asked: Asked) -> bool:
    unit = _unit(asked)
    return isinstance(unit, Creature) and unit.template.integer("type") == asked.value1


def in_phase(asked: Asked) -> bool:
    return bool(_unit(asked).phase_mask & asked.value1)


def near_creature(asked: Asked) -> bool:
    wanted_alive = not asked.value3
    return any(isinstance(each, Creature) and each.alive == wanted_alive for each in _near(asked))


def near_object(asked: Asked) -> bool:
    """With a third value the nearest must be ready (1), or not (2)."""
    found = [each for each in _near(asked) if isinstance(each, GameObject)]
    if not found or not asked.value3:
        return bool(found)
    ready = min(found, key=_unit(asked).yards_to).state == ObjectState.READY
    return asked.value3 == (1 if ready else 2)


def is_entry(asked: Asked) -> bool:
    """A third value of 1 leaves out what cannot be attacked, and a higher one is a spawn's guid."""
    unit = _unit(asked)
    if _type_id(unit) != asked.value1 or asked.value2 not in (0, unit.entry):
        return False
    if asked.value3 == 1:
        return not unit.unit_flags & _UNATTACKABLE_FLAGS
    return not asked.value3 or not isinstance(unit, Body) or unit.guid == asked.value3


def is_of_type(asked: Asked) -> bool:
    return bool(_TYPE_MASKS[_type_id(_unit(asked))] & asked.value1)


def is_related(asked: Asked) -> bool:
    actor, other = asked.actor, asked.other
    if other is None or other.spec.object:
        return False
    unit = _unit(asked)
    if actor.spec.npc and other.spec.npc:
        grouped = unit.faction.id == unit_of(asked.world, other).faction.id
    else:
        grouped = other in characters.group_of(asked.world, actor)
    owned = isinstance(unit, Body) and unit.owner is not None and unit.owner.actor is other
    relations = {0: actor is other, 1: grouped, 2: grouped, 3: owned, 5: owned}
    return relations.get(asked.value2, False)


def reacts(asked: Asked) -> bool:
    if asked.other is None or asked.other.spec.object:
        return False
    unit, other = _unit(asked), unit_of(asked.world, asked.other)
    rank = _NEUTRAL
    if hostility.is_hostile(unit, other):
        rank = _HOSTILE
    elif hostility.is_friendly(unit, other):
        rank = _FRIENDLY
    return bool(asked.value2 >> rank & 1)


def at_distance(asked: Asked) -> bool:
    if asked.other is None:
        return False
    gap_yards = max(_unit(asked).gap_to(unit_of(asked.world, asked.other)), 0)
    return compare(asked.value3, gap_yards, asked.value2)


def stands(asked: Asked) -> bool:
    """A first value of 0 asks for one stand state, and 1 for any that stands (0) or sits (1)."""
    state = _unit(asked).stand_state
    if not asked.value1:
        return state == asked.value2
    if asked.value2 == 0:
        return state not in (*_SITTING, *_LYING_OR_KNEELING)
    return asked.value2 == 1 and state in _SITTING


def has_data(asked: Asked) -> bool:
    unit = _unit(asked)
    return isinstance(unit, Body) and unit.data.get(asked.value1, 0) == asked.value2


def _unit(asked: Asked) -> Unit:
    return unit_of(asked.world, asked.actor)


def _type_id(unit: Unit) -> int:
    if unit.actor.spec.object:
        return _OBJECT
    return _CREATURE if unit.actor.spec.npc else _PLAYER


def _near(asked: Asked) -> list[Unit]:
    unit = _unit(asked)
    return [each for each in unit.roster.near(unit, asked.value2) if each.entry == asked.value1]
