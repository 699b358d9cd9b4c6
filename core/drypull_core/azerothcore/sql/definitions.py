"""CREATE, ALTER, RENAME, TRUNCATE and DROP TABLE. Each function starts after the word TABLE."""

from __future__ import annotations

from drypull_core.azerothcore.sql import inserting, queries
from drypull_core.azerothcore.sql.column_parser import ShapeEdit
from drypull_core.azerothcore.sql.errors import Code, Unsupported, refused
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.sql.syntax.query_parser import QueryParser
from drypull_core.azerothcore.sql.syntax.tokens import Tokens
from drypull_core.azerothcore.sql.syntax.tree import Insert
from drypull_core.azerothcore.sql.table import Table
from drypull_core.azerothcore.tables.shapes import STOCK, Shape

_QUERY_STARTS = ("AS", "SELECT", "WITH", "(")


def create(tokens: Tokens, session: Session, is_temporary: bool) -> None:
    if_missing = tokens.take("IF", "NOT", "EXISTS")
    name = tokens.spelt_table().lower()
    session.created.add(name)
    old = session.database.table(name)
    if old is not None and is_temporary and name in STOCK:
        raise Unsupported("a temporary table that hides a real one is not modelled")
    if old is not None and not old.shape.assumed:
        if if_missing:
            return
        raise refused(
            Code.TABLE_EXISTS, f"the table {name} is already there; DROP it, or add IF NOT EXISTS"
        )
    if tokens.take("LIKE") or tokens.take("(", "LIKE"):
        shape = _shape_like(tokens, session)
    elif tokens.word == "(" and tokens.peek() != "SELECT":
        edit = ShapeEdit(tokens, Shape([]))
        tokens.bracketed(edit.add)
        shape = _with_todays_names(name, edit.finished())
    else:
        shape = Shape([])
    while tokens.kind != "end" and tokens.word not in _QUERY_STARTS:
        _option(tokens, shape)
    table = Table(name, shape, whole=True)
    if tokens.kind != "end":
        _fill_from_query(table, tokens, session)
    elif not shape.columns:
        raise tokens.error("columns in brackets")
    elif old is not None and (if_missing or old.rows):
        # The server may have this table already, with rows of its own.
        old.reshape(shape, {})
        return
    session.database.tables[name] = table
    if is_temporary:
        session.temporary_tables.add(name)


def _with_todays_names(table: str, shape: Shape) -> Shape:
    """Another release's column is read under today's name, and SQL may still use its own."""
    names = STOCK[table].renamed if table in STOCK else {}
    had = shape.positions
    shape.renamed = {old: new for old, new in names.items() if old in had and new not in had}
    today = shape.renamed
    shape.columns = [each._replace(name=today.get(each.name, each.name)) for each in shape.columns]
    shape.keys = {key: tuple(today.get(n, n) for n in names) for key, names in shape.keys.items()}
    return shape


def _shape_like(tokens: Tokens, session: Session) -> Shape:
    name = tokens.spelt_table()
    tokens.take(")")
    if (model := session.table(name)) is None:
        raise Unsupported(f"it copies {name[:64]}, a table that drypull does not keep")
    shape = model.shape.copy()
    shape.next_id, shape.assumed = 1, False
    return shape


def _option(tokens: Tokens, shape: Shape) -> None:
    """Of a table's options, only AUTO_INCREMENT bears on its rows."""
    if tokens.take("AUTO_INCREMENT"):
        tokens.take("=")
        shape.next_id = max(shape.next_id, tokens.integer())
    elif tokens.word in ("INSERT", "REPLACE", "UPDATE", "DELETE", "CREATE", "DROP", "ALTER"):
        raise tokens.error("a semicolon")
    elif tokens.word == "PARTITION":
        tokens.seek(len(tokens.source))
    else:
        tokens.advance()


def _fill_from_query(table: Table, tokens: Tokens, session: Session) -> None:
    tokens.take("AS")
    query = QueryParser(tokens).query()
    tokens.expect_end()
    found = queries.compile_query(query, queries.statement_scope(session, strict=False))
    shape = table.shape.copy()
    shape.columns += [
        column._replace(counts_up=False, listed=True)
        for column in found.columns
        if column.name not in table.positions
    ]
    table.reshape(shape, {})
    table.whole = not session.partial_tables
    names = [column.name for column in found.columns]
    statement = Insert(table.name, names, (), query, False, False, (), "")
    inserting.insert_selected(statement, query, table, session)


def alter(tokens: Tokens, session: Session) -> None:
    name = tokens.spelt_table()
    if (table := session.table(name)) is None:
        session.statements[name.lower()] += 1
        return
    if tokens.take("RENAME", "TO") or tokens.take("RENAME", "AS"):
        _move(table, tokens.spelt_table().lower(), session)
        return
    edit = ShapeEdit(tokens, table.shape.copy())
    tokens.listed(edit.alter)
    tokens.expect_end()
    if edit.is_mariadb_only:
        message = "only MariaDB takes IF EXISTS or IF NOT EXISTS on a column; MySQL refuses it"
        session.report("warning", "mariadb_only", message, table.name)
    if (shape := edit.finished()) != table.shape:
        table.reshape(shape, edit.old_names)


def rename(tokens: Tokens, session: Session) -> None:
    def one() -> None:
        table = session.table(tokens.spelt_table())
        tokens.expect("TO")
        name = tokens.spelt_table().lower()
        if table is not None:
            _move(table, name, session)
        elif name in STOCK:
            raise Unsupported(f"it makes {name} of a table that drypull does not keep")

    tokens.listed(one)
    tokens.expect_end()


def _move(table: Table, name: str, session: Session) -> None:
    other = session.database.table(name)
    if other is not None and not other.shape.assumed:
        raise refused(Code.TABLE_EXISTS, f"the table {name} is already there")
    session.database.tables[table.name] = None
    session.database.tables[name], table.name = table, name


def truncate(tokens: Tokens, session: Session) -> None:
    name = tokens.spelt_table()
    tokens.expect_end()
    if (table := session.table(name)) is None:
        session.statements[name.lower()] += 1
    else:
        table.shape.next_id = 1
        session.database.tables[table.name] = Table(table.name, table.shape, whole=True)


def drop(tokens: Tokens, session: Session) -> None:
    tokens.take("IF", "EXISTS")
    names = tokens.listed(tokens.spelt_table)
    tokens.take_any("RESTRICT", "CASCADE")
    tokens.expect_end()
    for name in map(str.lower, names):
        session.database.tables[name] = None
        session.dropped.add(name)
