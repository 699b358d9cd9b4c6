import os

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.script.runner import Runner, rerun
from drypull_core.support.errors import BadInput
from drypull_replays import reader
from drypull_replays.edit.keep import keep
from drypull_replays.format.recorder import Recorder
from drypull_replays.reader import Replay
from drypull_replays.tape import Tape
from drypull_replays.verify.rerun import entries_until, scenario_of
from tests.replays.making import FIGHT

END_MS = 40_000


class Straight:
    """The world's own view at the end of each tick, and every event."""

    def __init__(self):
        self.views, self.events = {}, []

    def on_line(self, ms, text):
        pass

    def on_events(self, world, events):
        self.views[world.ms] = world.view()
        self.events += events


@pytest.fixture
def fight(project, dense_key_frames):
    scenario, straight = load(Source("stockade")), Straight()
    with Recorder(project / "fight.replay", scenario, 3) as recorder:
        runner = Runner(scenario, 3, [recorder, straight])
        runner.run_all(runner.parser.parse_all(enumerate(FIGHT.split("\n"))))
    return recorder.path, straight


def as_recorded(path):
    return Replay(path)


def cut(path):
    os.truncate(path, path.stat().st_size - 1)
    return Replay(path)


def repacked(path):
    return Replay(keep(Replay(path), path.with_name("kept.replay")).path)


def stale(path):
    replay = Replay(path)
    replay.header = msgspec.structs.replace(replay.header, fold="0.0.1/0")
    replay.part_at = None  # Stale key frames must not even be read.
    return replay


@pytest.mark.parametrize("opened", [as_recorded, cut, repacked, stale])
def test_seeking_in_any_order_gives_the_view_of_playing_straight_there(fight, opened):
    path, straight = fight
    tape = Tape(opened(path))
    assert len(tape.index.key_frames) > 10
    edges = st.sampled_from([ms // 50 for ms, _ in tape.index.key_frames])

    @given(st.lists(st.integers(0, END_MS // 50) | edges, min_size=1, max_size=8))
    def seeks(ticks):
        for tick in ticks:
            assert tape.seek(tick * 50) == straight.views[tick * 50]

    seeks()


def test_events_are_found_across_key_frames_in_both_directions(fight):
    path, straight = fight
    tape = Tape(Replay(path))
    for ms in (-1, 0, 12_345, *(ms for ms, _ in tape.index.key_frames[:4]), END_MS):
        assert list(tape.after(ms)) == [each for each in straight.events if each.ms > ms]
        assert list(tape.before(ms)) == [each for each in straight.events if each.ms < ms][::-1]


def test_opening_and_seeking_read_only_the_stretches_that_they_need(fight, monkeypatch):
    decoded, events_in = [], reader.Replay.events_in
    monkeypatch.setattr(
        reader.Replay, "events_in", lambda self, chunk: decoded.append(1) or events_in(self, chunk)
    )
    Tape(Replay(fight[0])).seek(30_000)
    assert len(decoded) == 2


def test_the_timeline_marks_casts_deaths_and_expectations(fight):
    path, straight = fight
    marks = Replay(path).index.marks
    assert marks["check"] == [20_000]
    assert marks["death"] == sorted({each.ms for each in straight.events if each.type == "died"})
    casts = [each for each in straight.events if each.type == "cast_started"]
    assert marks["enemy_cast"] == [each.ms for each in casts if each.caster == "hamhock"]


@pytest.mark.parametrize("at_ms", [0, 7_350, 20_000, 35_000, 35_050, END_MS])
def test_the_lines_until_a_moment_lead_to_that_moment(fight, at_ms):
    path, straight = fight
    replay = Replay(path)
    lines = [line for _, line in entries_until(replay, at_ms)]
    assert rerun(scenario_of(replay), 3, lines).world.view() == straight.views[at_ms]


def test_a_branch_past_the_end_is_bad_input(fight):
    with pytest.raises(BadInput, match=r"it ends at 00:40\.00, before 01:00\.00"):
        entries_until(Replay(fight[0]), 60_000)
