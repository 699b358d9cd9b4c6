"""Stored procedures of the kind that updates use: statements under IF, with no parameters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from drypull_core.azerothcore.sql.errors import Unsupported
from drypull_core.azerothcore.sql.syntax.query_parser import QueryParser
from drypull_core.azerothcore.sql.syntax.tokens import Tokens
from drypull_core.azerothcore.sql.syntax.tree import Expression

_PLAIN = (
    "INSERT", "REPLACE", "UPDATE", "DELETE", "SET", "SELECT", "CREATE", "ALTER", "DROP",
    "TRUNCATE", "RENAME", "PREPARE", "EXECUTE", "DEALLOCATE", "CALL", "START", "COMMIT",
)  # fmt: skip


class If(NamedTuple):
    test: Expression
    then: Sequence[Step]
    otherwise: Sequence[Step]


Step = str | If
"""A plain statement's text, or a branch."""


def read_head(tokens: Tokens) -> str | None:
    """After CREATE, read up to the end of a procedure's name and return that, if it is one."""
    if tokens.take("DEFINER"):
        while tokens.text and tokens.word not in ("PROCEDURE", "FUNCTION", "TRIGGER", "VIEW"):
            tokens.advance()
    if not tokens.take("PROCEDURE"):
        return None
    tokens.take("IF", "NOT", "EXISTS")
    return tokens.spelt_table().lower()


def read_body(text: str) -> list[Step]:
    """Read what follows the name. Nothing of a procedure runs unless all of it can."""
    tokens = Tokens(text)
    if not tokens.take("(", ")"):
        raise Unsupported("a procedure with parameters is not modelled")
    tokens.take("BEGIN")
    return _steps(tokens)


def _steps(tokens: Tokens) -> list[Step]:
    steps: list[Step] = []
    while tokens.text and tokens.word not in ("END", "ELSE", "ELSEIF"):
        if tokens.take("IF"):
            steps.append(_branch(tokens))
            tokens.expect("END", "IF")
        elif tokens.word in _PLAIN:
            start = tokens.start
            while tokens.text and tokens.word != ";":
                tokens.advance()
            steps.append(tokens.source[start : tokens.start])
        else:
            raise Unsupported(f"a procedure with {tokens.text[:30]} is not modelled")
        tokens.take(";")
    return steps


def _branch(tokens: Tokens) -> If:
    test = QueryParser(tokens).expression()
    tokens.expect("THEN")
    then = _steps(tokens)
    if tokens.take("ELSEIF"):
        return If(test, then, [_branch(tokens)])
    return If(test, then, _steps(tokens) if tokens.take("ELSE") else [])
