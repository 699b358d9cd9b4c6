"""The points at which a plugin joins the game."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from drypull_core.feed.events.base import Event
from drypull_core.schema.base import Spec

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor
    from drypull_core.engine.world import World
    from drypull_core.schema import Content
    from drypull_core.support.keys import KeyFault

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound=Spec)


@dataclass(frozen=True)
class Marked:
    """A plugin's method, as a decorator marked it."""

    kind: str
    name: Any
    method: Callable[..., Any]
    forms: tuple[str, ...] = ()
    reads: str | None = None


@dataclass(frozen=True)
class DotCall:
    """One use of a dot command."""

    actor: Actor | None
    """None on the server's console, which has every rank."""
    words: tuple[str, ...]
    """What followed the command's name."""
    data: Any = None
    """For a command that `reads` a file: what `read_file` made of it just now."""
    error: str | None = None
    """Why that file could not be read."""


class Plugin(Generic[S]):
    """Code for an encounter. A world makes one instance of each plugin that its content names.

    To stay replayable, a plugin draws from `world.dice`, waits with `world.after`, and opens
    no file.
    """

    name: ClassVar[str] = ""
    """What content calls it. Its settings are the table `plugins.NAME`."""
    Settings: ClassVar[type[Spec]] = Spec
    """`class Mine(Plugin[MySettings])` sets this too."""
    events: ClassVar[tuple[type[Event], ...]] = ()
    """Its own events, each tagged `NAME.event`."""
    reasons: ClassVar[Mapping[str, str]] = {}
    """The reasons that it gives in `why` and `refused`, each with its words for the log."""
    about: ClassVar[tuple[str, ...]] = ()
    """What its `why` events are about."""
    files: ClassVar[tuple[str, ...]] = ()
    """The settings that name a file. Loading puts what `read_file` returns in their place."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            named = typing.get_args(base) if typing.get_origin(base) is Plugin else ()
            if named and isinstance(named[0], type) and "Settings" not in vars(cls):
                cls.Settings = named[0]

    def __init__(self, world: World) -> None:
        self.world = world

    @property
    def settings(self) -> S:
        """Its settings as they are now; `gm config` can change them."""
        return self.world.scenario.settings[self.name]  # type: ignore[return-value]

    @classmethod
    def read_file(cls, setting: str, data: bytes) -> Any:
        """Turn the file named by one of `files` into plain data, or raise `BadInput`."""
        raise NotImplementedError(f"{cls.name} lists `files` but has no `read_file`")

    @classmethod
    def derive(cls, settings: S, data: Mapping[str, Any]) -> dict[str, Any]:
        """Return content that follows from the settings. The scenario's own keys win over it."""
        return {}

    @classmethod
    def warnings(cls, settings: S, content: Content) -> Iterable[KeyFault]:
        """Return what `drypull check` should warn of."""
        return ()

    @classmethod
    def may_name(cls, kind: str, name: str) -> bool:
        """Tell whether a script may name an `actor` or `map` that the plugin makes later."""
        return False

    def start(self) -> None:
        """Run once, when the scenario's actors have entered."""

    def gate_entering(self, actor: Actor, gate: str) -> str | None:
        """Return a text to turn a player away from a gate. The first plugin to do so wins."""
        return None

    def use(self, actor: Actor, target: Actor) -> bool:
        """Handle `use` on something within reach, and return True; or leave it to the rules."""
        return False

    @classmethod
    def hooks(cls, kind: str) -> dict[Any, Marked]:
        """Return the marked methods of one kind, by name."""
        return {hook.name: hook for hook in cls.all_hooks() if hook.kind == kind}

    @classmethod
    def all_hooks(cls) -> list[Marked]:
        """Return every marked method, in the order written."""
        members = {name: each for base in cls.__mro__[::-1] for name, each in vars(base).items()}
        return [hook for each in members.values() for hook in getattr(each, "drypull_hooks", ())]


def on(kind: str | type[Event]) -> Callable[[F], F]:
    """Call `method(event)` for each event of a type, once the action that emitted it is over."""
    return _mark("on", kind, ("event",))


def brain(name: str) -> Callable[[F], F]:
    """Call `method(actor)` every `rules.think_ms` for each living actor with `ai = NAME`."""
    return _mark("brain", name, ("actor",))


def spell_effect(name: str) -> Callable[[F], F]:
    """Call `method(caster, target)` for each target hit by a spell with `effect = NAME`."""
    return _mark("spell_effect", name, ("caster", "target"))


def dot_command(name: str, reads: str | None = None) -> Callable[[F], F]:
    """Call `method(DotCall)` on `say .NAME ...`. The longest name that matches is taken.

    With `reads`, the host first reads that setting's file again, and the replay keeps the result.
    """
    return _mark("dot_command", name, ("call",), reads=reads)


def gm_command(name: str, *forms: str) -> Callable[[F], F]:
    """Call `method(*arguments)` on the staging line `gm NAME ...`, with a form like `ACTOR N`."""
    return _mark("gm_command", name, None, forms)


def takes(function: Callable[..., Any], count: int) -> bool:
    """Tell whether a function can be called with that many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def _mark(
    kind: str,
    name: Any,
    given: tuple[str, ...] | None,
    forms: tuple[str, ...] = (),
    reads: str | None = None,
) -> Callable[[F], F]:
    """Mistakes raise while the class is defined, which gives them the plugin's own line."""
    is_event = kind == "on" and isinstance(name, type) and issubclass(name, Event)
    if not (isinstance(name, str) or is_event):
        raise TypeError(f'@{kind} needs a name, as in @{kind}("name")')
    if kind.endswith("_command"):
        name = name.lower().removeprefix(".")

    def mark(method: F) -> F:
        if inspect.iscoroutinefunction(method) or inspect.isgeneratorfunction(method):
            raise TypeError(f"@{kind} needs a plain method; to wait, use world.after")
        if given is not None and not takes(method, 1 + len(given)):
            raise TypeError(f"a method under @{kind} takes (self, {', '.join(given)})")
        vars(method).setdefault("drypull_hooks", []).append(
            Marked(kind, name, method, forms, reads)
        )
        return method

    return mark
