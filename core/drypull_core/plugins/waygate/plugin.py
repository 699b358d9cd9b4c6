"""The plugin's commands and hooks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import msgspec

from drypull_core.engine.actor import Actor
from drypull_core.engine.plugin import DotCall, Plugin, dot_command, gm_command, on
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Died, Relogged
from drypull_core.feed.events.movement import Teleported
from drypull_core.feed.events.world import Configured
from drypull_core.plugins.waygate import csv_reader, layout, table, warnings
from drypull_core.plugins.waygate.events import ABOUT, REASONS, Attuned, TravelEnded, TravelStarted
from drypull_core.plugins.waygate.network import Network
from drypull_core.plugins.waygate.portal import Portals
from drypull_core.plugins.waygate.settings import Destination, WaygateSettings
from drypull_core.plugins.waygate.stones import Stones
from drypull_core.plugins.waygate.travel import Travel
from drypull_core.rules.basics import display
from drypull_core.rules.combat import lifecycle
from drypull_core.schema import Content, validate
from drypull_core.support.errors import BadInput, raise_all
from drypull_core.support.keys import KeyFault

_MADE_LATER = {"actor": r"(stone|taxi)_[1-9]\d*", "map": r"dest_[1-9]\d*"}
_Rows = tuple[Destination, ...]


class Waygate(Plugin[WaygateSettings]):
    """Fast travel between attuned stones."""

    name = "waygate"
    Settings = WaygateSettings
    events = (Attuned, TravelStarted, TravelEnded)
    reasons: ClassVar[Mapping[str, str]] = REASONS
    about = ABOUT
    files = ("destinations",)

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._network = Network(world, self.settings)
        self._stones = Stones(self._network)
        self._travel = Travel(self._network)
        self._portals = Portals(self._network, self._travel)

    @classmethod
    def read_file(cls, setting: str, data: bytes) -> list[dict[str, Any]]:
        """Read the destinations."""
        return csv_reader.read_destinations(data)

    @classmethod
    def derive(cls, settings: WaygateSettings, data: Mapping[str, Any]) -> dict[str, Any]:
        """Make a map, a stone and a flight master for each destination."""
        made = layout.derive(table.by_id(settings.destinations, settings.extra), settings, data)
        layout.check_names(settings, data, made)
        return made

    @classmethod
    def may_name(cls, kind: str, name: str) -> bool:
        """A reload can bring a destination of any id."""
        return kind in _MADE_LATER and re.fullmatch(_MADE_LATER[kind], name) is not None

    @classmethod
    def warnings(cls, settings: WaygateSettings, content: Content) -> Iterable[KeyFault]:
        """Find a stone on top of an NPC, a blocked arrival, and a zone on another map."""
        return warnings.warnings(settings, content)

    def use(self, actor: Actor, target: Actor) -> bool:
        """Attune a stone, or open one's own portal again."""
        for number in self._network.table:
            if target.key == layout.stone_key(number):
                self._stones.use(actor, number, target)
                return True
        return self._portals.use(actor, target)

    @dot_command("waygate")
    def open_portal(self, call: DotCall) -> None:
        """Call up a portal and its menu."""
        if call.words:
            usage = "say .waygate, .waygate reload or .waygate-direct ID"
            self.world.refuse(call.actor, "say", "unknown_command", usage)
        elif (actor := self._traveller(call)) is None:
            return
        elif not actor.alive or actor.flying:
            self.world.refuse(actor, "say", "flying" if actor.alive else "dead")
        else:
            self._portals.open(actor)

    @dot_command("waygate-direct")
    def travel_directly(self, call: DotCall) -> None:
        """Pick a destination by its id, with no menu."""
        if not re.fullmatch("[0-9]{1,12}", " ".join(call.words)):
            raise BadInput("write it as .waygate-direct ID")
        if (actor := self._traveller(call)) is not None:
            self._travel.pick(actor, int(call.words[0]), "say")

    @dot_command("waygate reload", reads="destinations")
    def reload(self, call: DotCall) -> None:
        """Take the destinations as the host has just read them."""
        actor = call.actor
        if actor is not None and not actor.spec.gm:
            self.world.refuse(actor, "say", "not_gm", f"gm set {actor.key} gm=true gives it")
            return
        try:
            self._network.update(self.settings, _rows_of(call))
        except BadInput as error:
            self.world.refuse(actor, "say", "bad_table", error.cause)
            text = f"The destinations were not reloaded, and the old ones stay. {error.cause}"
        else:
            text = f"Reloaded {len(self._network.table)} waygate destinations."
        display.message(self.world, actor, text)

    @gm_command("attune", "ACTOR ID|all")
    def attune(self, actor: Actor, which: int | str) -> None:
        """Attune one waygate stone, or all of them."""
        for number in self._ids("gm attune", which):
            self._stones.attune(actor, number)

    @gm_command("unattune", "ACTOR ID|all")
    def unattune(self, actor: Actor, which: int | str) -> None:
        """Take one attunement away, or all of them."""
        self._network.attuned(actor).difference_update(self._ids("gm unattune", which))

    @gm_command("goto", "ACTOR ID")
    def goto(self, actor: Actor, number: int) -> None:
        """Put an actor where travellers to a waygate stone arrive."""
        if self._network.stone(number) is None:
            self.world.refuse(None, "gm goto", "destination_gone", f"id {number}")
        else:
            self._travel.put_at_stone(actor, number)

    @on(Teleported)
    def _on_teleport(self, event: Teleported) -> None:
        actor, places = self.world.actors.get(event.actor), self.world.places
        if actor is None or actor.spec.npc or actor.map != event.map:
            return
        if places[event.map].spec.zone != places[event.start_map].spec.zone:
            self._stones.sense(actor)

    @on(Relogged)
    def _on_relog(self, event: Relogged) -> None:
        self._stones.forget_hint(event.actor)
        self._portals.dismiss(event.actor)
        self._travel.abandon(self.world.actors[event.actor], "changed_map", "logged out")

    @on(Configured)
    def _on_config(self, _: Configured) -> None:
        # Rows that came with a reload may clash with an `extra` that suits the loaded ones.
        try:
            self._network.update(self.settings)
        except BadInput as error:
            self._network.settings = self.settings
            self.world.refuse(None, "gm config", "bad_table", error.cause)

    @on(Died)
    def _on_death(self, event: Died) -> None:
        resident, body = (
            self.settings.residents.get(event.actor),
            self.world.actors.get(event.actor),
        )
        if resident is not None and body is not None:
            self.world.after(resident.respawn_ms, self._respawn, body)

    def _respawn(self, body: Actor) -> None:
        if self.world.actors.get(body.key) is body:
            lifecycle.despawn(self.world, body)
            lifecycle.enter(self.world, body.key, body.spec, body.template, *body.home)

    def _traveller(self, call: DotCall) -> Actor | None:
        """Return the caller if the network answers them, and otherwise say why it does not."""
        actor = call.actor
        if actor is None:
            self.world.refuse(None, "gm say", "bad_target", "the console cannot travel")
        elif not self.settings.enable:
            self.world.refuse(actor, "say", "disabled")
        elif dormant := self._network.dormant_for(actor):
            display.message(self.world, actor, self.settings.dormant_text)
            self.world.refuse(actor, "say", *dormant)
        else:
            return actor
        return None

    def _ids(self, command: str, which: int | str) -> list[int]:
        ids = [number for number in self._network.table if which in (number, "all")]
        if not ids:
            self.world.refuse(None, command, "destination_gone", f"id {which}")
        return ids


def _rows_of(call: DotCall) -> _Rows:
    """The rows come through a script's line, where anyone can have edited them."""
    if call.error is not None:
        raise BadInput(str(call.error))
    if not call.data:
        raise BadInput("waygate.destinations names no table")
    raise_all(list(validate.faults(call.data, _Rows, (), {})))
    try:
        return msgspec.convert(call.data, _Rows)
    except msgspec.ValidationError as error:
        raise BadInput(str(error)) from None
