"""What an update changes for one cast: in its rows, and in what it does in the same scenes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support import text
from drypull_core.support.keys import KeyPath
from drypull_replays.compare.row_changes import row_changes
from drypull_replays.rehearse.cast import Cast, RowName, name_of
from drypull_replays.rehearse.director import Director, Take
from drypull_replays.rehearse.rehearsal import Rehearsal
from drypull_replays.rehearse.steps import Scene
from drypull_replays.rehearse.timeline import Beat, timeline_of

Verdict = Literal["new", "gone", "changed"]


class RowEdit(NamedTuple):
    """A row of the script that reads differently. Rows that were only renumbered are left out."""

    verdict: Verdict
    name: RowName
    was: str
    now: str


class Shift(NamedTuple):
    """Something that happens differently in a scene."""

    verdict: Verdict
    words: str
    was: str
    now: str


@dataclass
class Review:
    """The difference between two rehearsals."""

    edits: list[RowEdit] = field(default_factory=list)
    other_rows: list[str] = field(default_factory=list)
    scenes: dict[str, list[Shift]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.edits or self.other_rows or self.scenes)


def review(old: Rehearsal, new: Rehearsal) -> Review:
    """Play both versions through the scenes of either, and return what differs."""
    edits, twins = _edits(old.cast, new.cast)
    found = Review(edits, list(_other_rows(old.cast, new.cast)))
    edited = {each.name for each in edits if each.verdict != "gone"}
    gone = {each.name for each in edits if each.verdict == "gone"}
    told: set[Hashable] = set()
    for scene in _shared_scenes(old.takes, new.takes):
        was, now = (_beats(each, scene) for each in (old, new))
        was = {_key_now(beat, twins, gone): beat for beat in was.values()}
        shifts = []
        for key in sorted(was | now, key=lambda each: (now.get(each) or was[each]).times_ms[0]):
            shift = _shift(was.get(key), now.get(key), edited, old, new)
            if shift is not None and (key, shift.verdict) not in told:
                told.add((key, shift.verdict))
                shifts.append(shift)
        if shifts:
            found.scenes[scene.title] = shifts
    return found


def _edits(old: Cast, new: Cast) -> tuple[list[RowEdit], dict[RowName, RowName]]:
    """Pair each old row with the new one that stands for it. Updates often renumber rows."""
    gone, come = old.written_rows, new.written_rows
    twins, edits = {}, []
    for likeness in (_with_its_id, _meaning, _same_deed, _same_place, _same_trigger):
        waiting: dict[Hashable, list[ScriptRow]] = {}
        for row in come:
            waiting.setdefault(likeness(row), []).append(row)
        for row in list(gone):
            if matches := waiting.get(likeness(row)):
                twin = matches.pop(0)
                gone.remove(row)
                come.remove(twin)
                twins[name_of(row)] = name_of(twin)
                if _meaning(row) != _meaning(twin) or _link(old, row) != _link(new, twin):
                    edits.append(RowEdit("changed", name_of(twin), *_both(old, row, new, twin)))
    edits += [RowEdit("new", name_of(row), "", new.sentence(row)) for row in come]
    edits += [RowEdit("gone", name_of(row), old.sentence(row), "") for row in gone]
    return sorted(edits, key=lambda edit: edit.name), twins


def _meaning(row: ScriptRow) -> Hashable:
    parts = row.event, row.action, row.target, row.position
    return row.script, row.phase_mask, row.chance_pct, row.flags, parts


def _with_its_id(row: ScriptRow) -> Hashable:
    return row.id, _meaning(row)


def _same_deed(row: ScriptRow) -> Hashable:
    return row.script, row.action.number, row.action.values[0]


def _same_place(row: ScriptRow) -> Hashable:
    return row.script, row.id, row.action.number


def _same_trigger(row: ScriptRow) -> Hashable:
    return row.script, row.event, row.action.number


def _link(cast: Cast, row: ScriptRow) -> Hashable:
    """Return what sets a linked row off, in terms that survive renumbering."""
    for _ in cast.script:
        above = next((each for each in cast.script if each.link == row.id != each.id), None)
        if row.event.name != "link" or above is None or row.in_list:
            break
        row = above
    return row.event.number


def _both(old: Cast, row: ScriptRow, new: Cast, twin: ScriptRow) -> tuple[str, str]:
    """Return two rows' sentences, with the columns that differ if the words do not show them."""
    was, now = old.sentence(row), new.sentence(twin)
    if was != now:
        return was, now
    cells = [_cells(cast, each) for cast, each in ((old, row), (new, twin))]
    columns = [name for name in cells[1] if cells[0].get(name) != cells[1][name]]
    if not columns:
        return f"{was} (linked from another event)", now
    was, now = (f"{was} ({', '.join(f'{c} {each[c]}' for c in columns)})" for each in cells)
    return was, now


def _cells(cast: Cast, row: ScriptRow) -> dict[str, object]:
    written = cast.selection.row("smart_scripts", *row.key)
    columns = written.positions if written else ()
    return {c: written.get(c) for c in columns if written and c not in ("id", "link", "comment")}


def _other_rows(old: Cast, new: Cast) -> Iterator[str]:
    """Yield the changes to other tables. Rows that only one version leads to have not changed."""
    origins = new.scenario.origins
    updates = {str(file) for file in new.scenario.files if file not in old.scenario.files}
    for change in row_changes(old.scenario.content, new.scenario.content, (), origins):
        if change.path[2] == "smart_scripts" or change.rank > 1:
            continue
        if change.path in origins:
            is_edit = origins[change.path].file in updates
        else:
            is_edit = change.path in old.scenario.origins and _is_deleted(change.path, old, new)
        if is_edit:
            yield change.words


def _is_deleted(path: KeyPath, old: Cast, new: Cast) -> bool:
    table, name = path[2:]
    columns = STOCK[table].primary_key
    row = old.tables.keyed(table)[name]
    equal = {column: row.get(column) for column in columns or STOCK[table].names[:4]}
    return not new.selection.tables.rows(table, **equal)


def _shared_scenes(old: Sequence[Take], new: Sequence[Take]) -> Iterator[Scene]:
    """Yield each scene of either version, with the longer of each wait that they share."""
    was = {take.scene.title: take.scene for take in old}
    now = {take.scene.title: take.scene for take in new}
    for title in now | was:
        one, other = now.get(title), was.get(title)
        if one and other and _shape(one) == _shape(other):
            yield one._replace(steps=tuple(map(max, one.steps, other.steps)))
        elif one and other:
            yield from (one, other._replace(title=f"{title}, as it was staged before"))
        else:
            yield one or was[title]


def _shape(scene: Scene) -> list[Hashable]:
    return [step.action if step.action == "wait" else step for step in scene.steps]


def _beats(rehearsal: Rehearsal, scene: Scene) -> dict[Hashable, Beat]:
    beats = timeline_of(rehearsal.cast, Director(rehearsal.cast, scene).play()).beats
    return {beat.key: beat for beat in beats if not beat.is_cue}


def _key_now(beat: Beat, twins: dict[RowName, RowName], gone: set[RowName]) -> Hashable:
    """Return the key that an old beat has in the new version, where a row's id may be another."""
    if beat.row in twins:
        return "row", *twins[beat.row]
    return ("old row", *beat.row) if beat.row in gone else beat.key


def _shift(
    was: Beat | None, now: Beat | None, edited: set[RowName], old: Rehearsal, new: Rehearsal
) -> Shift | None:
    if was and now:
        # The dice move every timer and amount a little, so only what was edited is compared.
        is_edited = now.row in edited or _spell_differs(now.spell, old.cast, new.cast)
        if not is_edited or (was.times_ms, was.words) == (now.times_ms, now.words):
            return None
        before = _when(was) if was.words == now.words else f"{_when(was)}: {was.words}"
        return Shift("changed", now.words, before, _when(now))
    if now is not None:
        return None if _is_luck(now, edited, old) else Shift("new", now.words, "", _when(now))
    assert was is not None
    return None if _is_luck(was, edited, new) else Shift("gone", was.words, _when(was), "")


def _spell_differs(key: str | None, old: Cast, new: Cast) -> bool:
    was, now = old.scenario.content, new.scenario.content
    return key is not None and (
        was.spells.get(key) != now.spells.get(key) or was.auras.get(key) != now.auras.get(key)
    )


def _is_luck(beat: Beat, edited: set[RowName], other: Rehearsal) -> bool:
    """Tell whether an unchanged row, which the other version can fire too, is up to the dice."""
    if beat.row is None or beat.row in edited or beat.row not in other.fired:
        return False
    row = other.cast.rows.get(beat.row)
    if row is None:
        return False
    counts = Counter(len(set(other.cast.lists_run_by(each))) for each in other.cast.rows.values())
    return row.chance_pct < 100 or (row.in_list and max(counts) > 1)


def _when(beat: Beat) -> str:
    first = text.clock(beat.times_ms[0])
    return f"{first}, {beat.repeats}" if beat.repeats else first
