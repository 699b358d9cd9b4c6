"""A replay of the same format from a later release, which has added things."""

import re
import zlib
from pathlib import Path

import msgpack
import pytest

from drypull_replays.format import chunks, parts
from drypull_replays.reader import Replay
from drypull_replays.tape import Tape
from tests.command import drypull
from tests.replays.making import record


def later_header(header):
    header |= {"version": "9.0", "signed_by": "nobody"}
    bolt = header["content"]["spells"]["chain_lightning"]
    bolt["chain"] |= {"forks": 2, "pick": "farthest"}
    bolt["school"] = "chaos"
    fields = header["catalog"]["events"]["damage"]["fields"]
    fields["overkill"] = {"kind": "int", "unit": "health"}
    header["catalog"]["events"]["rained"] = {"fields": {}, "log": ["It rains"], "topic": "weather"}
    return header


def later_events(events):
    for event in events:
        if event["type"] == "damage":
            event["overkill"] = 7
    return [
        *events,
        {"type": "rained", "ms": 2000},
        {"type": "quest_updated", "ms": 2000, "actor": "tank", "quest": "q", "state": "failed"}
        | {"kills": []},
        {"type": "pushed", "ms": 2000, "actor": "tank", "source": "hamhock", "stopped_by": "door"}
        | {"start": [4, 1], "end": [5, 1]},
        {"type": "ended", "ms": 2000, "outcome": "drawn"},
    ]


@pytest.fixture
def path(project):
    old = Replay(record("old.replay"))
    header = old.part_at(len(parts.SIGNATURE), parts.Kind.HEADER).body
    header = later_header(msgpack.unpackb(zlib.decompress(header)))
    events = later_events([msgpack.unpackb(each) for each in old.packed_events()])
    chunk = chunks.pack(old.lines(), len(events), [*map(msgpack.packb, events)], 1)
    start = parts.SIGNATURE + parts.framed(1, 0, 0, parts.deflate(msgpack.packb(header)))
    start += parts.framed(2, 0, 2000, chunk) + parts.framed(77, 0, 2000, b"a new kind of part")
    Path("a.replay").write_bytes(start)
    return Path("a.replay")


def test_it_opens_and_seeks(path):
    log = drypull("dump", path).out
    assert all(words in log for words in ("hits Mage for 810", "It rains", "fight is drawn"))
    replay = Replay(path)
    assert replay.content.spells["chain_lightning"].chain.pick == "farthest"
    view = Tape(replay).seek(2000).copy()
    assert (view.outcome, view.actors["mage"].health) == ("drawn", 100_000 - 810)


def test_the_screen_shows_it(path):
    assert drypull("export", path, "end.svg").status == 0
    assert "rains" in re.sub("<[^>]+>", "", Path("end.svg").read_text(encoding="utf-8"))


def test_it_fails_with_the_release_that_recorded_it(path):
    result = drypull("verify", path)
    assert result.status == 1
    assert "Gone: It rains" in result.out and "recorded by drypull 9.0" in result.out


def test_keeping_it_loses_no_field(path):
    assert drypull("keep", "--seal", path, "kept.replay").status == 0
    events = [msgpack.unpackb(each) for each in Replay(Path("kept.replay")).packed_events()]
    assert [each["overkill"] for each in events if each["type"] == "damage"] == [7, 7, 7]
