"""A program in a real pseudo-terminal, for timing what a user would see."""

import contextlib
import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

_PATIENCE_S = 60


class Terminal:
    def __init__(self, fd, process, started_s):
        self._fd, self.process, self.started_s = fd, process, started_s

    def press(self, keys):
        os.write(self._fd, keys.encode())

    def wait_for(self, words):
        """Read until `words` have been written, and return the time."""
        seen = b""
        while words.encode() not in seen:
            if not select.select([self._fd], [], [], _PATIENCE_S)[0]:
                raise TimeoutError(f"{words!r} was never shown")
            seen = seen[-100:] + os.read(self._fd, 2**16)
        return time.perf_counter()

    def idle(self, seconds):
        """Let time pass, reading as a terminal would."""
        end_s = time.perf_counter() + seconds
        while (left_s := end_s - time.perf_counter()) > 0:
            if select.select([self._fd], [], [], left_s)[0]:
                os.read(self._fd, 2**16)


@contextlib.contextmanager
def terminal(command, size=(80, 24)):
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
    hidden = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    # An installed program has its bytecode, so a checkout gets somewhere to keep its own.
    env["PYTHONPYCACHEPREFIX"] = str(Path(env["DRYPULL_HOME"]) / "bytecode")
    started_s = time.perf_counter()
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    os.close(theirs)
    shown = Terminal(ours, process, started_s)
    try:
        yield shown
        shown.press("\x11")
        with contextlib.suppress(OSError):
            while process.poll() is None:
                shown.idle(0.05)
        process.wait(_PATIENCE_S)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
