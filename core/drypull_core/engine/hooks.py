"""How a rule tells higher rules of a moment without importing them.

A rule calls a `Hook` in the middle of its work, and each listener runs at once. A reaction is the
slower kind: it hears an event after the action that emitted it is over. `drypull_core.wiring` lists
both, in order, and each world is given that list.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar

from drypull_core.feed.events.base import Event

if TYPE_CHECKING:
    from drypull_core.engine.world import World

P = ParamSpec("P")
T = TypeVar("T")
E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Hook(Generic[P]):
    """A moment. Its listeners take the world, then its arguments, which have no keywords."""

    name: str

    def tell(self, world: World, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run every listener."""
        for listener in world.listeners.get(self.name, ()):
            listener(world, *args)

    # Calling an object is several times slower than calling a method, which counts at every blow.
    __call__ = tell


@dataclass(frozen=True)
class Question(Generic[P, T]):
    """A moment at which a listener may alter or veto. One with nothing to say returns None."""

    name: str

    def answers(self, world: World, *args: P.args, **kwargs: P.kwargs) -> Iterator[T]:
        """Ask the listeners one at a time, and yield what each has to say."""
        for listener in world.listeners.get(self.name, ()):
            if (answer := listener(world, *args)) is not None:
                yield answer

    def ask(self, world: World, *args: P.args, **kwargs: P.kwargs) -> T | None:
        """Return the first answer. Later listeners are not asked."""
        for listener in world.listeners.get(self.name, ()):
            answer: T | None = listener(world, *args)
            if answer is not None:
                return answer
        return None

    __call__ = ask


@dataclass
class Wiring:
    """Who hears what. Listeners run in the order in which they were added."""

    listeners: dict[str, list[Callable[..., Any]]] = field(default_factory=dict)
    reactions: dict[type[Event], list[Callable[..., None]]] = field(default_factory=dict)

    def on(self, hook: Hook[P], *listeners: Callable[Concatenate[World, P], object]) -> None:
        """Add listeners to a hook."""
        self.listeners.setdefault(hook.name, []).extend(listeners)

    def ask(
        self, question: Question[P, T], *listeners: Callable[Concatenate[World, P], T | None]
    ) -> None:
        """Add listeners to a question."""
        self.listeners.setdefault(question.name, []).extend(listeners)

    def after(self, kind: type[E], *reactions: Callable[[World, E], None]) -> None:
        """Add reactions to an event."""
        self.reactions.setdefault(kind, []).extend(reactions)


STARTING: Hook[[]] = Hook("starting")
"""The world is empty, and its plugins have not started."""
THINKING: Hook[[]] = Hook("thinking")
"""A tick's timers have all run. A listener calls `world.react()` after each actor's turn."""
