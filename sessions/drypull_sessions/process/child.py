"""The inside of a `CoreProcess`: `python -m drypull_sessions.process.child`."""

from __future__ import annotations

import asyncio
import gc
import io
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from drypull_core.support import garbage, progress, text
from drypull_core.support.errors import BadInput, DrypullError
from drypull_sessions.database import connection
from drypull_sessions.database.address import Address
from drypull_sessions.plan import Plan
from drypull_sessions.process.parent import STOP_GRACE_S
from drypull_sessions.process.stdin import lines_of
from drypull_sessions.process.terminal import Rescue


class _Parent:
    """The process that started this one, at the other end of stdin and stdout."""

    def __init__(self) -> None:
        # Move the pipes off stdin and stdout, so that a plugin's `print` cannot corrupt them.
        self._lines: Iterator[str] = lines_of(os.dup(0))
        self._out = os.dup(1)
        os.dup2(2, 1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        order = json.loads(next(self._lines, "") or sys.exit(1))
        self.plan = Plan(**order["plan"])
        self.database = Address(**order["database"]) if order.get("database") else None
        self._rescue = Rescue(order["terminal"])
        self._recording: str | None = None
        self._percent = -1

    def tell(self, **said: object) -> None:
        with suppress(OSError):
            os.write(self._out, json.dumps(said).encode() + b"\n")

    def tell_progress(self, name: str, share: float) -> None:
        if int(share * 100) != self._percent:
            self._percent = int(share * 100)
            self.tell(progress=(name, share))

    def tell_recording(self, path: object) -> None:
        self._recording = str(path)
        self.tell(recording=self._recording)

    def outlive(self, stop: Callable[[], object]) -> None:
        """Block until the parent is done or gone; then see to it that this process ends."""
        if "stop" not in self._lines and self._recording is not None:
            path = text.one_line(self._recording)
            self._rescue.restore(f"drypull: the screen was stopped; the replay is {path}")
        with suppress(RuntimeError):  # The loop has closed already.
            stop()
        time.sleep(STOP_GRACE_S)
        os._exit(1)


async def _serve(parent: _Parent) -> None:
    with garbage.uncollected():
        from drypull_sessions.server.listener import serving

        gc.freeze()
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    opening = asyncio.current_task()

    def on_stop() -> None:
        stopped.set()
        if opening is not None:  # A branch is still playing its replay again.
            opening.cancel()

    def stop(*_: object) -> None:
        loop.call_soon_threadsafe(on_stop)

    threading.Thread(target=parent.outlive, args=(stop,), daemon=True).start()
    signal.signal(signal.SIGTERM, stop)
    connection.use(parent.database)
    progress.listen(parent.tell_progress)
    async with serving(parent.plan) as server:
        progress.listen(None)
        session, opening = server.session, None
        session.watch_recordings(parent.tell_recording)
        session.time.hold(True)  # Until the screen is up.
        gc.freeze()
        parent.tell(url=server.host_url, addons=session.run.scenario.source.addons)
        await asyncio.wait([session.spawn(stopped.wait())])
    if session.error is not None:
        raise session.error


def main() -> None:
    """Serve one session for the parent, and tell it how that went."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.stdout = sys.stderr
    parent = _Parent()
    try:
        asyncio.run(_serve(parent))
    except asyncio.CancelledError:
        pass
    except DrypullError as error:
        parent.tell(error=str(error), bad_input=isinstance(error, BadInput))
        if os.environ.get("DRYPULL_TRACEBACK"):
            raise


if __name__ == "__main__":
    main()
