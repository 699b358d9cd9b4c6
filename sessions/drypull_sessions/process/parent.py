"""The core as a process of its own, which lives exactly as long as whoever started it.

The two talk in lines of JSON over the core's stdin and stdout, so no token or password is on a
command line. The end of stdin is the signal to stop: every system gives it when the parent ends.
This module imports little, because the core should be starting while the screen loads.
"""

from __future__ import annotations

import dataclasses
import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import IO, Any, Self

from drypull_core.support import progress
from drypull_core.support.errors import BadInput, DrypullError, short_path
from drypull_sessions.database import connection
from drypull_sessions.plan import Plan
from drypull_sessions.process import terminal

STOP_GRACE_S = 5
"""How long a core that is stuck, say in a plugin's endless loop, has before it is ended."""
_MAX_PRINTED_BYTES = 16 * 2**10


@dataclasses.dataclass
class Report:
    """What a core leaves behind."""

    recordings: list[str] = dataclasses.field(default_factory=list)
    addons: list[str] = dataclasses.field(default_factory=list)
    """The scenario's, which a branch takes from its replay."""
    error: DrypullError | None = None
    printed: str = ""
    """The end of what it wrote to stdout and stderr, such as a plugin's `print`."""


class CoreProcess:
    """Starts a core at once, and stops it when the `with` block ends."""

    def __init__(self, plan: Plan, restore_terminal: bool = False) -> None:
        self.report = Report()
        self._printed = _scratch_file()
        lent = terminal.lend() if restore_terminal else None
        self._process = subprocess.Popen(
            # -P keeps a user's `random.py`, say, from being imported from the current folder.
            [sys.executable, "-P", "-m", "drypull_sessions.process.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed or subprocess.DEVNULL,
            pass_fds=() if lent is None else (lent,),
            # Detached, so that it survives Ctrl-C or a closed window and finishes the replay.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        terminal.give_up(lent)
        self.pid = self._process.pid
        assert self._process.stdin is not None
        with suppress(OSError):
            order = {"plan": dataclasses.asdict(plan), "terminal": lent, "database": _database()}
            self._process.stdin.write(json.dumps(order).encode() + b"\n")
            self._process.stdin.flush()

    def wait_ready(self) -> str:
        """Return the host's URL. Raises what stopped the session from starting."""
        assert self._process.stdout is not None
        while line := self._process.stdout.readline():
            said = self._hear(line)
            if "url" in said:
                return str(said["url"])
            if self.report.error is not None:
                raise self.report.error
        self.stop()
        raise DrypullError(f"{self.report.error}\n{self.report.printed}".strip())

    def stop(self) -> None:
        """End the core, wait for it, and fill in `report`."""
        if self._process.returncode is not None:
            return
        try:
            rest, _ = self._process.communicate(b"stop\n", STOP_GRACE_S + 2)
        except subprocess.TimeoutExpired:
            self._process.kill()
            rest, _ = self._process.communicate()
        for line in rest.splitlines():
            self._hear(line)
        if (status := self._process.returncode) and self.report.error is None:
            cause = f"the core's process ended suddenly, with status {status}"
            for path in self.report.recordings[-1:]:
                cause += f"\nIts replay, which `drypull keep --seal` closes, is {short_path(path)}"
            self.report.error = DrypullError(cause)
        if self._printed is not None:
            with self._printed as file:
                file.seek(max(file.seek(0, 2) - _MAX_PRINTED_BYTES, 0))
                self.report.printed = file.read().decode(errors="replace")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def _hear(self, line: bytes) -> dict[str, Any]:
        try:
            said = dict(json.loads(line))
        except (ValueError, TypeError):
            return {}  # A `sitecustomize` may print before the core takes its stdout over.
        if "progress" in said:
            progress.report(*said["progress"])
        if "recording" in said:
            self.report.recordings.append(said["recording"])
        if "error" in said:
            self.report.error = (BadInput if said["bad_input"] else DrypullError)(said["error"])
        self.report.addons += said.get("addons", ())
        return said


def _database() -> dict[str, Any] | None:
    """Return the address of the database that a flag has opened, password and all."""
    address = connection.in_use()
    return None if address is None else dataclasses.asdict(address)


def _scratch_file() -> IO[bytes] | None:
    try:
        return tempfile.TemporaryFile()
    except OSError:
        return None
