"""Running replays and scripts again, and judging them."""

from __future__ import annotations

import dataclasses
import functools
import os
import time
import traceback
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from drypull_core.engine.scenario import Scenario
from drypull_core.feed.words import Narrator
from drypull_core.schema.source import Source
from drypull_core.script.checks import Failure
from drypull_core.script.file import read_script
from drypull_core.script.runner import Runner
from drypull_core.support.errors import BadInput, RuleCrashed, short_path
from drypull_replays import library, reader
from drypull_replays.compare.content_changes import changes
from drypull_replays.compare.divergence import Comparer, Divergence, Fields
from drypull_replays.compare.explanation import Difference, Explainer
from drypull_replays.reader import Replay
from drypull_replays.spawning import safe_path
from drypull_replays.tape import Tape
from drypull_replays.verify import rerun, scripts
from drypull_replays.verify.coverage import Counting
from drypull_replays.verify.verdict import Verdict, shell_word

SUFFIXES = (reader.SUFFIX, scripts.SUFFIX)
_NEVER_SEARCHED = ("node_modules", "venv", "__pycache__")


@dataclasses.dataclass(frozen=True)
class Against:
    """What to run files against, when it is not simply the source that each names."""

    plugin_files: Sequence[Path] = ()
    as_recorded: bool = False
    scenario: str | None = None
    strict: bool = False
    """Whether a warning fails its file."""
    coverage: bool = False

    @property
    def flags(self) -> str:
        """The flags that say the same, each after a space."""
        words = [f" --plugin {shell_word(each)}" for each in self.plugin_files]
        if self.scenario:
            words.insert(0, f" --scenario {shell_word(self.scenario)}")
        return "".join(words)

    def scenario_of(self, replay: Replay) -> Scenario:
        """Load the scenario for a replay."""
        return rerun.scenario_of(
            replay, self.plugin_files, as_recorded=self.as_recorded, scenario=self.scenario
        )


def collect(names: Iterable[str | Path], suffixes: Sequence[str] = SUFFIXES) -> list[Path]:
    """Return the files that are named, and those in named folders. An empty folder is an error."""
    found: dict[str, Path] = {}
    for path in map(library.find, names):
        inside = sorted(_files_under(path, suffixes)) if path.is_dir() else [path]
        if not inside:
            raise BadInput(f"there is no {' or '.join(suffixes)} file in this folder", path)
        for each in inside:
            found.setdefault(os.path.realpath(each), each)
    return list(found.values())


def verify_all(paths: Sequence[Path], against: Against, jobs: int = 1) -> Iterator[Verdict]:
    """Yield the verdict on each file, in order."""
    one = functools.partial(verify, against=against)
    if min(jobs, len(paths)) <= 1:
        yield from map(one, paths)
        return
    from concurrent.futures import process
    from multiprocessing import get_context

    with safe_path():
        # Spawned on every system: a fork can deadlock when the caller has threads.
        pool = process.ProcessPoolExecutor(min(jobs, len(paths), 60), get_context("spawn"))
    try:
        with safe_path():
            verdicts = pool.map(one, paths)
        yield from verdicts
    except process.BrokenProcessPool:
        raise RuleCrashed("a worker process died; run with --jobs 1 to see on which file") from None
    finally:
        pool.shutdown(cancel_futures=True)


def verify(path: Path, against: Against) -> Verdict:
    """Run one replay or script again. Whatever is wrong is in the verdict, not raised."""
    started = time.perf_counter()
    try:
        if path.suffix.lower() == scripts.SUFFIX:
            verdict = _verify_script(path, against)
        else:
            replay = Replay(path)
            verdict = verify_replay(replay, against.scenario_of(replay), against.coverage)
            if rerun.lacks_database(replay) and not (against.as_recorded or against.scenario):
                verdict = dataclasses.replace(verdict, without_database=True)
    except BadInput as error:
        verdict = Verdict(path, error=str(error.at(path)))
    except RuleCrashed as error:
        verdict = Verdict(path, crash=str(error))
    except (Exception, SystemExit) as error:
        # A plugin's `sys.exit()` must not pass for success, nor one file's fault hide the others.
        if os.environ.get("DRYPULL_TRACEBACK"):
            raise RuleCrashed(f"{path}: {error!r}") from error
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{short_path(frame.filename)}:{frame.lineno}"
        verdict = Verdict(path, crash=f"the run stopped: {place}: {error!r}")
    if against.strict:
        failures = [*verdict.failures, *verdict.warnings]
        verdict = dataclasses.replace(verdict, failures=failures, warnings=())
    return dataclasses.replace(verdict, seconds=time.perf_counter() - started, flags=against.flags)


def verify_replay(replay: Replay, scenario: Scenario, coverage: bool = False) -> Verdict:
    """Run a replay's lines in a scenario, and compare every event."""
    lines = rerun.parsed(replay, scenario)
    fields = Fields(replay.header.catalog)
    comparer = Comparer(replay, fields)
    counting = Counting(scenario)
    runner = Runner(scenario, replay.header.seed, [comparer, counting] if coverage else [comparer])
    runner.run_all(lines, last=True)
    verdict = dataclasses.replace(
        _judged(replay.path, runner, in_replay=True),
        end_ms=replay.end_ms,
        cut=replay.cut,
        recorded_by=replay.header.version,
        reached=counting.take_reached() if coverage else (),
    )
    divergence = comparer.finish()
    if divergence is None or (replay.cut and not divergence.old):
        return verdict
    narrator = Narrator(scenario.content, scenario.catalog)
    narrator.meet(runner.world.view())
    found = explain(replay, divergence, fields, narrator)
    names = {name for each in found for name in each.names}
    changed = changes(replay.content, scenario.content, names, scenario.origins)
    return dataclasses.replace(verdict, differences=found, changes=changed)


def explain(
    replay: Replay, divergence: Divergence, fields: Fields, other: Narrator, most: int = 2
) -> list[Difference]:
    """Put into words how a run, which `other` narrates, diverges from a replay."""
    at_ms = min(side[0].ms for side in (divergence.old, divergence.new) if side)
    recorded, before = replay.narrator(), Tape(replay).seek(at_ms - 1)
    for narrator, events in ((recorded, divergence.old), (other, divergence.new)):
        narrator.meet(before)
        for event in events:
            narrator.learn(event)
    return Explainer(fields, replay.header.catalog, recorded, other).differences(divergence, most)


def failure_words(failure: Failure, replay_path: Path) -> str:
    """Return a failure of a replay's run. Its lines have no numbers that a reader could use."""
    own = failure.file == str(replay_path)
    return str(dataclasses.replace(failure, file=None) if own else failure)


def _verify_script(path: Path, against: Against) -> Verdict:
    flags = Source(against.scenario or "")
    scenario, seed, lines = scripts.prepare(read_script(path), flags, None, against.plugin_files)
    if not lines:
        raise BadInput("the script has no lines to run")
    counting = Counting(scenario)
    runner = Runner(scenario, seed, [counting] if against.coverage else [])
    runner.run_all(lines, last=True)
    verdict = _judged(path, runner, in_replay=False)
    return dataclasses.replace(
        verdict,
        warnings=[*verdict.warnings, *scripts.lacking_checks(path, lines)],
        reached=counting.take_reached() if against.coverage else (),
    )


def _judged(path: Path, runner: Runner, in_replay: bool) -> Verdict:
    failures = runner.failures
    return Verdict(
        path,
        runner.world.ms,
        runner.checks_run,
        failures=[failure_words(each, path) if in_replay else str(each) for each in failures],
        failed_ms=failures[0].ms if failures else 0,
        warnings=[failure_words(w, path) if in_replay else str(w) for w in runner.warnings()],
    )


def _files_under(folder: Path, suffixes: Sequence[str]) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"cannot be read: {error.strerror}", error.filename)

    seen = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(n for n in folders if n[0] != "." and n not in _NEVER_SEARCHED)
        for name in names:
            if name.lower().endswith(tuple(suffixes)) and name[0] != ".":
                yield Path(parent, name)
