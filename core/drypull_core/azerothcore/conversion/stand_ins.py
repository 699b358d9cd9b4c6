"""The rows that a small file takes for granted, made up so that it can be played alone."""

from __future__ import annotations

from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.tables.findings import Finding


def fill(selection: Selection) -> list[Finding]:
    """Add a row for each thing that is needed but missing, and say so."""
    return []
