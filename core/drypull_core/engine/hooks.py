"""How a rule tells higher rules of a moment without importing them.

A rule calls a `Hook` in the middle of its work, and each listener runs at once. A reaction is the
slower kind: it hears an event after the action that emitted it is over. `drypull_core.wiring` lists
both, in order, and each world is given that list.

Calling a hook costs more than most listeners do. So at the few moments that come with every blow or
step, the rule goes through `world.listeners[HOOK]` itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload

from drypull_core.feed.events.base import Event

if TYPE_CHECKING:
    from drypull_core.engine.world import World

P = ParamSpec("P")
T = TypeVar("T")
E = TypeVar("E", bound=Event)


class Hook(str, Generic[P]):
    """A moment, by its name. Its listeners take the world, then its arguments, with no keywords."""

    __slots__ = ()

    def __call__(self, world: World, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run every listener."""
        for listener in world.listeners[self]:
            listener(world, *args, **kwargs)


class Question(str, Generic[P, T]):
    """A moment at which a listener may alter or veto. One with nothing to say returns None."""

    __slots__ = ()

    def __call__(self, world: World, *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Return the first answer. Later listeners are not asked."""
        for listener in world.listeners[self]:
            if (answer := listener(world, *args, **kwargs)) is not None:
                return answer
        return None

    def answers(self, world: World, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        """Ask the listeners one at a time, and yield what each has to say."""
        for listener in world.listeners[self]:
            if (answer := listener(world, *args, **kwargs)) is not None:
                yield answer


class Listeners(Protocol):
    """Each moment's listeners, which may be none."""

    @overload
    def __getitem__(self, moment: Hook[P], /) -> list[Callable[Concatenate[World, P], object]]: ...
    @overload
    def __getitem__(
        self, moment: Question[P, T], /
    ) -> list[Callable[Concatenate[World, P], T | None]]: ...


@dataclass
class Wiring:
    """Who hears what. Listeners run in the order in which they were added."""

    listeners: Listeners = field(default_factory=lambda: defaultdict[str, list[Any]](list))
    reactions: dict[type[Event], list[Callable[..., None]]] = field(default_factory=dict)

    def on(self, hook: Hook[P], *listeners: Callable[Concatenate[World, P], object]) -> None:
        """Add listeners to a hook."""
        self.listeners[hook].extend(listeners)

    def ask(
        self, question: Question[P, T], *listeners: Callable[Concatenate[World, P], T | None]
    ) -> None:
        """Add listeners to a question."""
        self.listeners[question].extend(listeners)

    def after(self, kind: type[E], *reactions: Callable[[World, E], None]) -> None:
        """Add reactions to an event."""
        self.reactions.setdefault(kind, []).extend(reactions)


STARTING: Hook[[]] = Hook("starting")
"""The world is empty, and its plugins have not started."""
THINKING: Hook[[]] = Hook("thinking")
"""A tick's timers have all run. A listener calls `world.react()` after each actor's turn."""
