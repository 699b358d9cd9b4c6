"""When frames are drawn."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

_FRAME_S = 1 / 30


class Pacer:
    """Draws 30 frames a second while game time runs, and none while nothing changes.

    A change waits for the next frame that is due, except just after a key or a click.
    """

    def __init__(
        self, draw: Callable[[], bool], soon: Callable[[Callable[[], None]], object]
    ) -> None:
        self._draw = draw
        """Draws, and tells whether game time is running."""
        self._soon = soon
        """Calls back once whatever is under way has finished."""
        self._next: asyncio.TimerHandle | None = None
        self._asked = False
        self._eager_until_s = 0.0

    def touched(self) -> None:
        """Note input from the user: for a moment, each change is drawn at once."""
        self._eager_until_s = asyncio.get_running_loop().time() + 2 * _FRAME_S
        self.request()

    def await_answer(self) -> None:
        """Skip the frame just asked for, so that the session gets the CPU to answer a command."""
        if self._next is not None and self._next.when() > asyncio.get_running_loop().time():
            self._asked = False

    def request(self) -> None:
        """Ask for a frame."""
        if self._next is None or asyncio.get_running_loop().time() < self._eager_until_s:
            self._ask()

    def _ask(self) -> None:
        if not self._asked:
            self._asked = True
            self._soon(self._frame_if_asked)

    def _frame_if_asked(self) -> None:
        if self._asked:
            self.frame()

    def frame(self) -> None:
        """Draw now."""
        loop = asyncio.get_running_loop()
        started_s, self._asked = loop.time(), True
        if self._next is not None:
            self._next.cancel()
        try:
            running = self._draw()
        finally:
            self._asked = False
        self._next = loop.call_at(started_s + _FRAME_S, self._ask) if running else None
