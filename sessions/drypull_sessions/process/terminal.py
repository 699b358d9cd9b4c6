"""Putting the terminal right after the screen is killed, which only another process can do."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

_RESET = (
    "\x1b[?2026l"  # synchronised output
    "\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # mouse reports
    "\x1b[?1004l\x1b[?2048l"  # focus and resize reports
    "\x1b[<u"  # the kitty keyboard protocol
    "\x1b[?1049l\x1b[?25h\x1b[?7h\x1b[0m"  # the second screen, cursor, wrapping, colours
)

if sys.platform == "win32":
    # The core has no console there. The shell resets the console's modes at its next prompt.

    def lend() -> int | None:
        """Return nothing: a console cannot be handed on."""
        return None

    class Rescue:
        """Does nothing."""

        def __init__(self, descriptor: int | None) -> None: ...

        def restore(self, words: str) -> None:
            """Do nothing."""

else:
    import termios

    _LOCAL_MODES = 3

    def lend() -> int | None:
        """Return a descriptor of this process's terminal for a child, if it has one."""
        return os.dup(2) if os.isatty(2) else None

    class Rescue:
        """Remembers a terminal's modes. Make it before the screen opens."""

        def __init__(self, descriptor: int | None) -> None:
            self._saved = None
            if descriptor is not None:
                with suppress(termios.error):
                    self._saved = descriptor, termios.tcgetattr(descriptor)

        def restore(self, words: str) -> None:
            """Undo what a full-screen app does, and say `words`. A closed terminal is no error."""
            if self._saved is None:
                return
            descriptor, modes = self._saved
            with suppress(termios.error, OSError):
                # A shell may have set its own modes by now. Only the screen turns signals off.
                if not termios.tcgetattr(descriptor)[_LOCAL_MODES] & termios.ISIG:
                    termios.tcsetattr(descriptor, termios.TCSANOW, modes)
                os.write(descriptor, f"{_RESET}\r\n{words}\r\n".encode(errors="replace"))


def give_up(descriptor: int | None) -> None:
    """Close what `lend` returned, once the child has it."""
    if descriptor is not None:
        os.close(descriptor)
