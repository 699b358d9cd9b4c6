"""Running a replay again: the scenario to run it in, and its lines up to a moment."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import msgspec

from drypull_core.engine.scenario import Scenario
from drypull_core.loading import loader, world_database
from drypull_core.schema.source import WORLD_DATABASE, Source, is_path
from drypull_core.script.parser import Parser
from drypull_core.script.runner import Entry, lines_until
from drypull_core.script.steps import Line
from drypull_core.support import text
from drypull_core.support.errors import BadInput, short_path
from drypull_replays.format.header import data_of
from drypull_replays.reader import Replay


def scenario_of(
    replay: Replay,
    plugin_files: Sequence[Path] = (),
    *,
    as_recorded: bool = False,
    scenario: str | None = None,
    layers: Sequence[str] = (),
    sets: Sequence[str] = (),
) -> Scenario:
    """Load today's source of a replay, or another `scenario`, with more layers and settings.

    `as_recorded` takes the content that the replay embeds instead, and reads no file. So does a
    replay that `lacks_database`.
    """
    source = replay.source
    if as_recorded or (lacks_database(replay) and not (scenario or layers or sets)):
        with replay.blamed():
            return loader.from_data(data_of(replay.header), source, plugin_files)
    source = msgspec.structs.replace(source, scenario=scenario or source.scenario)
    if scenario and lacks_database(replay):
        # The other scenario, such as exported rows, takes the database's place.
        kept = tuple(name for name in source.layers if name != WORLD_DATABASE)
        source = msgspec.structs.replace(source, layers=kept)
    check_files_exist(replay, source, recorded_scenario=scenario is None)
    more = {"layers": (*source.layers, *layers), "sets": (*source.sets, *sets)}
    try:
        return loader.load(msgspec.structs.replace(source, **more), plugin_files)
    except BadInput as error:
        if error.file is None or (error.line is None and not (scenario or layers or sets)):
            cause = f"its scenario does not load ({error}); --as-recorded uses the content it holds"
            raise BadInput(cause, replay.path) from None
        raise


def lacks_database(replay: Replay) -> bool:
    """Tell whether a replay was recorded from a live database, and no flag has opened one."""
    source = replay.source
    return WORLD_DATABASE in (source.scenario, *source.layers) and not world_database.is_open()


def entries_until(replay: Replay, at_ms: int) -> list[Entry]:
    """Return a script that runs up to a moment of a replay, and when each of its lines begins."""
    entries = [(line.ms, line.text) for line in replay.lines_reached()]
    if at_ms == replay.end_ms:
        return entries
    check_moment(replay, at_ms)
    over = len(lines_until(entries, at_ms, replay.end_ms))
    reached_ms = entries[over][0] if over < len(entries) else at_ms
    rest = [(reached_ms, f"wait {text.duration(at_ms - reached_ms)}")] if reached_ms < at_ms else []
    return entries[:over] + rest


def check_moment(replay: Replay, at_ms: int) -> None:
    """Refuse a time that the replay does not reach."""
    if at_ms > replay.end_ms:
        cause = f"it ends at {text.clock(replay.end_ms)}, before {text.clock(at_ms)}"
        raise BadInput(cause, replay.path)


def parsed(replay: Replay, scenario: Scenario) -> list[Line]:
    """Return a replay's lines, read against a scenario that may have lost some of its names."""
    numbered = enumerate((line.text for line in replay.lines()), 1)
    return Parser(scenario).parse_all(numbered, str(replay.path), recorded=True)


def check_files_exist(replay: Replay, source: Source, recorded_scenario: bool = True) -> None:
    """Refuse a replay's source when a file of it is gone."""
    for name in (*[source.scenario] * recorded_scenario, *source.layers):
        if is_path(name) and not Path(name).exists():
            raise BadInput(
                f"it was recorded with {short_path(name)}, which is gone. Give --as-recorded to "
                "use the content that the replay holds, or --scenario FILE if it has moved",
                replay.path,
            )
