"""The files beside this one are as 0.2.0 saved them, frozen. The pytest plugin verifies them."""

import hashlib
from pathlib import Path

import pytest

from tests.command import drypull

FOLDER = Path(__file__).parent
FROZEN = (
    *("toll.sql", "toll.play", "toll.replay"),
    *("Tally/Tally.toc", "Tally/Tally.lua", "Tally/Tally.xml", "tally.play", "tally.replay"),
)


def test_nobody_has_edited_or_accepted_them():
    digest = hashlib.sha256(b"".join((FOLDER / name).read_bytes() for name in FROZEN))
    assert digest.hexdigest().startswith("97dfd896e07afd9f")


@pytest.mark.parametrize(
    ("name", "words"),
    [("toll.replay", "Hot Stone hits Hero for 40"), ("tally.replay", "Corruption")],
)
def test_a_replay_prints_and_verifies_from_the_content_inside_it(name, words):
    assert words in drypull("dump", FOLDER / name).out
    assert drypull("verify", "--as-recorded", FOLDER / name).status == 0
