"""`import dbc`: spells from a client's files."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from drypull_core.importing import spells
from drypull_core.importing.client import Client
from drypull_core.importing.pack import Pack, absent
from drypull_core.support.errors import BadInput, raise_all


def import_dbc(folder: Path, spell_ids: Sequence[int], sha256: Collection[str] = ()) -> Pack:
    """Return a pack of these spells."""
    pack = Pack()
    client = Client.read(pack, folder, sha256)
    if client.spells is None:
        raise BadInput("there is no Spell.dbc in this folder", folder)
    pack.check_all_found(sha256)
    errors = []
    for spell_id in dict.fromkeys(spell_ids):
        if record := client.spell(spell_id):
            spells.add(pack, record, client)
        else:
            errors.append(absent("spell", spell_id, client.spells.starts).at(client.spells.path))
    raise_all(errors)
    return pack
