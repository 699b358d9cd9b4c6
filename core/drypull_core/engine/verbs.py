"""Commands. A rule declares each of its own once, and the parser, help and docs read that.

A form is written as the user reads it, such as `ACTOR X Y [MAP]`. Its words are:

    ACTOR TARGET CREATURE          an actor, handed to the rule as an `Actor`
    SPELL AURA MAP QUEST TEMPLATE  a key of the content
    X Y                            a field, as one argument
    TIME                           a duration, in milliseconds
    N ID AMOUNT                    a whole number
    TEXT                           the rest of the line
    KEY=VALUE                      the rest of the line, as a tuple of `Setting`
    any other upper-case word      one word
    a|b|ID                         one of several; lower case stands for itself
    [WORD]                         may be left out, and so may all that follows
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

if TYPE_CHECKING:
    from drypull_core.feed.events.base import Event
    from drypull_core.loading.build import Scenario

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["play", "stage"]


class ActorRef(str):
    """An actor's key in a command. The world looks it up when the command is applied."""

    __slots__ = ()


@dataclass(frozen=True)
class Verb:
    """One kind of command."""

    name: str
    forms: tuple[str, ...]
    kind: Kind
    run: Callable[..., None]
    """Takes the world, then the acting `Actor` if it is a play command, then the arguments."""
    check: Callable[..., None] | None = None
    """Takes the scenario and the arguments, and raises `BadInput` before anything runs."""
    plugin: str | None = None
    """When set, `run` is a method of this plugin, and takes it in place of the world."""

    @property
    def refused_as(self) -> str:
        """What a `refused` event calls it: `go` for `go to`, but `gm place` in full."""
        return self.name.split()[0] if self.kind == "play" else self.name

    @property
    def summary(self) -> str:
        """The first line of the rule's docstring."""
        return (inspect.getdoc(self.run) or "").partition("\n")[0]


@dataclass(frozen=True)
class Command:
    """A verb with its arguments."""

    verb: Verb
    actor: str | None
    args: tuple[Any, ...] = ()
    data: str | None = None
    """JSON that the host read from a file for it."""


VERBS: dict[str, Verb] = {}
REACTIONS: dict[type[Event], list[Callable[..., None]]] = {}


def play(name: str, *forms: str, check: Callable[..., None] | None = None) -> Callable[[F], F]:
    """Declare something that an actor does."""
    return _declare(name, forms, "play", check)


def stage(name: str, *forms: str, check: Callable[..., None] | None = None) -> Callable[[F], F]:
    """Declare something that only the host may do."""
    return _declare(name, forms, "stage", check)


def reacts(*kinds: type[Event]) -> Callable[[F], F]:
    """Call a rule with the world and each such event, once the action that emitted it is over."""

    def register(rule: F) -> F:
        for kind in kinds:
            REACTIONS.setdefault(kind, []).append(rule)
        return rule

    return register


def verbs_of(scenario: Scenario) -> dict[str, Verb]:
    """Return the general rules' verbs, and those of the scenario's plugins."""
    from drypull_core import rules  # noqa: F401  (importing the rules declares their verbs)

    added = {
        f"gm {name}": Verb(f"gm {name}", hook.forms or ("",), "stage", hook.method, None, each.name)
        for each in scenario.plugins
        for name, hook in each.hooks("gm_command").items()
    }
    return VERBS | {name: verb for name, verb in added.items() if name not in VERBS}


def _declare(
    name: str, forms: tuple[str, ...], kind: Kind, check: Callable[..., None] | None
) -> Callable[[F], F]:
    def register(rule: F) -> F:
        VERBS[name] = Verb(name, forms or ("",), kind, rule, check)
        return rule

    return register
