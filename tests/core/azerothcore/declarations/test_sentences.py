import pytest

from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.declarations.sentences import action_words
from drypull_core.azerothcore.sources.reading import read_sql
from tests.core.azerothcore.checks.worlds import row


@pytest.mark.parametrize(
    ("summon_type", "lifetime"),
    [(3, " for 10 s"), (4, " for 10 s out of combat"), (6, " until 10 s after its death"), (8, "")],
)
def test_a_summons_duration_is_worded_by_its_type(tmp_path, summon_type, lifetime):
    path = tmp_path / "boss.sql"
    path.write_text(row(action=(12, 9, summon_type, 10_000)), "utf-8")
    (written,) = read_sql([path]).tables.rows("smart_scripts")

    assert action_words(ScriptRow.of(written)) == f"summon creature 9 at itself{lifetime}"
