"""Running a file's statements: which are applied, which are skipped, and which are reported."""

from __future__ import annotations

import re
from collections.abc import Callable

from sqlglot import exp

from drypull_core.errors import BadInput, unknown
from drypull_core.importers.pack import Origin, Pack, Unfit
from drypull_core.importers.sql import definitions, statements
from drypull_core.importers.sql.changes import Changes
from drypull_core.importers.sql.database import Database
from drypull_core.importers.sql.folders import SqlFile
from drypull_core.importers.sql.queries import Queries, parse
from drypull_core.importers.sql.statements import STRING, TABLE, Statement, bare
from drypull_core.importers.sql.tables import STOCK

_FLAGS = re.IGNORECASE | re.DOTALL
_HEAD = re.compile(
    r"(?P<verb>INSERT|REPLACE|UPDATE|DELETE|TRUNCATE"
    r"|(?:CREATE|ALTER|DROP)(?=\s+(?:TEMPORARY\s+)?TABLE\b))\b"
    r"(?P<words>(?:\s*+(?:LOW_PRIORITY|HIGH_PRIORITY|DELAYED|QUICK|IGNORE|INTO|FROM|TEMPORARY"
    rf"|TABLE|IF|NOT|EXISTS)\b)*+)\s*+(?P<table>{TABLE})",
    _FLAGS,
)
_ONE_TABLE = re.compile(r"\s*+(?:\Z|(?:SET|WHERE)\b)", _FLAGS)
_COPIES = re.compile(r"\s*+\(?\s*+(?:LIKE|AS|SELECT)\b", _FLAGS)
_USED_TABLE = re.compile(rf"\b(?:{'|'.join(STOCK)})\b", _FLAGS)
_ASSIGNMENT = re.compile(r"@([\w$.]++|`[^`]*+`|'[^']*+')\s*+:?=(.*)", _FLAGS)
_NEXT_STATEMENT = re.compile(
    rf"\n[ \t]*+((?:INSERT|REPLACE)\s++(?:IGNORE|INTO)\b|DELETE\s++FROM\b|SET\s*+@"
    rf"|UPDATE\s++{TABLE}\s++SET\b)",
    _FLAGS,
)
_CHANGE_NO_ROW = (
    "LOCK", "UNLOCK", "USE", "START", "BEGIN", "COMMIT", "FLUSH", "OPTIMIZE", "ANALYZE", "SHOW",
    "DEALLOCATE", "DESCRIBE", "EXPLAIN", "CHECK", "REPAIR",
)  # fmt: skip
_REACH_OUTSIDE = ("LOAD", "SOURCE", "SYSTEM", "ATTACH", "INSTALL", "IMPORT", "PRAGMA", "VACUUM")
_NOT_MODELLED = (
    "CREATE", "DROP", "ALTER", "RENAME", "CALL", "PREPARE", "EXECUTE", "ROLLBACK", "SAVEPOINT",
    "RELEASE", "GRANT", "REVOKE", "WITH", "DO",
)  # fmt: skip
_NEED_A_TABLE = ("INSERT", "REPLACE", "UPDATE", "DELETE", "TRUNCATE")


class Applier:
    """Applies files, one after another, to one database."""

    def __init__(self, database: Database, pack: Pack) -> None:
        self.database, self.pack = database, pack
        self.queries = Queries(database)
        self.changes = Changes(self.queries, pack)

    def apply(self, file: SqlFile, text: str, progress: Callable[[float], None]) -> None:
        """Run a file. `progress` is told the share of it that is done."""
        # The server gives each file a connection of its own.
        self.queries.variables.clear()
        done = 0
        self.changes.on_row = lambda at: progress((done + at) / len(text))
        try:
            for statement in statements.split(text):
                self._apply_one(file, statement)
                done = statement.end
                progress(done / len(text))
        except BadInput as error:
            raise error.at(file.path) from None

    def _apply_one(self, file: SqlFile, statement: Statement) -> None:
        self.changes.origin = origin = Origin(file.name, statement.line)
        try:
            if head := _HEAD.match(statement.text):
                self._on_table(file, statement, head)
            else:
                self._on_no_table(statement.text)
        except Unfit as error:
            self.pack.note(
                "left out", " ".join(statement.text[:200].split())[:50], str(error), origin
            )
        except BadInput as error:
            nulls = "".join(f"; @{name} {why}" for name, why in self.queries.nulls.items())
            line = statement.line + (error.line or 1) - 1
            raise BadInput(error.cause + nulls * ("NULL" in error.cause), line=line) from None
        except RecursionError:
            raise BadInput("this statement is nested too deeply", line=statement.line) from None
        for name in self.queries.nulls:
            if name not in self.queries.variables:
                reason = "it is not set in this file, so it is NULL"
                self.pack.note("warning", f"@{name}", reason, origin)
        self.queries.nulls.clear()

    def _on_table(self, file: SqlFile, statement: Statement, head: re.Match[str]) -> None:
        verb, words, name = head["verb"].upper(), head["words"].upper(), bare(head["table"])
        # The head's line breaks stay, so that errors count lines from the statement's start.
        rest = "\n" * head[0].count("\n") + statement.text[head.end() :]
        if verb == "DROP":
            _check_ended(statement.text)
            for each in re.findall(TABLE, statement.text[head.start("table") :]):
                self.database.drop(bare(each))
            return
        file.touch(name, statement.line, creates=verb == "CREATE")
        if verb == "CREATE":
            _check_ended(statement.text)
            self._create(name, words, rest)
        elif verb in ("UPDATE", "DELETE") and self._may_change_ours(name, rest):
            _check_ended(statement.text)
            self._update_or_delete(verb, words, head["table"] + rest)
        elif not self.queries.ready(name):
            _check_ended(statement.text)
            self.pack.skipped[name] += 1
        elif verb == "ALTER":
            definitions.alter(self.queries, name, rest)
        elif verb == "TRUNCATE":
            self._update_or_delete("DELETE", "FROM", head["table"] + rest)
            self.database.shapes[name].next_id = 1
        else:
            self.changes.insert(name, "INSERT OR IGNORE" if "IGNORE" in words else verb, rest)

    def _may_change_ours(self, name: str, rest: str) -> bool:
        return self.queries.ready(name) or bool(
            not _ONE_TABLE.match(rest) and _USED_TABLE.search(rest)
        )

    def _create(self, name: str, words: str, rest: str) -> None:
        # A scratch table may be how rows of a used one are made.
        if name not in STOCK and "TEMPORARY" not in words and not _COPIES.match(rest):
            self.pack.skipped[name] += 1
            return
        old = self.database.shapes.get(name)
        if old is None or old.assumed:
            definitions.create(self.changes, name, rest.strip())
        elif "EXISTS" not in words:
            raise BadInput(f"the table {name} is already there; DROP it, or add IF NOT EXISTS")

    def _update_or_delete(self, verb: str, words: str, text: str) -> None:
        tree = parse(f"{verb} {'FROM' * ('FROM' in words)} {text}")
        if isinstance(tree, exp.Update):
            self.changes.update(tree, "UPDATE OR IGNORE" if "IGNORE" in words else "UPDATE")
        elif isinstance(tree, exp.Delete):
            self.changes.delete(tree)
        else:
            raise Unfit(f"this form of {verb} is not modelled")

    def _on_no_table(self, text: str) -> None:
        verb = re.split(r"\W", text[:40].lstrip("( "), maxsplit=1)[0].upper() or text[:20]
        if verb in _REACH_OUTSIDE or text.startswith("\\"):
            raise Unfit("an import reaches nothing outside its own files")
        if verb in _NOT_MODELLED:
            if re.match(r"(?i)CREATE\s+(DATABASE|SCHEMA|INDEX)\b|DROP\s+(INDEX|PROCEDURE)\b", text):
                return
            raise Unfit("this kind of statement is not run")
        _check_ended(text)
        if verb == "SET":
            for item in statements.items(text[len(verb) :]):
                if found := _ASSIGNMENT.fullmatch(item):
                    self._assign([found[1]], parse(f"SELECT {found[2]}"))
                elif re.match(r"@(?!@)", item):
                    raise BadInput(f"expected `@name := value`, got {item[:40]!r}")
        elif verb == "SELECT":
            self._select(text)
        elif verb in _NEED_A_TABLE:
            raise BadInput(f"expected a table after {verb}")
        elif verb not in _CHANGE_NO_ROW:
            known = (*_NEED_A_TABLE, "SET", "SELECT", "CREATE", "ALTER", "DROP")
            raise unknown("statement", verb, known)

    def _select(self, text: str) -> None:
        """A SELECT matters only for the variables that it sets."""
        code = re.sub(STRING, "''", text)
        if re.search(r"(?i)\bINTO\s+(OUT|DUMP)FILE\b", code):
            raise Unfit("an import reaches nothing outside its own files")
        if into := re.search(r"(?i)\bINTO\s*(@[\w$.]+(?:\s*,\s*@[\w$.]+)*)", code):
            self._assign(re.findall(r"[\w$.]+", into[1]), parse(text.replace(into[0], " ", 1)))
        elif ":=" in code:
            query, names = parse(text), []
            for each in list(query.expressions):
                sets = isinstance(each, exp.PropertyEQ)
                names.append(each.this.name if sets else "")
                each.replace(each.expression if sets else each.copy())
            self._assign(names, query)

    def _assign(self, names: list[str], query: exp.Expr) -> None:
        names = [name.strip("`'").lower() for name in names]
        try:
            for row in self.queries.rows(query)[-1:]:
                self.queries.variables.update(zip(names, row, strict=False))
        except Unfit as error:
            self.queries.variables.update(dict.fromkeys(names, error))
            self.pack.note("left out", f"SET @{names[0]}", str(error), self.changes.origin)


def _check_ended(text: str) -> None:
    """Refuse a statement that swallows the next, which would otherwise be skipped with it."""
    if not _NEXT_STATEMENT.search(text):
        return
    for found in re.finditer(rf"{STRING}|{_NEXT_STATEMENT.pattern}", text, _FLAGS):
        if found[1]:
            line = text.count("\n", 0, found.start(1)) + 1
            raise BadInput("a semicolon is missing before this statement", line=line)
