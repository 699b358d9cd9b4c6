"""When time passes in a session: in step with the wall clock, or all at once for a `wait`."""

from __future__ import annotations

import asyncio
import time
from contextlib import closing
from typing import TYPE_CHECKING

from drypull_core.script.checks import Failure
from drypull_core.script.steps import Line
from drypull_core.support import limits
from drypull_core.support.errors import BadInput, DrypullError
from drypull_sessions import wire
from drypull_sessions.server.pace import Pace

if TYPE_CHECKING:
    from drypull_sessions.server.session import Session

_SLICE_S = 0.01
"""The longest that the world runs before the sockets get a turn."""


class Cancelled(DrypullError):
    """A wait or a re-run was cut short."""


class Timekeeper:
    """Pause and speed belong here and not to the world, so they leave no trace in a replay."""

    def __init__(self, session: Session, paused: bool) -> None:
        self.clock = wire.Clock(paused, 1.0)
        self._session = session
        self._pace = Pace()
        self._running = asyncio.Event()
        self._waiting = self._wait_cancelled = self._held = False
        self.reconsider()

    def set_clock(self, paused: bool | None = None, speed: float | None = None) -> None:
        """Pause, resume, or change speed."""
        old = self.clock
        self.clock = wire.Clock(old.paused if paused is None else paused, speed or old.speed)
        if self.clock != old:
            self.reconsider()
            self._session.broadcast(self.clock)

    def hold(self, held: bool) -> None:
        """Let no time pass, without showing as paused."""
        if held != self._held:
            self._held = held
            self.reconsider()

    async def keep_time(self) -> None:
        """Tick in step with the wall clock. While paused this does not wake at all."""
        while True:
            await self._running.wait()
            await asyncio.sleep(self._pace.sleep_s())
            if self._running.is_set():
                self.tick(self._pace.take_due())

    def tick(self, count: int = 1) -> None:
        """Let ticks pass: fewer than `count`, if the machine cannot keep up."""
        session, deadline_s = self._session, time.perf_counter() + 3 * _SLICE_S
        for _ in range(count):
            if session.run.world.ms >= limits.RUN_MS:
                self.set_clock(paused=True)
                session.notify("warning", "the run has reached the limit of 24 game hours")
                break
            session.run.tick()
            if time.perf_counter() > deadline_s:
                break
        session.publish()

    async def wait_out(self, line: Line) -> Failure | None:
        """Run a `wait` line as fast as the machine goes, while everyone else plays on."""
        if self._waiting:
            raise BadInput("another wait is under way")
        self._waiting, self._wait_cancelled = True, False
        self.reconsider()
        try:
            with closing(self._session.run.waiting(line)) as steps:
                while not self._wait_cancelled:
                    deadline_s = time.perf_counter() + _SLICE_S
                    while time.perf_counter() < deadline_s:
                        next(steps)
                    self._session.publish()
                    await asyncio.sleep(0)
            raise Cancelled("the wait was cut short")
        except StopIteration as over:
            failure: Failure | None = over.value
            return failure
        finally:
            self._waiting = False
            self.reconsider()

    def cancel_wait(self) -> None:
        """Cut short the wait that is under way, if there is one."""
        self._wait_cancelled = True

    def reconsider(self) -> None:
        """Start or stop the clock, after a change in what holds it."""
        self._pace.restart(self.clock.speed)
        if self.clock.paused or self._waiting or self._held or self._session.rerun is not None:
            self._running.clear()
        else:
            self._running.set()
