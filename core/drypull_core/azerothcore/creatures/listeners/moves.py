"""Moves that the general rules make, and a player taking control."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import (
    geometry,
    sight,
)
from drypull_core.azerothcore.creatures.motion import CONTROLLED
from drypull_core.azerothcore.creatures.movers.trips import Charge, Jump
from drypull_core.azerothcore.creatures.roster import creature_of, unit_of
from drypull_core.azerothcore.creatures.units import Body, Creature
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Wiring
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import ControlChanged
from drypull_core.feed.events.movement import Moved, Pushed, Teleported
from drypull_core.feed.events.spells import Charged
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import melee
from drypull_core.schema.effects import Effect
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import Point

_CHARGE_YARDS_PER_S, _LEAP_YARDS_PER_S, _FASTEST_LEAP_YARDS_PER_S = 42, 21, 28
_LEAPS = frozenset({"effect_41", "effect_42"})


def connect(wiring: Wiring) -> None:
    """Add these listeners."""
    wiring.on(moments.MOVING, _on_setting_off)
    wiring.ask(moments.THROWING, _throw)
    wiring.ask(moments.CHARGING, _charge)
    wiring.after(Moved, _on_moved)
    wiring.after(Teleported, _on_displaced)
    wiring.after(Pushed, _on_displaced)
    wiring.after(Charged, _on_displaced)
    wiring.after(ControlChanged, _on_control_changed)


def _on_setting_off(world: World, actor: Actor, detail: str) -> None:
    """A `move` command takes the place of the line that a creature was on."""
    if detail == "moved" and (me := creature_of(actor)):
        me.motion.legs.clear()
        me.motion.launcher = None


def _on_moved(world: World, event: Moved) -> None:
    if (actor := world.actors.get(event.actor)) is None:
        return
    unit = unit_of(world, actor)
    if not isinstance(unit, Body):
        sight.on_moved(unit)
    elif actor.at != unit.field or actor.exact is None:
        unit.roster.file(unit)
        unit.stir()
        sight.on_moved(unit)


def _on_displaced(world: World, event: Teleported | Pushed | Charged) -> None:
    if (actor := world.actors.get(event.actor)) is None:
        return
    unit = unit_of(world, actor)
    if isinstance(unit, Body):
        unit.roster.file(unit)
        unit.stir()
    if isinstance(unit, Creature) and actor.exact is None:
        unit.motion.legs.clear()
        unit.motion.top.take_over(unit)
        if isinstance(event, Teleported) and actor.home == (actor.map, actor.at):
            unit.home = unit.spawn_spot = unit.spot
    sight.on_moved(unit)


def _on_control_changed(world: World, event: ControlChanged) -> None:
    if (actor := world.actors.get(event.actor)) and (me := creature_of(actor)):
        me.motion.stop()
        me.motion.top.take_over(me)
        melee.restart_swings(world, actor)
        me.stir()


def _charge(
    world: World, actor: Actor, spell: Spell, effect: Effect, aim: Actor | Point
) -> bool | None:
    """A charge ends at the edge of its target's body, and a leap on top of it."""
    me = creature_of(actor)
    if me is None or actor.controlled:
        return None
    me.motion.catch_up()
    target = unit_of(world, aim) if isinstance(aim, Actor) else None
    goal = unit_of(world, aim).spot if isinstance(aim, Actor) else me.spot_of(aim)
    if not _LEAPS.isdisjoint(effect.tags or ()):
        yards_per_s = min(_LEAP_YARDS_PER_S * me.run_rate, _FASTEST_LEAP_YARDS_PER_S)
        me.motion.start(Jump(goal, yards_per_s), CONTROLLED)
    elif me.motion.slots[CONTROLLED] is None:
        if target is not None:
            goal = geometry.towards(goal, me.spot, target.reach)
        yards_per_s = float(spell.missile_speed_yards) or _CHARGE_YARDS_PER_S
        me.motion.start(Charge(goal, yards_per_s), CONTROLLED)
    return True


def _throw(world: World, actor: Actor, end: Point, flight_ms: int) -> bool | None:
    me = creature_of(actor)
    if me is None or actor.controlled:
        return None
    me.motion.catch_up()
    goal = me.spot_of(end)
    me.motion.start(Jump(goal, geometry.distance(me.spot, goal) * 1000 / flight_ms), CONTROLLED)
    return True
