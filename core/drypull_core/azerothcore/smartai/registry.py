"""Binds functions to the declared events, actions and targets.

A function has the name of its declaration, and names whichever of the declared parameters it
needs. An action may first ask for `me`, which must then be a creature, and for `target`, in which
case it is called for each target of the kind that `each` gives.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from drypull_core.azerothcore.creatures.units import Unit
from drypull_core.azerothcore.declarations.notation import Role
from drypull_core.azerothcore.declarations.script_row import DECLARED, Part

F = TypeVar("F", bound=Callable[..., Any])
Kinds = type[Unit] | tuple[type[Unit], ...]

Found = Sequence[Unit | None]
"""What a poll returns: those who could be its invoker, and none at all if it does not hold."""
HOLDS: Found = (None,)


class Action(NamedTuple):
    """How to carry out an action."""

    call: Callable[..., None]
    each: Kinds | None
    needs_creature: bool
    needs_targets: bool
    reports: bool
    """It may turn out to do nothing, so it calls `run.fired()` itself."""


class Poll(NamedTuple):
    """An event that the server tests for whenever its row's timer has run out."""

    test: Callable[..., Found]
    in_combat: bool
    """It is tested only while the creature is engaged."""
    needs_victim: bool
    retry_ms: tuple[int, int] | Literal["repeat"] | None
    """The wait after a miss. With none it is tested again on every tick."""
    about_others: bool
    """Whether it holds depends on others, so nothing stirs the creature when that changes."""
    has_conditions: bool
    miss: str | None
    """The reason to give for a miss."""


HEARD: dict[int, Callable[..., bool]] = {}
POLLS: dict[int, Poll] = {}
ACTIONS: dict[int, Action] = {}
TARGETS: dict[int, Callable[..., list[Unit]]] = {}


def heard(*names: str) -> Callable[[F], F]:
    """Bind the test of whether a row is about something that its script has heard."""

    def bind(test: F) -> F:
        HEARD.update({number_of("event", name): test for name in names or (test.__name__,)})
        return test

    return bind


def polled(
    *names: str,
    in_combat: bool = False,
    needs_victim: bool = False,
    retry_ms: tuple[int, int] | Literal["repeat"] | None = None,
    about_others: bool = False,
    has_conditions: bool = True,
    miss: str | None = None,
) -> Callable[[F], F]:
    """Bind a test that changes nothing, and draws no dice."""

    def bind(test: F) -> F:
        poll = Poll(test, in_combat, needs_victim, retry_ms, about_others, has_conditions, miss)
        POLLS.update({number_of("event", name): poll for name in names or (test.__name__,)})
        return test

    return bind


def action(
    *names: str, each: Kinds | None = None, needs_targets: bool = False, reports: bool = False
) -> Callable[[F], F]:
    """Bind an action."""

    def bind(call: F) -> F:
        needs_creature = "me" in inspect.signature(call).parameters
        bound = Action(call, each, needs_creature, needs_targets or each is not None, reports)
        ACTIONS.update({number_of("action", name): bound for name in names or (call.__name__,)})
        return call

    return bind


def target(*names: str) -> Callable[[F], F]:
    """Bind a way of finding targets."""

    def bind(find: F) -> F:
        TARGETS.update({number_of("target", name): find for name in names or (find.__name__,)})
        return find

    return bind


def arguments(call: Callable[..., Any], part: Part) -> tuple[int, ...]:
    """Return the values of the parameters that a bound function names."""
    return tuple(map(part.get, parameters_of(call)))


@cache
def parameters_of(call: Callable[..., Any]) -> tuple[str, ...]:
    """Return the declared parameters that a bound function names."""
    names = list(inspect.signature(call).parameters)[1:]
    return tuple(name for name in names if name not in ("me", "target"))


def number_of(role: Role, name: str) -> int:
    """Return the number of a declared event, action or target."""
    return _numbers(role)[name]


@cache
def _numbers(role: Role) -> dict[str, int]:
    return {each.name: number for number, each in DECLARED[role].items()}
