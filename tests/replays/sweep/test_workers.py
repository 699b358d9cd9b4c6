"""The same results wherever the seeds run, and whatever happens to the processes."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from drypull_core.support.errors import BadInput
from drypull_replays.sweep import worker_bundle
from drypull_replays.sweep.sweep import Sweep
from tests.command import drypull
from tests.replays.sweep.rigs import dies, duel, plan_of, swept

CRASHES = "@on(combat.Damage)\ndef hit(self, event):\n    assert event.amount != 60"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real `dask scheduler` and `dask worker` on loopback, which give up on a task at once."""
    pytest.importorskip("distributed")
    folder = tmp_path_factory.mktemp("dask")
    env = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(stack, *args, stderr=subprocess.DEVNULL):
        command = [sys.executable, "-m", "dask", *args, *local]
        process = subprocess.Popen(command, cwd=folder, env=env, stderr=stderr, text=True)
        stack.enter_context(process)
        stack.callback(process.terminate)
        return process

    with contextlib.ExitStack() as stack:
        scheduler = start(stack, "scheduler", "--port", "0", stderr=subprocess.PIPE)
        address = next(each for each in scheduler.stderr if "Scheduler at:" in each).split()[-1]
        threading.Thread(target=scheduler.stderr.read, daemon=True).start()
        start(stack, "worker", address, "--nthreads", "1", "--local-directory", str(folder))
        yield address


@pytest.mark.parametrize("more", [["--vary", "actors.ogre.max_health=90,110"], ["--explore"]])
def test_results_are_the_same_for_one_job_two_jobs_and_a_cluster(tmp_path, cluster, more):
    args = [*duel(tmp_path, CRASHES), "--seeds", 24, *more]
    alone = swept(*args, status=1)
    assert 0 < alone["failed_runs"] < alone["runs"]
    assert swept(*args, "--jobs", 2, status=1) == alone
    assert swept(*args, "--cluster", cluster, status=1) == alone


def test_content_plugins_and_addons_travel_with_the_work(tmp_path, cluster):
    pytest.importorskip("lupa")
    (tmp_path / "bars.lua").write_text("error('it arrived')", encoding="utf-8")
    plan = plan_of(duel(tmp_path, "def start(self): pass"), addons=[tmp_path / "bars.lua"])
    sweep = Sweep(plan, range(4))

    def remove_the_files(_):
        for path in tmp_path.glob("*.*"):
            path.unlink()

    sweep.run(cluster=cluster, tell=remove_the_files)
    (trouble,) = sweep.tally.worst_first()
    assert (sweep.tally.variants[0].runs, trouble.runs) == (4, 4)
    assert "it arrived" in trouble.examples[0].fault.detail


@pytest.mark.parametrize("where", ["--jobs", "--cluster"])
def test_a_dead_worker_loses_no_seed_and_a_deadly_seed_is_named(tmp_path, cluster, where):
    place = [where, 2 if where == "--jobs" else cluster]
    result = drypull("sweep", *duel(tmp_path, dies(tmp_path, 3, 7)), "--seeds", 12, "--csv", *place)
    assert (tmp_path / "died").exists()
    assert result.status == 1
    assert "Seed 7: it did so each time" in result.err
    rows = result.out.splitlines()
    healthy = drypull("sweep", *duel(tmp_path), "--seeds", 12, "--csv", "-j", 1).out.splitlines()
    assert rows.pop(1 + 7) == "7,crashed,0,0,0,0,0,,the worker process died"
    assert rows == healthy[: 1 + 7] + healthy[1 + 8 :]


def test_a_worker_of_another_version_refuses_the_work(tmp_path):
    packed = worker_bundle.pack(plan_of(duel(tmp_path)))
    with pytest.raises(BadInput, match=r"but the sweep needs 9\.9"):
        worker_bundle.unpack(b"9.9\n" + packed.partition(b"\n")[2], str(tmp_path))


def test_a_missing_extra_gets_the_install_command(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = drypull("sweep", *duel(tmp_path), "--cluster", "tcp://127.0.0.1:0")
    assert (result.status, result.out) == (2, "")
    assert 'pip install ".[cluster]"' in result.err


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent to a process group")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_the_results_so_far_and_leaves_no_process(tmp_path, jobs):
    plugin = "def start(self):\n    if self.world.seed == 20: os.write(2, b'under way\\n')"
    args = ["sweep", *duel(tmp_path, plugin), "--seeds", 10**8, "--jobs", jobs, "--json"]
    command = [sys.executable, "-c", "from drypull.cli import main; main()", *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, start_new_session=True, text=True) as process:
        assert process.stderr.readline() == "under way\n"
        os.killpg(process.pid, signal.SIGINT)
        # The workers share these pipes, so they close only when every process has ended.
        out, err = process.communicate()
    found = json.loads(out)
    assert (process.returncode, found["complete"]) == (130, False)
    assert found["variants"][0]["won"] + found["variants"][0]["lost"] == found["runs"] > 10
    assert "Stopped after" in err
    assert "Traceback" not in err
