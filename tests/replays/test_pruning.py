import os
import time

import pytest

from drypull_replays import library, pruning
from tests.command import drypull
from tests.replays.making import record
from tests.sessions.rig import hosted


def aged(path, days):
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    os.utime(path, (time.time() - days * 86_400,) * 2)
    return path


def recording(days):
    stamp = time.strftime("%Y%m%d-%H%M%S", time.localtime(time.time() - days * 86_400))
    return library.recordings_folder() / f"cell-{stamp}.replay"


@pytest.fixture(autouse=True)
def _few(monkeypatch):
    monkeypatch.setattr(pruning, "NEWEST_RECORDINGS", 2)
    monkeypatch.setattr(pruning, "NEWEST_SWEEPS", 1)


@pytest.mark.parametrize(
    ("ages", "days", "left"),
    [
        ([1, 2, 29, 31, 90], "", [1, 2, 29]),
        ([40, 50, 60], "", [40, 50]),
        ([1, 2, 3, 8], "7", [1, 2, 3]),
        ([40, 50, 60], "forever", [40, 50, 60]),
    ],
)
def test_a_recording_goes_when_it_is_old_and_not_among_the_newest(monkeypatch, ages, days, left):
    monkeypatch.setenv("DRYPULL_KEEP_DAYS", days)
    paths = {age: aged(recording(age), age) for age in ages}
    pruning.prune_recordings()
    assert [age for age, path in paths.items() if path.exists()] == left


async def test_a_session_prunes_but_never_what_was_kept_renamed_or_branched_from(project):
    kept, branched = recording(70), record(recording(80))
    assert drypull("keep", branched, kept).status == 0
    renamed = record(recording(90).with_stem(f"good-{recording(90).stem}"))
    stay = [kept, branched, renamed, library.recordings_folder() / "mine.replay"]
    gone = aged(recording(60), 60)
    for path in stay:
        aged(path, 99)
    aged(recording(1), 1)
    async with hosted(None, from_replay=str(branched)):
        assert all(path.exists() for path in stay) and not gone.exists()


def test_a_sweep_prunes_old_sweeps_but_none_that_holds_a_users_file(project):
    names = ["a-000001/7.replay", "a-000002/7.replay", "a-000002/notes.txt", "mine/7.replay"]
    paths = [aged(library.sweeps_folder() / name, 60) for name in names]
    for path in paths:
        aged(path.parent, 60)
    assert drypull("sweep", "cell.toml", "--seeds", 1, "--within", "1s", "-j", 1).status == 0
    assert [path.exists() for path in paths] == [False, True, True, True]
