"""Turning an expression into a function, so that its names are looked up once and not per row."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from drypull_core.azerothcore.sql import functions, values
from drypull_core.azerothcore.sql.errors import Code, Unsupported, refused
from drypull_core.azerothcore.sql.functions import AGGREGATES, FUNCTIONS
from drypull_core.azerothcore.sql.membership import Cells, Membership, compare_rows
from drypull_core.azerothcore.sql.scope import Compiled, CompiledQuery, Place, Scope
from drypull_core.azerothcore.sql.syntax.tree import (
    Call,
    Constant,
    Expression,
    Name,
    Query,
    Select,
    Union,
    Variable,
)
from drypull_core.azerothcore.sql.values import Scalar

_COMPARISONS = {"=": (0,), "<>": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_WHOLE_ARITHMETIC = ("+", "-", "*", "DIV")
_GIVE_UNSIGNED = ("|", "&", "^", "~", "<<", ">>", "CAST AS UNSIGNED")
# The same SQL must give the same rows, so the clock stands still.
_CLOCK: dict[str, Scalar] = {
    **dict.fromkeys(
        ("NOW", "SYSDATE", "CURRENT_TIMESTAMP", "LOCALTIME", "LOCALTIMESTAMP"),
        "1970-01-01 00:00:00",
    ),
    **dict.fromkeys(("CURRENT_DATE", "CURDATE"), "1970-01-01"),
    "UNIX_TIMESTAMP": 0,
}
_ARGUMENT_COUNTS = {"IF": 3, "IFNULL": 2, "NULLIF": 2, "ISNULL": 1, "VALUES": 1, "DEFAULT": 1}


def compiled(node: Expression, scope: Scope) -> Compiled:
    """Return the function that gives an expression's value."""
    if isinstance(node, Constant):
        if isinstance(node.value, float) and math.isinf(node.value):
            raise refused(Code.OVERFLOW, "this number is too large for MySQL")
        return lambda: node.value
    if isinstance(node, Name):
        if not node.table and node.column in scope.aliases:
            return scope.aliases[node.column]
        return cell(scope.find(node))
    if isinstance(node, Variable):
        return _variable(node, scope)
    if not isinstance(node, Call):
        row = _one_row(_subquery(node, scope, 1))
        return lambda: row()[0]
    if node.name in _COMPARISONS:
        return _comparison(node, scope)
    if node.name in AGGREGATES:
        return _aggregate(node, scope)
    if len(node.arguments) != _ARGUMENT_COUNTS.get(node.name, len(node.arguments)):
        raise refused(
            Code.SYNTAX if node.name == "IF" else Code.ARGUMENT_COUNT,
            f"{node.name} takes {_ARGUMENT_COUNTS[node.name]} values",
        )
    return _SPECIAL_FORMS.get(node.name, _function)(node, scope)


def condition(node: Expression | None, scope: Scope) -> Callable[[], object]:
    """Return a function whose result is true where the condition holds."""
    return (lambda: True) if node is None else _converted(node, "N", scope)


def cell(place: Place) -> Compiled:
    source, position = place
    as_held: Callable[[Any], Scalar] | None = None
    if place.column.kind == "float":
        as_held = values.as_float32
    elif place.column.kind == "decimal":
        as_held = lambda value: values.to_decimals(Decimal(str(value)), place.column.decimals)  # noqa: E731

    def read() -> Scalar:
        value = source.cells[position] if source.cells else None
        return value if as_held is None or value is None else as_held(value)

    return read


def _variable(node: Variable, scope: Scope) -> Compiled:
    if node.value is None:
        return partial(scope.session.variable, node.name)
    scope.varies = True
    value = compiled(node.value, scope)
    return lambda: scope.session.assign(node.name, value())


def _converted(node: Expression, letter: str, scope: Scope) -> Compiled:
    """Compile an argument, as the kind that a `Function` takes."""
    value, strict = compiled(node, scope), scope.strict
    if letter == "V":
        return value

    def convert() -> Scalar:
        given = value()
        if given is None:
            return None
        if letter == "T":
            return values.as_text(given)
        number = values.as_number(given, strict)
        if letter == "N":
            return number
        whole = int(number) if isinstance(given, str) else values.as_integer(number)
        return functions.as_bits(whole) if letter == "B" else max(-(2**63), min(whole, 2**63 - 1))

    return convert


def _function(call: Call, scope: Scope) -> Compiled:
    if call.name in _CLOCK and not call.arguments:
        scope.session.report("stand_in", "clock", "the time is taken as the start of 1970")
        return lambda: _CLOCK[call.name]
    if call.name not in FUNCTIONS:
        raise Unsupported(f"the function {call.name[:40]} is not modelled")
    takes, run = FUNCTIONS[call.name]
    count, letters = len(call.arguments), takes.rstrip("*").upper()
    if count < sum(map(str.isupper, takes)) or (count > len(takes) and "*" not in takes):
        raise refused(Code.ARGUMENT_COUNT, f"{call.name} cannot take {count} values")
    arguments = [
        _converted(each, letters[min(at, len(letters) - 1)], scope)
        for at, each in enumerate(call.arguments)
    ]
    is_checked = call.name in _WHOLE_ARITHMETIC
    whole_range = range(2**64) if _is_unsigned(call, scope) else range(-(2**63), 2**63)

    def evaluate() -> Scalar:
        given = [each() for each in arguments]
        if None in given:
            return None
        try:
            result = run(*given)
        except ZeroDivisionError:
            if scope.strict:
                raise refused(Code.DIVISION_BY_ZERO, "this divides by zero") from None
            return None
        except OverflowError:
            result = math.inf
        if isinstance(result, float | Decimal) and math.isinf(result):
            raise refused(Code.OVERFLOW, f"the result of {call.name} is too large for MySQL")
        if is_checked and type(result) is int and result not in whole_range:
            why = "below zero, with an unsigned value" if -(2**63) < result < 0 else "too large"
            raise refused(Code.OVERFLOW, f"{given[0]} {call.name} {given[1]} is {why}")
        return result

    return evaluate


def _is_unsigned(node: Expression, scope: Scope) -> bool:
    """With an unsigned value in it, a sum that falls below zero is an error."""
    if isinstance(node, Constant):
        return isinstance(node.value, int) and node.value >= 2**63
    if isinstance(node, Name) and node.column not in scope.aliases:
        column = scope.find(node).column
        return column.kind == "integer" and column.least == 0
    if not isinstance(node, Call):
        return False
    if node.name in _WHOLE_ARITHMETIC:
        return any(_is_unsigned(each, scope) for each in node.arguments)
    if node.name == "MOD" and node.arguments:
        return _is_unsigned(node.arguments[0], scope)
    return node.name in _GIVE_UNSIGNED


def _subquery(query: Query, scope: Scope, width: int | None) -> CompiledQuery:
    found = scope.compile_query(query, scope)
    if width is not None and len(found.columns) != width:
        cause = f"this subquery gives {len(found.columns)} columns, where {width} is needed"
        raise refused(Code.OPERAND_COLUMNS, cause)
    return found


def _one_row(query: CompiledQuery) -> Callable[[], Cells]:
    def row() -> Cells:
        rows = query.rows()
        if len(rows) > 1:
            cause = f"this subquery gives {len(rows)} rows, where one value is needed"
            raise refused(Code.SUBQUERY_ROWS, cause)
        return rows[0] if rows else (None,) * len(query.columns)

    return row


def _width(node: Expression) -> int:
    return len(node.arguments) if isinstance(node, Call) and node.name == "ROW" else 1


def _cells(node: Expression, scope: Scope, width: int) -> Callable[[], Cells]:
    """Compile one side of a comparison, which may be a row such as `(a, b)`."""
    if isinstance(node, Select | Union):
        return _one_row(_subquery(node, scope, width))
    if _width(node) != width:
        raise refused(Code.OPERAND_COLUMNS, f"{_width(node)} values are compared with {width}")
    nodes = node.arguments if isinstance(node, Call) and width > 1 else [node]
    parts = [compiled(each, scope) for each in nodes]
    return lambda: tuple([part() for part in parts])


def _comparison(call: Call, scope: Scope) -> Compiled:
    accepted, width, strict = _COMPARISONS[call.name], _width(call.arguments[0]), scope.strict
    compare: Callable[[Any, Any, bool], int | None] = values.compare
    sides: Sequence[Callable[[], object]]
    if width == 1:
        sides = [compiled(each, scope) for each in call.arguments]
    else:
        compare, sides = compare_rows, [_cells(each, scope, width) for each in call.arguments]
    left, right = sides

    def evaluate() -> Scalar:
        order = compare(left(), right(), strict)
        return None if order is None else int(order in accepted)

    return evaluate


def _null_safe_equals(call: Call, scope: Scope) -> Compiled:
    left, right = (compiled(each, scope) for each in call.arguments)

    def evaluate() -> Scalar:
        one, other = left(), right()
        return int((one is None and other is None) or values.compare(one, other, scope.strict) == 0)

    return evaluate


def _and_or(call: Call, scope: Scope) -> Compiled:
    parts = [_converted(each, "N", scope) for each in call.arguments]
    decisive = call.name == "OR"

    def evaluate() -> Scalar:
        result: int | None = int(not decisive)
        for part in parts:
            if (value := part()) is None:
                result = None
            elif bool(value) == decisive:
                return int(decisive)
        return result

    return evaluate


def _between(call: Call, scope: Scope) -> Compiled:
    value, least, most = call.arguments
    return _and_or(Call("AND", [Call(">=", [value, least]), Call("<=", [value, most])]), scope)


def _in(call: Call, scope: Scope) -> Compiled:
    first, *rest = call.arguments
    width = _width(first)
    left = _cells(first, scope, width)
    choices: Callable[[], Sequence[Cells]]
    if call.name == "IN QUERY" and isinstance(query := rest[0], Select | Union):
        if isinstance(query, Select) and query.limit:
            raise refused(Code.LIMIT_IN_SUBQUERY, "MySQL allows no LIMIT in the subquery of an IN")
        choices = _subquery(query, scope, width).rows
    else:
        listed = [_cells(each, scope, width) for each in rest]
        choices = lambda: [each() for each in listed]  # noqa: E731
        if all(isinstance(each, Constant) for each in rest):
            choices = partial(_same, choices())
    return Membership(left, choices, scope)


def _same(rows: Sequence[Cells]) -> Sequence[Cells]:
    return rows


def _any(call: Call, scope: Scope) -> Compiled:
    left, query, operator = call.arguments
    assert isinstance(query, Select | Union) and isinstance(operator, Constant)
    value, rows = compiled(left, scope), _subquery(query, scope, 1).rows

    def evaluate() -> Scalar:
        given, found = value(), rows()
        scope.session.step(len(found))
        orders = {values.compare(given, row[0], scope.strict) for row in found}
        if orders.intersection(_COMPARISONS[str(operator.value)]):
            return 1
        return None if None in orders else 0

    return evaluate


def _exists(call: Call, scope: Scope) -> Compiled:
    (query,) = call.arguments
    assert isinstance(query, Select | Union)
    rows = _subquery(query, scope, None).rows
    return lambda: int(bool(rows()))


def _case(call: Call, scope: Scope) -> Compiled:
    """CASE, and IF, which has the same arguments."""
    *pairs, last = call.arguments
    tests = [condition(each, scope) for each in pairs[::2]]
    branches = list(zip(tests, [compiled(each, scope) for each in pairs[1::2]], strict=True))
    otherwise = compiled(last, scope)
    return lambda: next((result for test, result in branches if test()), otherwise)()


def _coalesce(call: Call, scope: Scope) -> Compiled:
    parts = [compiled(each, scope) for each in call.arguments]
    return lambda: next((value for part in parts if (value := part()) is not None), None)


def _nullif(call: Call, scope: Scope) -> Compiled:
    return _case(Call("IF", [Call("=", call.arguments), Constant(None), call.arguments[0]]), scope)


def _isnull(call: Call, scope: Scope) -> Compiled:
    value = compiled(call.arguments[0], scope)
    return lambda: int(value() is None)


def _concat_ws(call: Call, scope: Scope) -> Compiled:
    if len(call.arguments) < 2:
        raise refused(Code.ARGUMENT_COUNT, "CONCAT_WS takes a separator and values")
    parts = [_converted(each, "T", scope) for each in call.arguments]

    def evaluate() -> Scalar:
        separator, *texts = (part() for part in parts)
        if separator is None:
            return None
        joined = str(separator).join(str(text) for text in texts if text is not None)
        functions.check_length(len(joined))
        return joined

    return evaluate


def _of_column(call: Call, scope: Scope) -> Compiled:
    """DEFAULT(column), and VALUES(column) after ON DUPLICATE KEY UPDATE."""
    (name,) = call.arguments
    if not isinstance(name, Name):
        raise refused(Code.SYNTAX, f"this is not valid SQL: {call.name}() takes a column")
    place = scope.find(name)
    if call.name == "DEFAULT":
        return lambda: place.column.default
    return cell(Place(scope.inserted, place.position)) if scope.inserted else lambda: None


def _row(call: Call, scope: Scope) -> Compiled:
    cause = f"{len(call.arguments)} values in brackets stand where one is needed"
    raise refused(Code.OPERAND_COLUMNS, cause)


def _aggregate(call: Call, scope: Scope) -> Compiled:
    if (group := scope.group) is None:
        raise refused(Code.MISPLACED_AGGREGATE, f"{call.name} can stand only in a SELECT's columns")
    if len(call.arguments) != 1:
        raise Unsupported(f"{call.name} of {len(call.arguments)} values is not modelled")
    takes, run = AGGREGATES[call.name]
    (argument,) = call.arguments
    scope.has_aggregate, scope.group = True, None
    value = _converted(argument, takes, scope)
    scope.group = group
    guess = None
    if scope.guesses and call.name == "MAX" and isinstance(argument, Name):
        guess = scope.find(argument).source.table.shape.next_id - 1

    def evaluate() -> Scalar:
        found = []
        # Backwards, so that the sources end on the group's first row, where they began.
        for cells in reversed(group):
            for source, each in zip(scope.sources, cells, strict=True):
                source.cells = each
            if (given := value()) is not None:
                found.append(given)
        found.reverse()
        if call.distinct:
            found = list({values.comparable(each): each for each in found}.values())
        return guess if guess is not None and not found else run(found)

    return evaluate


_SPECIAL_FORMS: dict[str, Callable[[Call, Scope], Compiled]] = {
    "<=>": _null_safe_equals,
    "AND": _and_or,
    "OR": _and_or,
    "BETWEEN": _between,
    "IN": _in,
    "IN QUERY": _in,
    "ANY": _any,
    "EXISTS": _exists,
    "CASE": _case,
    "IF": _case,
    "COALESCE": _coalesce,
    "IFNULL": _coalesce,
    "NULLIF": _nullif,
    "ISNULL": _isnull,
    "CONCAT_WS": _concat_ws,
    "DEFAULT": _of_column,
    "VALUES": _of_column,
    "ROW": _row,
    "LAST_INSERT_ID": lambda call, scope: lambda: scope.session.last_insert_id,
}
"""The forms that treat NULL in their own way, or do not work out every argument."""
