"""The tests of conditions that ask about bodies: what they are, and what is around them."""

from __future__ import annotations

import math

from drypull_core.azerothcore.conditions.question import Asked, compare
from drypull_core.azerothcore.quests import characters
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World

_CREATURE, _PLAYER, _OBJECT = 3, 4, 5
"""The server's TypeID values."""
_TYPE_MASKS = {_CREATURE: 0x09, _PLAYER: 0x19, _OBJECT: 0x21}


def difficulty(world: World) -> int:
    return 0


def has_aura(asked: Asked) -> bool:
    return f"spell_{asked.value1}" in asked.actor.auras


def in_state(asked: Asked) -> bool:
    actor = asked.actor
    states = {
        0x1: not actor.alive, 0x2: actor.target is not None, 0x8: actor.stunned,
        0x100: actor.flying, 0x400: actor.frozen, 0x8000: actor.cast is not None,
        0x400000: actor.evading,
    }  # fmt: skip
    return any(holds and asked.value1 & bit for bit, holds in states.items())


def is_of_creature_type(asked: Asked) -> bool:
    row = tables_of(asked.world).first("creature_template", entry=asked.actor.spec.entry)
    return row is not None and row.integer("type") == asked.value1


def in_phase(asked: Asked) -> bool:
    return bool(asked.value1 & 1)


def near_creature(asked: Asked) -> bool:
    return any(each.alive != bool(asked.value3) for each in _near(asked, _CREATURE))


def near_object(asked: Asked) -> bool:
    return bool(_near(asked, _OBJECT))


def is_entry(asked: Asked) -> bool:
    actor = asked.actor
    if _type_id(actor) != asked.value1 or asked.value2 not in (0, actor.spec.entry):
        return False
    return asked.value3 <= 1 or asked.value1 == _PLAYER or actor.spec.guid == asked.value3


def is_of_type(asked: Asked) -> bool:
    return bool(_TYPE_MASKS[_type_id(asked.actor)] & asked.value1)


def is_related(asked: Asked) -> bool:
    actor, other = asked.actor, asked.other
    if other is None:
        return False
    grouped = other in characters.group_of(asked.world, actor)
    made = actor.summoner is other
    return {0: actor is other, 1: grouped, 2: grouped, 3: made, 5: made}.get(asked.value2, False)


def reacts(asked: Asked) -> bool:
    other = asked.other
    return other is not None and bool(asked.value2 & (2 if asked.actor.is_enemy_of(other) else 16))


def at_distance(asked: Asked) -> bool:
    other = asked.other
    return other is not None and compare(asked.value3, _yards(asked.actor, other), asked.value2)


def stands(asked: Asked) -> bool:
    return not asked.value2


def has_data(asked: Asked) -> bool:
    return not asked.value2


def _type_id(actor: Actor) -> int:
    if actor.spec.object:
        return _OBJECT
    return _CREATURE if actor.spec.npc else _PLAYER


def _yards(one: Actor, other: Actor) -> float:
    return max(math.dist(one.at, other.at) * float(one.place.spec.yards_per_field) - 3, 0)


def _near(asked: Asked, type_id: int) -> list[Actor]:
    return [
        each
        for each in asked.actor.place.everyone()
        if each.spec.entry == asked.value1
        and _type_id(each) == type_id
        and _yards(asked.actor, each) <= asked.value2
    ]
