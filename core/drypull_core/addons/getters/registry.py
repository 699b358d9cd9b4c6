"""The getters, by their names in Lua."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import TypeVar

from drypull_core.addons.client import Client
from drypull_core.feed.view import ActorView

T = TypeVar("T")
Answer = tuple[object, ...]
Getter = Callable[[Client, str, str], Answer]
UnitGetter = Callable[[Client, ActorView, str], Answer]

NIL: Answer = (None,)
GETTERS: dict[str, Getter] = {}
TIMED: set[str] = set()
"""Those whose answers change with the clock alone. The rest change only with an event."""


def getter(*names: str, timed: bool = False) -> Callable[[Getter], Getter]:
    """Declare a getter. It takes an addon's first two arguments, with "" for nil."""

    def register(answer: Getter) -> Getter:
        GETTERS.update(dict.fromkeys(names, answer))
        TIMED.update(names if timed else ())
        return answer

    return register


def unit_getter(*names: str, nobody: Answer = NIL) -> Callable[[UnitGetter], Getter]:
    """Declare a getter whose first argument is a unit. It answers `nobody` if there is none."""

    def register(answer: UnitGetter) -> Getter:
        @functools.wraps(answer)
        def about_unit(client: Client, unit: str, second: str) -> Answer:
            actor = client.find_unit(unit)
            return nobody if actor is None else answer(client, actor, second)

        return getter(*names)(about_unit)

    return register


def flag(holds: object) -> Answer:
    """Return the client's true and false, which are 1 and nil."""
    return (1,) if holds else NIL


def nth(items: list[T], index: str, first: int = 1) -> T | None:
    """Return the item at an index that an addon gave, or None."""
    return next((each for n, each in enumerate(items, first) if str(n) == index), None)
