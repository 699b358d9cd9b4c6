"""Entering the world, dying, and leaving it."""

from __future__ import annotations

from collections.abc import Callable

from drypull_core.engine.actor import Actor, key_of
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import ControlChanged, Despawned, Died, Spawned
from drypull_core.rules.basics import control, moments
from drypull_core.rules.combat import auras, threat
from drypull_core.rules.movement import walking
from drypull_core.schema.actors import SERVER_AI, Template
from drypull_core.space.geometry import Point
from drypull_core.support import limits


def populate(world: World) -> None:
    """Bring in the scenario's actors, and put its player under control."""
    for key, spec in world.content.actors.items():
        enter(world, key, spec, spec.template, spec.map, spec.at)
    if world.content.player is not None:
        set_controlled(world, world.actors[world.content.player], True)


def spawn(
    world: World,
    template: str,
    map_key: str,
    at: Point,
    summoner: Actor | None = None,
    *,
    spec: Template | None = None,
) -> Actor | None:
    """Bring in a new actor named `TEMPLATE_N`. When the world is full, say so and return None."""
    if len(world.actors) >= limits.ACTORS:
        world.why("summon", template, "actor_limit", f"{limits.ACTORS} actors", summoner)
        return None
    count = world.spawn_counts.get(template, 0) + 1
    while f"{template}_{count}" in world.content.actors:
        count += 1
    world.spawn_counts[template] = count
    spec = spec or world.content.templates[template]
    actor = enter(world, f"{template}_{count}", spec, template, map_key, at)
    actor.summoner = summoner
    return actor


def enter(
    world: World, key: str, spec: Template, template: str | None, map_key: str, at: Point
) -> Actor:
    """Bring in an actor under a key that nobody in the world has."""
    if key in world.actors:
        raise ValueError(f"{key} is already in the world")
    actor = Actor(
        key=key,
        number=world.entered,
        template=template,
        spec=spec,
        place=world.places[map_key],
        at=at,
        home=(map_key, at),
        health=spec.max_health if spec.health is None else spec.health,
        mana=spec.max_mana if spec.mana is None else spec.mana,
        copper=spec.copper,
        flags=spec.flags,
        items=spec.items,
        builtin_ai=control.builtin_ai(world, spec),
    )
    world.entered += 1
    if key not in world.content.actors and key.rpartition("_")[0] != template:
        world.named_later.add(key)
    world.actors[key] = actor
    actor.place.add(actor)
    moments.ENTERING(world, actor)
    world.emit(_spawned(actor))
    moments.ENTERED(world, actor)
    return actor


def kill(world: World, actor: Actor, killer: Actor | None = None) -> None:
    """End a living actor's life, and all that it was doing."""
    actor.health, actor.alive = 0, False
    world.emit(Died(actor.key, key_of(killer)))
    moments.DYING(world, actor, killer)
    _stand_down(world, actor, "died", auras.remove_on_death)
    moments.DIED(world, actor, killer)
    if actor.summoner is not None and actor.builtin_ai != SERVER_AI:
        world.after(world.content.rules.corpse_ms, despawn, world, actor)


def despawn(world: World, actor: Actor) -> None:
    """Take an actor out of the world, if it is still there."""
    if world.actors.get(actor.key) is not actor:
        return
    actor.alive = False
    _stand_down(world, actor, "left", auras.remove_all)
    actor.place.remove(actor)
    del world.actors[actor.key]
    moments.LEAVING(world, actor)
    world.emit(Despawned(actor.key))


def set_controlled(world: World, actor: Actor, controlled: bool) -> None:
    """Take an actor from its AI, or give it back."""
    if actor.controlled == controlled:
        return
    actor.controlled = controlled
    if controlled:
        actor.evading = False
        walking.halt(actor)
    world.emit(ControlChanged(actor.key, controlled))


def _stand_down(
    world: World, actor: Actor, detail: str, remove_auras: Callable[[World, Actor], None]
) -> None:
    walking.halt(actor)
    moments.STOPPING(world, actor, detail)
    remove_auras(world, actor)
    moments.WITHDRAWING(world, actor, detail)
    threat.leave_combat(world, actor)


def _spawned(actor: Actor) -> Spawned:
    spec = actor.spec
    return Spawned(
        actor=actor.key,
        template=actor.template,
        number=actor.number,
        name=spec.name,
        glyph=spec.glyph,
        team=spec.team,
        npc=bool(spec.npc),
        object=spec.object,
        map=actor.map,
        at=actor.at,
        health=actor.health,
        max_health=spec.max_health,
        mana=actor.mana,
        max_mana=spec.max_mana,
        level=spec.level,
        class_id=spec.class_id,
        faction=spec.faction,
        copper=actor.copper,
        gm=spec.gm,
        spells=spec.spells,
        flags=actor.flags,
        items=actor.items,
    )
