"""Where a world database is, from a URL or from the server's own worldserver.conf."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from drypull_core.support import files
from drypull_core.support.errors import BadInput, unknown

PASSWORD_VARIABLE = "MYSQL_PWD"

_URL = re.compile(r"(?:mysql|mariadb)://", re.IGNORECASE)
_URL_FORM = "mysql://USER@HOST:PORT/DATABASE, or mysql://USER@/DATABASE?unix_socket=PATH"
_DEFAULT_PORT = 3306
_INFO = "WorldDatabaseInfo"


@dataclass(frozen=True)
class Address:
    """All that a connection needs."""

    user: str
    database: str
    host: str = "localhost"
    port: int = _DEFAULT_PORT
    unix_socket: str = ""
    require_tls: bool = False
    password: str | None = field(default=None, repr=False)
    """None when none was given, so that the user may be asked."""

    @property
    def place(self) -> str:
        return self.unix_socket or f"{self.host}:{self.port}"


def is_url(word: str) -> bool:
    return _URL.match(word) is not None


def from_url(url: str) -> Address:
    """Read a URL. No message repeats it, since it may hold a password by mistake."""
    if ":" in url.partition("://")[2].rpartition("@")[0]:
        raise BadInput(
            "a password in the URL shows in the process list and in your shell's history;"
            f" leave it out and you are asked for it, or set {PASSWORD_VARIABLE}"
        )
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise BadInput(f"expected {_URL_FORM}") from None
    options = dict(parse_qsl(parts.query, keep_blank_values=True))
    for name in options.keys() - {"unix_socket", "ssl"}:
        raise unknown("option of the URL", name, ["unix_socket", "ssl"])
    database = unquote(parts.path.strip("/"))
    if not parts.username or not database:
        raise BadInput(f"the URL needs a user and a database: {_URL_FORM}")
    return Address(
        unquote(parts.username),
        database,
        host or "localhost",
        port or _DEFAULT_PORT,
        options.get("unix_socket", ""),
        options.get("ssl", "0").lower() not in ("0", "false", "no"),
        os.environ.get(PASSWORD_VARIABLE),
    )


def from_conf(path: Path) -> tuple[Address, Path | None]:
    """Return a server's world database, and its folder of `.dbc` files if that is here."""
    settings = _settings(files.read_text(path))
    if _INFO not in settings:
        raise BadInput(f"it has no {_INFO}; --server takes a worldserver.conf or a URL", path)
    info, line = settings[_INFO]
    parts = info.split(";")
    if len(parts) not in (5, 6) or not (parts[0] == "." or re.fullmatch(r"[0-9]{1,5}", parts[1])):
        form = '"HOST;PORT;USER;PASSWORD;DATABASE", or with ".;SOCKET" for the first two'
        raise BadInput(f"{_INFO} must be {form}", path, line)
    host, port, user, password, database, *tls = parts
    if host == ".":
        address = Address(user, database, unix_socket=port, password=password)
    else:
        address = Address(user, database, host, int(port), "", tls == ["ssl"], password)
    return address, _client_folder(path, settings.get("DataDir", (".", None))[0])


def _settings(text: str) -> dict[str, tuple[str, int | None]]:
    """As in the server, the first line for a key wins, and its environment variable beats that."""
    found: dict[str, tuple[str, int | None]] = {}
    for number, line in enumerate(text.split("\n"), 1):
        key, equals, value = line.partition("=")
        if equals:
            found.setdefault(key.strip(), (value.strip().replace('"', ""), number))
    for key, variable in ((_INFO, "AC_WORLD_DATABASE_INFO"), ("DataDir", "AC_DATA_DIR")):
        if variable in os.environ:
            found[key] = (os.environ[variable], None)
    return found


def _client_folder(conf: Path, data_dir: str) -> Path | None:
    """A relative DataDir starts from where the server runs, which is near its conf."""
    etc = conf.absolute().parent
    for start in (etc.parent / "bin", etc.parent, etc):
        if (folder := start / data_dir.replace("\\", "/") / "dbc").is_dir():
            return Path(os.path.normpath(folder))
    return None
