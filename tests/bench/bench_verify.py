"""Verifying, from opening the file to the verdict, against real time and bare decoding."""

import shutil

from drypull_replays.reader import Replay
from drypull_replays.verify.verifier import Against, collect, verify_all
from tests.bench import Row, best_seconds
from tests.bench.recordings import peak_mb, raid, recorded

_VERIFY = """
from drypull_replays.verify import Against, Path, verify
assert verify(Path({!r}), Against()).passed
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


def rows(folder):
    lines = ["attack hamhock", "release tank", "wait for ended within 10m"]
    fight = recorded(folder / "fight.replay", "stockade", lines)
    yield against_real_time("Verifying the Stockade fight", fight, verifying_seconds(fight, 7), 500)

    one, ten = raid(folder, 1), raid(folder, 10)
    seconds = verifying_seconds(ten)
    yield against_real_time("Verifying ten minutes of `raid`", ten, seconds, 200)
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
