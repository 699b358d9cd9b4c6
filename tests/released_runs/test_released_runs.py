"""Random play that release 0.1.0 recorded must give the same events for ever.

`runs.json.xz` holds 300 runs of `sweep --explore` over the six built-in scenarios: the lines of
each, and a SHA-256 of its events. The digest covers the fields that the release had, less `why`
events and `detail`, which are prose. Never record it again. To see where a run parts, save its
lines as a script, `run --record` it with that release, and `verify` the replay with this one.
"""

import hashlib
import json
import lzma
from pathlib import Path

import pytest

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.arena import Run

RECORDED = json.loads(lzma.decompress((Path(__file__).parent / "runs.json.xz").read_bytes()))


def digest(events):
    sha256 = hashlib.sha256()
    for event in events:
        if event.type != "why":
            values = [getattr(event, name) for name in RECORDED["fields"].get(event.type, ())]
            sha256.update(repr((event.type, values)).encode())
    return sha256.hexdigest()


@pytest.mark.parametrize("name", sorted({run["scenario"] for run in RECORDED["runs"]}))
def test_random_play_gives_the_events_that_the_release_gave(name):
    scenario = load(Source(name))
    differing = [
        run["seed"]
        for run in RECORDED["runs"]
        if run["scenario"] == name
        and digest(Run(scenario, run["seed"]).play(*run["lines"]).events) != run["sha256"]
    ]
    assert differing == []
