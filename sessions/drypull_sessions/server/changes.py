"""What an edit did to a run, in words."""

from __future__ import annotations

import asyncio

from drypull_core.support import text
from drypull_core.support.errors import BadInput
from drypull_replays.compare.content_changes import changes
from drypull_replays.compare.explanation import Difference
from drypull_replays.reader import Replay
from drypull_replays.verify import diff, verdict
from drypull_sessions.server.rerun import finishes_in_a_slice
from drypull_sessions.server.run import Run

_MAX_DIFFERENCES = 2


async def describe_changes(opening: str, old: Run, new: Run) -> str:
    """Return a few lines on how `new` differs from `old`, which ran the same commands."""
    headline = f"{opening}, and played again to {text.clock(new.world.ms)}."
    try:
        found = await _differences(Replay(old.path), Replay(new.path))
        events = [each.words for each in found] or ["So far, nothing goes differently."]
    except BadInput as error:
        found, events = [], [f"The two runs cannot be compared: {error}"]
    names = {name for each in found for name in each.names}
    changed = changes(old.scenario.content, new.scenario.content, names, new.scenario.origins)
    keys = verdict.changed_lines(changed)
    return "\n".join([headline, *keys, *events, *new.left_out()])


async def _differences(old: Replay, new: Replay) -> list[Difference]:
    """Compare in slices, since two long runs take seconds to read."""
    results: list[Difference | None] = []
    steps = map(results.append, diff.differences_in_steps(old, new))
    while not finishes_in_a_slice(steps):
        await asyncio.sleep(0)
    return list(filter(None, results))[:_MAX_DIFFERENCES]
