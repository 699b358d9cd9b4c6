"""Running a file's statements: which are applied, which are skipped, and which are reported."""

from __future__ import annotations

import re
from collections.abc import Callable

from sqlglot import exp

from drypull_core.azerothcore.sql import definitions, statements
from drypull_core.azerothcore.sql.changes import Changes
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.sql.folders import SqlFile
from drypull_core.azerothcore.sql.queries import Queries, parse
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.sql.statements import TABLE, Statement, bare
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.packs.pack import Pack, Unsupported
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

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


class Applier:
    """Applies files, one after another, to one database."""

    def __init__(self, database: Database, pack: Pack) -> None:
        self.database, self.pack = database, pack
        self.queries = Queries(database)
        self.changes = Changes(self.queries, pack)
        self.session = Session(self.queries, pack)

    def apply(self, file: SqlFile, text: str, progress: Callable[[float], None]) -> None:
        """Run a file. `progress` is told the share of it that is done."""
        # The server gives each file a connection of its own.
        self.session.reset()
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
            statement = statement._replace(text=self.session.prepared(statement.text))
            if head := _HEAD.match(statement.text):
                self._on_table(file, statement, head)
            else:
                self.session.run(statement.text, origin)
        except Unsupported as error:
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
        if self.queries.read_clock:
            self.pack.note("stand-in", "the time", "it is taken as the start of 1970", origin)
        self.queries.read_clock = False

    def _on_table(self, file: SqlFile, statement: Statement, head: re.Match[str]) -> None:
        verb, words, name = head["verb"].upper(), head["words"].upper(), bare(head["table"])
        # The head's line breaks stay, so that errors count lines from the statement's start.
        rest = "\n" * head[0].count("\n") + statement.text[head.end() :]
        if verb == "DROP":
            statements.check_ended(statement.text)
            for each in re.findall(TABLE, statement.text[head.start("table") :]):
                self.database.drop(bare(each))
            return
        file.touch(name, statement.line, creates=verb == "CREATE")
        if verb == "CREATE":
            statements.check_ended(statement.text)
            self._create(name, words, rest)
        elif verb in ("UPDATE", "DELETE") and self._may_change_ours(name, rest):
            statements.check_ended(statement.text)
            self._update_or_delete(verb, words, head["table"] + rest)
        elif not self.queries.ready(name):
            statements.check_ended(statement.text)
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
            raise Unsupported(f"this form of {verb} is not modelled")
