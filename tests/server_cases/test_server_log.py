"""`check` finds an error in just those recorded cases of which the real server complained."""

import tomllib

import pytest

from drypull_core.azerothcore import checks
from drypull_core.azerothcore.sources.reading import read_sql
from tests.server_cases.test_server_cases import CASES, HERE


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_check_complains_where_the_server_did(path, tmp_path):
    case = tomllib.loads(path.read_text(encoding="utf-8"))
    (tmp_path / "case.sql").write_text(case["sql"], encoding="utf-8")
    applied = read_sql([HERE / "stage.sql", tmp_path / "case.sql"], whole=True)
    found = checks.findings_in_files(applied)

    errors = [each.message for each in found if each.level == "error"]
    assert bool(errors) == case["logged"], errors or case["about"]
