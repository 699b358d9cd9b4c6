"""What an actor's auras make of it: crowd control, and its full health."""

from __future__ import annotations

from dataclasses import dataclass

from msgspec.structs import replace

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.engine.timers import Timer
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed
from drypull_core.rules.basics import control, modifiers, values
from drypull_core.rules.movement import walking
from drypull_core.space.geometry import DIRECTIONS, distance2
from drypull_core.support import limits

_WANDER_MS = 750


@dataclass(slots=True)
class Boost:
    """An actor's full health without its auras, and with them."""

    base: int = 0
    boosted: int = 0
    given: int = 0
    """How much of the difference was given as health too."""


@dataclass(slots=True)
class Flight:
    """The wait for a feared or confused actor's next step."""

    timer: Timer | None = None


def recount(world: World, actor: Actor) -> None:
    """Bring an actor into line with the auras that it now has."""
    parts = [part for active in actor.every_aura() for part in active.parts]
    before = actor.stunned, actor.frozen, actor.feared, actor.confused
    actor.stunned = any(part.stuns for part in parts)
    actor.frozen = any(part.freezes for part in parts)
    actor.feared = any(part.fears for part in parts)
    actor.confused = any(part.confuses for part in parts)
    actor.silenced = any(part.silences for part in parts)
    actor.pacified = any(part.pacifies for part in parts)
    world.settled.discard(actor)
    if Boost in actor.state or any(part.max_health or part.max_health_pct for part in parts):
        _fit_health(world, actor)
    changed = before != (actor.stunned, actor.frozen, actor.feared, actor.confused)
    if changed and (actor.feared or actor.confused) and actor.state[Flight].timer is None:
        walking.halt(actor)
        _await_step(world, actor, 0)


def _fit_health(world: World, actor: Actor) -> None:
    """Change full health, and with it the health that the actor has."""
    boost, before = actor.state[Boost], actor.spec.max_health
    if before != boost.boosted:
        boost.base = before
    flat = boost.base + modifiers.total(actor, "max_health")
    scaled = flat * modifiers.scale_pct(actor, "max_health_pct") // 100
    boost.boosted = after = min(max(scaled, 1), limits.NUMBER)
    parts = ((part, active.stacks) for active in actor.every_aura() for part in active.parts)
    given = sum(part.max_health * stacks for part, stacks in parts if part.gives_health)
    gain, boost.given = given - boost.given, given
    if after == before:
        return
    actor.spec = replace(actor.spec, max_health=after, health=None)
    actor.place.unhurt.clear()
    world.emit(Changed(actor.key, "max_health", after))
    if actor.alive:
        health = actor.health + gain if gain else actor.health * after // before
        values.change(world, actor, "health", min(max(health, 1), after))


def _await_step(world: World, actor: Actor, wait_ms: int) -> None:
    actor.state[Flight].timer = world.schedule(wait_ms, timers.MOVEMENT, _run_about, actor)


def _run_about(world: World, actor: Actor) -> None:
    """Take a step away from what the actor fears, or any step if it is only confused."""
    actor.state[Flight].timer = None
    if not actor.alive or not (actor.feared or actor.confused):
        return
    held = actor.stunned or actor.frozen or actor.flying or actor.spec.anchored
    grid, (x, y) = actor.place.grid, actor.at
    free = [(x + dx, y + dy) for dx, dy in DIRECTIONS if grid.can_step(actor.at, (dx, dy))]
    if free and not held and actor.spec.speed_yards and not control.is_servers(actor):
        sources = [active.source for active in actor.every_aura() if active.does("fears")]
        if (source := next(filter(None, sources), None)) and source is not actor:
            to = max(free, key=lambda at: distance2(at, source.at))
        else:
            to = world.dice.pick(actor.key, "wander", free)
        if actor.walk.ready_ms <= world.ms:
            walking.follow(world, actor, [to])
    _await_step(world, actor, actor.walk.ready_ms - world.ms if actor.feared else _WANDER_MS)
