"""`import sql`: from files to a pack."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from drypull_core.azerothcore import checks
from drypull_core.azerothcore.conversion.references import Thing
from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.sources import folders
from drypull_core.azerothcore.sources.reading import Applied, read_sql
from drypull_core.azerothcore.sql.database import Base
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.dbc import WRATH
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.shapes import DESTINATIONS
from drypull_core.importing import conditions, destinations, gossip
from drypull_core.importing.client import Client
from drypull_core.importing.creatures import Creatures
from drypull_core.importing.ordered import OrderedTables
from drypull_core.importing.pack import Kind, Pack, absent
from drypull_core.importing.spellbook import Spellbook
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

_CONVERTED = (
    "conditions", "creature_template", "creature_text", "gossip_menu", "gossip_menu_option",
    "npc_text", "smart_scripts", "spell_dbc", DESTINATIONS,
)  # fmt: skip
_KINDS: dict[str, Kind] = {"clock": "stand-in", "variable_guessed": "stand-in"}


class Wanted(NamedTuple):
    """What to import. With no ids at all, it is everything."""

    menus: Sequence[int] = ()
    creatures: Sequence[int] = ()
    spells: Sequence[int] = ()
    difficulty: str = "normal"


def import_sql(
    paths: Sequence[Path],
    wanted: Wanted,
    *,
    base: Base | None = None,
    dbc_folder: Path | None = None,
    sha256: Collection[str] = (),
) -> Pack:
    """Return the pack of these files, applied over `base` if there is one."""
    pack = Pack()
    # A file with the wrong checksum is refused before any of it is applied.
    for file in folders.find(paths):
        pack.read_source(file.path, file.name)
        pack.check_last_source(file.path, sha256)
    applied = read_sql(paths, base=base)
    client = Client() if dbc_folder is None else Client.read(pack, dbc_folder)
    if dbc_folder is not None and client.spells is None and not client.tables:
        raise BadInput("there is no Spell.dbc, nor any table of it, in this folder", dbc_folder)
    pack.check_all_found(sha256)
    mistakes = _mistakes(
        applied, wanted, dbc_folder if client.layout.version == WRATH.version else None
    )
    tables = OrderedTables(applied, mistakes)
    pack.skipped.update({t: n for t, n in applied.statements.items() if t not in _CONVERTED})
    for finding in applied.findings:
        kind = "warning" if finding.level == "warning" else _KINDS.get(finding.code, "left out")
        pack.note(kind, finding.table, finding.message, tables.named(finding.origin))
    for finding in mistakes:
        kind = "error" if finding.level == "error" else "warning"
        pack.note(kind, "", finding.message, tables.named(finding.origin))
    try:
        _convert(tables, pack, client, wanted)
    except BadInput as error:
        # A row knows its file only by its short name.
        error.file = next((str(f.path) for f in applied.files if f.name == error.file), error.file)
        raise
    return pack


def _mistakes(applied: Applied, wanted: Wanted, client_folder: Path | None) -> list[Finding]:
    """Return the errors and warnings of `check` in the wanted rows."""
    picks = [Thing("menu", each) for each in wanted.menus]
    picks += [Thing("creature", each) for each in wanted.creatures]
    picks += [Thing("spell", each) for each in wanted.spells]
    selection = None
    if picks:
        selection = Selection(applied.tables, client_folder)
        selection.add(picks)
    found = checks.findings(applied.tables, client_folder, selected=selection)
    return [each for each in found if each.level in ("error", "warning")]


def _convert(database: OrderedTables, pack: Pack, client: Client, wanted: Wanted) -> None:
    spellbook = Spellbook(database, pack, client)
    guards = conditions.Conditions(database, pack, spellbook)
    menus = gossip.Gossip(database, pack, guards)
    creatures = Creatures(database, pack, spellbook, menus, wanted.difficulty)
    for kind, ids, known in (
        ("menu", wanted.menus, menus.ids),
        ("creature", wanted.creatures, creatures.entries),
    ):
        if strangers := [each for each in ids if each not in known]:
            raise absent(kind, strangers[0], known)
    everything = not (wanted.menus or wanted.creatures or wanted.spells)
    for spell_id in spellbook.rows if everything else wanted.spells:
        spellbook.add(spell_id)
    if menu_ids := menus.ids if everything else wanted.menus:
        first = gossip.key_for(menus.first() if everything else menu_ids[0])
        pack.table("templates")["speaker"] = {"team": "neutral", "menu": first}
        menus.add(menu_ids)
    for entry in creatures.entries if everything else dict.fromkeys(wanted.creatures):
        creatures.add(entry)
    if everything:
        destinations.add(database, pack)
        creatures.note_the_rest()
        menus.note_unused_texts()
    _note_loose_conditions(pack, guards, everything)


def _note_loose_conditions(pack: Pack, guards: conditions.Conditions, everything: bool) -> None:
    for source, group, entry, row in guards.left():
        if source == ConditionSource.SMART_EVENT:
            what, ours = f"smart_scripts {entry} row {group - 1}", False
        else:
            part = "text" if source == ConditionSource.MENU_TEXT else "option"
            what = f"menu {group} {part} {entry}"
            ours = pack.has("menus", gossip.key_for(group))
        if everything or ours:
            pack.note("left out", "a condition", f"{what} is not imported", row.origin)
    if everything and guards.other_sources:
        subject = f"{guards.other_sources} rows of conditions"
        pack.note("left out", subject, "they are not about gossip or creatures' AI", Origin())
