"""A real MariaDB or MySQL server of the tests' own, on a unix socket and with no network.

DRYPULL_MYSQLD names the server's program; without it, `mariadbd` or `mysqld` is looked for.
"""

import getpass
import os
import shutil
import subprocess
import time
from pathlib import Path

from drypull_core.azerothcore.tables.shapes import STOCK

_PATIENCE_S = 120
_INTEGERS = {8: "TINYINT", 16: "SMALLINT", 24: "MEDIUMINT", 32: "INT", 64: "BIGINT"}


def program():
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    found = (shutil.which(name, path=path) for name in ("mariadbd", "mysqld"))
    return os.environ.get("DRYPULL_MYSQLD") or next(filter(None, found), None)


class Server:
    def __init__(self, folder):
        self.folder, self.socket = Path(folder), f"{folder}/socket"
        self._process = None
        self._flags = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
        version = subprocess.run([program(), "--version"], capture_output=True, text=True).stdout
        if "MariaDB" in version:
            self._flags += ["--innodb-log-file-size=4M"]
            first = ["mariadb-install-db", *self._flags, "--auth-root-authentication-method=normal"]
            first += ["--skip-test-db"]
        else:
            self._flags += ["--mysqlx=0", "--skip-log-bin", "--performance-schema=0"]
            first = [program(), *self._flags, "--initialize-insecure"]
        subprocess.run(first, check=True, capture_output=True)

    def start(self):
        import pymysql

        command = [program(), *self._flags, f"--socket={self.socket}", "--skip-networking"]
        command += [f"--pid-file={self.folder}/pid", "--innodb-flush-log-at-trx-commit=0"]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        deadline = time.monotonic() + _PATIENCE_S
        while True:
            try:
                return self.run("SELECT 1", database=None)
            except pymysql.OperationalError:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    def stop(self):
        if self._process is not None:
            self._process.terminate()
            self._process.wait(_PATIENCE_S)

    def run(self, sql, database="world"):
        """Run statements as root, on a connection of their own. Returns the last one's rows."""
        import pymysql

        flag = pymysql.constants.CLIENT.MULTI_STATEMENTS
        options = {"user": "root", "database": database, "autocommit": True, "client_flag": flag}
        with pymysql.connect(unix_socket=self.socket, **options) as opened:
            cursor = opened.cursor()
            cursor.execute(sql)
            rows = cursor.fetchall()
            while cursor.nextset():
                rows = cursor.fetchall()
            return rows


def definition(table):
    """Return CREATE TABLE for a stock shape."""
    shape = STOCK[table]
    parts = [f"`{column.spelling}` {_type(column)}" for column in shape.columns]
    if shape.primary_key:
        parts.append(f"PRIMARY KEY ({', '.join(f'`{name}`' for name in shape.primary_key)})")
    return f"CREATE TABLE `{table}` ({', '.join(parts)}) CHARSET=utf8mb4;"


def _type(column):
    if column.kind == "integer":
        name = _INTEGERS[(column.most - column.least).bit_length()]
        name += " UNSIGNED" * (column.least == 0)
    elif column.kind in ("char", "varchar"):
        name = f"{column.kind}({column.most})"
    else:
        name = "FLOAT" if column.kind == "float" else "TEXT"
    if column.default is not None and name != "TEXT":
        name += f" DEFAULT {column.default!r}"
    return name + " NOT NULL" * (not column.nullable)
