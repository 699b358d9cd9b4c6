"""Stopping a run that hangs, as in a plugin's endless loop."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
from collections.abc import Callable, Iterator

_LOOKS = 4
"""How many times it looks for progress within one timeout."""


class Hung(BaseException):
    """Raised inside the code that hangs. A plugin's `except Exception` does not catch it."""


class Watchdog:
    """Raises `Hung` in a thread that has not set `is_alive` for a while."""

    def __init__(self, timeout_s: float) -> None:
        self.is_alive = True
        self._period_s = timeout_s / _LOOKS
        self._idle_looks = 0

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        """Watch the current thread until the block ends."""
        # A signal breaks into a sleep or a regular expression too, but only in the main thread.
        has_alarm = (
            sys.platform != "win32" and threading.current_thread() is threading.main_thread()
        )
        stop = self._start_alarm() if has_alarm else self._start_thread()
        try:
            yield
        finally:
            stop()

    def _is_stuck(self) -> bool:
        self._idle_looks = 0 if self.is_alive else self._idle_looks + 1
        self.is_alive = False
        return self._idle_looks >= _LOOKS

    def _start_alarm(self) -> Callable[[], None]:
        def look(*_: object) -> None:
            if self._is_stuck():
                raise Hung

        handler = signal.signal(signal.SIGALRM, look)
        timer = signal.setitimer(signal.ITIMER_REAL, self._period_s, self._period_s)

        def stop() -> None:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)

        return stop

    def _start_thread(self) -> Callable[[], None]:
        watched, done = threading.get_ident(), threading.Event()

        def look() -> None:
            while not done.wait(self._period_s):
                if self._is_stuck():
                    import ctypes

                    interrupt = ctypes.pythonapi.PyThreadState_SetAsyncExc
                    interrupt(ctypes.c_ulong(watched), ctypes.py_object(Hung))

        threading.Thread(target=look, daemon=True).start()
        return done.set
