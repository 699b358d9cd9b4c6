"""A test made from the first part of a replay, with expectations added to it."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from drypull_core.script.checks import Failure
from drypull_core.script.parser import Parser
from drypull_core.script.runner import Entry, Runner
from drypull_core.support import text
from drypull_core.support.errors import DrypullError
from drypull_replays import library
from drypull_replays.edit.keep import Kept, destination, keep
from drypull_replays.format.index import is_plain_wait
from drypull_replays.format.recorder import Recorder
from drypull_replays.format.writer import already_there, replacing
from drypull_replays.reader import Replay
from drypull_replays.verify import rerun


class ChecksFailed(DrypullError):
    """The test would fail from the start, so it was not saved."""

    def __init__(self, failures: Sequence[Failure]) -> None:
        super().__init__(str(failures[0]))
        self.failures = failures


def keep_excerpt(
    replay: Replay,
    dest: Path,
    until_ms: int,
    checks: Sequence[Entry] = (),
    plugin_files: Sequence[Path] = (),
) -> Kept:
    """Save a replay up to a moment as a test, with each of `checks` judged at its own time."""
    if until_ms == replay.end_ms and not checks:
        return keep(replay, dest, seal=True)
    dest = destination(replay, dest)
    if os.path.lexists(dest):
        raise already_there(dest)
    # The recorded content, so that the test holds what was on screen, whatever the files say now.
    scenario = rerun.scenario_of(replay, plugin_files, as_recorded=True)
    script = with_checks(rerun.entries_until(replay, until_ms), until_ms, checks)
    lines = Parser(scenario).parse_all(enumerate(script, 1), recorded=True)
    seed = replay.header.seed
    with replacing(dest) as draft, Recorder(draft, scenario, seed, force=True) as recorder:
        runner = Runner(scenario, seed, [recorder])
        runner.run_all(lines, last=True)
        if runner.failures:
            raise ChecksFailed(runner.failures)
    library.protect(dest)
    return Kept(dest, recorder.index.checks)


def with_checks(entries: Sequence[Entry], end_ms: int, checks: Sequence[Entry]) -> Iterator[str]:
    """Yield the lines with each check put in at its time, dividing a wait where it must."""
    waiting = deque(sorted(checks, key=lambda check: check[0]))
    ends_ms = [*(ms for ms, _ in entries[1:]), end_ms]
    for (start_ms, line), over_ms in zip(entries, ends_ms, strict=False):
        now_ms = start_ms
        while waiting and waiting[0][0] < over_ms > start_ms:
            at_ms, check = waiting.popleft()
            if at_ms > now_ms:
                yield f"wait {text.duration(at_ms - now_ms)}"
                now_ms = at_ms
            yield check
        # A `wait for` looks back to the last command, so it needs no change to start later.
        divided = now_ms > start_ms and is_plain_wait(line)
        yield f"wait {text.duration(over_ms - now_ms)}" if divided else line
    yield from (check for _, check in waiting)
