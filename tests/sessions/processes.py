"""`play` and `serve` as real processes."""

import os
import subprocess
import sys
import time

from tests.pseudo_terminal import PseudoTerminal
from tests.sessions.rig import PATIENCE_S

DRYPULL = (sys.executable, "-c", "from drypull.cli import main; main()")


class Served:
    """`drypull serve`, with its console."""

    def __init__(self, *args, **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*DRYPULL, "serve", *map(str, args)]
        self.process = subprocess.Popen(command, encoding="utf-8", **pipes, **options)
        self.url = self.process.stdout.readline().strip()
        self.host_url = self.read_until("host:").split()[-1]

    def read_until(self, words):
        return next(line for line in self.process.stdout if words in line)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()


class Terminal(PseudoTerminal):
    """A command on a terminal of its own, with all that it has written there."""

    def __init__(self, *command):
        import termios

        super().__init__(140, 40)
        self.first_modes = termios.tcgetattr(self.slave)
        self.output = b""
        # A shell leads the session, as in real use: a terminal goes when its leader does.
        leader = (sys.executable, "-S", "-c", _LEADER, *map(str, command))
        # Under xdist these are set, and they would override the size of the terminal.
        env = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            leader,
            **self.streams,
            env=env | {"TERM": "xterm-256color"},
            start_new_session=True,
        )
        self.pid = int(self.read_until(b" started").split()[0])

    def read(self, timeout_s):
        self.output += super().read(timeout_s)

    def read_until(self, words):
        deadline_s = time.monotonic() + PATIENCE_S
        while words not in self.output:
            assert time.monotonic() < deadline_s, self.output[-2000:]
            self.read(1)
        return self.output

    def status(self):
        """Wait for the command to end, and return its exit status."""
        self.read_until(b" exited")
        return int(self.output.partition(b" exited")[0].split()[-1])

    def is_restored(self):
        import termios

        left = self.output.rfind(b"\x1b[?1049l") >= self.output.rfind(b"\x1b[?1049h")
        return left and termios.tcgetattr(self.slave) == self.first_modes

    def hang_up(self):
        master, self.master = self.master, None
        if master is not None:
            os.close(master)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        os.close(self.slave)
        self.process.wait(PATIENCE_S)


_LEADER = """\
import fcntl, os, signal, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
if not (pid := os.fork()):
    os.write(1, b"%d started\\n" % os.getpid())
    os.execv(sys.argv[1], sys.argv[1:])
os.write(1, b"\\n%d exited\\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
signal.pause()
"""


def children_of(pid):
    """Return the ids and command lines of a process's children."""
    import psutil

    return [(each.pid, each.cmdline()) for each in psutil.Process(pid).children()]


def wait_gone(pid):
    """Wait for a process that is not this one's child, which can only be polled for."""
    import psutil

    deadline_s = time.monotonic() + PATIENCE_S
    try:
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline_s, f"process {pid} is left behind"
            time.sleep(0.01)
    except psutil.NoSuchProcess:
        pass
