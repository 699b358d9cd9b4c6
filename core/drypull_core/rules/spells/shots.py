"""Auto-repeat shots: one start, then a go for each shot."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, Cast
from drypull_core.engine.world import World
from drypull_core.feed.events.casts import RepeatStopped
from drypull_core.feed.view import ActorView
from drypull_core.rules.basics import modifiers
from drypull_core.rules.spells import cast_checks, casting


@dataclass(slots=True)
class Shooting:
    """A caster's auto-repeat spell, and when it may shoot again."""

    shots: Cast | None = None
    ready_ms: int = 0

    def show(self, view: ActorView) -> None:
        view.repeating = self.shots.key if self.shots else None


def aimed_at(caster: Actor, target: Actor) -> bool:
    """Tell whether the caster is shooting at this target."""
    shots = caster.state[Shooting].shots
    return shots is not None and shots.target is target


def start(world: World, caster: Actor, shots: Cast) -> None:
    """Begin shooting. Starting again does not bring the next shot forward."""
    caster.state[Shooting].shots = shots
    _shoot_when_ready(world, caster, shots)


def stop(world: World, caster: Actor, detail: str) -> None:
    """Stop shooting, if the caster is."""
    shots, caster.state[Shooting].shots = caster.state[Shooting].shots, None
    if shots is None:
        return
    if shots.timer is not None:
        shots.timer.cancel()
    world.emit(RepeatStopped(caster.key, shots.key, detail))


def _shoot_when_ready(world: World, caster: Actor, shots: Cast) -> None:
    """Shoot if the caster is standing still and not casting; a shot otherwise waits."""
    shooting = caster.state[Shooting]
    if shooting.ready_ms <= world.ms and not caster.walk.path and caster.cast is None:
        reason = cast_checks.aim_fault(world, caster, shots.spell, shots.target or shots.at)
        if reason is None and not cast_checks.affords(world, caster, shots.spell):
            reason = "no_power"
        if reason is not None:
            stop(world, caster, world.scenario.catalog.reasons[reason])
            return
        shooting.ready_ms = world.ms + modifiers.hastened(caster, shots.spell.repeat_ms)
        casting.go(world, caster, shots)
    if shooting.shots is shots:
        wait_ms = shooting.ready_ms - world.ms
        shots.timer = world.schedule(wait_ms, timers.CASTS, _shoot_when_ready, caster, shots)
