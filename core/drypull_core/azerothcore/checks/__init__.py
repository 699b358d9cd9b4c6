"""What the server would say of a world database, and what it would not say but should.

`findings` runs the steps below in the order in which the server loads its tables, so a row that
one step drops is missing for the next. Each step walks a table through an `Inspection`, which
looks ids up, knows which tables are whole, and collects the findings. The first steps repeat the
server's start-up tests. The later ones read the scripts that are left (`script_index`) for what
the server logs only on reaching a row, for likely mistakes, and for drypull's own limits.
"""

from __future__ import annotations

from pathlib import Path

from drypull_core.azerothcore.checks import (
    conditions,
    creatures,
    gossip,
    limits,
    quests,
    script_loading,
    script_reaching,
    script_warnings,
    spawns,
    spells,
    talk_warnings,
)
from drypull_core.azerothcore.checks.inspection import Checked, Inspection, row_key
from drypull_core.azerothcore.checks.own_rows import OwnRows
from drypull_core.azerothcore.checks.script_index import Scripts
from drypull_core.azerothcore.sources.reading import Applied
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Tables

__all__ = ["findings", "findings_in_files", "row_key"]

_START_UP = (
    creatures.check_object_templates,
    gossip.check_npc_texts,
    creatures.check_side_tables,
    creatures.check_templates,
    spawns.check_creatures,
    spawns.check_addons,
    spawns.check_summon_groups,
    spawns.check_objects,
    quests.check_quests,
    quests.check_givers,
    spells.check_side_tables,
    gossip.check_menus,
    spawns.check_paths,
    spawns.check_formations,
    conditions.check_conditions,
    gossip.check_creature_texts,
)
_AFTER_START_UP = (
    script_reaching.check,
    script_warnings.check,
    talk_warnings.check,
    limits.check,
)


def findings(
    tables: Tables,
    client_folder: Path | None = None,
    *,
    whole: bool = False,
    selected: Tables | None = None,
) -> list[Finding]:
    """Check the `selected` rows, or else all of `tables`. Ids are looked up in `tables`.

    `whole` says that the input has every spell and faction too.
    """
    inspection = Inspection(tables, selected or tables, client_folder, whole)
    _inspect(inspection)
    return _in_order(inspection.found)


def findings_in_files(
    applied: Applied, client_folder: Path | None = None, *, stock: bool = False
) -> list[Finding]:
    """Return all that there is to say of the user's own files, or with `stock` of every row."""
    database = applied.tables
    has_stock = database.base is not None or len(database.own_files) < len(applied.files)
    only_own = has_stock and database.own_files and not stock
    selected = OwnRows(database) if only_own else database
    inspection = Inspection(database, selected, client_folder, database.whole)
    limits.check_spells(inspection, _inspect(inspection))
    for table in ("creature_template", "gameobject_template"):
        for row in database.guessed_rows(table):
            creatures.check_ai_name(Checked(inspection, table, row))
    return _in_order([*applied.findings, *inspection.found])


def _inspect(inspection: Inspection) -> Scripts:
    for load in _START_UP:
        load(inspection)
    scripts = Scripts(inspection, script_loading.load(inspection))
    for check in _AFTER_START_UP:
        check(inspection, scripts)
    return scripts


def _in_order(found: list[Finding]) -> list[Finding]:
    return sorted(found, key=lambda each: (each.origin.file, each.origin.line or 0))
