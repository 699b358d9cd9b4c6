"""Setting a scene. Staging is recorded, and is apart from a character's `gm` rank."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.verbs import stage
from drypull_core.engine.world import World
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import auras, damage, lifecycle, threat
from drypull_core.rules.movement import walking
from drypull_core.rules.spells import casting
from drypull_core.schema.actors import SERVER_AI, Template
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import Point


@stage("control", "ACTOR")
def control(world: World, actor: Actor) -> None:
    """Take an actor from its AI."""
    lifecycle.set_controlled(world, actor, True)


@stage("release", "ACTOR")
def release(world: World, actor: Actor) -> None:
    """Give an actor back to its AI."""
    lifecycle.set_controlled(world, actor, False)


@stage("gm place", "ACTOR X Y [MAP]")
def place(world: World, actor: Actor, at: Point, map_key: str | None = None) -> None:
    """Put an actor on a field. For a creature out of combat, that becomes its home."""
    map_key = map_key or actor.map
    if _is_free(world, "gm place", map_key, at, actor.spec):
        if actor.spec.npc and not actor.threat:
            actor.home = map_key, at
        walking.teleport(world, actor, map_key, at)


@stage("gm spawn", "TEMPLATE X Y [MAP]")
def spawn(world: World, template: str, at: Point, map_key: str | None = None) -> None:
    """Bring in a new actor, named `TEMPLATE_N`, by default on the player's map."""
    player = world.actors.get(world.content.player or "")
    map_key = map_key or (player.map if player else next(iter(world.places), ""))
    if _is_free(world, "gm spawn", map_key, at, world.content.templates[template]):
        lifecycle.spawn(world, template, map_key, at)


@stage("gm despawn", "ACTOR")
def despawn(world: World, actor: Actor) -> None:
    """Take an actor out of the world."""
    lifecycle.despawn(world, actor)


@stage("gm kill", "ACTOR")
def kill(world: World, actor: Actor) -> None:
    """Kill an actor. For a server's creature, the scenario's player is the killer."""
    if _is_alive(world, "gm kill", actor):
        player = world.actors.get(world.content.player or "")
        lifecycle.kill(world, actor, player if actor.builtin_ai == SERVER_AI else None)


@stage("gm aura", "ACTOR AURA [TIME]")
def aura(world: World, actor: Actor, key: str, duration_ms: int | None = None) -> None:
    """Put an aura on an actor, such as `stun 5s`. With `0s` it lasts until death."""
    if _is_alive(world, "gm aura", actor):
        own = world.content.rules.auras.by_caster
        spell = key if own and key in world.content.spells else None
        if spell is not None and duration_ms is None and _radiates(world.content.spells[spell]):
            casting.add_aura(world, actor, actor, spell)
        else:
            auras.apply(world, actor, key, actor if own else None, spell, duration_ms)


@stage("gm hit", "ACTOR AMOUNT")
def hit(world: World, actor: Actor, amount: int) -> None:
    """Deal a direct hit of exactly that much."""
    if _is_alive(world, "gm hit", actor):
        damage.deal(world, None, actor, amount)


@stage("gm threat", "CREATURE ACTOR")
def top_threat(world: World, holder: Actor, foe: Actor) -> None:
    """Put an actor at the top of a creature's threat."""
    if moments.PULLING(world, holder, foe):
        return
    threat.put_on_top(world, holder, foe)
    if foe not in holder.threat and holder.alive and foe.alive:
        reason = "evading" if holder.evading else "bad_target"
        world.refuse(None, "gm threat", reason, f"{holder.name} cannot fight {foe.name}")
    elif not (holder.alive and foe.alive):
        world.refuse(None, "gm threat", "dead", (foe if holder.alive else holder).name)


def _is_alive(world: World, command: str, actor: Actor) -> bool:
    if not actor.alive:
        world.refuse(None, command, "dead", actor.name)
    return actor.alive


def _is_free(world: World, command: str, map_key: str, at: Point, spec: Template) -> bool:
    if map_key not in world.places:
        world.refuse(None, command, "unknown_name", f"there is no map {map_key}")
        return False
    grid = world.places[map_key].grid
    anywhere = spec.never_walks and world.content.rules.mu.staging_in_walls
    if grid.walkable(at) or (anywhere and grid.inside(at)):
        return True
    free = grid.nearest_free(at)
    hint = f"; the nearest free one is {free[0]},{free[1]}" if free else ""
    world.refuse(None, command, "blocked", f"{at[0]},{at[1]}{hint}")
    return False


def _radiates(spell: Spell) -> bool:
    return any(effect.radiates_yards for effect in spell.effects.values())
