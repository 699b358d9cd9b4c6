"""A pseudo-terminal, which is POSIX only."""

import os
import select
import struct
import time


class PseudoTerminal:
    def __init__(self, columns, rows):
        import fcntl
        import termios

        self.master, self.slave = os.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)

    def press(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout_s):
        """Return what has been written, or nothing once the time is out."""
        ready = select.select([self.master], [], [], timeout_s)[0]
        return os.read(self.master, 2**16) if ready else b""

    def idle(self, seconds):
        """Let time pass, reading as a terminal would."""
        end_s = time.perf_counter() + seconds
        while (left_s := end_s - time.perf_counter()) > 0:
            self.read(left_s)
