"""From a pick to an arrival: the checks, the wait, the checks again, and only then the charge."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from drypull_core.engine.actor import Actor
from drypull_core.engine.place import Place
from drypull_core.plugins.waygate.events import Outcome, TravelEnded, TravelStarted
from drypull_core.plugins.waygate.network import Network
from drypull_core.rules.basics import display, values
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.rules.movement import walking
from drypull_core.space.geometry import Point, distance2, heading
from drypull_core.support import text
from drypull_core.support.limits import whole_ticks

_POSE = "channelling"
_RUNE_FIELDS = 2


@dataclass(frozen=True, eq=False)
class _Wait:
    number: int
    name: str
    place: Place
    at: Point


class Travel:
    """Every journey by waygate. A character has at most one under way."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._world = network.world
        self._waits: dict[Actor, _Wait] = {}

    def pick(self, actor: Actor, number: int, command: str) -> None:
        """Check a pick, whatever the menu showed, and begin the wait."""
        network = self._network
        at_once = network.debugging(actor)
        if unmet := self._closed(number) or (None if at_once else self._refusal(actor, number)):
            self._world.refuse(actor, command, *unmet)
            return
        row = network.table[number]
        wait = _Wait(number, row.name, actor.place, actor.at)
        wait_ms = 0 if at_once else whole_ticks(network.settings.channel_ms)
        cost = 0 if at_once else network.cost(actor, row)
        self.abandon(actor, "moved", "another journey took its place")
        self._waits[actor] = wait
        self._world.emit(TravelStarted(actor.key, number, row.name, wait_ms, cost))
        if at_once:
            self._arrive(actor, wait, cost)
        elif wait_ms:
            self._channel(actor, row.name, wait_ms)
            self._world.after(wait_ms, self._on_time, actor, wait)
        else:
            self._on_time(actor, wait)

    def abandon(self, actor: Actor, outcome: Outcome, detail: str) -> None:
        """End a character's wait early, if there is one."""
        if actor in self._waits:
            self._stop_channelling(actor)
            self._end(actor, outcome, detail)

    def put_at_stone(self, actor: Actor, number: int) -> None:
        """Set a character down in front of a stone, looking back at it."""
        stone = self._network.stone(number)
        assert stone is not None
        walking.teleport(self._world, actor, stone.map, self._network.arrival(number, stone))
        values.change(self._world, actor, "facing", heading(actor.at, stone.at))

    def _closed(self, number: int) -> Unmet | None:
        if not self._network.settings.enable:
            return Unmet("disabled")
        return None if self._network.stone(number) else Unmet("destination_gone", f"id {number}")

    def _refusal(self, actor: Actor, number: int) -> Unmet | None:
        if actor in self._waits:
            return Unmet("already_travelling", f"to {self._waits[actor].name}")
        if not actor.alive or actor.flying:
            return Unmet("flying" if actor.alive else "dead")
        return self._unfit(actor, number)

    def _unfit(self, actor: Actor, number: int) -> Unmet | None:
        """The checks that are made both at the pick and at the end of the wait."""
        if barred := self._network.barred(actor, number):
            return barred
        if actor.in_combat:
            return Unmet("in_combat")
        cost = self._network.cost(actor, self._network.table[number])
        if cost > actor.copper:
            return Unmet(
                "cannot_afford", f"needs {text.money(cost)}, has {text.money(actor.copper)}"
            )
        return None

    def _strayed(self, actor: Actor, wait: _Wait) -> Unmet | None:
        if not actor.alive:
            return Unmet("dead")
        if actor.place is not wait.place:
            return Unmet("changed_map")
        grid, tolerance = actor.place.grid, self._network.settings.move_tolerance_yards
        if distance2(actor.at, wait.at) > grid.limit2(tolerance):
            return Unmet("moved", f"{grid.yards_between(actor.at, wait.at)}, over {tolerance}")
        return None

    def _channel(self, actor: Actor, name: str, wait_ms: int) -> None:
        world, kit = self._world, self._network.settings.channel_visual_kit
        display.message(world, actor, f"Hold still while the way to {name} opens...")
        display.show_progress(world, actor, f"Waygate: {name}", wait_ms)
        if kit:
            display.show_visual(world, "rune", actor, wait_ms, _RUNE_FIELDS, kit)
        values.change(world, actor, "pose", _POSE)

    def _stop_channelling(self, actor: Actor) -> None:
        values.change(self._world, actor, "pose", None)
        display.clear_progress(self._world, actor)

    def _on_time(self, actor: Actor, wait: _Wait) -> None:
        if self._waits.get(actor) is not wait:
            return
        if self._world.actors.get(actor.key) is not actor:
            del self._waits[actor]
            return
        self._stop_channelling(actor)
        dormant = self._network.dormant_for(actor)
        unmet = (
            self._closed(wait.number)
            or (Unmet("disabled", dormant.detail) if dormant else None)
            or self._strayed(actor, wait)
            or self._unfit(actor, wait.number)
        )
        if unmet:
            self._end(actor, cast(Outcome, unmet.reason), unmet.detail)
        else:
            self._arrive(actor, wait, self._network.cost(actor, self._network.table[wait.number]))

    def _arrive(self, actor: Actor, wait: _Wait, cost: int) -> None:
        values.add_money(self._world, actor, -cost)
        self.put_at_stone(actor, wait.number)
        self._end(actor, "arrived", "")

    def _end(self, actor: Actor, outcome: Outcome, detail: str) -> None:
        wait = self._waits.pop(actor)
        self._world.emit(TravelEnded(actor.key, wait.number, wait.name, outcome, detail))
