"""Running a sweep on a dask.distributed cluster."""

from __future__ import annotations

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any

from drypull_core.support.errors import BadInput, DrypullError
from drypull_replays.sweep import trial
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.result import Result, Task
from drypull_replays.sweep.worker_bundle import pack, unpack

_CONNECT_TIMEOUT_S = 10
_MAX_TASKS_PER_BATCH = 16
_BATCHES_PER_THREAD = 3
_LOOK_AROUND_S = 1


def run_on_cluster(
    plan: Plan, tasks: Iterator[Task], count: int, address: str, tell: Callable[[str], None]
) -> Generator[Result, None, None]:
    """Yield the results of `count` tasks as they come. `tell` is given news of the workers."""
    try:
        import distributed
    except ImportError:
        advice = 'in drypull\'s source folder, run: pip install ".[cluster]"'
        raise BadInput(f"--cluster needs dask.distributed; {advice}") from None
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # Its errors are raised as well.
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_TIMEOUT_S)
    except (OSError, ValueError) as error:
        raise BadInput(f"no dask scheduler answers at {address}: {error}") from None
    try:
        yield from _Dispatch(dask, client, pack(plan), tasks, count).results(tell)
    except (OSError, CancelledError) as error:
        raise DrypullError(f"the scheduler at {address} stopped answering") from error
    except ImportError as error:
        raise BadInput(
            f"the cluster lacks a package; install it on every machine: {error}"
        ) from None
    finally:
        client.close()


def run_batch(bundle: bytes, tasks: list[Task]) -> list[Result]:
    """Run on a worker, whose own folder dask cleans up however the worker ends."""
    from distributed import get_worker

    plan = unpack(bundle, get_worker().local_directory)
    return [trial.run(plan, task) for task in tasks]


class _Dispatch:
    """Keeps a few batches a thread under way. dask runs a dead worker's batches again itself."""

    def __init__(
        self, dask: Any, client: Any, bundle: bytes, tasks: Iterator[Task], count: int
    ) -> None:
        self._dask, self._client, self._bundle = dask, client, bundle
        self._tasks, self._unsent = tasks, count
        self._running: dict[Any, list[Task]] = {}
        self._suspects: deque[Task] = deque()
        """Tasks of batches that dask gave up on. They run last and alone, to find the culprit."""

    def results(self, tell: Callable[[str], None]) -> Iterator[Result]:
        while self._unsent or self._running or self._suspects:
            threads = self._client.nthreads()
            tell(f"workers: {len(threads)}" if threads else "waiting for a worker")
            alone = not (self._unsent or self._running)
            if alone:
                self._submit([self._suspects.popleft()])
            self._fill(max(sum(threads.values()), 1) * _BATCHES_PER_THREAD)
            for future in self._finished(None if alone else _LOOK_AROUND_S):
                batch = self._running.pop(future)
                try:
                    yield from future.result()
                except self._dask.KilledWorker:
                    if alone:
                        yield trial.deadly(batch[0])
                    else:
                        self._suspects += batch

    def _fill(self, batches: int) -> None:
        while self._unsent and len(self._running) < batches:
            size = min(max(self._unsent // batches, 1), _MAX_TASKS_PER_BATCH)
            self._unsent -= size
            self._submit(list(islice(self._tasks, size)))

    def _submit(self, batch: list[Task]) -> None:
        # The bundle goes with every batch: data scattered to a worker would die with it.
        self._running[self._client.submit(run_batch, self._bundle, batch, pure=False)] = batch

    def _finished(self, timeout_s: int | None) -> list[Any]:
        try:
            return list(self._dask.wait(list(self._running), timeout_s, "FIRST_COMPLETED").done)
        except TimeoutError:
            return []
