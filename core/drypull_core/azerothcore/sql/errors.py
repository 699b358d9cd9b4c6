"""The two ways in which a statement fails: MySQL would refuse it, or drypull cannot run it."""

from __future__ import annotations

from enum import IntEnum

from drypull_core.azerothcore.tables.findings import Level
from drypull_core.support.errors import BadInput


class Code(IntEnum):
    """MySQL's error numbers."""

    NULL_VALUE = 1048
    TABLE_EXISTS = 1050
    UNKNOWN_TABLE = 1051
    AMBIGUOUS_COLUMN = 1052
    UNKNOWN_COLUMN = 1054
    NOT_GROUPED = 1055
    DUPLICATE_COLUMN = 1060
    DUPLICATE_KEY = 1062
    SYNTAX = 1064
    DUPLICATE_ALIAS = 1066
    BAD_DEFAULT = 1067
    SECOND_PRIMARY_KEY = 1068
    UNKNOWN_KEY_COLUMN = 1072
    NO_COLUMN_LEFT = 1090
    NOTHING_TO_DROP = 1091
    READS_ITS_TARGET = 1093
    UNKNOWN_TARGET = 1109
    COLUMN_NAMED_TWICE = 1110
    MISPLACED_AGGREGATE = 1111
    VALUE_COUNT = 1136
    NOT_AGGREGATED = 1140
    NO_SUCH_TABLE = 1146
    INTO_MANY_ROWS = 1172
    UNKNOWN_SETTING = 1193
    JOIN_WITH_ORDER = 1221
    COLUMN_COUNTS_DIFFER = 1222
    LIMIT_IN_SUBQUERY = 1235
    OPERAND_COLUMNS = 1241
    SUBQUERY_ROWS = 1242
    UNKNOWN_PREPARED = 1243
    ALIAS_NEEDED = 1248
    OUT_OF_RANGE = 1264
    TRUNCATED = 1265
    NOT_A_TARGET = 1288
    NOT_A_NUMBER = 1292
    NO_DEFAULT = 1364
    DIVISION_BY_ZERO = 1365
    WRONG_VALUE = 1366
    TOO_LONG = 1406
    ARGUMENT_COUNT = 1582
    OVERFLOW = 1690
    CHECK_FAILED = 3819


class Refused(BadInput):
    """MySQL would stop at this statement."""

    code: Code

    def __str__(self) -> str:
        return f"{super().__str__()} (MySQL error {self.code.value})"


class Unsupported(Exception):
    """A statement or value that MySQL takes, but that cannot be worked out here."""

    level: Level = "unmodelled"


class Missing(Unsupported):
    """A value that depends on rows that the input lacks."""

    level = "stand_in"


def refused(code: Code, cause: str, line: int | None = None) -> Refused:
    """Return the error. `line` counts from the start of the statement."""
    error = Refused(cause, line=line)
    error.code = code
    return error
