"""Where a mechanic keeps what it knows of an actor or a world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Protocol, TypeVar, runtime_checkable

from drypull_core.feed.view import ActorView

T = TypeVar("T")


class States(dict[type[Any], Any]):
    """One object for each mechanic, found by its class and made on first use: `state[Swings]`.

    Such an object holds data, bound methods and partials, but no lambda or nested function, so that
    a world can be pickled.
    """

    __slots__ = ()

    def __missing__(self, kind: type[T]) -> T:
        self[kind] = made = kind()
        return made

    if TYPE_CHECKING:

        def __getitem__(self, kind: type[T]) -> T: ...


@runtime_checkable
class Shown(Protocol):
    """An actor's state of which a client sees something."""

    def show(self, view: ActorView) -> None:
        """Copy the visible part into the actor's view."""
