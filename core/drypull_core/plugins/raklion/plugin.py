"""Where Raklion joins the game: each method here is one of the points that any plugin has."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from drypull_core.engine.actor import Actor
from drypull_core.engine.plugin import Plugin, brain, gm_command, on, spell_effect
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Despawned, Died, Spawned
from drypull_core.feed.events.casts import CastWent
from drypull_core.feed.events.combat import Damage
from drypull_core.feed.events.movement import GateDenied, Teleported
from drypull_core.feed.events.world import Configured
from drypull_core.plugins.raklion import selupan
from drypull_core.plugins.raklion.events import PatternChanged
from drypull_core.plugins.raklion.hatchery import Hatchery
from drypull_core.plugins.raklion.selupan import Selupan
from drypull_core.plugins.raklion.settings import BOSS, FALL, FREEZE, RaklionSettings, derive
from drypull_core.rules.basics import display
from drypull_core.rules.combat import damage
from drypull_core.rules.movement import gates, walking
from drypull_core.support.keys import split_key


class Raklion(Plugin[RaklionSettings]):
    """Selupan, the hatchery event, and its gate."""

    name = "raklion"
    Settings = RaklionSettings
    events = (PatternChanged,)
    about = ("teleport",)

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._hatchery = Hatchery(self, self._on_arrival)
        self._minds: dict[str, Selupan] = {}
        self._turned_away: set[str] = set()

    @classmethod
    def derive(cls, settings: RaklionSettings, data: Mapping[str, Any]) -> dict[str, Any]:
        """Give the fall its radius, and both pushes their distances and classes."""
        return derive(settings, data)

    @classmethod
    def may_name(cls, kind: str, name: str) -> bool:
        """Let a script name Selupan before he has fallen."""
        return (kind, name) == ("actor", BOSS)

    def start(self) -> None:
        """Begin the event, if the scenario has a hatchery."""
        if self._hatchery.nest.exists():
            self._hatchery.start()

    def gate_entering(self, actor: Actor, gate: str) -> str | None:
        """Turn players away from the closed hatchery."""
        closed = self._hatchery.is_closed and gate in self._hatchery.nest.entrances()
        return self.settings.closed_text if closed else None

    @gm_command("raklion", "state off|eggs|battle|closed")
    def jump(self, _: str, state: str) -> None:
        """Jump to a state of the Raklion event. `closed` holds until the next such line."""
        if self._hatchery.nest.exists():
            self._hatchery.jump(state)
        else:
            detail = f"raklion.hatchery_map is {self.settings.hatchery_map}"
            self.world.refuse(None, "gm raklion", "unknown_name", detail)

    @brain(BOSS)
    def think(self, actor: Actor) -> None:
        """Start the clock of an actor who was given this brain after entering the world."""
        self._mind_of(actor)

    @brain("latecomer")
    def come_late(self, actor: Actor) -> None:
        """Wait until the hatchery has closed, then try its gate once."""
        if not self._hatchery.is_closed or actor.walk.path or actor.key in self._turned_away:
            return
        hatchery = self.settings.hatchery_map
        if actor.map != hatchery and (leg := gates.first_leg(self.world, actor, {hatchery})):
            walking.walk_to(self.world, actor, leg[1])

    @spell_effect(FREEZE)
    def plain_hit(self, caster: Actor, target: Actor) -> None:
        """Deal one roll of attack damage, which no skill multiplier raises."""
        amount = damage.attack_roll(self.world, caster)
        damage.deal(self.world, caster, target, amount, spell=FREEZE)

    @spell_effect("selupan_teleport")
    def diagonal_teleport(self, caster: Actor, target: Actor) -> None:
        """Move the target `raklion.teleport_distance` along a diagonal."""
        selupan.teleport(self.world, target, self.settings.teleport_distance)

    @on(Spawned)
    def _on_spawn(self, event: Spawned) -> None:
        actor = self.world.actors.get(event.actor)
        if actor is not None and actor.spec.ai == BOSS:
            self._mind_of(actor, shadow=True)
        self._hatchery.look_again()

    @on(CastWent)
    def _on_cast(self, event: CastWent) -> None:
        """A fall counts whoever called for it, so that a script's is not followed by his own."""
        if event.spell == FALL and (actor := self.world.actors.get(event.caster)):
            display.show_visual(self.world, "ring", (actor.map, actor.at), 0, self._fall_radius())
            if mind := self._minds.get(actor.key):
                mind.has_fallen = True

    @on(Damage)
    def _on_damage(self, event: Damage) -> None:
        if event.target in self._minds and event.source is not None:
            self._minds[event.target].last_attacker = self.world.actors.get(event.source)

    @on(Died)
    def _on_death(self, event: Died) -> None:
        if actor := self.world.actors.get(event.actor):
            if actor.template == BOSS:
                self._hatchery.nest.dismiss_summons(actor)
            self._hatchery.on_death(actor)

    @on(Despawned)
    @on(Teleported)
    def _on_leaving(self, _: Despawned | Teleported) -> None:
        self._hatchery.look_again()

    @on(GateDenied)
    def _on_denial(self, event: GateDenied) -> None:
        self._turned_away.add(event.actor)

    @on(Configured)
    def _on_config(self, event: Configured) -> None:
        ours = split_key(event.key)[:2] == ("plugins", self.name) or event.key.startswith("gates")
        if ours and self._hatchery.nest.exists():
            self._hatchery.show()

    def _mind_of(self, actor: Actor, shadow: bool = False) -> Selupan:
        mind = self._minds.get(actor.key)
        if mind is None or mind.actor is not actor:
            mind = self._minds[actor.key] = Selupan(self, actor)
            if shadow:
                where, wait_ms = (actor.map, actor.at), self.settings.action_ms
                display.show_visual(self.world, "shadow", where, wait_ms, self._fall_radius())
        return mind

    def _fall_radius(self) -> int:
        area = self.world.content.spells[FALL].area
        return (area.radius_fields if area else None) or 0

    def _on_arrival(self, actor: Actor) -> None:
        self._mind_of(actor).act()
