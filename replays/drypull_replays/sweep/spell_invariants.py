"""What must hold of auras, shields, crowd control and areas, as titles and details."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from drypull_core.feed.events.base import Event
from drypull_core.feed.events.combat import Damage
from drypull_core.feed.events.spells import AuraChanged, MissileLaunched
from drypull_core.feed.view import View
from drypull_core.rules.spells.aura_fields import Fields
from drypull_core.support import text

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor
    from drypull_core.engine.world import World

Breaches = Iterator[tuple[str, str]]

_CONTROLS = {
    "stunned": "stuns", "frozen": "freezes", "feared": "fears", "confused": "confuses",
    "silenced": "silences", "pacified": "pacifies",
}  # fmt: skip


def of_actor(world: World, actor: Actor) -> Breaches:
    """Check an actor's auras, and what they make of it."""
    actives = list(actor.every_aura())
    for active in actives:
        has = f"{actor.key} has {active.key}"
        if active.ends_ms is not None and active.ends_ms < world.ms:
            yield "an aura is left behind", f"{has} still, due at {text.clock(active.ends_ms)}"
        if active.removed or not (actor.alive or "death" in active.aura.outlasts):
            yield "an aura is left behind", f"{has}, which has ended or outlasts a death"
        if not 1 <= active.stacks <= active.aura.max_stacks:
            yield "stacks are out of range", f"{has} with {active.stacks} stacks"
        if active.absorb < 0:
            yield "a shield is overdrawn", f"{has} with {active.absorb} left to absorb"
    for state, key in _CONTROLS.items():
        if getattr(actor, state) != any(active.does(key) for active in actives):
            yield "crowd control differs from the auras", f"{actor.key}: {state} is wrong"
    if actor.cast is not None and not actor.cast.triggered:
        spell = actor.cast.spell
        if actor.silenced and spell.prevented_by == "silence":
            yield "the silenced cast", f"{actor.key} is casting {actor.cast.key}"


def of_areas(world: World) -> Breaches:
    """Check the areas that give auras."""
    lasting = world.state[Fields].lasting
    for each in lasting:
        about = f"{each.owner.key}'s {each.cast.key}"
        if each.ends_ms is not None and each.ends_ms < world.ms:
            yield "an area is left behind", f"{about} was due at {text.clock(each.ends_ms)}"
        if world.actors.get(each.owner.key) is not each.owner:
            yield "an area is left behind", f"{about} outlasts its caster's leaving"
    if {each.number for each in lasting if each.at is not None} != world.grounds.keys():
        yield "an area is left behind", "clients are shown other areas than there are"


def of_event(world: World, view: View, event: Event) -> Breaches:
    """Check an event against the view from just before it."""
    if type(event) is Damage and (event.absorbed < 0 or event.amount < 0):
        yield (
            "damage is negative",
            f"{event.target} took {event.amount}, absorbing {event.absorbed}",
        )
    if type(event) is MissileLaunched and event.lands_ms <= event.ms:
        yield "a missile lands before it flies", f"{event.caster}'s {event.spell}"
    if type(event) is AuraChanged and event.copy == 0 and event.actor in view.actors:
        before = view.actors[event.actor].auras.get(event.aura)
        if before is not None and (event.stacks > before.stacks or event.absorb > before.absorb):
            yield "an aura grew without being applied", f"{event.actor}'s {event.aura}"
