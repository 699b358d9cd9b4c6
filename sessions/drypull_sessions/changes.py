"""What an edit did to a run, in words."""

from __future__ import annotations

from drypull_core import text
from drypull_sessions.run import Run


def describe_changes(opening: str, old: Run, new: Run) -> str:
    """Return a few lines on how `new` differs from `old`, which ran the same commands."""
    return f"{opening}: played again to {text.clock(new.world.ms)}."
