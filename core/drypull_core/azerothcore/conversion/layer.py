"""One layer of content from a world database."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from drypull_core.azerothcore import checks
from drypull_core.azerothcore.conversion import base_stats, picks, stand_ins, templates
from drypull_core.azerothcore.conversion.embedding import Embedding
from drypull_core.azerothcore.conversion.references import Thing
from drypull_core.azerothcore.conversion.selection import PLAYER_FACTIONS, Selection
from drypull_core.azerothcore.sources.reading import Applied
from drypull_core.azerothcore.spells.spellbook import Spellbook
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.schema.azerothcore import AzerothCore
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath, Table


@dataclass
class Request:
    """What the scenario's other layers ask of its SQL."""

    options: AzerothCore = field(default_factory=AzerothCore)
    client_folder: Path | None = None
    others: Table = field(default_factory=dict)
    """Those layers, merged."""
    named: Sequence[Thing] = ()
    """What they mention by key, as in `template = "creature_1717"`."""


@dataclass
class Conversion:
    """A layer, and what is known of it beyond its content."""

    data: Table
    findings: list[Finding]
    origins: dict[KeyPath, Origin]
    """The file and line behind each row's key, and behind each entry that was made from a row."""
    selection: Selection


def convert(applied: Applied, request: Request) -> Conversion:
    """Return the content for what is picked, or else for all that the user's own files hold."""
    tables, options = applied.tables, request.options
    selection = Selection(tables, Spellbook(tables, request.client_folder))
    chosen = picks.picked(options, tables)
    selection.add_with_quests(chosen or picks.written(tables.rows))
    selection.add([*request.named, *(Thing("faction", each) for each in PLAYER_FACTIONS)])
    findings = [*applied.findings, *checks.findings(selection)]
    findings += [*stand_ins.fill(selection), *selection.spells.findings]

    embedding = Embedding(selection.taken)
    embedding.apply(findings)
    held = EmbeddedTables(AzerothCore(**embedding.data))
    data: Table = {"templates": {}, **selection.spells.data, "azerothcore": embedding.data}
    for row in held.rows("creature_template"):
        stats = templates.stats_of(held, row)
        stats = stats or base_stats.estimate(templates.level_of(row), row.integer("unit_class"))
        template = templates.creature_template(held, row, stats)
        data["templates"][f"creature_{row.integer('entry')}"] = template
    for row in held.rows("gameobject_template"):
        data["templates"][f"object_{row.integer('entry')}"] = templates.object_template(row)
    return Conversion(data, findings, embedding.origins, selection)
