"""Running a file's statements: which are applied, which are skipped, and which are reported."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from drypull_core.azerothcore.sql import changes, inserting, queries
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.sql.errors import Code, Missing, Refused, Unsupported, refused
from drypull_core.azerothcore.sql.expressions import compiled, condition
from drypull_core.azerothcore.sql.session import DEFAULT_MODE, Session
from drypull_core.azerothcore.sql.syntax import procedures, statements
from drypull_core.azerothcore.sql.syntax.change_parser import ChangeParser
from drypull_core.azerothcore.sql.syntax.tokens import Tokens
from drypull_core.azerothcore.sql.syntax.tree import Expression, Insert, Variable
from drypull_core.azerothcore.sql.values import Scalar
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support.errors import BadInput, unknown

_PLAIN_HEAD = re.compile(
    r"\s*+(?:(?:INSERT|REPLACE)(?:\s++IGNORE)?\s++INTO|DELETE\s++FROM|UPDATE"
    r"|(?:CREATE|ALTER)\s++TABLE(?:\s++IF\s++NOT\s++EXISTS)?)\s++`?(\w++)`?"
    r"(?=\s*+(?:\((?!\s*+(?:SELECT|LIKE))|VALUES|WHERE|SET))",
    re.IGNORECASE,
)
_DUMP_HEAD = re.compile(r"^-- (?:MySQL|MariaDB) dump ", re.MULTILINE)
_HEAD_CHARACTERS = 200
_REMEMBERED_CHARACTERS = 2**15
_STEPS_PER_STATEMENT = 200
_COMMON = ("INSERT", "REPLACE", "UPDATE", "DELETE", "SET", "SELECT", "CREATE", "ALTER", "DROP")
_DEFINITIONS = ("CREATE", "ALTER", "DROP", "RENAME", "TRUNCATE")
_CHANGE_NO_ROW = (
    "LOCK", "UNLOCK", "USE", "START", "BEGIN", "COMMIT", "FLUSH", "OPTIMIZE", "ANALYZE", "SHOW",
    "DEALLOCATE", "DESCRIBE", "DESC", "EXPLAIN", "CHECK", "REPAIR", "SAVEPOINT", "RELEASE",
)  # fmt: skip
_HARMLESS_OBJECTS = ("DATABASE", "SCHEMA", "INDEX", "PREPARE", "PROCEDURE", "FUNCTION")
_REACH_OUTSIDE = (
    "LOAD", "SOURCE", "SYSTEM", "ATTACH", "INSTALL", "IMPORT", "PRAGMA", "VACUUM", "\\",
)  # fmt: skip
_ONE_WORD_SETTINGS = ("AUTOCOMMIT", "NAMES", "PASSWORD", "PROFILING", "TIMESTAMP")
_NOT_MODELLED = ("ROLLBACK", "GRANT", "REVOKE", "DO", "HANDLER", "TABLE")


def apply(text: str, session: Session, progress: Callable[[int], None] = lambda at: None) -> None:
    """Run a file's text. `progress` is told how many of its characters are done."""
    runner = _Runner(session, progress)
    is_dump = _DUMP_HEAD.search(text, 0, _HEAD_CHARACTERS)
    try:
        for statement in statements.split(text):
            if not (is_dump and _postpone(statement, session)):
                runner.run(statement)
    except BadInput as error:
        raise error.at(session.origin.file) from None
    session.database.tables.update(dict.fromkeys(session.temporary_tables))


def _postpone(statement: statements.Statement, session: Session) -> bool:
    """Put off a dump's rows for a table that drypull does not read, until something reads them.

    A server wrote them, so they need no check, and they are most of a whole database's dump.
    """
    head = _PLAIN_HEAD.match(statement.text)
    if head is None or not head[0].lstrip().startswith("INSERT"):
        return False
    name = head[1].lower()
    table = session.database.table(name)
    if table is None or name in STOCK or name not in session.created:
        return False
    later = Session(Database(), session.origin.file, session.is_own)
    later.database.tables[name], later.variables = table, dict(session.variables)
    table.postponed.append(partial(_run_late, statement, later))
    return True


def _run_late(statement: statements.Statement, session: Session) -> None:
    try:
        _Runner(session, lambda at: None).run(statement)
    except BadInput as error:
        raise error.at(session.origin.file) from None


class _Runner:
    def __init__(self, session: Session, progress: Callable[[int], None]) -> None:
        self._session, self._progress = session, progress
        self._done = 0
        self._prepared: dict[str, str | Unsupported] = {}

    def run(self, statement: statements.Statement) -> None:
        session = self._session
        session.begin(statement.line)
        try:
            if session.is_own or not self._skip_unread(statement.text):
                self._run(Tokens(statement.text))
        except Unsupported as error:
            start = " ".join(statement.text[:200].split())[:50]
            session.report(error.level, "statement_not_run", f"`{start}` is left out: {error}")
        except BadInput as error:
            if error.file is None:
                error.line = statement.line + (error.line or 1) - 1
            if isinstance(error, Refused) and error.code == Code.NULL_VALUE:
                error.cause += "".join(f"; @{name} {why}" for name, why in session.nulls.items())
            raise
        except RecursionError:
            raise BadInput("this statement is nested too deeply", line=statement.line) from None
        self._done = statement.end
        self._progress(self._done)

    def _skip_unread(self, text: str) -> bool:
        """Most of a dump is tables that drypull does not read, so those are not even parsed."""
        head = _PLAIN_HEAD.match(text)
        if head is None or (name := head[1].lower()) in STOCK or self._session.database.table(name):
            return False
        self._session.statements[name] += 1
        return True

    def _run(self, tokens: Tokens) -> None:
        session = self._session
        if tokens.word in ("INSERT", "REPLACE") and len(tokens.source) <= _REMEMBERED_CHARACTERS:
            inserting.insert(_parsed_insert(tokens.source), tokens.source, session, self._tell)
            return
        parser = ChangeParser(tokens)
        parser.named_queries()
        verb = tokens.word
        if verb in ("INSERT", "REPLACE"):
            inserting.insert(parser.insert(), tokens.source, session, self._tell)
        elif verb == "UPDATE":
            changes.update(parser.update(), session)
        elif verb == "DELETE":
            changes.delete(parser.delete(), session)
        elif verb == "SET":
            self._set(parser)
        elif verb in ("SELECT", "("):
            self._select(parser)
        elif verb in _DEFINITIONS:
            self._define(tokens)
        elif verb == "CALL":
            self._call(tokens)
        elif verb == "PREPARE":
            self._prepare(parser)
        elif verb == "EXECUTE":
            self._execute(tokens)
        else:
            _pass_over(tokens)

    def _tell(self, characters: int) -> None:
        self._progress(self._done + characters)

    def _define(self, tokens: Tokens) -> None:
        # Most files define nothing, and need not pay for this import.
        from drypull_core.azerothcore.sql import definitions

        verb = tokens.advance().upper()
        if verb == "CREATE" and (procedure := procedures.read_head(tokens)):
            self._session.database.procedures[procedure] = tokens.source[tokens.start :]
            return
        is_temporary = tokens.take("TEMPORARY")
        if not tokens.take_any("TABLE", "TABLES") and verb != "TRUNCATE":
            if tokens.word not in _HARMLESS_OBJECTS:
                raise Unsupported("this kind of statement is not run")
        elif verb == "CREATE":
            definitions.create(tokens, self._session, is_temporary)
        else:
            run = {
                "ALTER": definitions.alter,
                "DROP": definitions.drop,
                "RENAME": definitions.rename,
                "TRUNCATE": definitions.truncate,
            }
            run[verb](tokens, self._session)

    def _set(self, parser: ChangeParser) -> None:
        """MySQL works out every value of a SET before it assigns the first."""
        parser.tokens.advance()
        pairs = parser.tokens.listed(lambda: self._assignment(parser))
        parser.tokens.expect_end()
        for name, value in pairs:
            if isinstance(value, Unsupported):
                self._session.variables[name] = value
            elif name:
                self._session.assign(name, value)

    def _assignment(self, parser: ChangeParser) -> tuple[str, Scalar | Unsupported]:
        tokens = parser.tokens
        tokens.take_any("SESSION", "LOCAL")
        if tokens.kind == "variable":
            name = tokens.variable()
        elif tokens.text.lower().lstrip("@").rpartition(".")[2] == "sql_mode":
            name = "@@sql_mode"
            tokens.advance()
            if tokens.peek() in ("DEFAULT", "TRADITIONAL"):
                tokens.skip_item()
                return name, DEFAULT_MODE
        else:
            _pass_over_setting(tokens)
            return "", None
        if not tokens.take_any("=", ":="):
            raise tokens.error("`=` or `:=`")
        start, node = tokens.start, None
        try:
            return name, self._value(name, node := parser.expression())
        except Unsupported as error:
            # A dump saves the server's settings, only to put them back.
            if not isinstance(node, Variable):
                self._session.report(
                    error.level, "variable_not_set", f"@{name} is not known: {error}"
                )
            tokens.seek(start)
            tokens.skip_item()
            return name, error

    def _value(self, name: str, node: Expression) -> Scalar:
        """Work a variable's value out. NULL from a table that lacks its rows is no answer."""
        session = self._session
        session.partial_tables.clear()
        scope = queries.statement_scope(session, strict=False)
        if (value := compiled(node, scope)()) is not None or not session.partial_tables:
            return value
        lack = f"the input lacks your server's rows of {', '.join(sorted(session.partial_tables))}"
        scope.guesses = True
        if (value := compiled(node, scope)()) is None:
            raise Missing(lack)
        session.report("stand_in", "variable_guessed", f"@{name} is taken as {value}: {lack}")
        return value

    def _select(self, parser: ChangeParser) -> None:
        """A SELECT matters only for the variables that it sets."""
        session, source = self._session, parser.tokens.source
        try:
            query = parser.query()
            parser.into_clause()
            parser.tokens.take("FOR", "UPDATE")
            parser.tokens.expect_end()
            if not parser.into and ":=" not in source:
                with suppress(Unsupported):
                    queries.compile_query(query, queries.statement_scope(session, strict=False))
                return
            found = queries.compile_query(query, queries.statement_scope(session, strict=False))
            if parser.into and len(parser.into) != len(found.columns):
                cause = f"{len(found.columns)} values for {len(parser.into)} variables"
                raise refused(Code.COLUMN_COUNTS_DIFFER, cause)
            rows = found.rows()
            if session.partial_tables and all(each is None for row in rows for each in row):
                raise Missing(
                    f"the input lacks your server's rows of {min(session.partial_tables)}"
                )
        except Unsupported as error:
            names = [*parser.into, *re.findall(r"@([\w$.]+)\s*:=", source.lower())]
            session.variables.update(dict.fromkeys(names, error))
            raise
        if parser.into and len(rows) > 1:
            raise refused(Code.INTO_MANY_ROWS, f"INTO takes one row, and this finds {len(rows)}")
        for name, value in zip(parser.into, rows[0] if rows else (), strict=False):
            session.assign(name, value)

    def _call(self, tokens: Tokens) -> None:
        tokens.advance()
        body = self._session.database.procedures.get(tokens.spelt_table().lower())
        if body is None:
            raise Unsupported("the input does not define this procedure")
        try:
            self._run_steps(procedures.read_body(body))
        except BadInput as error:
            error.line = 1
            raise

    def _run_steps(self, steps: Sequence[procedures.Step]) -> None:
        for step in steps:
            self._session.step(_STEPS_PER_STATEMENT)
            if isinstance(step, str):
                self._run(Tokens(step))
            else:
                holds = condition(step.test, queries.statement_scope(self._session, strict=False))
                self._run_steps(step.then if holds() else step.otherwise)

    def _prepare(self, parser: ChangeParser) -> None:
        """Modules use this to add a column only when it is missing."""
        tokens = parser.tokens
        tokens.advance()
        name = tokens.name()
        tokens.expect("FROM")
        source = compiled(parser.operand(), queries.statement_scope(self._session, strict=False))
        tokens.expect_end()
        try:
            found = [each.text for each in statements.split(str(source()))]
        except Unsupported as error:
            self._prepared[name] = error
            return
        if len(found) != 1:
            raise refused(Code.SYNTAX, "PREPARE takes exactly one statement")
        self._prepared[name] = found[0]

    def _execute(self, tokens: Tokens) -> None:
        tokens.advance()
        name = tokens.name()
        if tokens.word == "USING":
            raise Unsupported("EXECUTE ... USING is not modelled")
        tokens.expect_end()
        if (text := self._prepared.get(name)) is None:
            raise refused(Code.UNKNOWN_PREPARED, unknown("statement", name, self._prepared).cause)
        if isinstance(text, Unsupported):
            raise text
        self._session.step(_STEPS_PER_STATEMENT)
        self._run(Tokens(text))


@lru_cache(maxsize=128)
def _parsed_insert(text: str) -> Insert:
    """A user's file is applied twice at each save, and a save changes few of its statements."""
    return ChangeParser(Tokens(text)).insert()


def _pass_over_setting(tokens: Tokens) -> None:
    """The server's other settings change no row."""
    name, start = tokens.text, tokens.start
    is_setting = "_" in name or tokens.kind == "setting" or tokens.word in _ONE_WORD_SETTINGS
    if not is_setting and tokens.peek() in ("=", ":="):
        cause = f"MySQL has no setting {name[:40]}; a variable of your own is written @{name[:40]}"
        raise refused(Code.UNKNOWN_SETTING, cause, tokens.line())
    while tokens.kind != "end" and tokens.word != ",":
        if tokens.word in ("INSERT", "REPLACE", "UPDATE", "DELETE") and tokens.peek() != "(":
            raise tokens.error("a semicolon")
        if tokens.word == "(":
            tokens.advance()
            tokens.listed(tokens.skip_item)
        tokens.advance()
    if tokens.start == start or not name:
        raise tokens.error("a variable, such as @name")


def _pass_over(tokens: Tokens) -> None:
    """Deal with a statement that changes no row here."""
    verb = tokens.word
    if verb in _REACH_OUTSIDE:
        raise Unsupported("SQL reaches nothing outside its own files here")
    if verb in _NOT_MODELLED:
        raise Unsupported("this kind of statement is not run")
    if tokens.kind != "word":
        raise tokens.error("a statement")
    if verb not in _CHANGE_NO_ROW:
        raise refused(Code.SYNTAX, unknown("statement", verb, _COMMON).cause)
    while verb != "EXPLAIN" and tokens.text:
        if tokens.word in ("INSERT", "REPLACE", "UPDATE", "DELETE", "SET"):
            raise tokens.error("a semicolon")
        tokens.advance()
