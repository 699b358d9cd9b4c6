"""Verifying, from opening the file to the verdict, against real time and the first release."""

import shutil
import sys
from pathlib import Path

from drypull_replays.reader import Replay
from drypull_replays.verify.verifier import Against, collect, verify_all
from tests.bench import Row, best_seconds, release
from tests.bench.recordings import peak_mb, raid, recorded

_VERIFY = """
from drypull_replays.verify.verifier import Against, Path, verify
assert verify(Path({!r}), Against()).passed
"""
_RECORD = """
import pathlib, sys
from tests.bench.recordings import raid
print(raid(pathlib.Path(sys.argv[1]), 10))
"""
_TIME = """
import sys, time
from {module} import Against, Path, verify
start = time.perf_counter()
assert verify(Path(sys.argv[1]), Against()).passed
print(time.perf_counter() - start)
"""


def verifying_seconds(path, repeats=3):
    def verify():
        assert all(each.passed for each in verify_all(collect([path]), Against()))

    return best_seconds(verify, repeats)


def against_real_time(what, path, seconds, target):
    played = Replay(path).end_ms / 1000
    measured = f"{seconds:.3f} s, {played / seconds:,.0f}× real time"
    return Row(what, measured, f"{played:.0f} s of play", f"{target}×", played / seconds >= target)


def tenfold(what, large, small):
    measured = f"{large:.2f} s, {large / small:.1f}×"
    return Row(what, measured, f"{small:.2f} s", "at most 15×", large <= 15 * small)


def beside_the_release(folder, ours):
    """Each verifies its own recording of the same fight, and the two take turns."""
    if (tree := release.unpacked(folder)) is None:
        print(f"verify: git has no commit {release.COMMIT} to compare with", file=sys.stderr)
        return
    theirs = release.run_in(tree, _RECORD, tree).strip()
    assert list(Replay(ours).events()) == list(Replay(Path(theirs)).events())
    sides = (
        (release.TODAY, _TIME.format(module="drypull_replays.verify.verifier"), ours),
        (tree, _TIME.format(module="drypull_replays.verify"), theirs),
    )
    rounds = [[float(release.run_in(*side)) for side in sides] for _ in range(3)]
    ours_s, theirs_s = map(min, zip(*rounds, strict=True))
    yield Row(
        "The same, against the first release, with identical events",
        f"{ours_s:.2f} s, {theirs_s / ours_s:.2f}× its speed",
        f"{release.COMMIT}: {theirs_s:.2f} s",
        "2×",
        theirs_s >= 2 * ours_s,
    )


def rows(folder):
    lines = ["attack hamhock", "release tank", "wait for ended within 10m"]
    fight = recorded(folder / "fight.replay", "stockade", lines)
    yield against_real_time("Verifying the Stockade fight", fight, verifying_seconds(fight, 7), 500)

    one, ten = raid(folder, 1), raid(folder, 10)
    seconds = verifying_seconds(ten)
    yield against_real_time("Verifying ten minutes of `raid`", ten, seconds, 200)
    yield from beside_the_release(folder, ten)
    decoding = best_seconds(lambda: sum(1 for _ in Replay(ten).events()))
    events = f"{Replay(ten).index.events:,} events in {ten.stat().st_size / 1e6:.1f} MB"
    measured = f"{seconds / decoding:.1f}× the time"
    yield Row("The same, against bare decoding", measured, f"{decoding:.3f} s for {events}")

    yield tenfold("Verifying ten times the duration", seconds, verifying_seconds(one))
    small, large = (peak_mb(_VERIFY.format(str(path))) for path in (one, ten))
    beside = f"{small:.0f} MB for one minute"
    yield Row("Its peak memory", f"{large:.0f} MB", beside, "within 15%", large <= 1.15 * small)

    for count in (10, 100):
        (folder / str(count)).mkdir()
        for number in range(count):
            shutil.copy(fight, folder / str(count) / f"{number}.replay")
    many, few = verifying_seconds(folder / "100", 2), verifying_seconds(folder / "10")
    yield tenfold("Verifying 100 replays against 10", many, few)
