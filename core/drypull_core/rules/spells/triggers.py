"""Spells that are cast by other spells, by auras' ticks and ends, and by auras' procs."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core.engine.actor import ActiveAura, Actor, Cast
from drypull_core.engine.world import World
from drypull_core.rules.combat import auras, damage
from drypull_core.rules.spells import casting
from drypull_core.schema.effects import Trigger
from drypull_core.schema.spells import Occasion, Proc
from drypull_core.space.geometry import Point

MAX_DEPTH = 12
"""How many spells may each be in the middle of triggering the next."""
MAX_PER_TICK = 5000
"""Missiles and auras spread a loop over time, where it could otherwise double on each round."""


@dataclass(slots=True)
class Nesting:
    """How far triggering has gone, so that spells that trigger one another come to a stop."""

    depth: int = 0
    ms: int = 0
    count: int = 0


def from_spell(
    world: World, caster: Actor, cast: Cast, trigger: Trigger, target: Actor | None, place: Point
) -> None:
    """Cast an effect's trigger for one target, or with None once for the whole spell."""
    once = target is None
    target = target or cast.target or caster
    aim: Actor | Point = caster if trigger.on == "caster" else target
    if once and world.content.spells[trigger.spell].target == "ground":
        aim = place
    by = caster if trigger.by == "caster" else target
    _cast(world, by, trigger, aim, cast.source or caster, by_aura=False)


def from_aura(world: World, bearer: Actor, active: ActiveAura, trigger: Trigger) -> None:
    """Cast the trigger of an aura's tick or end."""
    source = active.source or bearer
    by = source if trigger.by == "caster" else bearer
    aim = source if trigger.on == "caster" else bearer
    _cast(world, by, trigger, aim, source, by_aura=not active.removed)


def from_row(world: World, actor: Actor, key: str, aim: Actor) -> None:
    """Cast a creature's row's triggered spell, which may itself set off rows."""
    _cast(world, actor, Trigger(key), aim, actor, by_aura=False)


def on_struck(
    world: World, source: Actor, target: Actor, occasion: Occasion, triggered: bool
) -> None:
    """Set off both sides' procs. What a triggered spell does sets off none of its caster's."""
    for active in list(source.every_aura()) if not triggered else ():
        if active.aura.proc is not None and occasion in active.aura.proc.dealing:
            _proc(world, source, target, active, active.aura.proc)
    for active in list(target.every_aura()) if target is not source else ():
        if active.aura.proc is not None and occasion in active.aura.proc.taking:
            _proc(world, target, source, active, active.aura.proc)
        for part in active.parts if occasion == "swing" else ():
            if part.thorns:
                _hit_back(world, target, source, active, part.thorns)


def on_death(world: World, actor: Actor, killer: Actor | None) -> None:
    """Set off the procs for a kill."""
    if killer is not None and (killer.auras or actor.auras):
        on_struck(world, killer, actor, "kill", False)


def _proc(world: World, bearer: Actor, other: Actor, active: ActiveAura, proc: Proc) -> None:
    if active.removed or active.proccing or world.ms < active.proc_ready_ms:
        return
    if not world.dice.chance(bearer.key, "proc", proc.chance_pct):
        return
    active.proccing, active.proc_ready_ms = True, world.ms + proc.cooldown_ms
    active.procs += 1
    for part in active.parts:
        if (trigger := part.proc_trigger) is not None:
            aim = bearer if trigger.on == "caster" else other
            _cast(world, bearer, trigger, aim, bearer, by_aura=bearer.alive)
        if part.proc_damage:
            _hit_back(world, bearer, other, active, part.proc_damage)
    active.proccing = False
    if 0 < proc.charges <= active.procs:
        auras.end(world, bearer, active)


def _hit_back(
    world: World, bearer: Actor, other: Actor, active: ActiveAura, roll: int | tuple[int, int]
) -> None:
    amount = world.dice.roll(bearer.key, "aura", roll) * active.stacks
    damage.deal(world, bearer, other, amount, spell=active.spell, school=active.aura.school)


def _cast(
    world: World, by: Actor, trigger: Trigger, aim: Actor | Point, source: Actor, by_aura: bool
) -> None:
    if world.actors.get(by.key) is not by:
        return
    nesting = world.state[Nesting]
    if nesting.ms != world.ms:
        nesting.ms, nesting.count = world.ms, 0
    nesting.count += 1
    if nesting.depth >= MAX_DEPTH or nesting.count > MAX_PER_TICK:
        if nesting.count <= MAX_PER_TICK + 1:
            world.why("spell", trigger.spell, "endless_triggers", "", by)
        return
    credited = source is not by and not trigger.own_credit and source.key in world.actors
    nesting.depth += 1
    how = casting.How(
        source=source if credited else None, by_aura=by_aura, amounts=(trigger.amount,) * 3
    )
    fault = casting.trigger(world, by, trigger.spell, aim, how)
    nesting.depth -= 1
    if fault is not None:
        world.why("spell", trigger.spell, fault.reason, fault.detail, by)
