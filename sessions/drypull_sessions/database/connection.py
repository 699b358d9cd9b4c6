"""A read-only connection, which opens itself again when the server comes back."""

from __future__ import annotations

import atexit
import threading
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from drypull_core.loading import world_database
from drypull_core.support.errors import BadInput
from drypull_sessions.database.address import PASSWORD_VARIABLE, Address

if TYPE_CHECKING:
    from drypull_core.azerothcore.tables.rows import Value

CONNECT_TIMEOUT_S = 5
ANSWER_TIMEOUT_S = 30

_WRONG_LOGIN = (1045, 1698)
_NO_DATABASE = (1044, 1049)
_NO_ANSWER = (2002, 2003, 2005)
_GONE = (0, 1053, 1927, 2006, 2013, 4031)

_in_use: Connection | None = None


class WrongLogin(BadInput):
    """The server turned the user or the password down."""


class Connection:
    """Each query is a read-only transaction of its own, so no lock is held between two."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.label = f"database {address.database}"
        self._open: Any = None
        self._has_been_open = False
        self._lock = threading.Lock()

    def select(self, sql: str, values: Sequence[Value] = ()) -> list[tuple[Value, ...]]:
        """Run a query whose `%s` stand for `values`. Raises `BadInput`."""
        try:
            import pymysql
        except ImportError:
            advice = 'in drypull\'s source folder, run: pip install ".[mysql]"'
            raise BadInput(f"a database needs PyMySQL; {advice}") from None
        with self._lock:
            while True:
                was_open = self._open is not None
                try:
                    return self._run(sql, values)
                except (pymysql.Error, OSError, RuntimeError, ValueError) as error:
                    self.close()
                    # A server closes an idle connection, so one that was open gets a second try.
                    if not was_open or _number(error) not in _GONE:
                        raise self._explained(error) from None

    def close(self) -> None:
        if self._open is not None:
            with suppress(Exception):
                self._open.close()
        self._open = None

    def _run(self, sql: str, values: Sequence[Value]) -> list[tuple[Value, ...]]:
        if self._open is None:
            self._open, self._has_been_open = self._connect(), True
        with self._open.cursor() as cursor:
            cursor.execute(sql, tuple(values))
            return [tuple(map(_plain, row)) for row in cursor.fetchall()]

    def _connect(self) -> Any:
        import pymysql

        address = self.address
        return pymysql.connect(
            host=address.host,
            port=address.port,
            unix_socket=address.unix_socket or None,
            user=address.user,
            password=(address.password or "").encode(),
            database=address.database,
            charset="utf8mb4",
            autocommit=True,
            local_infile=False,
            ssl={"check_hostname": False} if address.require_tls else None,
            connect_timeout=CONNECT_TIMEOUT_S,
            read_timeout=ANSWER_TIMEOUT_S,
            write_timeout=ANSWER_TIMEOUT_S,
            # Under ANSI_QUOTES, tables' definitions would come in another form.
            sql_mode="",
            init_command="SET SESSION TRANSACTION READ ONLY",
        )

    def _explained(self, error: Exception) -> BadInput:
        address, number = self.address, _number(error)
        if number in _WRONG_LOGIN:
            what = "this password" if address.password else "no password"
            cause = f"the server at {address.place} refuses the user {address.user} with {what}"
            hint = "" if address.password else f"; set {PASSWORD_VARIABLE}"
            return WrongLogin(cause + hint, self.label)
        if number in _NO_DATABASE:
            cause = f"the server at {address.place} has no such database for {address.user}"
        elif self._has_been_open and number in (*_GONE, *_NO_ANSWER):
            cause = f"the server at {address.place} has gone away"
        elif number in _NO_ANSWER:
            cause = f"no server answers at {address.place}; is MySQL running there?"
        else:
            cause = f"the server at {address.place} cannot be read: {(error.args or [error])[-1]}"
        return BadInput(cause, self.label)


def use(address: Address | None) -> None:
    """Connect, and lay all SQL that this process loads over that database. None undoes it."""
    global _in_use
    if _in_use is not None:
        _in_use.close()
        atexit.unregister(_in_use.close)
    world_database.use(_in_use := None)
    if address is not None:
        connection = Connection(address)
        connection.select("SELECT 1")
        atexit.register(connection.close)
        world_database.use(_in_use := connection)


def in_use() -> Address | None:
    return _in_use.address if _in_use else None


def _number(error: Exception) -> object:
    return error.args[0] if error.args and not isinstance(error, OSError) else _GONE[0]


def _plain(cell: object) -> Value:
    if cell is None or isinstance(cell, int | float | str):
        return cell
    if isinstance(cell, Decimal):
        return float(cell)
    return cell.decode("utf-8", "replace") if isinstance(cell, bytes) else str(cell)
