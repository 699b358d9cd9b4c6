"""`--out`: each scene as a script with checks, and as a replay."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from drypull_core.azerothcore.conversion.references import script_name
from drypull_core.script.file import write_script
from drypull_core.script.runner import rerun
from drypull_core.support import text
from drypull_core.support.errors import BadInput
from drypull_replays.format import outputs, paths
from drypull_replays.format.recorder import Recorder
from drypull_replays.rehearse import timeline
from drypull_replays.rehearse.director import Take
from drypull_replays.rehearse.rehearsal import Rehearsal

_MAX_NAME_CHARACTERS = 60


def keep(rehearsal: Rehearsal, folder: Path, force: bool) -> list[Path]:
    """Write the scenes that showed something, and return the files."""
    cast = rehearsal.cast
    shown = timeline.condensed(timeline.timeline_of(cast, take) for take in rehearsal.takes)
    stems: dict[Path, Take] = {}
    for take in (each.take for each in shown):
        words = re.sub(r"[^a-z0-9]+", "_", take.scene.title.lower())[:_MAX_NAME_CHARACTERS]
        stem = folder / script_name(cast.lead) / words.strip("_")
        stems[stem.with_name(f"{stem.name}_{len(stems)}") if stem in stems else stem] = take
    files = [stem.with_suffix(suffix) for stem in stems for suffix in (".play", ".replay")]
    for file in files:
        outputs.check_kind(file, outputs.SCRIPT if file.suffix == ".play" else outputs.REPLAY)
        if file.exists() and not force:
            raise BadInput("this file is already there; give --force to overwrite it", file)
    for stem, take in stems.items():
        stem.parent.mkdir(parents=True, exist_ok=True)
        scenario, seed = cast.scenario_at(take.scene.mode), take.scene.seed
        script = stem.with_suffix(".play")
        lines = [f"# {text.one_line(take.scene.title)}", *take.lines, *_checks(rehearsal, take)]
        written = write_script(paths.stored(scenario.source, script), seed, lines)
        script.write_text(written, encoding="utf-8", newline="\n")
        with Recorder(stem.with_suffix(".replay"), scenario, seed, force=force) as recorder:
            rerun(scenario, seed, take.lines, sinks=[recorder], last=True)
    return files


def _checks(rehearsal: Rehearsal, take: Take) -> Iterator[str]:
    """The replay holds every event. The script asks only that the same rows fire."""
    for script, number in take.fired:
        row = rehearsal.cast.rows.get((script, number))
        if row is not None and row.origin.file:
            yield f"# {text.one_line(rehearsal.cast.sentence(row))}"
            yield f"expect row_fired script={script} row={number}"
    for event in take.events:
        if event.type == "gossip_shown":
            yield f"expect gossip_shown source={getattr(event, 'source', '')}"
            break
