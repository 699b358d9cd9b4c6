"""Every recorded case, played here and compared with what a real worldserver did.

Each folder's `differing.txt` lists the cases that still differ, as `NAME: reason`. Such a case must
go on differing: once it agrees, its test fails until its line is removed.
"""

import json
import tomllib
from pathlib import Path

import pytest

from tests.server_cases import compare

HERE = Path(__file__).parent
CASES = sorted(HERE.glob("*/*.toml"))


def known_differences(folder):
    lines = (folder / "differing.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.partition(":") for line in lines if line.strip() and not line.startswith("#"))
    return {name: reason.strip() for name, _, reason in entries}


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_case_plays_as_on_the_server(path, tmp_path):
    case = tomllib.loads(path.read_text(encoding="utf-8"))
    server = [json.loads(line) for line in case["server"].splitlines()]
    # Not `judge_play`, which would turn an exception into a mere difference.
    ours = compare.play(case, tmp_path)
    if "only" in case:
        ours = [event for event in ours if event["type"] in case["only"]]
    found = [words for _, words in sorted(compare.differences(server, ours, case["tolerance_ms"]))]

    if path.stem in known_differences(path.parent):
        assert found, f"it agrees now: remove it from {path.parent.name}/differing.txt"
    else:
        assert not found, "\n".join([case["about"], *found[:8]])


@pytest.mark.parametrize("folder", sorted({path.parent for path in CASES}), ids=lambda f: f.name)
def test_each_listed_difference_names_a_case_and_a_reason(folder):
    for name, reason in known_differences(folder).items():
        assert (folder / f"{name}.toml").exists()
        assert reason
