"""The files beside this one are format 1, frozen. The pytest plugin verifies them."""

import hashlib
from pathlib import Path

import msgspec
import pytest

from drypull_replays.reader import Replay
from drypull_replays.tape import Tape
from tests.command import drypull

FOLDER = Path(__file__).parent
REPLAY = FOLDER / "fight.replay"


def test_nobody_has_edited_or_accepted_them():
    files = (FOLDER / name for name in ("cell.toml", "fight.play", "fight.replay"))
    digest = hashlib.sha256(b"".join(each.read_bytes() for each in files))
    assert digest.hexdigest().startswith("ea435fff25413e38")


def test_the_replay_prints_and_verifies_from_the_content_inside_it():
    assert "hop 1 hits Mage for 945" in drypull("dump", REPLAY).out
    assert drypull("verify", "--as-recorded", REPLAY).status == 0


@pytest.mark.parametrize("stale", [False, True])
def test_the_replay_seeks_past_a_key_frame_and_back(stale):
    replay = Replay(REPLAY)
    if stale:
        replay.header = msgspec.structs.replace(replay.header, fold="of another release")
    tape = Tape(replay)
    assert tape.index.key_frames
    assert tape.seek(replay.end_ms).actors["rogue"].health == 100_000 - 661 - 39
    assert tape.seek(1950).actors["rogue"].health == 100_000
