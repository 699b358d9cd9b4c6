"""Where the rules' moments reach scripts, and how other packages set a row off."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import listeners
from drypull_core.azerothcore.creatures.brain import Brain
from drypull_core.azerothcore.creatures.listeners.arrivals import CHOOSING_BRAIN
from drypull_core.azerothcore.creatures.roster import unit_of
from drypull_core.azerothcore.creatures.units import Body, Creature
from drypull_core.azerothcore.smartai import actions, events, polls, targets
from drypull_core.azerothcore.smartai.brain import CreatureBrain, ObjectBrain
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Wiring
from drypull_core.engine.world import World
from drypull_core.feed.events.scripts import Emoted
from drypull_core.rules.basics import moments
from drypull_core.schema.tags import SCHOOLS

HANDLERS = (events, polls, targets, *actions.MODULES)
"""Importing these has bound their functions."""

_SCHOOL_FLAGS = {school: 1 << bit for bit, school in enumerate(SCHOOLS)}


def connect(wiring: Wiring) -> None:
    """Add the listeners of the server's creatures, and those of their scripts."""
    listeners.connect(wiring)
    wiring.ask(CHOOSING_BRAIN, _choose_brain)
    wiring.on(moments.SPELL_HIT, _on_spell_hit)
    wiring.after(Emoted, _on_emoted)


def raise_event(
    world: World, actor: Actor, event: str, invoker: Actor | None = None, *values: int
) -> None:
    """Tell an actor's script, if it has one, of an event that `events` binds."""
    unit = unit_of(world, actor)
    if isinstance(unit, Body):
        unit.brain.hear(event, None if invoker is None else unit_of(world, invoker), *values)


def _choose_brain(world: World, body: Body) -> Brain | None:
    name = body.template.text("ainame")
    if isinstance(body, Creature):
        return CreatureBrain(body) if name == "SmartAI" else None
    return ObjectBrain(body) if name == "SmartGameObjectAI" else None


def _on_spell_hit(world: World, caster: Actor, target: Actor, key: str) -> None:
    if not (_hears(world, target, "spell_hit") or _hears(world, caster, "spell_hit_target")):
        return
    number = key.removeprefix("spell_")
    spell_id = int(number) if number.isdecimal() else -1
    spell = world.content.spells[key]
    schools = sum(_SCHOOL_FLAGS.get(each, 0) for each in {spell.school, *spell.other_schools})
    raise_event(world, target, "spell_hit", caster, spell_id, schools)
    raise_event(world, caster, "spell_hit_target", target, spell_id, schools)


def _hears(world: World, actor: Actor, event: str) -> bool:
    unit = unit_of(world, actor)
    return isinstance(unit, Body) and event in unit.brain.hears


def _on_emoted(world: World, event: Emoted) -> None:
    player, target = world.actors.get(event.actor), world.actors.get(event.target)
    if player is not None and target is not None:
        raise_event(world, target, "emote_received", player, event.emote)
