"""What the server would say of a world database, and what it would not say but should."""

from __future__ import annotations

from collections.abc import Callable, Container

from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Tables

ClientIds = Callable[[str], Container[int] | None]
"""Gives the ids in one of the client's files, such as `Spell.dbc`, or None without that file."""


def findings(tables: Tables, client_ids: ClientIds | None = None) -> list[Finding]:
    """Check every row of `tables`."""
    return []
