"""Auto-repeat shots: one start, then a go for each shot."""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, Cast
from drypull_core.feed.events.casts import RepeatStopped
from drypull_core.rules.combat import auras
from drypull_core.rules.spells import cast_checks, casting

if TYPE_CHECKING:
    from drypull_core.engine.world import World


def start(world: World, caster: Actor, shots: Cast) -> None:
    """Begin shooting. Starting again does not bring the next shot forward."""
    caster.repeat = shots
    _shoot_when_ready(world, caster, shots)


def stop(world: World, caster: Actor, detail: str) -> None:
    """Stop shooting, if the caster is."""
    shots, caster.repeat = caster.repeat, None
    if shots is None:
        return
    if shots.timer is not None:
        shots.timer.cancel()
    world.emit(RepeatStopped(caster.key, shots.key, detail))


def _shoot_when_ready(world: World, caster: Actor, shots: Cast) -> None:
    """Shoot if the caster is standing still and not casting; a shot otherwise waits."""
    if caster.shot_ready_ms <= world.ms and not caster.path and caster.cast is None:
        reason = cast_checks.aim_fault(world, caster, shots.spell, shots.target or shots.at)
        if reason is None and not cast_checks.affords(caster, shots.spell):
            reason = "no_power"
        if reason is not None:
            stop(world, caster, world.scenario.catalog.reasons[reason])
            return
        caster.shot_ready_ms = world.ms + auras.hastened(caster, shots.spell.repeat_ms)
        casting.go(world, caster, shots)
    if caster.repeat is shots:
        wait_ms = caster.shot_ready_ms - world.ms
        shots.timer = world.schedule(wait_ms, timers.CASTS, _shoot_when_ready, caster, shots)
