"""How rules and plugins show themselves: messages, states, progress bars, visuals and maps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from drypull_core.engine.actor import Actor, key_of
from drypull_core.engine.place import Place
from drypull_core.engine.world import World
from drypull_core.feed.events.talk import Message
from drypull_core.feed.events.world import MapAdded, Progress, State, Visual
from drypull_core.feed.view import ActorView
from drypull_core.schema.maps import MapSpec
from drypull_core.space.geometry import Point
from drypull_core.support.keys import title_for
from drypull_core.support.limits import whole_ticks


@dataclass(slots=True)
class Bar:
    """An actor's progress bar."""

    progress: Progress | None = None

    def show(self, view: ActorView) -> None:
        view.progress = self.progress


def message(world: World, actor: Actor | None, text: str) -> None:
    """Tell one player something, or everyone."""
    world.emit(Message(key_of(actor), text))


def show_state(
    world: World,
    key: str,
    title: str,
    value: str | None,
    text: str = "",
    ends_ms: int | None = None,
    closed_gates: Sequence[str] = (),
) -> None:
    """Put a world event's state on the screen, or with no value take it off."""
    state = State(key, title, value, text, ends_ms, tuple(closed_gates))
    if value is None:
        world.states.pop(key, None)
    else:
        world.states[key] = state
    world.emit(state)


def show_progress(world: World, actor: Actor, label: str, duration_ms: int) -> None:
    """Give an actor a progress bar, until `clear_progress`."""
    actor.state[Bar].progress = progress = Progress(
        actor.key, label, world.ms + whole_ticks(duration_ms)
    )
    world.emit(progress)


def clear_progress(world: World, actor: Actor) -> None:
    """Take an actor's progress bar away, if it has one."""
    bar = actor.state[Bar]
    if bar.progress is not None:
        label, bar.progress = bar.progress.label, None
        world.emit(Progress(actor.key, label, None))


def show_visual(
    world: World,
    kind: str,
    where: Actor | tuple[str, Point],
    duration_ms: int = 0,
    radius_fields: int = 0,
    kit: int = 0,
) -> None:
    """Draw or play something on an actor, or on a field of a map."""
    actor = where if isinstance(where, Actor) else None
    map_key, at = (where.map, where.at) if isinstance(where, Actor) else where
    world.emit(Visual(kind, map_key, at, key_of(actor), radius_fields, duration_ms, kit))


def add_map(world: World, key: str, spec: MapSpec) -> None:
    """Make a map, or draw one again. The caller moves anyone whom that leaves in a wall."""
    if not spec.name:
        spec = msgspec.structs.replace(spec, name=title_for(key))
    world.places.setdefault(key, Place(key, spec, world.content.rules, world.settled)).redraw(spec)
    world.terrain.pop(key, None)
    world.added_maps[key] = MapAdded(key, spec.name, spec.rows, str(spec.yards_per_field))
    world.emit(world.added_maps[key])
