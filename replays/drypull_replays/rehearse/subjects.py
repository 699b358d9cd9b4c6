"""Who is rehearsed: the picks, those whom an update touches, or all that the files script."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import msgspec

from drypull_core.azerothcore.conversion import picks
from drypull_core.azerothcore.conversion.references import Thing, owner_of
from drypull_core.azerothcore.conversion.selection import SPAWN_TABLES
from drypull_core.azerothcore.sources import folders
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.loading import loader
from drypull_core.schema.azerothcore import listed
from drypull_core.schema.source import Source, is_sql
from drypull_core.support.errors import BadInput
from drypull_replays.rehearse.cast import Cast, Loaded

# Where the id of a spell or a path can stand: a table, a column, and other columns' values.
_USED_BY: dict[str, list[tuple[str, str, dict[str, int]]]] = {
    "spell": [("smart_scripts", "action_param1", {"action_type": 11})],
    "escort": [("smart_scripts", "action_param2", {"action_type": 53})],
    "path": [
        ("smart_scripts", "action_param1", {"action_type": 232}),
        ("creature_addon", "path_id", {}),
        ("creature_template_addon", "path_id", {}),
    ],
}


class Version:
    """One version of the SQL. It is read once, and then staged for one pick after another."""

    def __init__(
        self, source: Source, plugin_files: Sequence[Path] = (), without: Sequence[Path] = ()
    ) -> None:
        self.source, self._plugin_files = source.anchored(Path.cwd()), plugin_files
        sql = loader.read_sql(self.source, without)
        if sql is None:
            raise BadInput("there is no SQL to rehearse: name a .sql file, or a folder of them")
        self.sql = sql
        self.database = sql.applied.tables

    def before(self, updates: int) -> Version:
        """Return the version without the last few layers, even if a folder beneath holds them."""
        source = self.source
        kept, named = source.layers[:-updates], map(Path, source.layers[-updates:])
        files = [each.path for each in folders.find(list(filter(is_sql, named)))]
        inputs = {Path(each).resolve() for each in (source.scenario, *kept)}
        without = [path for path in files if path.resolve() not in inputs]
        return Version(msgspec.structs.replace(source, layers=kept), self._plugin_files, without)

    @property
    def has_picks(self) -> bool:
        return any(listed(getattr(self.sql.options, key)) for key in picks.KEYS.values())

    def subjects(self, before: Version | None = None) -> list[Thing]:
        """Return the picks, or else what the files are about that `before` does not have."""
        if chosen := picks.picked(self.sql.options, self.database):
            return chosen
        own_rows = picks.own_rows_of(self.database)
        things: list[Thing] = []
        if before is not None:
            own_rows = partial(self._changed_rows, before)
            things = list(self._owners_of_deleted_rows(before))
        things = [*picks.written(own_rows), *things]
        scripted = set(picks.scripted(own_rows))
        found = [each for thing in things for each in self._played_by(thing, thing in scripted)]
        # Lists and menus come last, since most of them are rehearsed with someone else.
        return sorted(dict.fromkeys(found), key=lambda thing: thing.kind not in picks.ON_STAGE)

    def casts(self, subject: Thing) -> list[Cast]:
        """Return those who play a subject, or nobody if this version lacks it."""
        if not picks.is_in(self.database, subject):
            return []
        load = partial(self._load, subject)
        loaded = load(self.sql.options.difficulty)
        return [Cast(lead, loaded, load) for lead in loaded[1].leads]

    def written_since(self, before: Version) -> tuple[dict[str, int], ...]:
        """Count, by table, the rows that the updates write and miss, and their other statements."""
        files = {str(file.path) for file in before.sql.applied.files}
        written: dict[str, int] = {}
        unseen: dict[str, int] = {}
        for table in sorted(STOCK):
            found = self.database.own_rows(table), self.database.guessed_rows(table)
            for counts, rows in zip((written, unseen), found, strict=True):
                if count := sum(row.origin.file not in files for row in rows):
                    counts[table] = count
        statements = self.sql.applied.statements - before.sql.applied.statements
        others = {t: n for t, n in sorted(statements.items()) if t not in written | unseen}
        return written, unseen, others

    def _load(self, subject: Thing, mode: int) -> Loaded:
        options, chosen = self.sql.options, picks.KEYS[subject.kind]
        ours = tuple(f"azerothcore.{key}=" for key in (*picks.KEYS.values(), "difficulty"))
        sets = [each for each in self.source.sets if not each.startswith(ours)]
        others = (key for key in picks.KEYS.values() if listed(getattr(options, key)))
        sets += [f"azerothcore.{key}=[]" for key in others if key != chosen]
        sets.append(f"azerothcore.{chosen}={subject.id}")
        if mode or options.difficulty:
            sets.append(f"azerothcore.difficulty={mode}")
        source = msgspec.structs.replace(self.source, sets=tuple(sets))
        scenario, stack = loader.load_with_layers(source, self._plugin_files, self.sql)
        assert stack.conversion is not None
        return scenario, stack.conversion

    def _changed_rows(self, before: Version, table: str) -> list[Row]:
        old_files = {str(file.path) for file in before.sql.applied.files}
        rows = picks.own_rows_of(self.database)(table)
        return [row for row in rows if row.origin.file not in old_files]

    def _owners_of_deleted_rows(self, before: Version) -> Iterator[Thing]:
        columns = ("entryorguid", "source_type", "id")
        kept = {tuple(map(row.get, columns)) for row in self.database.rows("smart_scripts")}
        for row in before.database.rows("smart_scripts"):
            if tuple(map(row.get, columns)) not in kept and (owner := owner_of(row)):
                yield owner

    def _played_by(self, thing: Thing, is_scripted: bool) -> Iterator[Thing]:
        """Yield what to pick in order to see a thing. What has no behaviour gives nothing."""
        rows = self.database.rows
        if thing.kind in SPAWN_TABLES and not is_scripted:
            table, column, kind = SPAWN_TABLES[thing.kind]
            entries = [Thing(kind, row.integer(column)) for row in rows(table, guid=thing.id)]
            if self._has_script(thing):
                yield thing
            else:
                yield from filter(self._has_script, entries)
        elif thing.kind in _USED_BY:
            for table, column, also in _USED_BY[thing.kind]:
                for row in rows(table, **also, **{column: thing.id})[:1]:
                    yield from filter(None, [_user_of(table, row)])
        elif thing.kind in picks.KEYS:
            yield thing

    def _has_script(self, thing: Thing) -> bool:
        number = -thing.id if thing.kind in SPAWN_TABLES else thing.id
        found = self.database.rows("smart_scripts", entryorguid=number)
        return any(owner_of(row) == thing for row in found)


def _user_of(table: str, row: Row) -> Thing | None:
    if table == "smart_scripts":
        return owner_of(row)
    if table == "creature_addon":
        return Thing("spawn", row.integer("guid"))
    return Thing("creature", row.integer("entry"))
