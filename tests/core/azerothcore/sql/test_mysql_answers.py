"""Model-written statements, each with what a MySQL 8.4 server made of it on empty stock tables.

They went through the `mysql` client, as the server's updater sends them. `here` marks the few whose
answer drypull does not match, and says what it does instead.
"""

import json
from pathlib import Path

import pytest

from drypull_core.azerothcore.sql import applying
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.sql.errors import Refused
from drypull_core.azerothcore.sql.session import Session

ANSWERS = json.loads(Path(__file__).with_name("mysql_answers.json").read_text(encoding="utf-8"))


def as_shown(value):
    """MySQL shows six digits of a FLOAT."""
    return float(f"{value:.6g}") if isinstance(value, float) else value


def outcome(case):
    """Return the error's number or the rows, and the findings."""
    session = Session(Database(whole=True), "case.sql", is_own=True)
    try:
        applying.apply(case["sql"], session)
    except Refused as error:
        return error.code, []
    rows = session.database.rows(case.get("table", ""))
    cells = [[as_shown(row.get(column)) for column in case["columns"]] for row in rows]
    return sorted(cells, key=repr), list(session.findings.values())


def cases(here):
    found = [case for case in ANSWERS if case.get("here") == here]
    return pytest.mark.parametrize("case", found, ids=lambda case: case["sql"][-50:])


@cases(None)
def test_a_statement_comes_out_as_on_mysql(case):
    found, findings = outcome(case)
    assert found == case.get("error") or found == sorted(case["rows"], key=repr)
    assert [each for each in findings if each.level == "unmodelled"] == []


@cases("reported")
def test_an_answer_that_is_not_matched_is_reported_at_its_line(case):
    _, findings = outcome(case)
    assert [each.origin.line for each in findings] == [1]


@cases("refused with another number")
def test_what_mysql_refuses_is_refused(case):
    assert isinstance(outcome(case)[0], int)
