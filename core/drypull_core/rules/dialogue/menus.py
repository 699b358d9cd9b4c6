"""The menu that a player has open. Every choice is held against the one last sent."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from drypull_core.engine.actor import Actor
from drypull_core.engine.verbs import play
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Relogged
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.talk import GossipClosed, GossipShown
from drypull_core.feed.view import ActorView
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.space.geometry import NEIGHBOUR2, Point, distance2
from drypull_core.support import limits, speech
from drypull_core.support.text import plain

_LEADING_MARKS = re.compile(r"^\W+")
_TRAILING_NOTE = re.compile(r" [(\[][^(\[]*$")


@dataclass(frozen=True, slots=True)
class Choice:
    """One option of a menu."""

    code: int
    """What `choose CODE` takes. Keep it the same from one showing to the next."""
    label: str
    pick: Callable[[], object] | None = None
    """Runs when it is chosen. The menu then closes, unless this shows another or returns False."""
    unmet: Callable[[], Unmet | None] | None = None
    """Asked when the menu is shown and again on the choice: a reason hides it, or refuses it."""
    pin: Point | None = None
    """Its place on the chart."""


@dataclass(frozen=True, slots=True, eq=False)
class OpenMenu:
    """What a player was last sent."""

    shown: GossipShown
    source: Actor
    offered: tuple[Choice, ...]
    hidden: tuple[Choice, ...]


@dataclass(slots=True)
class Reading:
    """The menu that a player has open, if any."""

    menu: OpenMenu | None = None

    def show(self, view: ActorView) -> None:
        view.menu = self.menu.shown if self.menu else None


def menu_of(actor: Actor) -> OpenMenu | None:
    """Return the menu that a player has open."""
    return actor.state[Reading].menu


def show(
    world: World,
    actor: Actor,
    source: Actor,
    text: str,
    choices: Sequence[Choice] = (),
    chart: str = "",
    landmarks: Sequence[Point] = (),
) -> None:
    """Send a menu from a creature or object within reach, in place of any that is open."""
    offered, hidden = _sift(world, actor, choices)
    for each in offered[limits.MENU_OPTIONS :]:
        detail = f"it holds {limits.MENU_OPTIONS} options"
        world.why("option", plain(each.label).strip(), "menu_full", detail, actor)
    _send(world, actor, source, text, offered[: limits.MENU_OPTIONS], hidden, chart, landmarks)


def show_list(
    world: World,
    actor: Actor,
    source: Actor,
    text: str,
    choices: Sequence[Choice],
    last: Choice,
    chart: str = "",
    landmarks: Sequence[Point] = (),
) -> None:
    """Like `show`, for any number of choices: they run over pages, each ending with `last`."""
    offered, hidden = _sift(world, actor, choices)
    if len(offered) >= limits.MENU_OPTIONS:
        room = limits.MENU_OPTIONS - 2
        rest = offered[room:]
        turn = partial(show_list, world, actor, source, text, rest, last, chart, landmarks)
        offered = [*offered[:room], Choice(code_for("more", str(rest[0].code)), "More »", turn)]
    _send(world, actor, source, text, [*offered, last], hidden, chart, landmarks)


@play("choose", "ID|TEXT", "TEXT")
def choose(world: World, actor: Actor, wanted: int | str) -> None:
    """Pick a menu's option by its action code, its text, or a unique start of its text."""
    _close_if_left(world, actor)
    menu = menu_of(actor)
    if menu is None:
        world.refuse(actor, "choose", "no_menu")
        return
    found = _matches(menu.offered, wanted)
    if len(found) > 1:
        world.refuse(actor, "choose", "ambiguous", " / ".join(plain(each.label) for each in found))
    elif not found:
        reasons = (_objection(each) for each in _matches(menu.hidden, wanted))
        absent = Unmet("not_offered", str(wanted)[:80])
        world.refuse(actor, "choose", *next(filter(None, reasons), absent))
    elif unmet := _objection(found[0]):
        world.refuse(actor, "choose", *unmet)
    else:
        stays = found[0].pick is not None and found[0].pick() is False
        if menu_of(actor) is menu and not stays:
            close(world, actor)


@play("close")
def close(world: World, actor: Actor) -> None:
    """Leave the open menu, if there is one."""
    if (menu := menu_of(actor)) is not None:
        shown, actor.state[Reading].menu = menu.shown, None
        world.emit(GossipClosed(actor.key, shown.source, shown.text, shown.options))


def within_reach(world: World, actor: Actor, other: Actor) -> bool:
    """Tell whether one actor is close enough to use another."""
    reach2 = max(actor.place.grid.limit2(world.content.rules.use_yards), NEIGHBOUR2)
    return actor.place is other.place and distance2(actor.at, other.at) <= reach2


def code_for(*keys: str) -> int:
    """Return a code that follows from keys alone, so that a recorded click outlives edits."""
    return 100_000_000 + zlib.crc32(".".join(keys).encode()) % 900_000_000


def spoken_to(actor: Actor, words: str) -> str:
    """Return a text with its placeholders filled in for this character."""
    spec = actor.spec
    return speech.expand(words, speech.Listener(spec.name, spec.class_id, spec.race, spec.gender))


def _objection(choice: Choice) -> Unmet | None:
    return choice.unmet() if choice.unmet else None


def _sift(
    world: World, actor: Actor, choices: Sequence[Choice]
) -> tuple[list[Choice], list[Choice]]:
    offered, hidden = [], []
    for each in choices:
        if unmet := _objection(each):
            world.why("option", plain(each.label).strip(), *unmet, actor)
            hidden.append(each)
        else:
            offered.append(each)
    return offered, hidden


def _send(
    world: World,
    actor: Actor,
    source: Actor,
    text: str,
    offered: Sequence[Choice],
    hidden: Sequence[Choice],
    chart: str,
    landmarks: Sequence[Point],
) -> None:
    if (old := menu_of(actor)) is not None and old.source is not source:
        close(world, actor)
    shown = GossipShown(
        actor=actor.key,
        source=source.key,
        text=text,
        options=tuple(plain(each.label).strip() for each in offered),
        labels=tuple(each.label for each in offered),
        codes=tuple(each.code for each in offered),
        chart=chart,
        pins=tuple(each.pin for each in offered) if chart else (),
        landmarks=tuple(landmarks),
    )
    actor.state[Reading].menu = menu = OpenMenu(shown, source, tuple(offered), tuple(hidden))
    world.emit(shown)
    world.after(0, _watch, world, actor, menu)


def _matches(choices: Sequence[Choice], wanted: int | str) -> list[Choice]:
    """The whole text comes first, then the text less a note such as its price, then a start."""
    if isinstance(wanted, int):
        return [each for each in choices if each.code == wanted]
    words = _folded(wanted)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda label: label == words,
        lambda label: _TRAILING_NOTE.sub("", label) == words,
        lambda label: bool(words) and label.startswith(words),
        lambda label: bool(words) and _LEADING_MARKS.sub("", label).startswith(words),
    )
    found = ([each for each in choices if test(_folded(each.label))] for test in tests)
    return next(filter(None, found), [])


def _folded(label: str) -> str:
    return " ".join(plain(label).casefold().replace("’", "'").split())


def _close_if_left(world: World, actor: Actor) -> None:
    if (menu := menu_of(actor)) is not None:
        source = menu.source
        able = actor.alive and source.alive and not actor.flying
        if not (able and within_reach(world, actor, source)):
            close(world, actor)


def _watch(world: World, actor: Actor, menu: OpenMenu) -> None:
    # Reacting to every step of every actor would tax the fights in which nobody talks.
    if menu_of(actor) is menu and world.actors.get(actor.key) is actor:
        _close_if_left(world, actor)
        world.after(0, _watch, world, actor, menu)


def on_departure(world: World, _: Event) -> None:
    """Close each menu whose reader or source has died or gone."""
    for actor in world.actors.values():
        if Reading in actor.state:
            _close_if_left(world, actor)


def on_relog(world: World, event: Relogged) -> None:
    """Close the menu of a player who logs out."""
    close(world, world.actors[event.actor])
