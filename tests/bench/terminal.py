"""A program in a real pseudo-terminal, for timing what a user would see."""

import contextlib
import os
import subprocess
import time
from pathlib import Path

from tests.pseudo_terminal import PseudoTerminal

_PATIENCE_S = 60


class Terminal(PseudoTerminal):
    def __init__(self, command, size, env):
        super().__init__(*size)
        self.started_s = time.perf_counter()
        self.process = subprocess.Popen(command, **self.streams, env=env)
        os.close(self.slave)

    def wait_for(self, words):
        """Read until `words` have been written, and return the time."""
        seen = b""
        while words.encode() not in seen:
            if not (more := self.read(_PATIENCE_S)):
                raise TimeoutError(f"{words!r} was never shown")
            seen = seen[-100:] + more
        return time.perf_counter()


@contextlib.contextmanager
def terminal(command, size=(80, 24)):
    hidden = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
    # An installed program has its bytecode, so a checkout gets somewhere to keep its own.
    env["PYTHONPYCACHEPREFIX"] = str(Path(env["DRYPULL_HOME"]) / "bytecode")
    shown = Terminal(command, size, env)
    process = shown.process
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
        os.close(shown.master)
