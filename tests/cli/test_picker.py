from drypull.cli import picker
from drypull_replays.library import recordings_folder
from drypull_tui.app import DrypullApp
from drypull_tui.render.textual_internals import screen_strips
from drypull_tui.screens.picker import PickerScreen
from tests.command import drypull


def choices(folder):
    return [choice for choice, _ in picker.entries(folder)]


def test_with_no_terminal_the_help_is_printed():
    result = drypull()
    assert result.status == 0
    assert "Usage: drypull" in result.out


def test_own_scenarios_come_first_and_other_toml_is_left_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "boss.toml": '\ufefftitle = "Boss"\r\ninclude = ["stockade"]',
        "pyproject.toml": "[project]",
        "pack.toml": "[spells.zap]",
        "noise.toml": "= =",
        "slip.toml": "include = [stockade]",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    first, slip, second, *rest = choices(tmp_path)
    assert (first.title, first.command) == ("Boss", "drypull play boss.toml")
    assert slip.title == "(not valid TOML)"
    assert second.name == "stockade"
    assert {each.group for each in rest} == {"Scenarios"}


def test_recordings_are_listed_even_when_damaged(tmp_path):
    (tmp_path / "s.play").write_text("wait 3s", encoding="utf-8")
    good = recordings_folder() / "good.replay"
    assert drypull("run", "stockade", "--script", tmp_path / "s.play", "--record", good).status == 0
    (recordings_folder() / "bad.replay").write_bytes(b"nothing")
    notes = {each.command: each.note for each in choices(tmp_path)}
    assert notes["drypull view good"] == "00:03"
    assert notes["drypull view bad"] == ""


async def test_arrows_scroll_to_any_choice_and_enter_picks_it(tmp_path):
    listed = choices(tmp_path)
    app = DrypullApp(PickerScreen(listed))
    async with app.run_test(size=(60, 9)) as pilot:
        await pilot.press("up")
        assert any(f"▸ {listed[-1].name}" in strip.text for strip in screen_strips(app))
        await pilot.press("enter")
    assert app.return_value == len(listed) - 1


def test_the_folders_sql_files_and_addons_are_offered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Bars").mkdir()
    files = {
        "my boss.SQL": "\ufeff--\r\n-- The ogre king\r\nDELETE FROM smart_scripts;",
        "update.sql": "-- DB update 1 -> 2\n--\n(1, 'Gor\\'mul - Aggro'), (2, 'Imp - Death');",
        "Bars/Bars.toc": "## Title: |cff00ff00Cast|r bars\nBars.lua",
        "Bars/Bars-tbc.toc": "## Title: For another client",
        "Bars/Bars.lua": "",
        "timer.lua": "-- A swing timer",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
    assert [(each.title, each.command) for each in choices(tmp_path)[:4]] == [
        ("The ogre king", "drypull play 'my boss.SQL'"),
        ("Gor'mul, Imp", "drypull play update.sql"),
        ("Cast bars", "drypull play casts --addon Bars/Bars.toc"),
        ("A swing timer", "drypull play casts --addon timer.lua"),
    ]


def test_a_module_is_offered_whole_and_by_its_world_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("db-world/base/npc.sql", "db-world/boss.sql", "db-characters/base/saves.sql"):
        path = tmp_path / "data/sql" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("", encoding="utf-8")
    offered = [each.name for each in choices(tmp_path) if each.group == "SQL in this folder"]
    assert [name.replace("\\", "/") for name in offered] == [
        "data/sql",
        "data/sql/db-world/boss.sql",
        "data/sql/db-world/base/npc.sql",
    ]


def test_a_folder_that_holds_an_addon_says_how_to_play_it(tmp_path):
    (tmp_path / "Bars.toc").write_text("Bars.lua", encoding="utf-8")
    assert "drypull play casts --addon" in drypull("show", tmp_path).err
