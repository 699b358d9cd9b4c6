"""Statements that name no table: variables, prepared statements, and those that are not run."""

from __future__ import annotations

import re

from sqlglot import exp

from drypull_core.azerothcore.sql import statements
from drypull_core.azerothcore.sql.queries import Queries, parse
from drypull_core.azerothcore.sql.statements import NAME, STRING, bare
from drypull_core.packs.pack import Pack, Unsupported
from drypull_core.support.errors import BadInput, unknown
from drypull_core.support.files import Origin

_FLAGS = re.IGNORECASE | re.DOTALL
_ASSIGNMENT = re.compile(r"@([\w$.]++|`[^`]*+`|'[^']*+')\s*+:?=(.*)", _FLAGS)
_PREPARE = re.compile(rf"PREPARE\s++({NAME})\s++FROM\b(.*)", _FLAGS)
_EXECUTE = re.compile(rf"EXECUTE\s++({NAME})", _FLAGS)
_HARMLESS = re.compile(
    r"CREATE\s+(DATABASE|SCHEMA|INDEX)\b|DROP\s+(INDEX|PREPARE|PROCEDURE)\b", _FLAGS
)
_OUTSIDE = "an import reaches nothing outside its own files"
_CHANGE_NO_ROW = (
    "LOCK", "UNLOCK", "USE", "START", "BEGIN", "COMMIT", "FLUSH", "OPTIMIZE", "ANALYZE", "SHOW",
    "DEALLOCATE", "DESCRIBE", "EXPLAIN", "CHECK", "REPAIR",
)  # fmt: skip
_REACH_OUTSIDE = ("LOAD", "SOURCE", "SYSTEM", "ATTACH", "INSTALL", "IMPORT", "PRAGMA", "VACUUM")
_NOT_MODELLED = (
    "CREATE", "DROP", "ALTER", "RENAME", "CALL", "EXECUTE", "ROLLBACK", "SAVEPOINT",
    "RELEASE", "GRANT", "REVOKE", "WITH", "DO",
)  # fmt: skip
_NEED_A_TABLE = ("INSERT", "REPLACE", "UPDATE", "DELETE", "TRUNCATE")


class Session:
    """What lasts as long as one connection to the server."""

    def __init__(self, queries: Queries, pack: Pack) -> None:
        self.queries, self.pack = queries, pack
        self._prepared: dict[str, str] = {}

    def reset(self) -> None:
        """Forget it all."""
        self.queries.variables.clear()
        self._prepared.clear()

    def prepared(self, text: str) -> str:
        """Return the statement that an EXECUTE stands for, and any other as it is."""
        found = _EXECUTE.fullmatch(text)
        return self._prepared.get(bare(found[1]), text) if found else text

    def run(self, text: str, origin: Origin) -> None:
        """Apply a statement."""
        verb = re.split(r"\W", text[:40].lstrip("( "), maxsplit=1)[0].upper() or text[:20]
        if verb in _REACH_OUTSIDE or text.startswith("\\"):
            raise Unsupported(_OUTSIDE)
        if verb in _NOT_MODELLED and not _HARMLESS.match(text):
            raise Unsupported("this kind of statement is not run")
        statements.check_ended(text)
        if verb == "SET":
            self._set(text[len(verb) :], origin)
        elif verb == "SELECT":
            self._select(text, origin)
        elif found := _PREPARE.fullmatch(text):
            self._prepare(bare(found[1]), found[2])
        elif verb in _NEED_A_TABLE:
            raise BadInput(f"expected a table after {verb}")
        elif verb not in (*_CHANGE_NO_ROW, *_NOT_MODELLED):
            known = (*_NEED_A_TABLE, "SET", "SELECT", "CREATE", "ALTER", "DROP")
            raise unknown("statement", verb, known)

    def _set(self, text: str, origin: Origin) -> None:
        """The server's own settings change no row, and are passed over."""
        for item in statements.items(text):
            if found := _ASSIGNMENT.fullmatch(item):
                self._assign([found[1]], parse(f"SELECT {found[2]}"), origin)
            elif re.match(r"@(?!@)", item):
                raise BadInput(f"expected `@name := value`, got {item[:40]!r}")

    def _select(self, text: str, origin: Origin) -> None:
        """A SELECT matters only for the variables that it sets."""
        code = re.sub(STRING, "''", text)
        if re.search(r"(?i)\bINTO\s+(OUT|DUMP)FILE\b", code):
            raise Unsupported(_OUTSIDE)
        if into := re.search(r"(?i)\bINTO\s*(@[\w$.]+(?:\s*,\s*@[\w$.]+)*)", code):
            query = parse(text.replace(into[0], " ", 1))
            self._assign(re.findall(r"[\w$.]+", into[1]), query, origin)
        elif ":=" in code:
            query, names = parse(text), []
            for each in list(query.expressions):
                names.append(each.this.name if isinstance(each, exp.PropertyEQ) else "")
                if names[-1]:
                    each.replace(each.expression)
            self._assign(names, query, origin)

    def _assign(self, names: list[str], query: exp.Expr, origin: Origin) -> None:
        names = [name.strip("`'").lower() for name in names]
        try:
            for row in self.queries.rows(query)[-1:]:
                self.queries.variables.update(zip(names, row, strict=False))
        except Unsupported as error:
            self.queries.variables.update(dict.fromkeys(names, error))
            self.pack.note("left out", f"SET @{', @'.join(names)}", str(error), origin)

    def _prepare(self, name: str, source: str) -> None:
        """Modules use this to add a column only when it is missing."""
        self._prepared.pop(name, None)
        texts = [str(row[0]) for row in self.queries.rows(parse(f"SELECT {source}"))]
        found = [each.text for text in texts for each in statements.split(text)]
        if len(found) != 1:
            raise BadInput("PREPARE takes exactly one statement")
        self._prepared[name] = found[0]
