"""Moves that the general rules make, and a player taking control."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import (
    geometry,
    sight,
)
from drypull_core.azerothcore.creatures.motion import CONTROLLED
from drypull_core.azerothcore.creatures.movers.trips import Jump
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
from drypull_core.space.geometry import Point


def connect(wiring: Wiring) -> None:
    """Add these listeners."""
    wiring.on(moments.MOVING, _on_setting_off)
    wiring.ask(moments.THROWING, _throw)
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


def _throw(world: World, actor: Actor, end: Point, flight_ms: int) -> bool | None:
    me = creature_of(actor)
    if me is None or actor.controlled:
        return None
    me.motion.catch_up()
    goal = me.spot_of(end)
    me.motion.start(Jump(goal, geometry.distance(me.spot, goal) * 1000 / flight_ms), CONTROLLED)
    return True
