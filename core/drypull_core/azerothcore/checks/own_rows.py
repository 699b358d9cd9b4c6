"""The rows to check when the user's files lie over a stock database."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from drypull_core.azerothcore.checks.inspection import Key, row_key
from drypull_core.azerothcore.checks.script_index import Script, lists_called
from drypull_core.azerothcore.declarations.notation import Source
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.rows import Row, Value

# A change to a row of the first table can break rows of the second: those whose last column here
# has the value of the changed row's middle one.
_RELATED = (
    ("creature_template", "entry", "creature_queststarter", "id"),
    ("creature_template", "entry", "creature_questender", "id"),
    ("creature_template", "gossip_menu_id", "gossip_menu_option", "menuid"),
    ("gossip_menu_option", "menuid", "creature_template", "gossip_menu_id"),
    ("quest_template", "id", "quest_template_addon", "id"),
    ("quest_template_addon", "id", "quest_template", "id"),
    ("creature_addon", "guid", "creature", "guid"),
    ("waypoints", "entry", "waypoints", "entry"),
)
_SCRIPT_OWNERS = (
    ("creature_template", "entry", Source.CREATURE),
    ("creature_text", "creatureid", Source.CREATURE),
    ("gameobject_template", "entry", Source.OBJECT),
)


class OwnRows:
    """A `Tables` of what the user's files wrote, with the stock rows that they could break."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._related: dict[str, list[Row]] = defaultdict(list)
        for table, column, other, other_column in _RELATED:
            for value in {row.integer(column) for row in database.own_rows(table)} - {0}:
                self._related[other] += database.rows(other, **{other_column: value})
        self._add_scripts()

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return a table's rows to check. A look-up by value reaches the stock rows too."""
        if equal:
            return self._database.rows(table, **equal)
        own = self._database.own_rows(table)
        if not self._related[table]:
            return own
        keyed: dict[Key, Row] = {row_key(table, row): row for row in (*own, *self._related[table])}
        return [keyed[key] for key in sorted(keyed)]

    def is_whole(self, table: str) -> bool:
        return self._database.is_whole(table)

    def _add_scripts(self) -> None:
        """Take the whole of each script that was touched, and of the lists that it runs."""
        own = self._database.own_rows
        waiting = {
            Script(row.integer("source_type"), row.integer("entryorguid"))
            for row in own("smart_scripts")
        }
        for table, column, source in _SCRIPT_OWNERS:
            waiting |= {Script(source, row.integer(column)) for row in own(table)}
        waiting |= {
            Script(row.integer("sourceid"), row.integer("sourceentry"))
            for row in own("conditions")
            if row.integer("sourcetypeorreferenceid") == ConditionSource.SMART_EVENT
        }
        taken = set()
        while waiting:
            taken.add(script := waiting.pop())
            rows = self.rows("smart_scripts", entryorguid=script.owner, source_type=script.source)
            self._related["smart_scripts"] += rows
            waiting |= {each for row in rows for each in lists_called(ScriptRow.of(row))} - taken
