from decimal import Decimal

import pytest

from drypull_core.loading.warnings import warnings
from drypull_core.support.errors import BadInput
from tests.core.importing.game_files import MODULE, notes, sql_pack, started, written

INSERT = "INSERT INTO mod_waygate_network_locations"


def test_a_modules_destination_can_be_travelled_to(tmp_path):
    pack = sql_pack(tmp_path, MODULE)
    assert written(pack)["waygate"]["extra"] == {
        "75": {
            "name": "Café Ridge", "zone": "Café Ridge", "continent": "Kalimdor", "map": 1,
            "x": Decimal("100.5"), "y": Decimal("-200.25"), "orientation": Decimal("3.14"),
            "faction": "Alliance",
        }
    }  # fmt: skip
    run = started(pack, tmp_path).play("say .waygate", "choose Kalimdor", "choose Café", "wait 4s")
    assert (run.one("travel_ended").outcome, run.actor("hero").map) == ("arrived", "dest_75")
    assert [str(each) for each in warnings(run.scenario)] == []


def test_rows_without_a_table_or_ids_are_numbered_from_75(tmp_path):
    sql = f"{INSERT} (y, x, name, map, z) VALUES (2, 1, 'A', 571, 9), (4, 3, 'B', 0, 9)"
    pack = sql_pack(tmp_path, sql)
    rows = written(pack)["waygate"]["extra"]
    assert {key: (row["x"], row["continent"], row["faction"]) for key, row in rows.items()} == {
        "75": (1, "Northrend", "Neutral"),
        "76": (3, "Eastern Kingdoms", "Neutral"),
    }
    assert len(notes(pack, "stand-in")) == 2
    assert notes(pack, "in part") == ["mod_waygate_network_locations: not used: z"]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        (f"{INSERT} (name, map, x) VALUES ('A', 0, 1)", "has no column position_y or y"),
        (f"{INSERT} (name, map, x, y) VALUES ('A', 530, 1, 1)", "lacks 'continent'"),
        (f"{INSERT} (name, map, x, y) VALUES ('A', 0, '1,5', 1)", "x is '1,5', not a number"),
        (MODULE.replace("'alliance'", "'Aliance'"), "did you mean 'Alliance'"),
    ],
    ids=range(4),
)
def test_a_row_that_cannot_be_a_destination_is_refused(tmp_path, sql, cause):
    with pytest.raises(BadInput, match=rf"module\.sql:\d+: .*{cause}"):
        sql_pack(tmp_path, sql)
