import json
import tomllib

import jsonschema
import pytest

from drypull_core.reference.json_schema import scenario_schema
from drypull_core.schema.source import BUILTIN_DIR, builtin_scenarios
from tests.command import drypull


def test_a_new_folder_passes_pytest_from_the_start(pytester):
    assert drypull("new", ".").status == 0
    pytester.runpytest_subprocess("-p", "no:asyncio").assert_outcomes(passed=2)
    assert drypull("check", "scenario.toml", "--strict").status == 0


@pytest.mark.parametrize("name", builtin_scenarios())
def test_a_copy_of_a_built_in_verifies(tmp_path, name):
    assert drypull("new", tmp_path / "mine", "--from", name).status == 0
    assert drypull("verify", tmp_path / "mine").status == 0


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "pytest.ini").write_text("mine", encoding="utf-8")
    status, _, err = drypull("new", tmp_path)
    assert (status, [each.name for each in tmp_path.iterdir()]) == (2, ["pytest.ini"])
    assert "already holds pytest.ini" in err


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(scenario_schema())
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_json_schema_takes_every_built_in_file(validator):
    tables = [
        tomllib.loads(path.read_text(encoding="utf-8")) for path in BUILTIN_DIR.rglob("*.toml")
    ]
    assert len(tables) > 10
    assert [error.message for table in tables for error in validator.iter_errors(table)] == []


@pytest.mark.parametrize(
    "text",
    [
        "actors.a.helth = 1",
        "actors.a.at = [1]",
        'spells.a.school = "ice"',
        "actors.a.miss_pct = 101",
    ],
)
def test_the_json_schema_marks_a_mistake(validator, text):
    assert not validator.is_valid(tomllib.loads(text))
