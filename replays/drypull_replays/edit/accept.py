"""Recording a replay again, after a change that was intended."""

from __future__ import annotations

from pathlib import Path

from drypull_core.engine.scenario import Scenario
from drypull_core.feed.events.casts import CastFailed
from drypull_core.feed.events.world import Refused
from drypull_core.script.runner import Runner
from drypull_core.support import text
from drypull_core.support.errors import DrypullError
from drypull_replays.format.chunks import RecordedLine
from drypull_replays.format.index import is_wait
from drypull_replays.format.recorder import Recorder
from drypull_replays.format.writer import replacing
from drypull_replays.reader import Replay
from drypull_replays.verify import rerun
from drypull_replays.verify.verdict import capped
from drypull_replays.verify.verifier import failure_words


class NotAccepted(DrypullError):
    """The new run does not do what the replay was kept for. The replay is untouched."""


def rerecord(replay: Replay, scenario: Scenario, path: Path, run_addons: bool = True) -> list[str]:
    """Record a replay's lines in a scenario as `path`, and return the checks that failed."""
    lines, seed = rerun.parsed(replay, scenario), replay.header.seed
    with Recorder(path, scenario, seed, force=True) as recorder:
        runner = Runner(scenario, seed, [recorder], run_addons=run_addons)
        runner.run_all(lines, last=True)
    return [failure_words(each, replay.path) for each in runner.failures]


def accept(replay: Replay, scenario: Scenario, force: bool = False) -> None:
    """Replace a replay by a new recording of its lines, at one stroke. Raises `NotAccepted`."""
    if replay.cut:
        raise NotAccepted("it is cut short; close it with `drypull keep --seal` first")
    with replacing(replay.path) as draft:
        if failures := rerecord(replay, scenario, draft):
            raise NotAccepted("\n".join(["an expectation fails", *capped(failures, 5, "fail")]))
        if not force and (refused := newly_refused(replay, Replay(draft))):
            advice = "commands are newly refused; give --force if that is intended"
            raise NotAccepted("\n".join([advice, *capped(refused, 5, "are refused")]))


def newly_refused(old: Replay, new: Replay) -> list[str]:
    """Return, in words, the commands that the game turns down only in the `new` run of them."""
    before = _turned_down(old)
    return [words for number, words in _turned_down(new).items() if number not in before]


def _turned_down(replay: Replay) -> dict[int, str]:
    narrator, found = replay.narrator(), {}
    number, line = 0, None
    for each in replay.story():
        if isinstance(each, RecordedLine):
            number, line = number + 1, None if is_wait(each.text) else each
            continue
        narrator.learn(each)
        refusal = isinstance(each, Refused) or (isinstance(each, CastFailed) and not each.started)
        if refusal and line is not None and each.ms == line.ms:
            words = f"{text.clock(each.ms)} `{line.text}`: {narrator.words(each)}"
            found[number] = text.one_line(words)
    return found
