"""Swings."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, key_of
from drypull_core.engine.timers import Timer
from drypull_core.engine.verbs import play
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import Swung, Targeted
from drypull_core.rules.basics import control, modifiers, moments
from drypull_core.rules.combat import auras, damage
from drypull_core.schema.actors import Template
from drypull_core.space.geometry import NEIGHBOUR2, fields_apart
from drypull_core.space.sight import in_sight

_HANDS: tuple[Literal["main"], Literal["off"]] = ("main", "off")


@dataclass(slots=True)
class Swings:
    """An actor's swing clocks."""

    ready_ms: list[int] = field(default_factory=lambda: [0, 0])
    """When the main hand, and the off hand, may swing again."""
    timer: Timer | None = None


@play("attack", "TARGET")
def attack(world: World, actor: Actor, target: Actor) -> None:
    """Swing at a target whenever it is in reach."""
    if not actor.alive:
        world.refuse(actor, "attack", "dead")
    elif actor.flying:
        world.refuse(actor, "attack", "flying")
    elif not actor.is_enemy_of(target) or actor.place is not target.place or target.flying:
        world.refuse(actor, "attack", "bad_target", actor.why_not_aim_at(target))
    elif not target.alive:
        world.refuse(actor, "attack", "target_dead", target.name)
    else:
        set_target(world, actor, target)
        if not swings(actor.spec):
            world.why("swing", target.key, "no_attack", f"{actor.name}'s attack_damage is 0", actor)
        elif reason := _held_back(world, actor, target):
            distance = actor.place.grid.yards_between(actor.at, target.at)
            world.why("swing", target.key, reason, f"{distance} from {actor.name}", actor)


def set_target(world: World, actor: Actor, target: Actor | None) -> None:
    """Turn on a living enemy, swinging at once if possible; or stop attacking."""
    if actor.target is target:
        return
    actor.target = target
    world.settled.discard(actor)
    world.emit(Targeted(actor.key, key_of(target)))
    restart_swings(world, actor)


def stop(world: World, actor: Actor, detail: str) -> None:
    """Stop attacking."""
    set_target(world, actor, None)


def release_attackers(world: World, actor: Actor, detail: str) -> None:
    """Stop every swing, shot and channel that is aimed at `actor`."""
    detail = f"{actor.name} {detail}"
    for other in actor.place.everyone():
        if other.target is actor:
            set_target(world, other, None)
        for listener in world.listeners[moments.TARGET_LOST]:
            listener(world, other, actor, detail)


def restart_swings(world: World, actor: Actor) -> None:
    """Swing on as the actor's target and attack damage now allow. No swing comes any sooner."""
    clocks = actor.state[Swings]
    if clocks.timer is not None:
        clocks.timer.cancel()
        clocks.timer = None
    if actor.target is not None and swings(actor.spec) and not control.is_servers(actor):
        _swing_when_ready(world, actor)


def swings(spec: Template) -> bool:
    """Tell whether an actor with these keys has a swing."""
    return spec.attack_damage not in (0, (0, 0))


def reach2(actor: Actor) -> int:
    """Return the greatest squared distance at which `actor` can swing."""
    if (fields := actor.spec.attack_range_fields) is not None:
        return max(fields * fields, NEIGHBOUR2)
    return actor.place.melee2


def in_reach(actor: Actor, target: Actor) -> bool:
    """Tell whether a target is near enough to swing at. A range in fields is a square."""
    if actor.spec.attack_range_fields is not None:
        return fields_apart(actor.at, target.at) <= actor.spec.attack_range_fields
    (x, y), (other_x, other_y) = actor.at, target.at
    dx, dy = x - other_x, y - other_y
    return dx * dx + dy * dy <= actor.place.melee2


def _held_back(world: World, actor: Actor, target: Actor) -> str | None:
    if reason := _unable(actor, target):
        return reason
    return _obstacle(world, actor, target) if in_reach(actor, target) else "out_of_range"


def _unable(actor: Actor, target: Actor) -> str | None:
    if actor.flying or target.flying:
        return "flying"
    if actor.stunned:
        return "stunned"
    if actor.feared or actor.confused or actor.pacified:
        return next(each for each in ("feared", "confused", "pacified") if getattr(actor, each))
    return None if actor.cast is None else "in_progress"


def _obstacle(world: World, actor: Actor, target: Actor) -> str | None:
    grid = actor.place.grid
    if grid.has_safezones and (grid.safe(target.at) or grid.safe(actor.at)):
        return "safezone"
    sees = in_sight(grid, actor.at, target.at) or world.content.rules.mu.swings_ignore_walls
    return None if sees else "no_sight"


def _swing_when_ready(world: World, actor: Actor) -> None:
    clocks, target = actor.state[Swings], actor.target
    assert target is not None
    running, clocks.timer = clocks.timer, None
    if not in_reach(actor, target) or _unable(actor, target) or _obstacle(world, actor, target):
        wait_ms = world.content.rules.think_ms
    else:
        wait_ms = _swing_ready_hands(world, actor, target, clocks.ready_ms)
        if actor.target is not target or clocks.timer is not None:
            return
    if running is None:
        running = world.schedule(wait_ms, timers.CASTS, _swing_when_ready, actor)
    else:
        world.repeat(running, wait_ms)
    clocks.timer = running


def _swing_ready_hands(world: World, actor: Actor, target: Actor, ready_ms: list[int]) -> int:
    """Swing each hand whose time has come, and return the wait until the next."""
    has_offhand = actor.spec.offhand_damage
    if ready_ms[0] <= world.ms:
        swing(world, actor, target, 0)
    if has_offhand and ready_ms[1] <= world.ms and actor.target is target:
        swing(world, actor, target, 1)
    return (min(ready_ms) if has_offhand else ready_ms[0]) - world.ms


def swing(world: World, actor: Actor, target: Actor, hand: int) -> None:
    """Swing the main hand (0) or the off hand (1) now, and start its clock."""
    swing_ms = modifiers.swing_time_ms(actor)
    ready_ms = actor.state[Swings].ready_ms
    ready_ms[hand] = world.ms + swing_ms
    if not hand and ready_ms[1] <= world.ms:
        ready_ms[1] = world.ms + swing_ms // 2
    if actor.auras:
        auras.end_on(world, actor, "swing")
    if not hand:
        for listener in world.listeners[moments.SWINGING]:
            if listener(world, actor, target):
                return
    _blow(world, actor, target, hand)


def swing_again(world: World, actor: Actor, count: int) -> None:
    """Give an actor extra blows at its target, on the next tick. They set off none of its procs."""
    world.schedule(0, timers.CASTS, _extra_blows, actor, count)


def wait_afresh(world: World, actor: Actor, from_ms: int) -> None:
    """Start the wait for both hands' next swings again."""
    actor.state[Swings].ready_ms[:] = [from_ms + modifiers.swing_time_ms(actor)] * 2


def _extra_blows(world: World, actor: Actor, count: int) -> None:
    for _ in range(count):
        target = actor.target
        if target is not None and swings(actor.spec) and not _held_back(world, actor, target):
            _blow(world, actor, target, 0, extra=True)


def _blow(world: World, actor: Actor, target: Actor, hand: int, extra: bool = False) -> None:
    world.emit(Swung(actor.key, target.key, _HANDS[hand], actor.state[Swings].ready_ms[hand]))
    if damage.misses(world, actor, target):
        damage.miss(world, actor, target, None)
    else:
        damage.deal(world, actor, target, damage.attack_roll(world, actor, hand == 1))
        if actor.auras or target.auras:
            moments.STRUCK(world, actor, target, "swing", extra)
