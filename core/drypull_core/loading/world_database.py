"""The live world database, if a flag has opened one for this process.

A scenario, script or replay can say only that it lies over one, by the name `server:world`. The
address and password come from the command line alone, so no file can make drypull connect anywhere.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.support.errors import BadInput

if TYPE_CHECKING:
    from drypull_core.azerothcore.sources.live import Connection, LiveDatabase
    from drypull_core.azerothcore.tables.findings import Finding

_connection: Connection | None = None
_latest: LiveDatabase | None = None


def use(connection: Connection | None) -> None:
    """Lay all SQL that this process loads over the database at the end of this connection."""
    global _connection, _latest
    _connection, _latest = connection, None


def is_open() -> bool:
    return _connection is not None


def read() -> LiveDatabase:
    """Return the database as it is now."""
    from drypull_core.azerothcore.sources.live import LiveDatabase

    global _latest
    if _connection is None:
        raise BadInput(
            "this needs a world database, and only a flag opens one:"
            " add --server worldserver.conf, or --server mysql://USER@HOST/DATABASE"
        )
    _latest = LiveDatabase(_connection)
    return _latest


def findings() -> list[Finding]:
    """Return what the last load has found wrong with the database."""
    return _latest.findings if _latest else []


def changed_tables() -> list[str]:
    """Return the tables in which a row that the last load asked for has changed since."""
    return _latest.changed_tables() if _latest else []
