"""What `check` has to say of a row, and what the server does about it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from drypull_core.azerothcore.tables.rows import Value
from drypull_core.support.files import Origin

Level = Literal["error", "warning", "unmodelled", "stand_in"]
"""The server logs it; it is probably a mistake; drypull cannot run it; the input lacks it."""


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong with a row, or that does not play here as on a server."""

    level: Level
    code: str
    """The kind, for programs, such as `missing_spell`."""
    message: str
    origin: Origin
    table: str = ""
    key: tuple[Value, ...] = ()
    """The row's primary key."""
    drops: bool = False
    """The server leaves the row out, and so does play."""
    instead: Mapping[str, Value] = field(default_factory=dict)
    """The server keeps the row, with these values in place of the author's."""
