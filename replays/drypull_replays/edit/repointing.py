"""Which replays `accept --scenario` is meant for, when a folder holds several scenarios'."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from pathlib import Path

from drypull_core.schema import Content
from drypull_core.schema.source import Source, is_path
from drypull_core.support.errors import BadInput
from drypull_replays.format import paths
from drypull_replays.reader import Replay
from drypull_replays.verify.verifier import Against


def of_other_scenarios(
    files: Sequence[Path], against: Against, picked_by_hand: bool
) -> dict[Path, str]:
    """Return the replays that must be left alone, each with the scenario that it names.

    The new scenario takes over the replays of one old scenario at most: one with the same maps and
    actors, which is gone or is the only one. Files picked by hand need only share their scenario.
    """
    groups: dict[str, list[Replay]] = {}
    for file in files:
        with contextlib.suppress(BadInput):  # Verifying reports it.
            replay = Replay(file)
            groups.setdefault(_identity(replay.source.scenario), []).append(replay)
    is_alone = len(groups) == 1
    if is_alone and picked_by_hand:
        return {}
    new = _identity(Source(against.scenario or "").anchored(Path.cwd()).scenario)
    groups.pop(new, None)
    gone = [old for old in groups if is_alone or (is_path(old) and not Path(old).exists())]
    moved = [old for old in gone if _resembles(groups[old][0], against)]
    if len(moved) > 1:
        moved = [old for old in moved if Path(old).name == Path(new).name]
    if len(moved) == 1:
        del groups[moved[0]]
    return {replay.path: old for old, replays in groups.items() for replay in replays}


def _identity(scenario: str) -> str:
    return str(paths.real(Path(scenario))) if is_path(scenario) else scenario.lower()


def _resembles(replay: Replay, against: Against) -> bool:
    try:
        old, new = _names(replay.content), _names(against.scenario_of(replay).content)
    except BadInput:
        return True  # It cannot be accepted either, and verifying says why.
    return 2 * len(old & new) > len(old | new)


def _names(content: Content) -> set[str]:
    return {*content.maps, *content.actors}
