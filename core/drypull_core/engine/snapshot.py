"""A copy of a world at one moment, from which any number of worlds can go on.

It is a pickle, which never leaves memory. `copy.deepcopy` would share a closure between the copies,
and so corrupt both in silence, while pickle refuses one. What never changes is not copied: content,
classes and plain functions are held by reference, which also covers a plugin that was loaded from a
file and cannot be imported by name.
"""

from __future__ import annotations

import io
import pickle
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Generic, TypeVar

from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import Verb
from drypull_core.schema.base import Spec

T = TypeVar("T")

_UNCHANGING = (Scenario, Spec, Verb)


@dataclass(frozen=True)
class Snapshot(Generic[T]):
    """An object and all that it refers to, as they were."""

    data: bytes
    shared: list[object]

    def restore(self) -> T:
        """Return a new copy."""
        restored: T = _Unpickler(self).load()
        return restored


def take(subject: T, unchanging: tuple[type, ...] = ()) -> Snapshot[T] | None:
    """Return a snapshot, or None if something in `subject` cannot be pickled.

    Instances of `unchanging` are held by reference too.
    """
    file = io.BytesIO()
    pickler = _Pickler(file, (*_UNCHANGING, *unchanging))
    try:
        pickler.dump(subject)
    except Exception:  # A plugin's own objects can fail to pickle in any way.
        return None
    return Snapshot(file.getvalue(), pickler.shared)


def _shared(number: int) -> object:
    """Stand for a look-up in `Snapshot.shared`, which `_Unpickler` puts in its place."""
    raise NotImplementedError


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, unchanging: tuple[type, ...]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.shared: list[object] = []
        self._unchanging = unchanging

    def reducer_override(self, value: Any) -> Any:
        # Unlike `persistent_id`, this is not called for each number, string and container.
        if value is _shared or not (isinstance(value, self._unchanging) or _is_constant(value)):
            return NotImplemented
        self.shared.append(value)
        return _shared, (len(self.shared) - 1,)


class _Unpickler(pickle.Unpickler):
    def __init__(self, snapshot: Snapshot[Any]) -> None:
        super().__init__(io.BytesIO(snapshot.data))
        self._shared = snapshot.shared

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _shared.__name__):
            return self._shared.__getitem__
        return super().find_class(module, name)


def _is_constant(value: object) -> bool:
    """Tell whether it is a sentinel, or a class or function that cannot hold part of a world."""
    if isinstance(value, FunctionType):
        # `<lambda>` and `<locals>` mark those that were made while the world ran.
        captured = set(value.__code__.co_freevars) - {"__class__"}
        return not captured and "<" not in value.__code__.co_qualname
    if isinstance(value, type):
        return "<" not in value.__qualname__
    return type(value) is object
