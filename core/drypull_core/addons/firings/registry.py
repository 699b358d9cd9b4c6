"""The translators, by the event that each takes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from drypull_core.addons.client import Client
from drypull_core.feed.events.base import Event

Firings = Iterator[tuple[str, dict[str, Any]]]
Translator = Callable[[Client, Any], Firings]
T = TypeVar("T", bound=Translator)

TRANSLATORS: dict[type[Event], list[tuple[Translator, bool]]] = {}


def fires(*kinds: type[Event], detail: bool = False) -> Callable[[T], T]:
    """Declare a translator. With `detail`, it yields only events that are declared as detail."""

    def register(translate: T) -> T:
        for kind in kinds:
            TRANSLATORS.setdefault(kind, []).append((translate, detail))
        return translate

    return register
