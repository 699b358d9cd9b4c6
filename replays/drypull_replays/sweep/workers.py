"""Running a sweep in this machine's processes.

`concurrent.futures` would do, but one dead worker breaks its whole pool, it cannot say which task
was at fault, and before Python 3.14 it cannot stop a busy worker.
"""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import tempfile
from collections import Counter, deque
from collections.abc import Generator, Iterator
from itertools import islice
from multiprocessing.connection import wait

from drypull_core.support.errors import BadInput, DrypullError
from drypull_replays.spawning import safe_path
from drypull_replays.sweep import interrupts, trial
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.result import Result, Task
from drypull_replays.sweep.worker_bundle import pack, unpack

_TASKS_PER_WORKER = 3
"""More than one, so that a worker never waits for its next."""
_MAX_DEATHS = 3


def processors() -> int:
    """Return how many processors this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def run_in_processes(plan: Plan, tasks: Iterator[Task], jobs: int) -> Generator[Result, None, None]:
    """Yield each task's result as it comes."""
    with tempfile.TemporaryDirectory(prefix="drypull-", ignore_cleanup_errors=True) as scratch:
        pool = _Pool((pack(plan), scratch), tasks)
        try:
            yield from pool.results(jobs)
        finally:
            pool.close()


class _Worker:
    """A process that answers its tasks in order, so the first assigned is the one it is running."""

    def __init__(self) -> None:
        # A forked child would inherit the progress bar's thread, and its siblings' pipes.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.assigned: deque[Task] = deque()
        self.ready = False
        with interrupts.handled_by(signal.SIG_IGN), safe_path():
            self.process.start()
        theirs.close()

    def send(self, message: tuple[bytes, str] | Task) -> None:
        # If the worker is dead, the next read says so.
        with contextlib.suppress(OSError):
            self.pipe.send(message)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class _Pool:
    def __init__(self, bundle: tuple[bytes, str], tasks: Iterator[Task]) -> None:
        self._bundle, self._tasks = bundle, tasks
        self._again: deque[Task] = deque()
        self._workers: list[_Worker] = []
        self._deaths: Counter[Task] = Counter()
        self._failed_starts = 0

    def results(self, jobs: int) -> Iterator[Result]:
        while True:
            self._start_workers(jobs)
            for worker in self._workers:
                self._feed(worker)
            busy = [each for each in self._workers if each.assigned]
            if not busy:
                return
            readable = wait([each.pipe for each in busy])
            for worker in busy:
                if worker.pipe in readable and (result := self._receive(worker)):
                    yield result

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()

    def _start_workers(self, jobs: int) -> None:
        # All are started before any is written to, since a large bundle blocks until it is read.
        first = len(self._workers)
        for _ in range(first, jobs):
            self._workers.append(_Worker())
        for worker in self._workers[first:]:
            worker.send(self._bundle)

    def _feed(self, worker: _Worker) -> None:
        room = _TASKS_PER_WORKER - len(worker.assigned)
        tasks = [self._again.popleft() for _ in range(min(room, len(self._again)))]
        for task in (*tasks, *islice(self._tasks, room - len(tasks))):
            worker.assigned.append(task)
            worker.send(task)

    def _receive(self, worker: _Worker) -> Result | None:
        try:
            message: Result | BadInput | None = worker.pipe.recv()
        except (EOFError, OSError):
            return self._on_death(worker)
        if isinstance(message, BadInput):
            raise message
        if message is None:
            worker.ready, self._failed_starts = True, 0
        else:
            self._deaths.pop(worker.assigned.popleft(), None)
        return message

    def _on_death(self, worker: _Worker) -> Result | None:
        """Take back a dead worker's tasks. Give up only on one that kills every worker it meets."""
        worker.stop()
        self._workers.remove(worker)
        task, lost = worker.assigned[0], None
        if worker.ready:
            self._deaths[task] += 1
            if self._deaths[task] == _MAX_DEATHS:
                del self._deaths[task]
                lost = trial.deadly(worker.assigned.popleft())
        else:
            self._failed_starts += 1
            if self._failed_starts > _MAX_DEATHS * (len(self._workers) + 1):
                raise DrypullError("the worker processes die as they start; try --jobs 1")
        self._again.extend(worker.assigned)
        return lost


def _serve(pipe: multiprocessing.connection.Connection) -> None:
    """Answer None once ready, then a result for each task, until the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, OSError):
        try:
            plan = unpack(*pipe.recv())
        except BadInput as error:
            pipe.send(error)
            return
        pipe.send(None)
        while True:
            pipe.send(trial.run(plan, pipe.recv()))
