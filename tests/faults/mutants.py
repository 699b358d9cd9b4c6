"""The small wrong changes that `tests.faults.mutate` tries, and how one is made in memory.

Every function's body is changed, and every number that a module names. Strings, f-strings,
annotations, assertions, signatures, decorators, and the defaults in a class's body are not.
"""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType

COMPARISONS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}
OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
RUN, TRUE, FALSE = range(3)
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


@dataclass
class Mutant:
    """One node of a module's syntax tree, and what replaces it."""

    path: Path
    tree: ast.Module
    owner: ast.FunctionDef | ast.Assign
    """The outermost function that holds the node, or the assignment that names a number."""
    mark: int
    """The mark of the smallest statement or branch that holds the node. See `instrument`."""
    old: ast.AST
    new: ast.AST

    def __str__(self):
        old, new = (ast.unparse(node)[:110] for node in (self.old, self.new))
        return f"{self.old.lineno}:{self.old.col_offset}  {old}  ->  {new}"

    @property
    def constant(self):
        """The name of the number that it changes, if it is outside any function."""
        return self.owner.targets[0].id if isinstance(self.owner, ast.Assign) else None

    @property
    def telling_mark(self):
        """For a forced condition: the mark of its coming out the other way."""
        if isinstance(self.new, ast.Constant) and not isinstance(self.old, ast.Constant):
            return _mark(self.old, FALSE if self.new.value else TRUE)
        return self.mark

    def install(self, functions: list[FunctionType]):
        """Change this process for good. `functions` are the live ones of the mutant's file."""
        if self.constant:
            for name, module in list(sys.modules.items()):
                value = name.startswith("drypull") and vars(module).get(self.constant)
                if type(value) is type(self.old.value) and value == self.old.value:
                    setattr(module, self.constant, self.new.value)
            return
        _Swap(self.old, ast.copy_location(self.new, self.old)).visit(self.owner)
        _recompile(self.path, self.tree, [self.owner], functions)


def instrument(path: Path, functions: list[FunctionType], reached: set[int]):
    """Have a file's live functions add marks to `reached`, at a fraction of `sys.settrace`'s cost.

    There is a mark for each statement, each branch of an expression, and each way that a condition
    can come out.
    """
    tree = ast.parse(path.read_text(encoding="utf-8"))
    owners = list(_functions(tree))
    for owner in owners:
        _Marking().generic_visit(owner)
    for function in functions:
        function.__globals__["_note"] = reached.add
    _recompile(path, tree, owners, functions)


class _Marking(ast.NodeTransformer):
    def __init__(self):
        self.branches, self.conditions = set(), set()

    def visit(self, node):
        self.branches.update(_branches(node))
        self.conditions.update(_conditions(node))
        new = self.generic_visit(node)
        if isinstance(node, ast.stmt):
            return [ast.copy_location(ast.Expr(_note(node, RUN)), node), new]
        if node in self.conditions:
            true = ast.BoolOp(ast.Or(), [_note(node, TRUE), ast.Constant(True)])
            new = ast.IfExp(new, true, _note(node, FALSE))
        if node in self.branches:
            new = ast.BoolOp(ast.Or(), [_note(node, RUN), new])
        return new


def _mark(node, kind):
    return (node.lineno * 1000 + node.col_offset) * 3 + kind


def _note(node, kind):
    return ast.Call(ast.Name("_note", ast.Load()), [ast.Constant(_mark(node, kind))], [])


def _branches(node):
    """Return the parts of an expression that do not always run with it."""
    match node:
        case ast.BoolOp(values=[_, *later]):
            return later
        case ast.IfExp(_, body, orelse):
            return [body, orelse]
        case ast.ListComp(element) | ast.SetComp(element) | ast.GeneratorExp(element):
            return [element]
    return []


def _conditions(node):
    return [node.test] if isinstance(node, ast.If | ast.IfExp) else getattr(node, "ifs", [])


def _recompile(path, tree, owners, functions):
    module = compile(ast.fix_missing_locations(tree), str(path), "exec")
    for owner in owners:
        place = owner.name, min(node.lineno for node in (owner, *owner.decorator_list))
        (code,) = (each for each in _codes(module) if _place(each) == place)
        (function,) = (each for each in functions if _place(each.__code__) == place)
        function.__code__ = code


class _Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def _place(code):
    return code.co_name, code.co_firstlineno


def _codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def mutants_of(path: Path) -> Iterator[Mutant]:
    """Yield every mutant of a file, in a fixed order."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name()], ast.Constant(int() | float()) as number):
                for old, new in _changes(number):
                    yield Mutant(path, tree, node, 0, old, new)
    for function in _functions(tree):
        for statement in function.body:
            for mark, node in _walk(statement, 0):
                for old, new in _changes(node):
                    yield Mutant(path, tree, function, mark, old, new)


def marks_that_name(constant: str, path: Path) -> set[int]:
    """Return the marks of the places in a file's functions that use a name."""
    text = path.read_text(encoding="utf-8")
    functions = _functions(ast.parse(text)) if constant in text else ()
    return {
        mark
        for function in functions
        for mark, node in _walk(function, 0)
        if constant in (getattr(node, "id", None), getattr(node, "attr", None))
    }


def _functions(parent):
    for node in parent.body:
        if isinstance(node, ast.FunctionDef):
            yield node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node)


def _walk(node, mark):
    """Yield each node that may be changed, after the mark of the statement or branch around it."""
    if isinstance(node, ast.JoinedStr | ast.Assert | ast.arguments):
        return
    if isinstance(node, ast.stmt):
        mark = _mark(node, RUN)
    yield mark, node
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _walk(child, _mark(child, RUN) if child in _branches(node) else mark)


def _changes(node):
    """Yield pairs of a node and its replacement."""
    match node:
        case ast.Compare(left, tests, others):
            for index, test in enumerate(tests):
                changed = [*tests[:index], COMPARISONS[type(test)](), *tests[index + 1 :]]
                yield node, ast.Compare(left, changed, others)
        case ast.BoolOp(operator, values):
            yield node, ast.BoolOp(OPERATORS[type(operator)](), values)
        case ast.UnaryOp(ast.Not() | ast.USub() | ast.Invert(), operand):
            yield node, operand
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            yield node, ast.BinOp(left, OPERATORS[type(operator)](), right)
        case ast.AugAssign(target, operator, value) if type(operator) in OPERATORS:
            yield node, ast.AugAssign(target, OPERATORS[type(operator)](), value)
        case ast.Constant(bool(value)):
            yield node, ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield node, ast.Constant(value + 1)
        case ast.Call(ast.Name(name) as called) if name in OPPOSITES:
            yield called, ast.Name(OPPOSITES[name], ast.Load())
        case ast.If(test) | ast.IfExp(test):
            yield test, ast.Constant(True)
            yield test, ast.Constant(False)
        case ast.comprehension(ifs=tests):
            for test in tests:
                yield test, ast.Constant(True)
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("super") as name)))):
            yield node, ast.Expr(name)  # The function must go on naming it, to keep its closure.
        case (
            ast.Expr(ast.Call())
            | ast.Assign([ast.Attribute() | ast.Subscript()])
            | ast.Delete()
            | ast.Break()
            | ast.Continue()
        ):
            yield node, ast.Pass()
