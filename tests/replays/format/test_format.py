import contextlib
import errno
import io
import os
import random
import zlib
from pathlib import Path

import msgpack
import msgspec
import pytest

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.script.runner import Runner
from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_replays import library
from drypull_replays.format import index, parts
from drypull_replays.format.chunks import Chunk
from drypull_replays.format.recorder import Recorder
from drypull_replays.format.writer import CannotRecord
from drypull_replays.reader import Replay
from drypull_replays.tape import Tape
from drypull_replays.verify.verifier import Against, verify
from tests.command import drypull
from tests.faults import hostile_replays
from tests.replays.making import BOLT, record


class Live:
    """A host that flushes after every tick and command, and notes what it may then have shown."""

    def __init__(self, path):
        scenario = load(Source("cell.toml"))
        self.events, self.shown = [], []
        self.recorder = Recorder(path, scenario, 0, live=True)
        self.runner = Runner(scenario, 0, [self.recorder, self])
        self.flush()

    def on_line(self, ms, text):
        pass

    def on_events(self, world, events):
        self.events += events

    def flush(self):
        self.recorder.flush()
        self.shown.append((self.recorder.path.stat().st_size, len(self.events)))

    def play(self, line, ticks):
        self.runner.run(self.runner.parser.parse(line))
        self.flush()
        for _ in range(ticks):
            self.runner.tick()
            self.flush()
        return self

    def close(self):
        self.runner.settle()
        self.recorder.close()
        return self


@pytest.fixture
def live(project, dense_key_frames):
    host = Live(project / "live.replay").play("as hamhock cast chain_lightning tank", 45)
    return host.play("as hamhock cast chain_lightning mage", 45).play("move 5 2", 30).close()


def test_any_msgpack_library_can_walk_the_file(live):
    values = list(msgpack.Unpacker(io.BytesIO(live.recorder.path.read_bytes())))
    assert values[0] == ["drypull replay", 1]
    assert {kind for kind, *_ in values[1:]} == {1, 2, 3, 4, 5}
    assert all(zlib.crc32(body) == crc for _, _, _, crc, _, body in values[1:])
    chunks = [msgpack.unpackb(body) for kind, *_, body in values[1:] if kind == 2]
    events = [event for *_, packed in chunks for event in msgpack.unpackb(zlib.decompress(packed))]
    assert [each["amount"] for each in events if each["type"] == "damage"][:3] == [1350, 810, 486]
    assert [each["factor"] for each in events if each["type"] == "chain_hop"][1] == "0.6"


def test_a_run_makes_the_same_bytes_wherever_it_is_recorded(project, tmp_path, monkeypatch):
    first = record("tests/a.replay").read_bytes()
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir(project.rename(tmp_path / "elsewhere"))
    assert record("tests/b.replay").read_bytes() == first
    assert Replay(Path("tests/b.replay")).header.source.scenario == "../cell.toml"


def test_live_time_is_recorded_as_waits(live):
    assert [line.text for line in Replay(live.recorder.path).lines()][1::2] == [
        "wait 2.25s",
        "wait 2.25s",
        "wait 1.5s",
    ]
    assert verify(live.recorder.path, Against()).passed


def test_a_file_cut_at_any_length_gives_back_all_that_was_flushed(live, project):
    path, start = live.recorder.path, Replay(live.recorder.path).start_offset
    for size in reversed(range(path.stat().st_size)):
        os.truncate(path, size)
        if size < start:
            with pytest.raises(BadInput, match=r"cut short inside its header|empty"):
                Replay(path)
        # Opening decodes the header, which is the slow part, so most lengths only walk the file.
        elif size % 37 == 0 or any(abs(size - edge) < 2 for edge, _ in live.shown):
            replay = Replay(path)
            events = list(replay.events())
            assert replay.cut
            assert events == live.events[: len(events)]
            assert len(events) >= max((n for edge, n in live.shown if edge <= size), default=0)
        else:
            with path.open("rb") as file:
                assert all(part.next_offset <= size for part in parts.walk(file, start))


@pytest.mark.parametrize("flushes", [1, 2, 42, 47, 48, 60, 110])
def test_a_cut_file_fails_until_it_is_sealed(live, flushes):
    path = live.recorder.path
    os.truncate(path, live.shown[flushes][0])
    failed = drypull("verify", path)
    assert failed.status == 1
    assert "cut short at 00:0" in failed.out
    assert "--seal" in drypull("keep", path, "kept.replay").err
    assert drypull("keep", "--seal", path, path).status == 0
    assert drypull("verify", path).status == 0


def test_a_file_cut_after_its_header_is_only_cut_and_has_nothing_to_keep(project):
    path = record("a.replay")
    os.truncate(path, Replay(path).start_offset + 5)
    assert verify(path, Against()).cause == "Cut short"
    assert "holds nothing" in drypull("keep", "--seal", path, path).err


@pytest.mark.parametrize("repacked", [False, True])
def test_a_cut_in_a_written_wait_shortens_that_wait(project, dense_key_frames, repacked):
    path = record("a.replay", "attack hamhock\nrelease tank\nwait 30s\n", "stockade")
    if repacked:
        assert drypull("keep", path, path, "--force").status == 0
    at_ms, offset = Replay(path).index.key_frames[3]
    os.truncate(path, offset)
    assert 0 < at_ms < 30_000
    assert drypull("keep", "--seal", path, path).status == 0
    assert Replay(path).end_ms == at_ms
    assert verify(path, Against()).passed
    assert drypull("run", "--script", script_of(path), "--record", "b.replay").status == 0
    assert Replay(Path("b.replay")).end_ms == at_ms


def script_of(path):
    assert drypull("dump", path, "--script", "-o", "dumped.play").status == 0
    return "dumped.play"


def test_no_flipped_byte_goes_unseen(live):
    path, dice = live.recorder.path, random.Random(1)
    whole = path.read_bytes()
    start = Replay(path).start_offset
    places = [*range(60), *range(start - 5, start + 40), *range(len(whole) - 80, len(whole))]
    for place in (*places, *dice.sample(range(len(whole)), 150)):
        flipped = bytearray(whole)
        flipped[place] ^= 1 << dice.randrange(8)
        path.write_bytes(flipped)
        with pytest.raises(BadInput) as caught:
            list(Replay(path).events())
        assert caught.value.file == str(path)


def test_nonsense_under_good_checksums_is_never_a_traceback(project):
    path, dice = record("a.replay"), random.Random(2)
    replay = Replay(path)
    whole, ((part, chunk),) = path.read_bytes(), replay.chunks()
    for _ in range(40):
        plain = [bytearray(zlib.decompress(z)) for z in (chunk.packed_lines, chunk.packed_events)]
        target = dice.choice(plain)
        target[dice.randrange(len(target))] = dice.randrange(256)
        body = msgspec.msgpack.encode(Chunk(chunk.count, *map(zlib.compress, plain)))
        path.write_bytes(whole[: part.offset] + parts.framed(parts.Kind.CHUNK, 0, 2000, body))
        assert drypull("dump", path).status in (0, 2)
        with contextlib.suppress(BadInput):
            Tape(Replay(path)).seek(2000)


@pytest.mark.parametrize(
    ("case", "cause"),
    [("nils", "500,000 events"), ("marks", "100,000 lines"), ("long_text", "limit of 4 MiB")],
)
def test_a_chunk_that_holds_too_much_is_refused(project, monkeypatch, case, cause):
    monkeypatch.setattr(hostile_replays, "ROOM", 5 * 2**20)
    path, chunk = record("a.replay"), msgspec.msgpack.encode(hostile_replays.CASES[case]())
    start = path.read_bytes()[: Replay(path).start_offset]
    path.write_bytes(start + parts.framed(parts.Kind.CHUNK, 0, 0, chunk))
    result = drypull("verify", path)
    assert result.status == 2 and cause in result.err


def test_more_lines_than_a_chunk_holds_are_written_as_several(project, monkeypatch):
    monkeypatch.setattr(limits, "CHUNK_LINES", 3)
    path = record("a.replay", "mark\n" * 7 + BOLT)
    assert max(len(chunk.lines()) for _, chunk in Replay(path).chunks()) == 3
    assert len(Replay(path).lines()) == 9 and drypull("verify", path).status == 0


def test_a_chunk_that_unpacks_past_the_limit_is_refused(project):
    path = record("a.replay")
    bomb = Chunk(1, b"", zlib.compress(bytes(limits.CHUNK_BYTES + 1), 1))
    part = parts.framed(parts.Kind.CHUNK, 0, 0, msgspec.msgpack.encode(bomb))
    path.write_bytes(path.read_bytes()[: Replay(path).start_offset] + part)
    result = drypull("verify", path)
    assert result.status == 2
    assert "a.replay: a replay chunk is over the limit of 64 MiB" in result.err


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda whole: whole[:16] + b"\x02" + whole[17:], "format 2, and this drypull reads up to"),
        (lambda whole: whole + b"\n" * 40, "damaged"),
        (lambda whole: whole + b"\n", "more after its end mark"),
        (lambda whole: whole.replace(b"\n", b"\r\n"), "damaged"),
        (lambda whole: whole.decode("latin-1").encode(), "saving it as text"),
        (lambda whole: b"", "empty"),
        (lambda whole: b"wait 2s\n", "not a drypull replay"),
        (lambda whole: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
)
def test_a_bad_replay_is_bad_input_that_names_the_file(project, change, cause):
    path = record("a.replay")
    path.write_bytes(change(path.read_bytes()))
    result = drypull("verify", path)
    assert result.status == 2
    assert result.err.startswith("drypull: a.replay: ")
    assert cause in result.err


def test_a_full_disk_is_named_and_what_was_flushed_stays(project):
    class Full(io.FileIO):
        def write(self, data):
            super().write(data[:7])
            raise OSError(errno.ENOSPC, "No space left on device")

    host = Live(project / "a.replay").play("as hamhock cast chain_lightning tank", 45)
    shown = list(host.events)
    host.recorder._file.close()
    host.recorder._file = Full(host.recorder.path, "a")
    with pytest.raises(
        CannotRecord, match=r"a\.replay: .* the disk is full; it holds the run up to"
    ):
        host.play("move 5 2", 0)
    host.close()
    assert list(Replay(host.recorder.path).events()) == shown


def test_a_place_that_cannot_be_written_is_bad_input(project):
    (project / "a.play").write_text(BOLT, encoding="utf-8")
    result = drypull("run", "cell.toml", "--script", "a.play", "--record", "a.play/b.replay")
    assert result.status == 2
    assert "cannot be written: a.play is not a folder" in result.err


def test_timeline_marks_stay_bounded_and_spread_over_the_run():
    indexer = index.Indexer()
    for ms in range(0, 3_600_000, 100):
        indexer.add_line(ms, "expect damage")
    marks = indexer.index.marks["check"]
    assert index.MAX_MARKS // 2 <= len(marks) <= index.MAX_MARKS
    assert {ms * 200 // 3_600_000 for ms in marks} == set(range(200))


def test_last_is_the_newest_recording_wherever_it_was_saved(project):
    with pytest.raises(BadInput, match="no recording yet"):
        library.find("last")
    at_home = record(library.new_recording(Source("stockade")))
    elsewhere = record("mine.replay").absolute()
    os.utime(at_home, (1, 1))
    assert library.recent() == [elsewhere, at_home]
    elsewhere.unlink()
    assert library.find("last") == library.find(at_home.stem) == at_home
