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
from types import ModuleType
from typing import Any, Literal, TypeVar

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


def play(name: str, *forms: str, check: Callable[..., None] | None = None) -> Callable[[F], F]:
    """Declare something that an actor does."""
    return _declare(name, forms, "play", check)


def stage(name: str, *forms: str, check: Callable[..., None] | None = None) -> Callable[[F], F]:
    """Declare something that only the host may do."""
    return _declare(name, forms, "stage", check)


def verbs_in(*modules: ModuleType) -> dict[str, Verb]:
    """Return the verbs that these modules declare, by name, in the order written."""
    members = (each for module in modules for each in vars(module).values())
    return {
        each.verb.name: each.verb
        for each in members
        if inspect.isfunction(each) and hasattr(each, "verb")
    }


def _declare(
    name: str, forms: tuple[str, ...], kind: Kind, check: Callable[..., None] | None
) -> Callable[[F], F]:
    def mark(rule: F) -> F:
        vars(rule)["verb"] = Verb(name, forms or ("",), kind, rule, check)
        return rule

    return mark
