"""Whatever MySQL would store can be checked."""

import random

import pytest

from drypull_core.azerothcore import checks
from drypull_core.azerothcore.declarations.script_row import DECLARED
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support.files import Origin

TEXTS = ("", "", "SmartAI", "SmartGameObjectAI", "1 2 x", "²", "9" * 5000)
WIDE_CHOICES = {
    **{f"{role}_type": list(declared) for role, declared in DECLARED.items()},
    "source_type": [0, 0, 1, 2, 9, 9],
    "sourcetypeorreferenceid": [-1, *range(31)],
    "conditiontypeorreference": [-1, *range(50), *range(101, 106)],
    "type": range(33),
}


class RandomTables:
    """Ids are small, so that rows often find each other."""

    def __init__(self, seed):
        self.seed, self.made = seed, {}

    def is_whole(self, table):
        return self.seed % 2 == 0

    def rows(self, table, **equal):
        if table not in self.made:
            self.made[table] = self.make(table) if table in STOCK else []
        return [row for row in self.made[table] if all(row.get(k) == v for k, v in equal.items())]

    def make(self, table):
        dice, shape = random.Random(f"{self.seed} {table}"), STOCK[table]
        count = 150 if table in ("smart_scripts", "conditions") else 4
        cells = ([self.cell(dice, column) for column in shape.columns] for _ in range(count))
        rows = (Row(each, shape.positions, Origin("a.sql", 1)) for each in cells)
        return list({checks.row_key(table, row): row for row in rows}.values())

    def cell(self, dice, column):
        if not column.is_number:
            return dice.choice(TEXTS)
        if column.name in WIDE_CHOICES:
            return dice.choice(WIDE_CHOICES[column.name])
        if "_param" in column.name and dice.random() < 0.7:
            return 0
        extremes = [max(column.least, -(2**31)), min(column.most, 2**32 - 1)]
        return dice.choice([0, 0, 0, 1, 1, 1, 2, 2, 3, *extremes])


@pytest.mark.parametrize("seed", range(10))
def test_each_finding_names_a_row_and_columns_that_exist(seed):
    tables = RandomTables(seed)

    found = checks.findings(tables, whole=tables.is_whole(""))

    assert found
    for finding in found:
        assert finding.key in {checks.row_key(finding.table, r) for r in tables.rows(finding.table)}
        assert finding.instead.keys() <= set(STOCK[finding.table].names)
