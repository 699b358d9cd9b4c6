"""Whole tables, in the order and under the file names that a pack is written with."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

from drypull_core.azerothcore.checks.inspection import Key, corrected, row_key
from drypull_core.azerothcore.sources.reading import Applied
from drypull_core.azerothcore.sql.values import sort_key
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.files import Origin


class OrderedTables:
    """The rows as a server holds them after start-up.

    A pack names each file from the folder that was given, so it is the same on every machine.
    """

    def __init__(self, applied: Applied, findings: Sequence[Finding]) -> None:
        self._tables = applied.tables
        self._remedies: dict[str, dict[Key, list[Finding]]] = defaultdict(dict)
        for finding in findings:
            if finding.drops or finding.instead:
                self._remedies[finding.table].setdefault(finding.key, []).append(finding)
        self._names = {str(file.path): file.name for file in applied.files}

    def rows(self, table: str, *order: str) -> Sequence[Row]:
        """Return a table's rows by these columns, and then in the order of their lines."""
        ranks = {file: rank for rank, file in enumerate(self._names)}

        def place(row: Row) -> tuple[object, ...]:
            values = (sort_key(row.get(column)) for column in order)
            return *values, ranks.get(row.origin.file, -1), row.origin.line or 0

        found = sorted(self._held(table), key=place)
        return [row._replace(origin=self.named(row.origin)) for row in found]

    def _held(self, table: str) -> Iterator[Row]:
        remedies = self._remedies[table]
        for row in self._tables.rows(table):
            found = remedies.get(row_key(table, row), ()) if remedies else ()
            if not any(finding.drops for finding in found):
                yield reduce(corrected, (finding.instead for finding in found), row)

    def named(self, origin: Origin) -> Origin:
        return origin._replace(file=self._names.get(origin.file, origin.file))
