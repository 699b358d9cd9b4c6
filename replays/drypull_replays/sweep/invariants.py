"""What must hold in every run, whatever anyone does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from drypull_core.engine.projection import project_actor
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.combat import ChainHop
from drypull_core.feed.events.movement import Moved, Pushed
from drypull_core.feed.events.talk import Money
from drypull_core.feed.fold import fold
from drypull_core.feed.view import ActorView, View
from drypull_core.rules.basics.display import Bar
from drypull_core.rules.dialogue.menus import menu_of
from drypull_core.script.matching import literal
from drypull_core.space.geometry import field_along, fields_apart
from drypull_core.support import text
from drypull_replays.sweep import spell_invariants
from drypull_replays.sweep.result import Fault

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor
    from drypull_core.engine.world import World

_WHOLE_EVERY_MS = 1000
_ABOUT_FIELDS = ("actor", "caster", "target")

_IN_A_WALL = "someone is inside a wall"
_THROUGH_A_WALL = "someone went through a wall"
_NEGATIVE_MONEY = "money is negative"
_BAR_LEFT = "a bar is left behind"
_VIEW_DIFFERS = "the View differs from the world"


class Broken(Exception):
    """An invariant does not hold. It ends the run."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.detail)
        self.fault = fault


class _Breach(NamedTuple):
    title: str
    detail: str
    check: str = ""


class Invariants:
    """A sink that raises `Broken`.

    It checks each event, then everyone on the maps that the batch touched. The whole world is
    checked once a game second, since most of a large one is idle.
    """

    def __init__(self) -> None:
        self._view = View()
        self._next_whole_ms = 0
        self._chains: dict[tuple[str, str], set[str]] = {}
        self._waiting_poses: dict[str, str | None] = {}
        """For each actor with a bar: the pose that it took along with that bar."""
        self._poses: dict[str, str | None] = {}

    def on_line(self, ms: int, text: str) -> None:
        """Lines break nothing."""

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Check the events of a command or a tick, and the state that they leave."""
        for event in events:
            _raise(world, self._event_breach(world, event))
            try:
                fold(self._view, event)
            except (LookupError, AttributeError) as error:
                detail = f"it names {error}, which the events so far do not account for"
                _raise(world, _Breach(f"the View cannot take the event {event.type}", detail))
        if world.ms >= self._next_whole_ms:
            self.check(world)
            return
        for actor in _involved(world, events):
            self._check_actor(world, actor)
            if self._view.actors.get(actor.key) != project_actor(actor):
                self.check(world)

    def check(self, world: World) -> None:
        """Check the whole world as it is now."""
        self._next_whole_ms = world.ms + _WHOLE_EVERY_MS
        for actor in world.actors.values():
            self._check_actor(world, actor)
        for title, detail in spell_invariants.of_areas(world):
            _raise(world, _Breach(title, detail))
        self._view.ms = world.ms
        if self._view != (truth := world.view()):
            _raise(world, next(_differences(self._view, truth)))

    def _check_actor(self, world: World, actor: Actor) -> None:
        if breach := _state_breach(world, actor) or self._pose_breach(actor):
            _raise(world, breach)

    def _event_breach(self, world: World, event: Event) -> _Breach | None:
        if type(event) is Moved and event.actor in self._view.actors:
            return _step_breach(world, self._view.actors[event.actor], event)
        if type(event) is Pushed and event.actor in self._view.actors:
            return _push_breach(world, self._view.actors[event.actor], event)
        for title, detail in spell_invariants.of_event(world, self._view, event):
            return _Breach(title, detail)
        if type(event) is Money and event.copper < 0:
            detail = f"{event.actor} has {event.copper} copper"
            return _Breach(_NEGATIVE_MONEY, detail, "expect no money copper<0")
        if type(event) is ChainHop:
            hit = self._chains.setdefault((event.caster, event.spell), set())
            if event.hop == 0:
                hit.clear()
            if event.target in hit:
                detail = f"{event.caster}'s {event.spell} came back to {event.target}"
                return _Breach("a chain hit someone twice", detail, _never(event, "hop", "target"))
            hit.add(event.target)
        return None

    def _pose_breach(self, actor: Actor) -> _Breach | None:
        """A pose that began with a bar ends with it. Any other, such as sitting, may last."""
        key, pose = actor.key, actor.pose
        before, self._poses[key] = self._poses.get(key), pose
        if actor.state[Bar].progress is not None or actor.cast is not None:
            if pose != before:
                self._waiting_poses[key] = pose
        elif self._waiting_poses.pop(key, None) == pose and pose is not None:
            detail = f"{key} is still in the pose {pose!r}, though its bar is gone"
            return _Breach("a pose is left behind", detail, f"expect actor {key} pose=null")
        return None


def _involved(world: World, events: Sequence[Event]) -> list[Actor]:
    """Return everyone who shares a map with an actor that one of the events is about."""
    keys = (getattr(event, field, None) for event in events for field in _ABOUT_FIELDS)
    actors = (world.actors.get(key) for key in keys if isinstance(key, str))
    places = dict.fromkeys(each.place for each in actors if each is not None)
    return [each for place in places for each in place.everyone()]


def _raise(world: World, breach: _Breach | None) -> None:
    if breach is not None:
        raise Broken(Fault("invariant", breach.title, breach.detail, world.ms, breach.check))


def _never(event: Event, *fields: str) -> str:
    tests = " ".join(f"{name}={literal(getattr(event, name))}" for name in (*fields, "ms"))
    return f"expect no {event.type} {tests}"


def _step_breach(world: World, actor: ActorView, event: Moved) -> _Breach | None:
    grid = world.places[actor.map].grid
    step = event.to[0] - actor.at[0], event.to[1] - actor.at[1]
    if not actor.alive:
        title = "the dead walk"
    elif max(abs(step[0]), abs(step[1])) != 1:
        title = "a step is not one field long"
    elif actor.flying or (grid.inside(actor.at) and grid.can_step(actor.at, step)):
        return None
    else:
        title = _THROUGH_A_WALL if grid.walkable(event.to) else _IN_A_WALL
    detail = f"{actor.key} stepped from {literal(actor.at)} to {literal(event.to)}"
    return _Breach(title, detail, _never(event, "actor", "to"))


def _push_breach(world: World, actor: ActorView, event: Pushed) -> _Breach | None:
    grid = world.places[actor.map].grid
    for steps in range(1, fields_apart(event.start, event.end) + 1):
        at = field_along(event.start, event.end, steps)
        if not grid.walkable(at):
            way = f"from {literal(event.start)} to {literal(event.end)}"
            detail = f"{event.source} pushed {actor.key} {way}, but {literal(at)} is blocked"
            title = _THROUGH_A_WALL if grid.walkable(event.end) else _IN_A_WALL
            return _Breach(title, detail, _never(event, "actor", "end"))
    return None


def _state_breach(world: World, actor: Actor) -> _Breach | None:
    def breach(title: str, state: str, test: str) -> _Breach:
        return _Breach(title, f"{actor.key} {state}", f"expect actor {actor.key} {test}")

    spec, now_ms = actor.spec, world.ms
    if not (actor.flying or actor.spec.never_walks or actor.place.grid.walkable(actor.at)):
        at = literal(actor.at)
        return breach(_IN_A_WALL, f"is at {at} of {actor.map}", f"at!={at}")
    if actor.copper < 0:
        return breach(_NEGATIVE_MONEY, f"has {actor.copper} copper", "copper>=0")
    if not (0 < actor.health <= spec.max_health if actor.alive else actor.health == 0):
        state = f"is {'alive' if actor.alive else 'dead'} with {actor.health} of {spec.max_health}"
        return breach("health is out of range", state, f"health!={actor.health}")
    if not 0 <= actor.mana <= spec.max_mana:
        state = f"has {actor.mana} of {spec.max_mana}"
        return breach("mana is out of range", state, f"mana!={actor.mana}")
    if (cast := actor.cast) and (cast.ends_ms < now_ms or not actor.alive):
        state = f"is still casting {cast.key}, due at {text.clock(cast.ends_ms)}"
        return breach(_BAR_LEFT, state, "cast=null")
    if (bar := actor.state[Bar].progress) and (bar.ends_ms or 0) < now_ms:
        state = f"still shows {bar.label!r}, due at {text.clock(bar.ends_ms or 0)}"
        return breach(_BAR_LEFT, state, "progress=null")
    if (menu := menu_of(actor)) and menu.shown.source not in world.actors:
        state = f"has the menu of {menu.shown.source}, who is gone"
        return breach("a menu is left behind", state, "menu=null")
    for title, detail in spell_invariants.of_actor(world, actor):
        return _Breach(title, detail)
    return None


def _differences(folded: View, truth: View) -> Iterator[_Breach]:
    if folded.actors.keys() != truth.actors.keys():
        odd = ", ".join(sorted(folded.actors.keys() ^ truth.actors.keys()))
        yield _Breach(f"{_VIEW_DIFFERS} in who is there", f"only one of them has {odd}")
    pairs: list[tuple[str, View | ActorView, View | ActorView]]
    pairs = [(key, each, truth.actors[key]) for key, each in folded.actors.items()]
    for owner, ours, theirs in (*pairs, ("the world", folded, truth)):
        for name in ours.__struct_fields__:
            if (told := getattr(ours, name)) != (real := getattr(theirs, name)):
                detail = f"the events give {owner} {told!r}, but it has {real!r}"
                yield _Breach(f"{_VIEW_DIFFERS} in {name}", detail)
