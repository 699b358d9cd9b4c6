from decimal import Decimal

import pytest

from drypull_core.plugins.waygate import Waygate
from drypull_core.support.errors import BadInput
from tests.command import drypull
from tests.waygates import HEADER, TABLE, menu, start, with_table

SHEET = f"{HEADER},orientation\n7,Unu'pé,Tundra,Northrend,571,-2925.5,4066,Horde,1.571\n"
ROW = {
    "id": 7, "name": "Unu'pé", "zone": "Tundra", "continent": "Northrend", "map": 571,
    "x": Decimal("-2925.5"), "y": 4066, "faction": "Horde", "orientation": Decimal("1.571"),
}  # fmt: skip
SEMICOLONS = SHEET.replace(",", ";").replace(".", ",")
RELOAD = "gm set hero gm=true\nsay .waygate reload"
DALARAN = "80,Dalaran,Dalaran,Northrend,571,5808,588,\n"


def read(data):
    return Waygate.read_file("destinations", data if isinstance(data, bytes) else data.encode())


def edit(folder, text):
    (folder / "stones.csv").write_text(text, encoding="utf-8")


def warnings(run):
    scenario = run.scenario
    return [each.cause for each in Waygate.warnings(scenario.settings["waygate"], scenario.content)]


@pytest.mark.parametrize(
    "saved",
    [
        SHEET,
        SHEET.encode("utf-8-sig"),
        SHEET.encode("cp1252"),
        SHEET.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        SEMICOLONS.replace("-2925,5;4066", "−2.925,50;4.066"),
        SHEET.replace("-2925.5,4066", '"-2,925.5","4,066"'),
        SHEET.replace(HEADER, HEADER.upper()).replace("Horde", "HORDE").replace("North", "north"),
        SHEET.replace("\n", "\n\n,,,,\n"),
        "Waygate stones, by name\nExported today,,\n\n" + SHEET,
        SHEET.replace(",x,y,", ", Position X ,position_y,").replace("\n7,", "\n7.0,"),
        SHEET.replace("orientation", "orientation,notes").replace("1.571", "1.571,cold"),
    ],
)
def test_the_table_reads_the_same_however_a_spreadsheet_saves_it(saved):
    assert read(saved) == [ROW]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no header row"),
        (HEADER, 1, "no rows"),
        (TABLE.replace(",y,", ",z,"), 1, "lacks 'y'"),
        (TABLE.replace("faction", "facton"), 1, "did you mean 'faction'"),
        (TABLE.replace("-4919", "west"), 3, "x: 'west' is not a number"),
        (TABLE.replace("-4919", "1e99"), 3, "over the limit"),
        (TABLE.replace("-4919", "-4919,5"), 3, "9 cells"),
        (TABLE.replace("Outland", "Outlnd"), 4, "did you mean 'Outland'"),
        (TABLE.replace("\n2,", "\n1,"), 3, "already on line 2"),
        (TABLE.replace("\n2,", "\n2.5,"), 3, "not a whole number"),
        ("name;continent;map;x;y\nA;Outland;1;1.234;5", 2, "could be 1234 or a decimal"),
    ],
)
def test_a_bad_table_names_its_line_and_cause(text, line, cause):
    with pytest.raises(BadInput) as caught:
        read(text)
    assert (caught.value.line, cause in caught.value.cause) == (line, True), caught.value.cause


def test_rows_with_no_id_are_numbered_from_75_and_are_neutral(tmp_path):
    rows = ",A,,Outland,530,0,0,\n75,B,,Outland,530,0,0,\n,C,,Outland,530,0,0,\n"
    run = with_table(tmp_path, TABLE + rows).play("gm attune hero all", "gm set hero faction=horde")
    run.play("say .waygate", "choose Outland")
    listed = dict(zip(menu(run).codes, menu(run).options, strict=True))
    assert [listed[code][0] for code in (75, 76, 77)] == ["B", "A", "C"]


def test_extra_adds_one_row_and_changes_another():
    added = 'waygate.extra.75={name="Karazhan",continent="eastern kingdoms",map=0,x=-8832,y=5629}'
    run = start(added, "waygate.extra.2.faction=horde").play("gm attune hero 75", "gm goto hero 1")
    run.play("say .waygate-direct 2", "expect refused reason=wrong_faction")
    run.play("say .waygate-direct 75", "wait for travel_ended", "expect money change=-100")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("waygate.extra.75.name=Karazhan", "the row lacks 'continent', 'map', 'x', 'y'"),
        ("waygate.intro_quest='91200'", "unknown quest"),
        ("waygate.attuned.hreo=[1]", "did you mean 'hero'"),
        ("maps.dest_16.rows=5", "expected text"),
    ],
)
def test_a_bad_setting_is_bad_input(setting, cause):
    with pytest.raises(BadInput, match=cause):
        start(setting)


def test_reload_moves_and_renames_at_once(tmp_path):
    run = with_table(tmp_path)
    edit(tmp_path, TABLE.replace("2,Ironforge", "2,Forge").replace("-4919,-940", "-8832,5629"))
    run.play(RELOAD, "gm goto hero 1", "say .waygate-direct 2", "wait 4s", "say .waygate-direct 1")
    assert [each.cost for each in run.all("travel_started")] == [100, 100]
    assert run.actor("stone_2").name == "Waygate Stone: Forge"


def test_a_row_added_by_reload_can_be_found_without_the_network(tmp_path):
    run = with_table(tmp_path)
    edit(tmp_path, TABLE + DALARAN)
    run.play(RELOAD, "gm config waygate.channel_ms=0", "go to stone_80", "wait for arrived")
    run.play("use stone_80", "expect attuned destination=80")


def test_a_row_removed_during_the_wait_is_gone_and_strands_nobody(tmp_path):
    run = with_table(tmp_path).play("gm goto hero 1", "say .waygate-direct 2")
    edit(tmp_path, f"{HEADER}\n{DALARAN}")
    run.play(RELOAD, "wait for travel_ended outcome=destination_gone", "expect no money")
    run.play("expect despawned actor=stone_1", "go to dest_80", "wait for arrived")
    edit(tmp_path, TABLE)
    run.play(RELOAD, "say .waygate-direct 2", "wait for travel_ended outcome=arrived")


def test_a_bad_table_is_reported_and_the_old_one_stays(tmp_path):
    run = with_table(tmp_path)
    edit(tmp_path, TABLE.replace("-4919", "west"))
    run.play(RELOAD, 'expect message text~"stones.csv:3: x:"', "expect refused reason=bad_table")
    run.play("gm goto hero 1", "say .waygate-direct 2", "expect travel_started cost=84")


@pytest.mark.parametrize("data", ["5", '[{"name":1}]', '"x"', "[null]", "null"])
def test_damaged_rows_in_a_script_line_are_a_bad_table(data):
    run = start().play(f'{RELOAD} <<< {{"data":{data}}}', "expect no despawned")
    assert run.one("refused").reason == "bad_table"


def test_reload_needs_the_rank_or_the_console(tmp_path):
    run = with_table(tmp_path)
    edit(tmp_path, TABLE + DALARAN)
    run.play("say .waygate reload", "expect refused reason=not_gm", "expect no map_added")
    run.play("gm say .waygate reload", "expect spawned actor=stone_80")


def test_a_replay_with_a_reload_verifies_after_the_file_is_edited_back(tmp_path):
    from drypull_core.script.runner import Runner
    from drypull_replays.format.recorder import Recorder

    scenario = with_table(tmp_path).scenario
    lines = [*RELOAD.split("\n"), "gm goto hero 1", "say .waygate-direct 2", "wait 4s"]
    with Recorder(tmp_path / "reload.replay", scenario, 0) as recorder:
        runner = Runner(scenario, 0, [recorder])
        edit(tmp_path, TABLE.replace("-4919,-940", "-8832.25,5629"))
        runner.run_all(runner.parser.parse_all(enumerate([*lines, "expect money change=-100"], 1)))
    edit(tmp_path, TABLE)
    assert runner.failures == []
    for flags in ((), ("--as-recorded",)):
        result = drypull("verify", tmp_path / "reload.replay", *flags)
        assert result.status == 0, result


def test_the_built_in_network_draws_no_warning():
    assert warnings(start()) == []
    assert "warning:" not in "".join(drypull("check", "wardens")[1:])


@pytest.mark.parametrize(
    ("sets", "words"),
    [
        (["waygate.residents.tyese.at=[12,7]"], "stone_28 stands on top of Windcaller Tyese"),
        (["actors.stone_1.at=[23,6]"], "the arrival at Stormwind (1), 24,6 of dest_1, is blocked"),
        (
            ["waygate.extra.43.map=0"],
            "Ratchet (43) is on map 0, but its zone, The Barrens, is on map 1",
        ),
    ],
)
def test_check_warns_of_a_likely_mistake(sets, words):
    (warning,) = warnings(start(*sets))
    assert words in warning


def test_the_quests_places_stay_on_the_flights_whatever_the_table_holds(tmp_path):
    with_table(tmp_path).play(
        "go to Astranaar", "wait for arrived", "go to borin", "wait for arrived"
    )
