"""`python -m tests.faults.replay_faults [SEED]`: the replay faults that are too slow for CI.

One replay is verified cut at every length, and with a bit flipped in every byte. Then
`drypull accept` is killed at random moments.
"""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from drypull_replays.verify.verifier import Against, verify
from tests.bench.recordings import recorded
from tests.replays.making import BOLT, FACTOR, append, cell

KILLS = 40
REPLAYS = 20
_ACCEPT = "import drypull.cli as cli; cli.main()"


def spoiled(whole, dice):
    for place in range(len(whole)):
        yield "cut", whole[:place]
        flipped = whole[place] ^ 1 << dice.randrange(8)
        yield "flipped", whole[:place] + bytes([flipped]) + whole[place + 1 :]


def no_spoiled_replay_passes(path, dice):
    results = Counter()
    for fault, data in spoiled(path.read_bytes(), dice):
        path.write_bytes(data)
        verdict = verify(path, Against())
        assert verdict.error or (fault == "cut" and verdict.cut), (fault, len(data), verdict)
        results[fault, "bad input" if verdict.error else "failed"] += 1
    return dict(results)


def a_killed_accept_loses_no_replay(folder, path, dice):
    """Each replay must verify against the content that it holds, whether old or new."""
    tests = [folder / f"{number}.replay" for number in range(REPLAYS)]
    command = [sys.executable, "-c", _ACCEPT, "accept", "--all", *tests]
    old, results, writing_seconds = path.read_bytes(), Counter(), None
    for _ in range(KILLS + 1):
        for test in tests:
            shutil.copy(path, test)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            started = time.perf_counter()
            if writing_seconds is None:
                assert process.wait() == 0
                writing_seconds = time.perf_counter() - started
                continue
            time.sleep(dice.uniform(0, writing_seconds))
            process.kill()
        for test in tests:
            assert verify(test, Against(as_recorded=True)).passed, test
            results["old" if test.read_bytes() == old else "new"] += 1
    return dict(results)


def main(seed):
    dice = random.Random(seed)
    with tempfile.TemporaryDirectory() as name:
        folder, lines = Path(name), BOLT.splitlines()
        scenario = cell(folder)
        print(no_spoiled_replay_passes(recorded(folder / "a.replay", str(scenario), lines), dice))
        path = recorded(folder / "b.replay", str(scenario), lines)
        append(scenario, FACTOR)
        print(a_killed_accept_loses_no_replay(folder, path, dice))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
