"""The portal that `.waygate` calls up, and the two pages of its menu."""

from __future__ import annotations

from functools import partial

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.plugins.waygate import layout
from drypull_core.plugins.waygate.network import Network
from drypull_core.plugins.waygate.settings import MOST_ID, Destination
from drypull_core.plugins.waygate.table import CONTINENTS
from drypull_core.plugins.waygate.travel import Travel
from drypull_core.rules.combat import lifecycle
from drypull_core.rules.dialogue import menus
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.space.geometry import DIRECTIONS, Point
from drypull_core.support import speech

# A destination's action code is its id. These lie above every id.
_LEAVE = MOST_ID + 1
_FIRST_CONTINENT = _LEAVE + 1
_BACK = _LEAVE + 100


class Portals:
    """Each character's portal. There is at most one, and it serves nobody else."""

    def __init__(self, network: Network, travel: Travel) -> None:
        self._network = network
        self._travel = travel
        self._world = network.world
        self._portals: dict[str, Actor] = {}

    def open(self, actor: Actor) -> None:
        """Call up a portal beside a character, and open its menu."""
        self.dismiss(actor.key)
        portal = lifecycle.spawn(self._world, layout.PORTAL, actor.map, _beside(self._world, actor))
        if portal is not None:
            self._portals[actor.key] = portal
            self._world.after(
                self._network.settings.portal_ms, lifecycle.despawn, self._world, portal
            )
            self._show_continents(actor, portal)

    def use(self, actor: Actor, target: Actor) -> bool:
        """Open the menu again, if `target` is this character's portal."""
        mine = self._portals.get(actor.key) is target
        if mine:
            self._show_continents(actor, target)
        return mine

    def dismiss(self, key: str) -> None:
        """Take a character's portal away, and so its menu."""
        if key in self._portals:
            lifecycle.despawn(self._world, self._portals.pop(key))

    def _show_continents(self, actor: Actor, portal: Actor) -> None:
        choices = [
            menus.Choice(
                _FIRST_CONTINENT + index,
                continent,
                partial(self._show_destinations, actor, portal, continent),
                partial(self._nothing_in, actor, continent),
            )
            for index, continent in enumerate(CONTINENTS)
        ]
        text = "The ley lines stir. Where would you go?"
        if all(self._nothing_in(actor, continent) for continent in CONTINENTS):
            text = "The ley lines stir, but lead nowhere yet. Attune a stone that is open to you."
        leave = menus.Choice(_LEAVE, "I changed my mind...", partial(self.dismiss, actor.key))
        menus.show(self._world, actor, portal, text, [*choices, leave])

    def _show_destinations(self, actor: Actor, portal: Actor, continent: str) -> None:
        rows = self._rows_in(continent)
        choices = [
            menus.Choice(
                number,
                self._label(actor, row),
                partial(self._pick, actor, number),
                partial(self._network.barred, actor, number),
                self._pin(row),
            )
            for number, row in rows.items()
        ]
        back = menus.Choice(_BACK, "« Back", partial(self._show_continents, actor, portal))
        landmarks = [self._pin(row) for row in rows.values()]
        text = f"You have {speech.coins(actor.copper)}. Choose a stone."
        menus.show_list(self._world, actor, portal, text, choices, back, continent, landmarks)

    def _pick(self, actor: Actor, number: int) -> None:
        self.dismiss(actor.key)
        menus.close(self._world, actor)
        if dormant := self._network.dormant_for(actor):
            self._world.refuse(actor, "choose", *dormant)
        else:
            self._travel.pick(actor, number, "choose")

    def _rows_in(self, continent: str) -> dict[int, Destination]:
        return {n: row for n, row in self._network.table.items() if row.continent == continent}

    def _nothing_in(self, actor: Actor, continent: str) -> Unmet | None:
        reasons = [self._network.barred(actor, number) for number in self._rows_in(continent)]
        if not all(reasons):
            return None
        if any(each and each.reason == "wrong_faction" for each in reasons):
            side = "the other side's" if actor.spec.faction else f"a side's; {actor.name} has none"
            return Unmet("wrong_faction", f"every stone attuned there is {side}")
        return Unmet("not_attuned", "to any stone there")

    def _label(self, actor: Actor, row: Destination) -> str:
        if self._network.debugging(actor):
            return f"{row.name} |cffff0000[debug]|r"
        if row.id is None or self._network.barred(actor, row.id):
            return row.name
        return f"{row.name} ({speech.coins(self._network.cost(actor, row))})"

    def _pin(self, row: Destination) -> Point:
        """The world's x points north, and its y west."""
        north, west = self._network.settings.chart_shift.get(row.zone, (0, 0))
        return -round(row.y + west), -round(row.x + north)


def _beside(world: World, actor: Actor) -> Point:
    (x, y), place = actor.at, actor.place
    steps = [(x + dx, y + dy) for dx, dy in DIRECTIONS if place.grid.can_step(actor.at, (dx, dy))]
    taken = {each.at for each in world.actors.values() if each.place is place}
    return min(steps, key=lambda at: at in taken, default=actor.at)
