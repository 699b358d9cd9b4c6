"""What a line of a script asks for, when it is not a command."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from drypull_core.engine.verbs import Command
from drypull_core.feed.events.base import Event
from drypull_core.script.matching import FieldTest


@dataclass(frozen=True, slots=True)
class Pattern:
    """A type of event, and tests on its fields."""

    type: str
    tests: tuple[FieldTest, ...]

    def matches(self, event: Event) -> bool:
        """Tell whether `event` is of the type and passes every test."""
        return event.type == self.type and all(
            test.holds(getattr(event, test.field, None)) for test in self.tests
        )


@dataclass(frozen=True, slots=True)
class Wait:
    """`wait 2s`"""

    duration_ms: int


@dataclass(frozen=True, slots=True)
class WaitFor:
    """`wait for EVENT key=value... within 60s`"""

    pattern: Pattern
    within_ms: int


@dataclass(frozen=True, slots=True)
class Mark:
    """`mark`"""


@dataclass(frozen=True, slots=True)
class Expect:
    """`expect [no | N | next] EVENT key=value...`"""

    pattern: Pattern
    count: int | Literal["some", "next"]
    unproven: tuple[tuple[str, str], ...] = ()
    """Each (kind, name) that a plugin must have made by now, or a typo in it would pass."""
    actors_ruled_out: tuple[str, ...] = ()
    """The actors that it names after `no` or with `!=`, which holds of one that never was."""


@dataclass(frozen=True, slots=True)
class ExpectActor:
    """`expect actor NAME key=value...`"""

    actor: str
    tests: tuple[FieldTest, ...]
    actors_ruled_out: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stale:
    """A recorded line that names something since removed."""

    cause: str
    is_check: bool


Step = Command | Wait | WaitFor | Mark | Expect | ExpectActor | Stale


@dataclass(frozen=True, slots=True)
class Line:
    """One line, as written and as understood."""

    text: str
    step: Step
    file: str | None = None
    number: int | None = None

    @property
    def is_check(self) -> bool:
        """Whether the line can fail."""
        step = self.step
        return step.is_check if isinstance(step, Stale) else isinstance(step, _CHECKS)


_CHECKS = (Expect, ExpectActor, WaitFor)
