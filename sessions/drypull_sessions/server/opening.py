"""From a plan to a session: a scenario from its start, or a replay from one of its moments."""

from __future__ import annotations

import asyncio
import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from drypull_core.engine.scenario import Scenario
from drypull_core.loading import loader
from drypull_core.schema.source import Source
from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_replays import library, pruning
from drypull_replays.format import outputs
from drypull_replays.format.index import is_plain_wait, is_wait
from drypull_replays.reader import Replay
from drypull_replays.verify import rerun
from drypull_sessions import wire
from drypull_sessions.plan import Plan
from drypull_sessions.seeds import new_seed
from drypull_sessions.server.checkpoints import Played
from drypull_sessions.server.recordings import Recordings
from drypull_sessions.server.rerun import finishes_in_a_slice
from drypull_sessions.server.run import over_by
from drypull_sessions.server.session import Session


class Start(NamedTuple):
    """Where a session's first run begins."""

    scenario: Scenario
    seed: int
    played: Sequence[Played] = ()
    until_ms: int = 0
    replay: Path | None = None
    """The one that it branches from."""


async def open_session(plan: Plan) -> Session:
    """Load what the plan names, and begin recording. Raises `BadInput`."""
    record = None if plan.record is None else outputs.replay_path(Path(plan.record))
    start = load_start(plan)
    if record is not None and start.replay and record.exists() and record.samefile(start.replay):
        raise BadInput("a branch cannot be recorded over its own replay", record)
    recordings = Recordings(record, plan.force)
    run = recordings.begin(start.scenario, start.seed)
    steps = run.repeating(over_by(start.played, start.until_ms), start.until_ms)
    try:
        while not finishes_in_a_slice(steps):
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        run.discard()
        raise
    recordings.adopt(run)
    run.take_events()
    pruning.prune_recordings(spare=[start.replay] if start.replay else [])
    session = Session(plan, run, recordings)
    session.greeting += (wire.Notice("warning", line) for line in run.left_out())
    session.publish()
    return session


def load_start(plan: Plan) -> Start:
    """Load what the plan names. Raises `BadInput`."""
    if plan.from_replay is None:
        source = Source(plan.scenario or "", tuple(plan.layers), tuple(plan.sets))
        start = Start(loader.load(source, plugin_files(plan)), new_seed())
    else:
        replay = Replay(library.find(plan.from_replay))
        scenario, seed = _scenario_of(replay, plan), replay.header.seed
        start = Start(scenario, seed, _played_in(replay), _moment(replay, plan.at_ms), replay.path)
    seed = start.seed if plan.seed is None else plan.seed
    return start._replace(scenario=_with_addons(start.scenario, plan), seed=seed)


def plugin_files(plan: Plan) -> list[Path]:
    """Return the plan's plugin files."""
    return [Path(each).absolute() for each in plan.plugin_files]


def _scenario_of(replay: Replay, plan: Plan) -> Scenario:
    return rerun.scenario_of(
        replay,
        plugin_files(plan),
        as_recorded=plan.as_recorded,
        scenario=plan.scenario,
        layers=plan.layers,
        sets=plan.sets,
    )


def _with_addons(scenario: Scenario, plan: Plan) -> Scenario:
    addons = tuple(str(Path(each).absolute()) for each in plan.addons)
    addons = addons or (() if plan.as_recorded else scenario.source.addons)
    if addons:
        from drypull_core.addons import host

        # Before the recording begins, since `--force` may be about to overwrite something.
        host.check(addons)
    return dataclasses.replace(
        scenario, source=msgspec.structs.replace(scenario.source, addons=addons)
    )


def _played_in(replay: Replay) -> list[Played]:
    lines = replay.lines_reached()
    ends_ms = [*(line.ms for line in lines[1:]), replay.end_ms]
    return [
        Played(line.ms, end_ms if is_wait(line.text) else line.ms, line.text)
        for line, end_ms in zip(lines, ends_ms, strict=False)
        if not is_plain_wait(line.text)
    ]


def _moment(replay: Replay, at_ms: int | None) -> int:
    rerun.check_moment(replay, at_ms or 0)
    return replay.end_ms if at_ms is None else limits.whole_ticks(at_ms)
