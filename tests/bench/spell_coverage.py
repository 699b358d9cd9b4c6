"""How much of a client's Spell.dbc is modelled.

    python -m tests.bench.spell_coverage DBC_FOLDER [SMART_SCRIPTS.sql]

With the SQL, it counts the distinct spells that its rows cast and that the client has. One is whole
when neither it nor any spell that it leads to has an `unmodelled` finding. Without the SQL, it
converts every record and holds the result against the schema.
"""

import re
import sys
import time
from collections import Counter
from pathlib import Path

import msgspec

from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.azerothcore.spells.spellbook import Spellbook
from drypull_core.loading import spell_faults
from drypull_core.schema import Content

CAST_ACTIONS = (11, 75, 85, 86, 134)


def count_whole(folder, sql):
    tables = read_sql([sql]).tables
    book = Spellbook(tables, folder)
    rows = tables.rows("smart_scripts")
    cast = {r.integer("action_param1") for r in rows if r.integer("action_type") in CAST_ACTIONS}
    known = sorted(filter(book.exists, cast))
    causes, whole = Counter(), 0
    for spell_id in known:
        lost = [each for each in book.convert([spell_id]).findings if each.level == "unmodelled"]
        whole += not lost
        causes.update({re.sub(r".*: | is not modelled", "", each.message) for each in lost})
    print(f"{len(cast)} spells are cast, and the client has {len(known)}")
    print(f"{whole} of those are whole: {whole / len(known):.1%}")
    print(", ".join(f"{cause}: {count}" for cause, count in causes.most_common(40)))


def convert_all(folder):
    book = Spellbook(read_sql([]).tables, folder)
    ids = book.records.client_ids("spell_dbc")
    started = time.process_time()
    converted = book.convert(ids)
    seconds = time.process_time() - started
    faults = list(spell_faults.faults(msgspec.convert(converted.data, Content), ()))
    partial = {each.key for each in converted.findings if each.level == "unmodelled"}
    print(f"{len(ids)} records in {seconds:.0f} s of CPU, with {len(faults)} faults {faults[:5]}")
    print(f"{len(ids) - len(partial)} have no unmodelled effect of their own")


if __name__ == "__main__":
    folder, *sql = map(Path, sys.argv[1:])
    count_whole(folder, *sql) if sql else convert_all(folder)
