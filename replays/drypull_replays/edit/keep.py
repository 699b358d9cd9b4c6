"""Copying a recording into a test folder."""

from __future__ import annotations

import itertools
import os
import re
from pathlib import Path
from typing import NamedTuple

import msgspec

from drypull_core.feed.events.base import Event
from drypull_core.feed.view import View
from drypull_core.support import text
from drypull_core.support.errors import BadInput
from drypull_replays import library
from drypull_replays.format import outputs, paths
from drypull_replays.format.chunks import RecordedLine
from drypull_replays.format.header import FOLD
from drypull_replays.format.writer import Writer, already_there, replacing
from drypull_replays.reader import SUFFIX, Replay
from drypull_replays.tape import fold_recorded


class Kept(NamedTuple):
    """A replay that was kept."""

    path: Path
    checks: int
    """How many `expect` lines it has. A `wait for` paces a run, and does not say what it is for."""


def keep(replay: Replay, dest: Path, *, seal: bool = False, force: bool = False) -> Kept:
    """Repack a replay as `dest`, or into that folder, with its paths starting from there.

    `seal` closes a file that was cut short, and may do so in place.
    """
    dest = destination(replay, dest)
    if replay.cut and next(replay.chunks(), None) is None:
        raise BadInput("it is cut short before its first event, so it holds nothing", replay.path)
    if replay.cut and not seal:
        cause = f"it is cut short at {text.clock(replay.end_ms)}; give --seal to keep what it holds"
        raise BadInput(cause, replay.path)
    in_place = paths.real(dest) == paths.real(replay.path)
    if os.path.lexists(dest) and not force and not (replay.cut and in_place):
        raise already_there(dest)
    outputs.check_kind(dest, outputs.REPLAY)
    source = paths.stored(replay.source, dest)
    header = msgspec.structs.replace(replay.header, source=source, fold=FOLD)
    with replacing(dest) as draft, Writer(draft, header, force=True) as writer:
        _copy(replay, writer)
    library.protect(dest)
    return Kept(dest, writer.index.checks)


def destination(replay: Replay, dest: Path) -> Path:
    """Return the file that `dest` stands for."""
    if dest.is_dir():
        return dest / replay.path.name
    return dest if dest.suffix.lower() == SUFFIX else dest.with_name(dest.name + SUFFIX)


def path_for_test(name: str) -> Path:
    """Return where a test goes: in `tests/`, unless its name is a path."""
    name = name.strip()
    if "/" in name or "\\" in name:
        return Path(name).expanduser()
    stem = re.sub(r"[^\w.-]+", "_", name.removesuffix(SUFFIX)).strip("._")
    if not stem:
        raise BadInput("give the test a name, such as wall_stops_the_chain")
    return Path("tests", stem + SUFFIX)


def _copy(replay: Replay, writer: Writer) -> None:
    """Copy a command's or a tick's events together, so that no chunk ends in the middle of one."""
    view, stored = View(), replay.packed_events()
    for ms, group in itertools.groupby(replay.story(), _event_ms):
        events = []
        for each in group:
            if isinstance(each, RecordedLine):
                writer.add_line(each.ms, each.text)
            else:
                events.append(each)
        if ms is not None:
            fold_recorded(replay, view, events)
            packed = b"".join(itertools.islice(stored, len(events)))
            writer.add_events(min(max(ms, 0), replay.end_ms), events, view.copy, packed)
    stored.close()  # Windows cannot replace a file that is open.
    writer.add_events(replay.end_ms, (), view.copy)


def _event_ms(each: RecordedLine | Event) -> int | None:
    return None if isinstance(each, RecordedLine) else each.ms
