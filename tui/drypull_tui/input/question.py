"""What the prompt asks, and the ways to answer it without typing everything."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Suggestions(NamedTuple):
    """What could stand at the cursor."""

    start: int = 0
    """Where the part that each option replaces begins."""
    options: tuple[str, ...] = ()
    usage: str = ""
    summary: str = ""


class Question(NamedTuple):
    """One use of the prompt."""

    label: str
    on_answer: Callable[[str], None]
    text: str = ""
    """What the answer starts as."""
    complete: Callable[[str], Suggestions] = lambda text: Suggestions()
    history: Sequence[str] = ()
    """Earlier answers, oldest first."""
