"""Who is in the hatchery: laying its eggs, bringing Selupan in, and clearing it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.engine.actor import Actor
from drypull_core.engine.place import Place
from drypull_core.plugins.raklion.settings import BOSS, EGG, RaklionSettings
from drypull_core.rules.combat import lifecycle
from drypull_core.rules.movement import walking
from drypull_core.rules.spells import summons
from drypull_core.schema.actors import ActorSpec
from drypull_core.space.geometry import Point

if TYPE_CHECKING:
    from drypull_core.engine.plugin import Plugin


class Nest:
    """The hatchery's map and creatures. It knows nothing of the event's states."""

    def __init__(self, plugin: Plugin[RaklionSettings]) -> None:
        self._plugin = plugin
        self._world = plugin.world

    @property
    def place(self) -> Place:
        """The hatchery."""
        return self._world.places[self._plugin.settings.hatchery_map]

    def exists(self) -> bool:
        """Tell whether the scenario has the map."""
        return self._plugin.settings.hatchery_map in self._world.places

    def entrances(self) -> list[str]:
        """Return the gates that lead in from other maps."""
        key, gates = self._plugin.settings.hatchery_map, self._world.content.gates
        return [name for name, gate in gates.items() if gate.to_map == key != gate.map]

    def everyone(self) -> list[Actor]:
        """Return all who are in it, in order of entry."""
        place = self.place
        return [each for each in self._world.actors.values() if each.place is place]

    def living(self, template: str) -> list[Actor]:
        """Return the eggs, or the Selupans, that are alive in it."""
        return [each for each in self.everyone() if each.template == template and each.alive]

    def players(self) -> list[Actor]:
        """Return the players in it, dead ones included."""
        return [each for each in self.everyone() if each.spec.team == "party" and not each.spec.npc]

    def landing(self) -> Point:
        """Return where Selupan falls."""
        grid, wanted = self.place.grid, self._plugin.settings.landing
        if wanted is None:
            gates = self._world.content.gates
            marks = [spec.at for spec in self._placed_eggs().values()]
            marks = marks or [gates[key].to for key in self.entrances()[:1]]
            xs, ys = zip(*(marks or [(grid.width // 2, grid.height // 2)]), strict=True)
            wanted = sum(xs) // len(xs), sum(ys) // len(ys)
        return grid.nearest_free(wanted) or wanted

    def lay_eggs(self) -> None:
        """Replace all eggs: the scenario's own where it put them, or else a clutch at random."""
        self.clear_eggs()
        world, placed = self._world, self._placed_eggs()
        for key, spec in placed.items():
            if key in world.actors:
                lifecycle.despawn(world, world.actors[key])
            lifecycle.enter(world, key, spec, EGG, spec.map, spec.at)
        fields = summons.free_fields(self.place, self.landing(), self._plugin.settings.egg_radius)
        for _ in range(0 if placed else self._plugin.settings.egg_count):
            if not fields:
                world.why("summon", EGG, "no_room", f"in {self.place.spec.name}")
                return
            at = fields.pop(world.dice.below("raklion", "egg", len(fields)))
            lifecycle.spawn(world, EGG, self.place.key, at)

    def clear_eggs(self) -> None:
        """Take away every egg, whole or broken."""
        for each in self.everyone():
            if each.template == EGG:
                lifecycle.despawn(self._world, each)

    def bring_selupan(self) -> Actor | None:
        """Bring Selupan in, as `selupan` unless someone alive has that key."""
        world, holder = self._world, self._world.actors.get(BOSS)
        if holder is not None and holder.alive:
            return lifecycle.spawn(world, BOSS, self.place.key, self.landing())
        if holder is not None:
            lifecycle.despawn(world, holder)
        placed = world.content.actors.get(BOSS)
        spec = placed if placed and placed.template == BOSS else world.content.templates[BOSS]
        return lifecycle.enter(world, BOSS, spec, BOSS, self.place.key, self.landing())

    def dismiss_summons(self, summoner: Actor) -> None:
        """Take away the living creatures that `summoner` brought in."""
        for each in summons.summons_of(self._world, summoner):
            lifecycle.despawn(self._world, each)

    def send_out(self) -> None:
        """Put every player where the way out leads, or else beside the way in."""
        outside = self._outside()
        for each in self.players():
            if outside is None:
                self._world.why("teleport", each.key, "no_path", "the hatchery has no gate")
                continue
            place = self._world.places[outside[0]]
            taken = {one.at for one in self._world.actors.values() if one.place is place}
            at = place.grid.nearest_free(outside[1], taken) or outside[1]
            walking.teleport(self._world, each, place.key, at)

    def _outside(self) -> tuple[str, Point] | None:
        key, gates = self.place.key, self._world.content.gates.values()
        ways = [(gate.to_map, gate.to) for gate in gates if gate.map == key != gate.to_map]
        ways += [(gate.map, gate.area[:2]) for gate in gates if gate.to_map == key != gate.map]
        return ways[0] if ways else None

    def _placed_eggs(self) -> dict[str, ActorSpec]:
        actors, key = self._world.content.actors.items(), self.place.key
        return {name: spec for name, spec in actors if spec.template == EGG and spec.map == key}
