"""The grammar of expressions and of SELECT."""

from __future__ import annotations

from drypull_core.azerothcore.sql.errors import Code, Unsupported, refused
from drypull_core.azerothcore.sql.syntax.tokens import RESERVED, Tokens, literal_value
from drypull_core.azerothcore.sql.syntax.tree import (
    Call,
    Constant,
    Expression,
    From,
    Item,
    Limit,
    Name,
    Ordering,
    Query,
    Select,
    Union,
    Variable,
)
from drypull_core.azerothcore.sql.values import Hex

# How tightly each operator binds, loosest first.
_OR, _XOR, _AND, _NOT, _COMPARISON, _PREDICATE, _BIT_OR = range(1, 8)
_UNARY = 13
_BINDING = {
    **dict.fromkeys(("OR", "||"), _OR),
    "XOR": _XOR,
    **dict.fromkeys(("AND", "&&"), _AND),
    **dict.fromkeys(("=", "<=>", "<>", "!=", "<", "<=", ">", ">=", "IS"), _COMPARISON),
    **dict.fromkeys(("NOT", "IN", "BETWEEN", "LIKE", "REGEXP", "RLIKE"), _PREDICATE),
    "|": _BIT_OR,
    "&": 8,
    **dict.fromkeys(("<<", ">>"), 9),
    **dict.fromkeys(("+", "-"), 10),
    **dict.fromkeys(("*", "/", "%", "DIV", "MOD"), 11),
    "^": 12,
    "COLLATE": 14,
}
_SYNONYMS = {"||": "OR", "&&": "AND", "!=": "<>", "%": "MOD"}
_OPPOSITES = {"=": "<>", "<>": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_PREFIXES = {"-": "NEGATE", "~": "~", "!": "NOT", "BINARY": "BINARY"}
_CONSTANTS = {"NULL": None, "TRUE": 1, "FALSE": 0}
_WITHOUT_BRACKETS = ("CURRENT_TIMESTAMP", "CURRENT_DATE", "LOCALTIME", "LOCALTIMESTAMP")
_RESERVED_FUNCTIONS = (
    "IF", "LEFT", "RIGHT", "REPLACE", "REPEAT", "INSERT", "MOD", "CHAR", "VALUES", "DEFAULT",
    "DATABASE", "SCHEMA", "ROW", "CONVERT", "ROW_NUMBER", "RANK", "DENSE_RANK", "LAG", "LEAD",
)  # fmt: skip
_CHARACTER_SETS = ("_UTF8", "_UTF8MB3", "_UTF8MB4", "_LATIN1", "_BINARY", "_ASCII")
_NOT_MODELLED = (
    "INTERVAL", "OVER", "MATCH", "NATURAL", "LATERAL", "WINDOW", "RECURSIVE", "EXCEPT", "INTERSECT",
    "PARTITION", "SEPARATOR", "LEADING", "TRAILING", "BOTH", "OUTFILE", "DUMPFILE",
)  # fmt: skip


class QueryParser:
    """Reads from `tokens`, and leaves them after what it has read."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        self.into: list[str] = []
        """The variables after a SELECT's INTO."""
        self._has_right_join = False
        self._named_queries: dict[str, Query] = {}

    def expression(self, loosest: int = _OR) -> Expression:
        """Read an expression whose operators bind at least this tightly."""
        left = self._operand(loosest)
        while (binding := _BINDING.get(self.tokens.word, 0)) >= loosest:
            word = self.tokens.advance().upper()
            left = self._operation(left, _SYNONYMS.get(word, word), binding)
        return left

    def operand(self) -> Expression:
        """Read one value, and no operator after it."""
        return self._operand(_UNARY)

    def column(self) -> Name:
        parts = [self.tokens.name()]
        while self.tokens.take("."):
            parts.append(self.tokens.take_any("*") or self.tokens.spelt_name(True).lower())
        return Name(*parts[:-3:-1])

    def query(self) -> Query:
        """Read a SELECT, or several with UNION between."""
        tokens = self.tokens
        self.named_queries()
        query = self._query_part()
        if tokens.word != "UNION" and isinstance(query, Select) and not query.limit:
            return query._replace(order=self.order() or query.order, limit=self.limit())
        while tokens.take("UNION"):
            distinct = tokens.take_any("ALL", "DISTINCT") != "ALL"
            query = Union((query, self._query_part()), distinct)
        order, limit = self.order(), self.limit()
        if order or limit:
            return Select([Item(Name("*"), "*")], [From(query, "union")], None, order, limit)
        return query

    def named_queries(self) -> None:
        """Read `WITH name AS (...)`, if it is there."""
        if self.tokens.take("WITH"):
            self.check_modelled()
            self.tokens.listed(self._named_query)

    def tables(self) -> list[From]:
        """Read what follows FROM."""
        tokens = self.tokens
        tables = [self._table()]
        while True:
            self.check_modelled()
            if tokens.take(","):
                tables.append(self._table())
                continue
            side = tokens.take_any("INNER", "CROSS", "LEFT", "RIGHT")
            if not side and tokens.word not in ("JOIN", "STRAIGHT_JOIN"):
                return tables
            tokens.take("OUTER")
            if not tokens.take("STRAIGHT_JOIN"):
                tokens.expect("JOIN")
            table = self._table()._replace(is_left_join=side == "LEFT")
            if side == "RIGHT":
                if len(tables) > 1:
                    raise Unsupported("RIGHT JOIN after another join is not modelled")
                self._has_right_join = True
                tables, table = [table], tables[0]._replace(is_left_join=True)
            if tokens.take("USING"):
                table = table._replace(using=tokens.bracketed(tokens.name))
            elif table.is_left_join or (tokens.word == "ON" and tokens.peek() != "DUPLICATE"):
                tokens.expect("ON")
                table = table._replace(on=self.expression())
            tables.append(table)

    def where(self) -> Expression | None:
        return self.expression() if self.tokens.take("WHERE") else None

    def order(self) -> list[Ordering]:
        def ordering() -> Ordering:
            return Ordering(self.expression(), self.tokens.take_any("ASC", "DESC") == "DESC")

        return self.tokens.listed(ordering) if self.tokens.take("ORDER", "BY") else []

    def limit(self) -> Limit | None:
        tokens = self.tokens
        if not tokens.take("LIMIT"):
            return None
        first = tokens.integer()
        if tokens.take(","):
            return Limit(first, tokens.integer())
        return Limit(tokens.integer() if tokens.take("OFFSET") else 0, first)

    def into_clause(self) -> None:
        if self.tokens.take("INTO"):
            self.check_modelled()
            self.into = self.tokens.listed(self.tokens.variable)

    def check_modelled(self) -> None:
        """Tell valid SQL that is beyond this grammar from a syntax error."""
        if self.tokens.word in _NOT_MODELLED:
            raise Unsupported(f"{self.tokens.word} is not modelled")

    def _operation(self, left: Expression, operator: str, binding: int) -> Expression:
        tokens = self.tokens
        if operator in ("AND", "OR"):
            # One flat list, since a WHERE may have thousands of these.
            parts = [left, self.expression(binding + 1)]
            while _BINDING.get(tokens.word) == binding:
                tokens.advance()
                parts.append(self.expression(binding + 1))
            return Call(operator, parts)
        if operator == "COLLATE":
            return Call("BINARY", [left]) if tokens.advance().lower().endswith("bin") else left
        if operator == "IS":
            return self._is(left)
        if binding == _PREDICATE:
            return self._predicate(left, operator)
        if tokens.word in ("ANY", "SOME", "ALL") and tokens.peek() == "(":
            return self._quantified(left, operator)
        return Call(operator, [left, self.expression(binding + 1)])

    def _quantified(self, left: Expression, operator: str) -> Expression:
        """`a > ALL (...)` is `NOT (a <= ANY (...))`."""
        is_all = self.tokens.advance().upper() == "ALL"
        if operator not in _OPPOSITES:
            raise self.tokens.error("a value")
        operator = _OPPOSITES[operator] if is_all else operator
        test = Call("ANY", [left, self._query_in_brackets(), Constant(operator)])
        return Call("NOT", [test]) if is_all else test

    def _is(self, left: Expression) -> Expression:
        negated = self.tokens.take("NOT")
        if not (word := self.tokens.take_any("NULL", "UNKNOWN", "TRUE", "FALSE")):
            raise self.tokens.error("NULL, TRUE or FALSE")
        if word in ("TRUE", "FALSE"):
            test = Call("<=>", [Call("NOT", [left]), Constant(int(word == "FALSE"))])
        else:
            test = Call("ISNULL", [left])
        return Call("NOT", [test]) if negated else test

    def _predicate(self, left: Expression, operator: str) -> Expression:
        tokens = self.tokens
        if operator == "NOT":
            if not (word := tokens.take_any("IN", "BETWEEN", "LIKE", "REGEXP", "RLIKE")):
                raise tokens.error("IN, BETWEEN or LIKE")
            return Call("NOT", [self._predicate(left, word)])
        if operator == "IN":
            tokens.expect("(")
            if tokens.word in ("SELECT", "WITH"):
                test = Call("IN QUERY", [left, self.query()])
            else:
                test = Call("IN", [left, *tokens.listed(self.expression)])
            self._close()
            return test
        first = self.expression(_BIT_OR)
        if operator == "BETWEEN":
            tokens.expect("AND")
            return Call("BETWEEN", [left, first, self.expression(_PREDICATE)])
        if operator != "LIKE":
            return Call("REGEXP", [left, first])
        escape = tokens.string() if tokens.take("ESCAPE") else "\\"
        return Call("LIKE", [left, first, Constant(escape)])

    def _operand(self, loosest: int) -> Expression:
        tokens = self.tokens
        kind, word = tokens.kind, tokens.word
        if kind == "number":
            return Constant(literal_value(tokens.advance()))
        if kind == "string":
            return Constant(tokens.string())
        if kind in ("hex", "bits"):
            digits = tokens.advance()[2:].rstrip("'")
            return Constant(Hex(digits or "0", 16 if kind == "hex" else 2))
        if kind == "variable":
            return Variable(tokens.variable(), self.expression() if tokens.take(":=") else None)
        if kind == "setting":
            return Variable("@@" + tokens.advance()[2:].lower().rpartition(".")[2])
        if word in _CONSTANTS:
            return Constant(_CONSTANTS[tokens.advance().upper()])
        if word in _PREFIXES:
            return Call(_PREFIXES[tokens.advance().upper()], [self.expression(_UNARY)])
        if tokens.take_any("+", *_CHARACTER_SETS):
            return self.expression(_UNARY)
        if loosest <= _NOT and tokens.take("NOT"):
            return Call("NOT", [self.expression(_NOT)])
        if tokens.take("("):
            return self._in_brackets()
        return self._named_operand()

    def _named_operand(self) -> Expression:
        tokens, word = self.tokens, self.tokens.word
        self.check_modelled()
        if tokens.take("CASE"):
            return self._case()
        if tokens.take("EXISTS"):
            return Call("EXISTS", [self._query_in_brackets()])
        if tokens.take_any(*_WITHOUT_BRACKETS):
            tokens.take("(", ")")
            return Call(word)
        may_be_function = word not in RESERVED or word in _RESERVED_FUNCTIONS
        if tokens.kind == "word" and may_be_function and tokens.peek() == "(":
            tokens.advance()
            return self._call(word)
        if tokens.kind in ("mark", "end") or word in ("SELECT", "FROM", "WHERE", "AND", "OR"):
            raise tokens.error("a value")
        return self.column()

    def _in_brackets(self) -> Expression:
        if self.tokens.word in ("SELECT", "WITH"):
            inside: list[Expression] = [self.query()]
        else:
            inside = self.tokens.listed(self.expression)
        self._close()
        return inside[0] if len(inside) == 1 else Call("ROW", inside)

    def _close(self) -> None:
        self.check_modelled()
        if not self.tokens.take(")"):
            raise self.tokens.error("a comma or `)`")

    def _call(self, name: str) -> Expression:
        tokens = self.tokens
        tokens.expect("(")
        distinct = tokens.take("DISTINCT")
        arguments: list[Expression] = []
        if name == "COUNT" and tokens.take("*"):
            arguments = [Constant(1)]
        elif name in ("CAST", "CONVERT"):
            arguments = [self.expression()]
            name = self._cast_type()
            if name == "CAST AS DECIMAL":
                sizes = tokens.bracketed(tokens.integer) if tokens.word == "(" else []
                name, arguments = "ROUND", [*arguments, *map(Constant, sizes[1:])]
        elif tokens.word != ")":
            arguments = tokens.listed(self.expression)
        if tokens.word in ("FROM", "ORDER", "USING"):
            raise Unsupported(f"{name}(... {tokens.word} ...) is not modelled")
        self._close()
        self.check_modelled()
        return Call(name, arguments, distinct)

    def _cast_type(self) -> str:
        if self.tokens.take("USING"):
            self.tokens.advance()
            return "CAST AS CHAR"
        if not self.tokens.take_any("AS", ","):
            raise self.tokens.error("AS")
        if self.tokens.word in ("INT", "INTEGER", "VARCHAR", "TEXT"):
            raise self.tokens.error("SIGNED, UNSIGNED, CHAR or DECIMAL")
        type_name = self.tokens.advance().upper()
        self.tokens.take_any("INT", "INTEGER")
        if self.tokens.word != ")" and type_name != "DECIMAL":
            raise Unsupported(f"this cast to {type_name} is not modelled")
        return f"CAST AS {type_name}"

    def _case(self) -> Expression:
        """Make CASE's arguments: a test and its result in turn, and last the ELSE."""
        tokens = self.tokens
        subject = None if tokens.word == "WHEN" else self.expression()
        arguments: list[Expression] = []
        while not arguments or tokens.word == "WHEN":
            tokens.expect("WHEN")
            test = self.expression()
            tokens.expect("THEN")
            arguments += test if subject is None else Call("=", [subject, test]), self.expression()
        arguments.append(self.expression() if tokens.take("ELSE") else Constant(None))
        tokens.expect("END")
        return Call("CASE", arguments)

    def _named_query(self) -> None:
        name = self.tokens.name()
        if self.tokens.word == "(":
            raise Unsupported("WITH that names its columns is not modelled")
        self.tokens.expect("AS")
        self._named_queries[name] = self._query_in_brackets()

    def _query_in_brackets(self) -> Query:
        self.tokens.expect("(")
        query = self.query()
        self._close()
        return query

    def _query_part(self) -> Query:
        tokens = self.tokens
        if tokens.word == "(":
            return self._query_in_brackets()
        if tokens.word in ("VALUES", "TABLE"):
            raise Unsupported(f"{tokens.word} in place of a SELECT is not modelled")
        tokens.expect("SELECT")
        distinct = tokens.take_any("ALL", "DISTINCT") == "DISTINCT"
        items = tokens.listed(self._item)
        self.into_clause()
        tables = self.tables() if tokens.take("FROM") and not tokens.take("DUAL") else []
        where = self.where()
        group = tokens.listed(self.expression) if tokens.take("GROUP", "BY") else []
        having = self.expression() if tokens.take("HAVING") else None
        self.check_modelled()
        if self._has_right_join and any(item.value == Name("*") for item in items):
            raise Unsupported("SELECT * with a RIGHT JOIN is not modelled")
        return Select(items, tables, where, group=group, having=having, distinct=distinct)

    def _item(self) -> Item:
        tokens, start = self.tokens, self.tokens.start
        if tokens.take("*"):
            return Item(Name("*"), "*")
        value = self.expression()
        written = tokens.source[start : tokens.start].strip().lower()
        if tokens.take("AS") or tokens.at_name or tokens.kind == "string":
            return Item(
                value, tokens.string().lower() if tokens.kind == "string" else tokens.name()
            )
        return Item(value, value.column if isinstance(value, Name) else written)

    def _table(self) -> From:
        tokens = self.tokens
        self.check_modelled()
        table: str | Query
        if tokens.word == "(":
            if tokens.peek() not in ("SELECT", "WITH", "(", "VALUES"):
                raise Unsupported("tables in brackets are not modelled")
            table, alias = self._query_in_brackets(), ""
        else:
            name = tokens.spelt_table()
            table = self._named_queries.get(name.lower(), name)
            alias = name.lower().rpartition(".")[2]
        if tokens.take("AS") or tokens.at_name:
            alias = tokens.name()
        if not alias:
            cause = "a query in place of a table needs a name: add `AS t` after its bracket"
            raise refused(Code.ALIAS_NEEDED, cause, tokens.line())
        if tokens.word in ("USE", "FORCE", "IGNORE", "("):
            raise Unsupported("index hints and lists of names after a table are not modelled")
        return From(table, alias)
