"""Why a row never fired."""

from __future__ import annotations

from typing import NamedTuple

from drypull_core.azerothcore.declarations import sentences
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_replays.rehearse import scenes
from drypull_replays.rehearse.cast import name_of
from drypull_replays.rehearse.rehearsal import Rehearsal

# Where a row was held back for several reasons, the earliest of these says the most.
_BEST_FIRST = (
    "dropped", "unmodelled", "missing", "loop", "condition", "no_target", "out_of_range",
    "no_effect", "chance", "list_running", "casting", "phase", "difficulty",
)  # fmt: skip


class Unfired(NamedTuple):
    """A row that never fired."""

    row: ScriptRow
    sentence: str
    reason: str
    """A `why` reason, or `not_run`, `not_linked`, `not_called`, `not_reached`, `never_happened`."""
    words: str


def unfired(rehearsal: Rehearsal) -> list[Unfired]:
    """Return each of the SQL's rows that never fired, with the reason."""
    cast, found = rehearsal.cast, []
    for row in rehearsal.unfired():
        if row.origin.file:
            reason, words = _reason(rehearsal, row)
            for finding in cast.scenario.findings:
                is_ours = finding.table == "smart_scripts" and finding.key == row.key
                if is_ours and finding.level in ("error", "warning") and reason != "dropped":
                    words += f". {finding.message}"
                    break
            found.append(Unfired(row, cast.sentence(row), reason, words.removesuffix(".")))
    return found


def _reason(rehearsal: Rehearsal, row: ScriptRow) -> tuple[str, str]:
    cast = rehearsal.cast
    where = {"entryorguid": row.owner, "source_type": row.source, "id": row.id}
    if dropped := cast.tables.dropped("smart_scripts", **where):
        return "dropped", dropped[0].message
    if cast.template is None:
        return "not_run", "the server spawns nothing, for want of a template"
    if cast.template.text("ainame") not in ("SmartAI", "SmartGameObjectAI"):
        return "not_run", "its template's AIName is not SmartAI, so the server never runs it"
    if whys := rehearsal.whys.get(name_of(row)):
        why = min(whys, key=lambda each: (*_BEST_FIRST, each.reason).index(each.reason))
        words = cast.scenario.catalog.reasons.get(why.reason, why.reason)
        return why.reason, f"{words} ({why.detail})" if why.detail else words
    if row.in_list:
        return _in_a_list(rehearsal, row)
    if row.event.name == "link":
        links = [each.id for each in cast.script if each.link == row.id != each.id]
        words = f"row {links[0]}, which links to it, never fired" if links else "no row links to it"
        if links and (row.script, links[0]) in rehearsal.fired:
            words = f"row {links[0]} fired, but did not lead on to it"
        return "not_linked", words
    if scenes.first_ms(row) > scenes.MAX_TIMER_MS:
        return "never_happened", "its first wait is over ten minutes, and no scene is that long"
    event = sentences.event_words(row, cast.names)
    return "never_happened", f'no scene brought its event about ("{event}")'


def _in_a_list(rehearsal: Rehearsal, row: ScriptRow) -> tuple[str, str]:
    cast = rehearsal.cast
    ran = [each.id for each in cast.lists[row.owner] if name_of(each) in rehearsal.fired]
    if earlier := [each for each in ran if each < row.id]:
        return "not_reached", f"its list never got past row {earlier[-1]}"
    callers = [each for each in cast.rows.values() if row.owner in cast.lists_run_by(each)]
    caller = next((each for each in callers if name_of(each) in rehearsal.fired), None)
    if caller is not None:
        return "not_reached", f"{caller.script} row {caller.id} fired, but this list did not run"
    first = callers[0]
    return "not_called", f"{first.script} row {first.id}, which runs its list, never fired"
