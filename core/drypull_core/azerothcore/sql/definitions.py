"""CREATE TABLE and ALTER TABLE.

Each clause is parsed apart, so that an index or option that sqlglot does not know, and that
changes no row, cannot stop the import.
"""

from __future__ import annotations

import re

from sqlglot import exp

from drypull_core.azerothcore.sql import statements
from drypull_core.azerothcore.sql.changes import Changes
from drypull_core.azerothcore.sql.queries import Queries, parse
from drypull_core.azerothcore.sql.statements import NAME, STRING, TABLE, bare
from drypull_core.azerothcore.tables.rows import Value
from drypull_core.azerothcore.tables.shapes import PRIMARY, Column, Shape
from drypull_core.packs.pack import Unsupported
from drypull_core.support.errors import BadInput


def _clause(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.DOTALL)


_IF = r"(?P<lenient>IF\s+(?:NOT\s+)?EXISTS\s+)?"
_LIKE = _clause(rf"\(?\s*LIKE\b\s*({TABLE})\s*\)?")
_SELECT = _clause(r"(?:AS\b\s*)?(\(?\s*SELECT\b.*)")
_NEXT_ID = _clause(r"\bAUTO_INCREMENT\s*=?\s*(\d{1,18})")
_KEY = _clause(
    rf"(?:CONSTRAINT\b\s*(?:{NAME}\s*)??)?(?:(?P<primary>PRIMARY\s+KEY)|UNIQUE)\b\s*"
    rf"(?:(?:KEY|INDEX)\b\s*)?(?P<name>{NAME})?[^(]*(?P<columns>\(.*)"
)
_NO_ROWS_CHANGE = _clause(r"(?:KEY|INDEX|FULLTEXT|SPATIAL|CONSTRAINT|FOREIGN|CHECK)\b")
_OPTION = _clause(
    r"(?:(?:DIS|EN)ABLE\s+KEYS|ENGINE|CONVERT|DEFAULT|CHARACTER|CHARSET|COLLATE|COMMENT|ROW_FORMAT"
    r"|ALGORITHM|LOCK|ORDER|DROP\s+(?:FOREIGN|CHECK|CONSTRAINT)|RENAME\s+(?:INDEX|KEY))\b"
)
_ADD = _clause(rf"ADD\b\s*(?:COLUMN\b\s*)?{_IF}(?P<rest>.*)")
_MODIFY = _clause(rf"MODIFY\b\s*(?:COLUMN\b\s*)?{_IF}(?P<rest>(?P<old>{NAME}).*)")
_CHANGE = _clause(rf"CHANGE\b\s*(?:COLUMN\b\s*)?{_IF}(?P<old>{NAME})\s*(?P<rest>.*)")
_RENAME = _clause(rf"RENAME\s+COLUMN\s*(?P<old>{NAME})\s*TO\s*(?P<new>{NAME})")
_DROP_KEY = _clause(rf"DROP\s+(?:PRIMARY\s+KEY|(?:KEY|INDEX)\b\s*{_IF}(?P<name>{NAME}))")
_DROP = _clause(rf"DROP\b\s*(?:COLUMN\b\s*)?{_IF}(?P<old>{NAME})")
_SIGN = _clause(rf"({STRING}|`[^`]*`)|\b(?:UNSIGNED|SIGNED|ZEROFILL)\b")


def create(changes: Changes, name: str, body: str) -> None:
    """Make a table from what follows its name."""
    queries, database = changes.queries, changes.queries.database
    if like := _LIKE.fullmatch(body):
        if not queries.ready(model := bare(like[1])):
            raise Unsupported(f"it copies the table {model[:64]!r}, which is not imported")
        database.define(name, database.shapes[model].copy())
    elif select := _SELECT.fullmatch(body):
        query = parse(select[1]).unnest()
        rows = queries.rows(query)
        database.define(name, Shape(_selected_columns(queries, query)))
        changes.add_rows(name, rows)
    elif body.startswith("("):
        end = statements.closing(body, 0)
        if re.search(r"(?i)\bSELECT\b", re.sub(STRING, "", body[end:])):
            raise Unsupported("CREATE TABLE with both columns and a SELECT is not modelled")
        edit = _Edit(queries, Shape([]))
        for clause in statements.items(body[1 : end - 1]):
            edit.add(clause)
        if next_id := _NEXT_ID.search(body, end):
            edit.shape.next_id = int(next_id[1])
        database.define(name, edit.shape)
    else:
        raise Unsupported("this form of CREATE TABLE is not modelled")


def alter(queries: Queries, name: str, body: str) -> None:
    """Change a table by what follows its name."""
    old = queries.database.shapes[name]
    edit = _Edit(queries, old.copy())
    for clause in statements.items(body):
        edit.alter(clause)
    if edit.shape != old:
        queries.database.define(name, edit.shape, edit.renamed)


def _selected_columns(queries: Queries, query: exp.Expr) -> list[Column]:
    if not isinstance(query, exp.Select):
        raise Unsupported("this form of CREATE TABLE is not modelled")
    columns, tables = [], list(query.find_all(exp.Table))
    for each in query.expressions:
        if not each.is_star:
            columns.append(Column((each.alias_or_name or each.sql()).lower()))
        elif tables and not query.args.get("joins") and queries.ready(tables[0].name.lower()):
            model = queries.database.shapes[tables[0].name.lower()]
            columns += [column._replace(counts_up=False) for column in model.columns]
        else:
            raise Unsupported("CREATE TABLE from * of several tables is not modelled")
    return columns


class _Edit:
    """A shape, as clauses change it."""

    def __init__(self, queries: Queries, shape: Shape) -> None:
        self.queries, self.shape = queries, shape
        self.renamed: dict[str, str] = {}
        """Each changed column's old name, which is empty for a new one."""

    def add(self, clause: str, lenient: bool = False) -> None:
        if key := _KEY.fullmatch(clause):
            listed = key["columns"][1 : statements.closing(key["columns"], 0) - 1]
            names = tuple(map(_leading_name, statements.items(listed)))
            self.shape.keys[PRIMARY if key["primary"] else bare(key["name"] or "_" + names[0])] = (
                names
            )
        elif not _NO_ROWS_CHANGE.match(clause):
            name = _leading_name(clause)
            if name not in self.shape.names or not (lenient or self.shape.assumed):
                self.renamed[self._place(clause, len(self.shape.columns))] = ""

    def alter(self, clause: str) -> None:
        if found := _ADD.fullmatch(clause):
            rest = found["rest"]
            for each in statements.items(rest[1:-1]) if rest.startswith("(") else [rest]:
                self.add(each, bool(found["lenient"]))
        elif found := _NEXT_ID.match(clause):
            self.shape.next_id = max(self.shape.next_id, int(found[1]))
        elif _OPTION.match(clause):
            pass
        elif found := _DROP_KEY.fullmatch(clause):
            self.shape.keys.pop(bare(found["name"] or PRIMARY), None)
        elif found := _RENAME.fullmatch(clause):
            at, new = self.shape.names.index(bare(found["old"])), bare(found["new"])
            self.shape.columns[at] = self.shape.columns[at]._replace(name=new)
            self._rename(bare(found["old"]), new)
        elif found := _MODIFY.fullmatch(clause) or _CHANGE.fullmatch(clause):
            self._replace(bare(found["old"]), found["rest"], bool(found["lenient"]))
        elif found := _DROP.fullmatch(clause):
            self._replace(bare(found["old"]), None, bool(found["lenient"]))
        else:
            raise Unsupported(f"ALTER TABLE ... {clause[:30]} is not modelled")

    def _replace(self, old: str, definition: str | None, lenient: bool) -> None:
        if old not in self.shape.names and (lenient or self.shape.assumed):
            if definition is not None and not lenient:
                self.add(definition)
            return
        at = self.shape.names.index(old)
        del self.shape.columns[at]
        self._rename(old, None if definition is None else self._place(definition, at))

    def _rename(self, old: str, new: str | None) -> None:
        if new is not None:
            self.renamed[new] = self.renamed.pop(old, old)
        keys = {
            key: tuple(kept for name in names if (kept := new if name == old else name))
            for key, names in self.shape.keys.items()
        }
        self.shape.keys = {key: names for key, names in keys.items() if names}

    def _place(self, definition: str, at: int) -> str:
        """Add a column at `at`, or where its definition says. Returns its name."""
        name = _leading_name(definition)
        # sqlglot turns down FLOAT UNSIGNED, and takes some names for keywords.
        rest = _SIGN.sub(lambda found: found[1] or "", re.sub(NAME, "", definition, count=1))
        try:
            (tree,) = parse(f"ALTER TABLE t ADD COLUMN c {rest}").args.get("actions") or [None]
        except (BadInput, ValueError):
            tree = None
        if not isinstance(tree, exp.ColumnDef) or tree.kind is None:
            raise BadInput(f"cannot read the column {' '.join(definition.split())[:80]!r}")
        if position := tree.args.get("position"):
            after = position.this and position.this.name.lower()
            if not after or after in self.shape.names or not self.shape.assumed:
                at = self.shape.names.index(after) + 1 if after else 0
        self.shape.columns.insert(at, self._column(name, tree, tree.kind))
        if tree.find(exp.PrimaryKeyColumnConstraint):
            self.shape.keys[PRIMARY] = (name,)
        elif tree.find(exp.UniqueColumnConstraint):
            self.shape.keys[name] = (name,)
        return name

    def _column(self, name: str, tree: exp.ColumnDef, kind: exp.DataType) -> Column:
        is_number = kind.is_type(*exp.DataType.NUMERIC_TYPES, exp.DType.BOOLEAN)
        choices = tuple(each.name for each in kind.expressions) if kind.is_type("enum") else ()
        not_null = tree.find(exp.NotNullColumnConstraint)
        nullable = not_null is None or bool(not_null.args.get("allow_null"))
        empty: Value = choices[0] if choices else 0 if is_number else ""
        default = None if nullable else empty
        declared = tree.find(exp.DefaultColumnConstraint)
        # A default such as NOW() fills a column that no import reads.
        if declared and not declared.find(exp.Func, exp.Column):
            (default,) = self.queries.values([declared.this])
        counts_up = tree.find(exp.AutoIncrementColumnConstraint) is not None
        column = Column(
            name, "double" if is_number else "text", nullable=nullable, counts_up=counts_up
        )
        return column._replace(default=default)


def _leading_name(clause: str) -> str:
    if not (found := re.match(NAME, clause)):
        raise BadInput(f"expected a column's name, got {clause[:40]!r}; is there a comma too many?")
    return bare(found[0])
