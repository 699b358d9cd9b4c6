"""Speech, dot commands, and what a player's client tells the server."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

import msgspec

from drypull_core.engine.actor import Actor
from drypull_core.engine.plugin import DotCall
from drypull_core.engine.verbs import play, stage
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import CvarSet, Relogged, Selected
from drypull_core.feed.events.scripts import Emoted
from drypull_core.feed.events.talk import Said
from drypull_core.feed.view import ActorView
from drypull_core.rules.movement import walking
from drypull_core.support.errors import BadInput


@dataclass(slots=True)
class Cvars:
    """The client variables that a player has set."""

    values: dict[str, int] = field(default_factory=dict)

    def show(self, view: ActorView) -> None:
        view.cvars = dict(self.values)


@dataclass(slots=True)
class Selection:
    """Whom a player has selected."""

    target: str | None = None
    made: bool = False

    def show(self, view: ActorView) -> None:
        view.selected, view.has_selected = self.target, self.made


@play("say", "TEXT")
def say(world: World, actor: Actor, text: str) -> None:
    """Say something aloud, or give a dot command such as `.waygate`."""
    if text[:1] == "." and text[1:2].isalpha():
        _dot_command(world, actor, text)
    else:
        world.emit(Said(actor.key, text))


@play("emote", "N CREATURE")
def emote(world: World, actor: Actor, number: int, target: Actor) -> None:
    """Make a text emote at a creature, by its id: 101 is /wave, 34 is /dance."""
    if not actor.alive:
        world.refuse(actor, "emote", "dead")
    elif target.place is not actor.place:
        world.refuse(actor, "emote", "out_of_range", f"{target.name} is on another map")
    else:
        world.emit(Emoted(actor.key, number, target.key))


@stage("gm say", "TEXT")
def console(world: World, text: str) -> None:
    """Give a dot command on the server's console."""
    _dot_command(world, None, text)


@play("cvar", "NAME 0|1")
def cvar(world: World, actor: Actor, name: str, value: str) -> None:
    """Switch one of the client's variables."""
    actor.state[Cvars].values[name] = int(value)
    world.emit(CvarSet(actor.key, name, int(value)))


@play("target", "none|TARGET")
def select(world: World, actor: Actor, target: Actor | str) -> None:
    """Select someone, or nobody. It is the `target` that addons see, and starts no attack."""
    selection = actor.state[Selection]
    selection.target = None if isinstance(target, str) else target.key
    selection.made = True
    world.emit(Selected(actor.key, selection.target))


@play("relog")
def relog(world: World, actor: Actor) -> None:
    """Log out and in again."""
    walking.stop(world, actor)
    world.emit(Relogged(actor.key))


def match_dot_command(text: str, names: Collection[str]) -> tuple[str, tuple[str, ...]] | None:
    """Return the longest of `names` that `text` starts with, and the words after it."""
    words = text.removeprefix(".").split()
    for count in range(min(len(words), 4), 0, -1):
        if (name := " ".join(words[:count]).lower()) in names:
            return name, tuple(words[count:])
    return None


def _dot_command(world: World, actor: Actor | None, text: str) -> None:
    commands = world.plugin_methods.get("dot_command", {})
    found = match_dot_command(text, commands)
    if found is None:
        world.refuse(actor, "say", "unknown_command", text[:80])
        return
    carried = world.applying.data if world.applying else None
    try:
        read = msgspec.json.Decoder(dict, float_hook=Decimal).decode(carried or "{}")
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"the data after <<< is damaged: {error}") from None
    commands[found[0]](DotCall(actor, found[1], read.get("data"), read.get("error")))
