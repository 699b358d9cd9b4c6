"""What a session is started with."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    """The flags of `play` and `serve`, as plain values that can go to another process."""

    scenario: str | None = None
    seed: int | None = None
    """Without one: the replay's when branching, and otherwise a random one."""
    layers: Sequence[str] = ()
    sets: Sequence[str] = ()
    addons: Sequence[str] = ()
    plugin_files: Sequence[str] = ()
    record: str | None = None
    force: bool = False
    paused: bool = False
    from_replay: str | None = None
    at_ms: int | None = None
    """Where to leave `from_replay`. Without it, at its end."""
    as_recorded: bool = False
    """Use the content inside `from_replay`, and not today's files."""
