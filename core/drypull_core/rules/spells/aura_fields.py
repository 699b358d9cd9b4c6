"""Auras that are had by standing somewhere: in an area on the ground, or near their carrier."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from drypull_core.engine import timers
from drypull_core.engine.actor import ActiveAura, Actor, Cast
from drypull_core.engine.place import Place
from drypull_core.engine.timers import Timer
from drypull_core.engine.world import World
from drypull_core.feed.events.spells import GroundEnded, GroundPlaced
from drypull_core.rules.basics import bodies, immunity
from drypull_core.rules.combat import auras
from drypull_core.rules.spells import area, targets
from drypull_core.rules.spells.hits import Reach
from drypull_core.schema import tags
from drypull_core.schema.effects import Area, Effect
from drypull_core.schema.spells import Spell
from drypull_core.space import areas
from drypull_core.space.geometry import Point
from drypull_core.space.sight import in_sight
from drypull_core.support.limits import whole_ticks

MAX_FIELDS = 500
"""When there are more, the oldest ends."""


@dataclass(slots=True, eq=False)
class AuraField:
    """One area that gives an aura."""

    owner: Actor
    """Its caster, or its carrier. Whom it takes depends on this actor's side."""
    source: Actor
    cast: Cast
    effects: Sequence[Effect]
    aura: str
    shape: Area
    place: Place
    at: Point | None
    """None when it goes about with its owner."""
    started_ms: int
    ends_ms: int | None
    root: ActiveAura | None = None
    """The carrier's own aura, with which it ends."""
    number: int = 0
    members: dict[Actor, ActiveAura] = field(default_factory=dict)
    timer: Timer | None = None


@dataclass(slots=True)
class Fields:
    """All such areas in the world."""

    lasting: list[AuraField] = field(default_factory=list)
    grounds_placed: int = 0


def parts_of(effects: Sequence[Effect]) -> list[str] | None:
    """Return the parts of their aura that these effects bring, or None for all."""
    parts = [each.aura_part for each in effects]
    return None if None in parts else [each for each in parts if each is not None]


def spares_carrier(spell: Spell, effect: Effect) -> bool:
    """Tell whether an aura radiates to enemies, so that its carrier does not have it."""
    side = effect.side or ("friend" if spell.target != "enemy" else "enemy")
    return bool(effect.radiates_yards) and side == "enemy"


def lay(world: World, caster: Actor, cast: Cast, reaches: Sequence[Reach]) -> None:
    """Put a spell's lasting areas on the ground. Effects with one aura share one area."""
    for key in dict.fromkeys(each.effect.aura for each in reaches):
        same = [each for each in reaches if each.effect.aura == key]
        shape, at = same[0].effect.area, same[0].centre
        assert key is not None
        assert shape is not None
        assert at is not None
        made = AuraField(
            caster, cast.source or caster, cast, [each.effect for each in same], key, shape,
            caster.place, at, world.ms, _ends_ms(world, key),
        )  # fmt: skip
        state = world.state[Fields]
        made.number = state.grounds_placed = state.grounds_placed + 1
        world.grounds[made.number] = placed = GroundPlaced(
            made.number, caster.key, cast.key, key, caster.map, at,
            "square" if shape.shape == "square" else "circle",
            areas.reach2(shape, caster.place.grid, world.content.rules.range), made.ends_ms,
        )  # fmt: skip
        world.emit(placed)
        _begin(world, made)


def radiate(
    world: World,
    carrier: Actor,
    source: Actor,
    cast: Cast,
    effects: Sequence[Effect],
    root: ActiveAura | None,
) -> None:
    """Have an aura reach those around its carrier, in place of the same one from before."""
    key = effects[0].aura
    assert key is not None
    if root is None and not spares_carrier(cast.spell, effects[0]):
        return
    for each in list(world.state[Fields].lasting):
        if each.owner is carrier and each.at is None and each.aura == key:
            end(world, each)
    shape = Area(radius_yards=effects[0].radiates_yards)
    ends_ms = _ends_ms(world, key)
    made = AuraField(
        carrier, source, cast, effects, key, shape, carrier.place, None, world.ms, ends_ms, root
    )
    _begin(world, made)


def end(world: World, ended: AuraField) -> None:
    """Take an area away. Auras that run out on this very tick still get their last one."""
    lasting = world.state[Fields].lasting
    if ended not in lasting:
        return
    lasting.remove(ended)
    if ended.timer is not None:
        ended.timer.cancel()
    if ended.at is not None:
        del world.grounds[ended.number]
        world.emit(GroundEnded(ended.number, ended.cast.key, ended.at))
    for actor, active in ended.members.items():
        if active.ends_ms != world.ms:
            auras.end(world, actor, active)


def end_with(world: World, channel: Cast) -> None:
    """Take away the areas that a channel holds."""
    for each in list(world.state[Fields].lasting):
        if each.cast is channel:
            end(world, each)


def on_aura_lost(world: World, actor: Actor, key: str, source: Actor | None) -> None:
    """Stop an aura radiating once its carrier has lost it."""
    for each in list(world.state[Fields].lasting):
        if each.root is not None and each.root.removed:
            end(world, each)


def on_leaving(world: World, actor: Actor) -> None:
    """Take away an actor's areas as it leaves the world."""
    for each in list(world.state[Fields].lasting):
        if each.owner is actor:
            end(world, each)


def _ends_ms(world: World, key: str) -> int | None:
    duration_ms = whole_ticks(world.content.auras[key].duration_ms)
    return world.ms + duration_ms if duration_ms else None


def _begin(world: World, made: AuraField) -> None:
    lasting = world.state[Fields].lasting
    lasting.append(made)
    if len(lasting) > MAX_FIELDS:
        end(world, lasting[0])
    _update(world, made.owner, made)


def _update(world: World, owner: Actor, own: AuraField) -> None:
    """Give the aura to those who have come in, and take it from those who have left."""
    spent = own.at is None and own.root is None and (not owner.alive or owner.evading)
    over = own.ends_ms is not None and own.ends_ms <= world.ms
    if spent or over or owner.place is not own.place:
        end(world, own)
        return
    inside = _inside(world, own)
    for actor, active in list(own.members.items()):
        if active.removed or actor not in inside:
            del own.members[actor]
            auras.end(world, actor, active)
    for actor in inside:
        if actor not in own.members and own in world.state[Fields].lasting:
            _admit(world, own, actor)
    if own in world.state[Fields].lasting:
        wait_ms = world.content.rules.auras.area_update_ms
        if own.ends_ms is not None:
            wait_ms = min(wait_ms, own.ends_ms - world.ms)
        own.timer = world.schedule(wait_ms, timers.AURAS, _update, owner, own)


def _inside(world: World, own: AuraField) -> list[Actor]:
    owner, spell, effect, rules = own.owner, own.cast.spell, own.effects[0], world.content.rules
    if own.at is None and effect.side is None and not spares_carrier(spell, effect):
        candidates = owner.friends()
    else:
        candidates = targets.of_side(owner, spell, effect)
    centre = own.at or bodies.position(owner)
    inside, _ = area.select(own.shape, owner, centre, candidates, rules.range)
    if own.at is None:
        return [each for each in inside if each is not owner]
    if spell.needs_sight and rules.spells.areas_need_sight:
        return [each for each in inside if in_sight(own.place.grid, own.at, each.at)]
    return inside


def _admit(world: World, own: AuraField, actor: Actor) -> None:
    """Give one actor the aura. A caster's areas do not add up, nor do auras that radiate."""
    cast, aura = own.cast, world.content.auras[own.aura]
    held = any(own.at is None or each.source is own.source for each in actor.copies(own.aura))
    immune = immunity.to_spell(own.owner, actor, cast.key, cast.spell)
    if held or actor.evading or immune or immunity.first(actor, tags.of_part(aura)):
        return
    left_ms = 0 if own.ends_ms is None else own.ends_ms - world.ms
    active = auras.put(
        world, actor, own.aura, own.source, cast.key, left_ms,
        part_keys=parts_of(own.effects), clock_ms=own.started_ms,
    )  # fmt: skip
    if active is not None:
        own.members[actor] = active
