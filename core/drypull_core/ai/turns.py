"""Who thinks when. Each AI thinks every `rules.think_ms`, staggered by order of entry."""

from __future__ import annotations

from bisect import insort
from dataclasses import dataclass, field
from itertools import filterfalse

from drypull_core.ai import creature, party, rows
from drypull_core.engine.actor import Actor
from drypull_core.engine.place import entry_order
from drypull_core.engine.world import World
from drypull_core.schema.actors import MONSTER_AI, PARTY_ROLES, SERVER_AI, Template
from drypull_core.support.limits import TICK_MS, whole_ticks


@dataclass(slots=True)
class Turns:
    """The actors that think on each tick of a round, in order of entry."""

    actors: dict[int, list[Actor]] = field(default_factory=dict)
    ticks: int = 1
    """How long a round is."""


def enlist(world: World, actor: Actor) -> None:
    """Give an actor its turn, if it has an AI."""
    spec = actor.spec
    idle = spec.object or (spec.team == "neutral" and spec.ai == "creature")
    if actor.builtin_ai not in ("none", SERVER_AI, MONSTER_AI) and not idle:
        turns = world.state[Turns]
        turns.ticks = whole_ticks(world.content.rules.think_ms) // TICK_MS
        insort(turns.actors.setdefault(actor.number % turns.ticks, []), actor, key=entry_order)


def discharge(world: World, actor: Actor) -> None:
    """Take an actor's turn away."""
    for turn in world.state[Turns].actors.values():
        if actor in turn:
            turn.remove(actor)


def on_new_keys(world: World, actor: Actor, old: Template) -> None:
    """Give or take an actor's turn, as its new keys say."""
    discharge(world, actor)
    enlist(world, actor)


def enlist_all(world: World) -> None:
    """Deal the turns again, since `rules.think_ms` may have changed."""
    world.state[Turns].actors.clear()
    for actor in world.actors.values():
        enlist(world, actor)


def take_turns(world: World) -> None:
    """Let those think whose turn this tick is, unless they are dead, stunned or under control."""
    turns = world.state[Turns]
    due = tuple(turns.actors.get(world.ms // TICK_MS % turns.ticks, ()))
    for actor in filterfalse(world.settled.__contains__, due):
        if not actor.alive or actor.controlled or actor.stunned:
            continue
        spec = actor.spec
        if spec.ai == "creature":
            creature.think(world, actor)
        else:
            if spec.ai_rows:
                rows.run_due(world, actor)
            if spec.ai in PARTY_ROLES:
                party.think(world, actor)
            elif spec.ai != "none":
                world.plugin_methods["brain"][spec.ai](actor)
        if world.unanswered:
            world.react()
