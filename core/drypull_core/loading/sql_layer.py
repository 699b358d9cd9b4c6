"""The layer that a scenario's `.sql` files become. Only a scenario that has some imports this."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from drypull_core.azerothcore.conversion.layer import Conversion, Request, convert
from drypull_core.azerothcore.conversion.references import Kind, Thing
from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.schema import validate
from drypull_core.schema.azerothcore import AzerothCore
from drypull_core.support.errors import first_errors, raise_all
from drypull_core.support.keys import Table

_KINDS: dict[str, Kind] = {
    "creature": "creature", "object": "object", "spell": "spell", "menu": "menu", "quest": "quest",
}  # fmt: skip
_KEY = re.compile(rf"\b({'|'.join(_KINDS)})_([1-9]\d{{0,8}})(?!\d)")


def read(
    paths: Sequence[Path], others: Table, texts: Iterable[str], client_folder: Path | None
) -> tuple[Conversion, list[Path]]:
    """Return the layer, and what to watch for changes. `texts` are those of the `others`."""
    given = others.get("azerothcore", {})
    raise_all(first_errors(validate.faults(given, AzerothCore, ("azerothcore",), others)))
    options = msgspec.convert(given, AzerothCore)
    found = (match for text in texts for match in _KEY.findall(text))
    named = [Thing(_KINDS[word], int(number)) for word, number in found]
    applied = read_sql(paths, whole=options.whole)
    conversion = convert(applied, Request(options, client_folder, others, named))
    return conversion, [*(file.path for file in applied.files), *_folders_in(paths)]


def _folders_in(paths: Sequence[Path]) -> Iterator[Path]:
    """Yield the folders in which a new file would be applied, so that live editing sees it."""
    for path in paths:
        for parent, folders, _ in os.walk(path):
            folders[:] = [name for name in folders if not name.startswith(".")]
            yield Path(parent)
