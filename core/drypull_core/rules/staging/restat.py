"""Giving an actor other template keys while the world runs."""

from __future__ import annotations

from collections.abc import Collection

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed
from drypull_core.rules.basics import control, mana, moments, values
from drypull_core.rules.combat import melee, threat
from drypull_core.rules.dialogue import quests
from drypull_core.schema.actors import Template

_VISIBLE_KEYS = (
    "name", "glyph", "team", "npc", "object", "max_health", "max_mana", "level", "class_id",
    "faction", "gm", "spells",
)  # fmt: skip


def restat(world: World, actor: Actor, spec: Template, given: Collection[str] = ()) -> None:
    """Give an actor new template keys. Starting values apply only when they are in `given`."""
    old = actor.spec
    if (old.team, old.object) != (spec.team, spec.object):
        moments.STOPPING(world, actor, "changed sides")
        moments.WITHDRAWING(world, actor, "changed sides")
        threat.leave_combat(world, actor)
    actor.place.remove(actor)
    actor.spec, actor.builtin_ai = spec, control.builtin_ai(world, spec)
    actor.place.add(actor)
    for key in _VISIBLE_KEYS:
        if getattr(old, key) != getattr(spec, key):
            world.emit(Changed(actor.key, key, getattr(spec, key)))
    if actor.alive:
        health = spec.health if "health" in given and spec.health else actor.health
        values.change(world, actor, "health", min(health, spec.max_health))
    mana_left = spec.mana if "mana" in given and spec.mana is not None else actor.mana
    values.change(world, actor, "mana", min(mana_left, spec.max_mana))
    for key in ("flags", "items"):
        if key in given:
            values.change(world, actor, key, getattr(spec, key))
    if "rewarded" in given:
        quests.set_rewarded(world, actor, spec.rewarded)
    if "copper" in given:
        values.add_money(world, actor, spec.copper - actor.copper)
    mana.keep_regenerating(world, actor)
    moments.RESTATTED(world, actor, old)
    if melee.swings(old) != melee.swings(spec):
        melee.restart_swings(world, actor)
