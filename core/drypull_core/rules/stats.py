"""Changing what an actor has and is: mana, money, and the keys of its template."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from drypull_core.ai import rows, turns
from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.feed.events.actors import Changed, Value
from drypull_core.feed.events.talk import Money
from drypull_core.rules import lifecycle
from drypull_core.rules.combat import melee, threat
from drypull_core.rules.dialogue import quests
from drypull_core.rules.spells import casting
from drypull_core.schema.actors import Template

if TYPE_CHECKING:
    from drypull_core.engine.world import World

_VISIBLE_KEYS = (
    "name", "glyph", "team", "npc", "object", "max_health", "max_mana", "level", "class_id",
    "faction", "gm", "spells",
)  # fmt: skip


def change(world: World, actor: Actor, key: str, value: Value) -> None:
    """Set `health`, `mana`, `flags`, `items`, `facing`, `pose` or `flying`, and say so."""
    if getattr(actor, key) != value:
        setattr(actor, key, value)
        world.emit(Changed(actor.key, key, value))


def add_money(world: World, actor: Actor, copper: int) -> None:
    """Give money, or take it when `copper` is negative. The caller checks that there is enough."""
    if copper:
        actor.copper += copper
        world.emit(Money(actor.key, copper, actor.copper))


def restat(world: World, actor: Actor, spec: Template, given: Collection[str] = ()) -> None:
    """Give an actor new template keys. Starting values apply only when they are in `given`."""
    old = actor.spec
    if (old.team, old.object) != (spec.team, spec.object):
        casting.cancel_all(world, actor, "changed sides")
        melee.set_target(world, actor, None)
        lifecycle.release_attackers(world, actor, "changed sides")
        threat.leave_combat(world, actor)
    actor.place.remove(actor)
    turns.discharge(world, actor)
    actor.spec = spec
    actor.place.add(actor)
    turns.enlist(world, actor)
    for key in _VISIBLE_KEYS:
        if getattr(old, key) != getattr(spec, key):
            world.emit(Changed(actor.key, key, getattr(spec, key)))
    if actor.alive:
        health = spec.health if "health" in given and spec.health else actor.health
        change(world, actor, "health", min(health, spec.max_health))
    mana = spec.mana if "mana" in given and spec.mana is not None else actor.mana
    change(world, actor, "mana", min(mana, spec.max_mana))
    for key in ("flags", "items"):
        if key in given:
            change(world, actor, key, getattr(spec, key))
    if "rewarded" in given:
        quests.set_rewarded(world, actor, spec.rewarded)
    if "copper" in given:
        add_money(world, actor, spec.copper - actor.copper)
    keep_regenerating(world, actor)
    if spec.ai != "creature":
        # Only that AI walks home, and until then nothing can hurt it.
        actor.evading = False
    rows.on_new_keys(world, actor, old)
    if melee.swings(old) != melee.swings(spec):
        melee.restart_swings(world, actor)


def keep_regenerating(world: World, actor: Actor) -> None:
    """Make sure that an actor who is short of mana will regain some."""
    if actor.regen_timer is None and actor.spec.mana_regen and actor.mana < actor.spec.max_mana:
        wait_ms = world.content.rules.regen_ms
        actor.regen_timer = world.schedule(wait_ms, timers.AURAS, _regenerate, actor)


def _regenerate(world: World, actor: Actor) -> None:
    actor.regen_timer = None
    if actor.alive:
        change(world, actor, "mana", min(actor.mana + actor.spec.mana_regen, actor.spec.max_mana))
        keep_regenerating(world, actor)
