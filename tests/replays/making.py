"""Replays for tests: recorded for real, and then tampered with."""

import shutil
from pathlib import Path

from drypull_core.feed.view import View
from drypull_replays.format.writer import Writer
from drypull_replays.reader import Replay
from tests.command import drypull

CORPUS = Path(__file__).parents[2] / "replays" / "corpus"
BOLT = "as hamhock cast chain_lightning tank\nwait for cast_went\n"
FACTOR = "\n[spells.chain_lightning.chain]\nfactor = 0.7\n"
FIGHT = (
    "attack hamhock\nrelease tank\nwait 20s\nexpect damage\nwait 15s\ngm kill guard_1\nwait 5s\n"
)


def cell(folder):
    """Put the corpus's cell in a folder: Hamhock, then tank, mage and rogue in a row."""
    return Path(shutil.copy(CORPUS / "stockade" / "cell.toml", folder))


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def record(path, lines=BOLT, scenario="cell.toml", *flags):
    """Run lines through `drypull run --record`. Only the replay is left behind."""
    script = Path("making.tmp").absolute()
    script.write_text(lines, encoding="utf-8")
    result = drypull("run", scenario, "--script", script, "--record", path, *flags)
    script.unlink()
    assert result.status == 0, result.err
    return Path(path)


def rewrite(path, change=lambda events: events, header=lambda header: header):
    """Write a replay again with good checksums, but other events or another header."""
    replay = Replay(path)
    lines, events = replay.lines(), change(list(replay.events()))
    with Writer(path, header(replay.header), force=True) as writer:
        for line in lines:
            writer.add_line(line.ms, line.text)
        writer.add_events(replay.end_ms, events, View)
