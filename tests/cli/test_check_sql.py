"""`drypull check` on AzerothCore's SQL."""

import json

import pytest

from tests.command import drypull
from tests.core.azerothcore.checks.worlds import SMART, creature, row

CLEAR = "DELETE FROM smart_scripts; DELETE FROM creature_template;\n"
REVERSED = row(1, event=(0, 2000, 1000))


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(sql, *flags, name="boss.sql"):
        (tmp_path / name).write_text(CLEAR + sql, encoding="utf-8")
        return drypull("check", *flags, name)

    return run


def mistakes(result):
    found = map(json.loads, result.out.splitlines())
    return [each for each in found if each["level"] in ("error", "warning")]


@pytest.mark.parametrize(
    ("sql", "flags", "status"),
    [
        (SMART + row(action=(11, 404)), ["--strict"], 0),
        (SMART + row(action=(11, 404)), ["--whole"], 1),
        (SMART + row(event=(27,)), ["--strict"], 0),
        (creature() + row(), [], 0),
        (creature() + row(), ["--strict"], 1),
        (creature() + row(), ["--strict", "--ignore", "rows_without_ai"], 0),
        (SMART + row() + REVERSED, [], 1),
        (SMART + row() + row(), [], 2),
    ],
)
def test_the_status_follows_the_worst_level(check, sql, flags, status):
    assert check(sql, *flags).status == status


def test_text_gives_the_place_the_fate_and_the_mend(check):
    assert check(SMART + row() + REVERSED).out.splitlines()[-2:] == [
        "error: boss.sql:4: creature_7 row 1: the minimum 2000 in event_param1 is above the maximum"
        " 1000 in event_param2. The server drops the row. Swap them, or make them equal."
        " [range_reversed]",
        "1 error, 0 warnings; 1 stand-in",
    ]


def test_json_is_one_finding_a_line_and_the_same_with_a_pick(check):
    (found,) = mistakes(check(SMART + row() + REVERSED, "--format", "json"))

    assert found | {"message": ""} == {
        "level": "error", "code": "range_reversed", "file": "boss.sql", "line": 4,
        "table": "smart_scripts", "key": [7, 0, 1, 0], "message": "",
    }  # fmt: skip
    assert mistakes(check(SMART + row() + REVERSED, "--format", "json", "--creature", 7)) == [found]


def test_a_refused_statement_is_a_finding_for_programs_too(check):
    (found,) = mistakes(check(SMART + row() + row(), "--format", "json"))

    assert (found["code"], found["file"], found["line"]) == ("refused", "boss.sql", 4)


def test_an_annotation_escapes_what_github_would_misread(check):
    out = check(creature(AIName="100%\n::error"), "--format", "github", name="a,b.sql").out

    (line,) = [each for each in out.splitlines() if each.startswith("::error")]
    assert line.startswith("::error file=a%2Cb.sql,line=2,title=unknown_ai::")
    assert "100%25" in line


def test_an_update_of_a_creature_that_the_input_lacks_has_its_ai_name_checked(tmp_path):
    path = tmp_path / "update.sql"
    path.write_text("UPDATE creature_template SET AIName = 'SmartAi' WHERE entry = 7;")

    assert [each["code"] for each in mistakes(drypull("check", path, "--format", "json"))] == [
        "unknown_ai"
    ]


def test_over_a_checkout_only_the_scripts_that_a_file_touches_are_checked(tmp_path):
    base = tmp_path / "data" / "sql" / "base" / "db_world"
    base.mkdir(parents=True)
    stock = SMART + row(0, link=1) + row(1, event=(61,)) + creature(8, unit_class=0)
    (base / "world.sql").write_text(stock)
    (tmp_path / "mine.sql").write_text("UPDATE smart_scripts SET event_type = 4 WHERE id = 1;")

    def codes(*flags):
        paths = (tmp_path / "data" / "sql", tmp_path / "mine.sql")
        return [
            each["code"] for each in mistakes(drypull("check", *paths, "--format=json", *flags))
        ]

    assert codes() == ["link_to_plain_row"]
    assert codes("--stock") == ["link_to_plain_row", "bad_value"]
