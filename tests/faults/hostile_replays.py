"""`python -m tests.faults.hostile_replays`: small replays that unpack to just under the limit.

`verify` must fail or refuse each within its share of CPU time, with no traceback. It needs POSIX.
"""

import os
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import msgpack
import msgspec

from drypull_core.support import limits
from drypull_replays.format import parts
from drypull_replays.format.chunks import Chunk
from drypull_replays.reader import Replay
from tests.bench.recordings import recorded

BUDGET_S = 2
SLOWER = {"many_long_lists": 5}
"""Sixty million numbers in well-formed events have to be decoded once."""
ROOM = limits.CHUNK_BYTES - 4096
ENDED = {"type": "ended", "ms": 0, "outcome": "won"}
MENU = {"type": "quest_updated", "ms": 0, "actor": "tank", "quest": "q", "state": "taken"}


def array(item, count):
    return b"\xdd" + count.to_bytes(4) + item * count


def events(item, count=None):
    count = count or ROOM // len(item)
    return Chunk(count, b"", zlib.compress(array(item, count), 1))


def lines(text, count=None):
    item = msgpack.packb([0, text, 0])
    packed = zlib.compress(array(item, count or ROOM // len(item)), 1)
    return Chunk(0, packed, zlib.compress(array(b"", 0)))


def with_array(event, field, item, size):
    return msgpack.packb(event | {field: None})[:-1] + array(item, size // len(item))


CASES = {
    "nils": lambda: events(b"\xc0"),
    "tiny_events": lambda: events(msgpack.packb(ENDED)),
    "most_events": lambda: events(msgpack.packb(ENDED), limits.CHUNK_EVENTS),
    "later_events": lambda: events(msgpack.packb(ENDED | {"outcome": "x"})),
    "most_later_events": lambda: events(msgpack.packb(ENDED | {"outcome": "x"}), 50_000),
    "one_long_list": lambda: events(with_array(MENU, "kills", b"\x01", ROOM), 1),
    "many_long_lists": lambda: events(with_array(MENU, "kills", b"\x01", 60_000)),
    "unknown_field": lambda: events(with_array(ENDED, "x", b"\x80", ROOM), 1),
    "later_list": lambda: events(with_array(MENU | {"state": "x"}, "kills", b"\x80", 4_000_000), 1),
    "long_text": lambda: events(
        msgpack.packb({"type": "said", "ms": 0, "actor": "tank", "text": "a " * (ROOM // 2)}), 1
    ),
    "empty_lines": lambda: lines(""),
    "marks": lambda: lines("mark"),
    "most_marks": lambda: lines("mark", limits.CHUNK_LINES),
    "long_lines": lambda: lines("say " + "a " * 4000),
}


def attempt(name, start, folder):
    path = folder / "hostile.replay"
    chunk = msgspec.msgpack.encode(CASES[name]())
    path.write_bytes(start + parts.framed(parts.Kind.CHUNK, 0, 0, chunk))
    with (folder / "out").open("w+", encoding="utf-8") as out:
        command = [sys.executable, "-m", "drypull", "verify", path]
        child = subprocess.Popen(command, stdout=out, stderr=out)
        _, waited, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(waited)
        out.seek(0)
        said = out.read()
    budget_s = SLOWER.get(name, BUDGET_S)
    seconds = used.ru_utime + used.ru_stime
    fine = child.returncode in (1, 2) and "Traceback" not in said and seconds < budget_s
    print(f"{'ok  ' if fine else 'FAIL'} {name:18} {seconds:4.1f} s  {said[-90:]!r}", flush=True)
    return fine


def main(names):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        path = recorded(folder / "a.replay", "stockade", [])
        start = path.read_bytes()[: Replay(path).start_offset]
        results = [attempt(each, start, folder) for each in names or CASES]
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
