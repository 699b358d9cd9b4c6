from concurrent.futures import ThreadPoolExecutor

import pytest

from drypull_replays.sweep import trial
from drypull_replays.sweep.plan import Method
from drypull_replays.sweep.result import Task
from tests.command import drypull
from tests.replays.sweep.rigs import duel, plan_of

SPINS = """
def start(self):
    while self.world.seed == 1:
        try:
            self.name.upper()
        except Exception:
            pass
"""


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_seed_that_hangs_is_reported_and_the_others_are_played(tmp_path, jobs):
    args = duel(tmp_path, SPINS)
    result = drypull("sweep", *args, "--seeds", 3, "--timeout", "1s", "--jobs", jobs)
    assert result.status == 1
    assert (
        "the run hangs" in result.out
        and "Seed 1: no tick ended for 1s, in planted.py" in result.out
    )


def test_it_is_stopped_outside_the_main_thread_too(tmp_path):
    plan = plan_of(duel(tmp_path, SPINS), Method(timeout_ms=200))
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(trial.run, plan, Task(1, 0)).result()
    assert [fault.title for fault in result.faults] == ["the run hangs"]
