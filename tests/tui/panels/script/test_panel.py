"""The panel over a real fight. Times are worked out from the rows of ogre.sql."""

import asyncio
import re
import shutil
from pathlib import Path

import pytest
from rich.cells import cell_len

from drypull_replays.reader import Replay
from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from drypull_tui.app import DrypullApp
from drypull_tui.panels.script.panel import ScriptPanel
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.viewer import ViewerScreen
from drypull_tui.state.log_words import row_words
from tests.arena import builtin
from tests.replays.making import record
from tests.tui.screens.test_live import joined
from tests.tui.stage import Ui, model_of, plain, shown

OGRE = Path(__file__).with_name("ogre.sql")
PULL = ("gm threat creature_900 hero",)
HALF_DEAD = (*PULL, "wait 1s", "gm set creature_900 health=100")


def fight(*lines):
    return model_of(builtin(str(OGRE)).play(*lines))


def rows(model, width=160, height=30):
    return plain(ScriptPanel(model, print).draw(width, height))


def row_with(words, model, **size):
    (row,) = (each for each in rows(model, **size) if words in each)
    return row


def test_rows_are_sentences_with_the_names_and_texts_of_the_sql():
    model = fight()
    assert re.search(r"P1 in combat, after 4s, then every 6s +cast", row_with("Cleave", model))
    assert re.search(r"on entering combat +yell “Grosh smash 2 to 4 s!”", row_with("smash", model))
    assert "╰ with row 0" in row_with("enter phase 1", model)
    assert "data 1 to 3" in row_with("instance", model)


def test_a_dropped_row_is_told_apart_from_one_that_drypull_cannot_run():
    model = fight()
    assert re.search(r"✗ +5 server drops it", row_with("9–3s", model))
    assert re.search(r"\? +6 not in drypull", row_with("instance", model))
    assert "✗ 1 dropped by the server  ? 1 that drypull cannot run" in rows(model)[-1]


def test_a_timer_counts_down_in_its_phase_and_the_others_wait():
    model = fight(*PULL, "wait 2500ms")
    assert "phase 1" in rows(model)[0]
    assert re.search(r"● +2 ━+─+ +1\.[56]s", row_with("Cleave", model))
    assert "needs phase 2" in row_with("Whirlwind", model)


def test_a_row_is_lit_when_it_fires_and_counts_its_firings():
    model = fight(*PULL, "wait 10500ms")
    assert re.search(r"▶ +2 .* ×2", row_with("Cleave", model))
    assert "last row 2" in rows(model)[0]


def test_a_row_that_is_held_back_says_why():
    # It wants an enemy other than the first, and the hero is alone.
    assert re.search(r"! +7 no target", row_with("Pierce", fight(*PULL, "wait 8s")))


def test_a_running_list_shows_the_step_that_it_waits_on():
    model = fight(*HALF_DEAD, "wait 4500ms")
    assert "step 3 of 3" in row_with("╌ action list 90000", model)
    assert re.search(r"→ +2 ━", row_with("enter phase 2", model))


def test_a_short_panel_keeps_what_is_happening_and_counts_the_rest():
    title, *body = rows(fight(*PULL, "wait 2s"), 80, 4)
    assert "+8 more" in title
    assert [int(row.split()[1]) for row in body] == [1, 2, 7]


def test_a_short_panel_shows_no_waiting_link_without_the_row_that_it_follows():
    model = model_of(builtin("lantern").play("target creature_900002"))
    model.target = "creature_900002"
    _, *body = rows(model, 80, 9)
    numbers = [int(row.split()[1]) for row in body]
    assert {0, 1, 11, 12, 13} <= set(numbers)
    assert all(n - 1 in numbers for n, row in zip(numbers, body, strict=True) if "╰" in row)


def test_a_long_script_is_followed_from_the_row_that_last_answered_an_event(tmp_path):
    columns = "entryorguid, id, event_type, event_param1, event_param2, action_type, target_type"
    # Rows 10 to 39 each wait for their own data, but for row 25, which waits for the pull.
    events = {n: f"38, {n}, 1" for n in range(10, 40)} | {25: "4, 0, 0"}
    values = ",".join(f"(900, {n}, {event}, 5, 1, '')" for n, event in events.items())
    path = tmp_path / "long.sql"
    path.write_text(
        "DELETE FROM smart_scripts;"
        f"INSERT INTO smart_scripts ({columns}, comment) VALUES {values};",
        "utf-8",
    )
    model = model_of(builtin(str(OGRE), layers=[str(path)]).play(*PULL, "wait 5s"))
    assert [int(row.split()[1]) for row in rows(model, 80, 4)[1:]] == [25, 26, 27]


def test_rows_that_nothing_runs_are_still_listed(tmp_path):
    path = tmp_path / "ogre.sql"
    path.write_text(OGRE.read_text("utf-8").replace("'SmartAI'", "''"), "utf-8")
    model = model_of(builtin(str(path)))
    assert "runs no SmartAI" in rows(model)[0]
    assert "never runs" in row_with("Cleave", model)


@pytest.mark.parametrize(("difficulty", "left_out"), [(0, True), (1, False)])
def test_a_row_for_another_difficulty_says_so_from_the_start(tmp_path, difficulty, left_out):
    path = tmp_path / "heroic.sql"
    path.write_text("UPDATE smart_scripts SET event_flags = 4 WHERE event_param1 = 4000;", "utf-8")
    run = builtin(str(OGRE), layers=[str(path)], sets=[f"azerothcore.difficulty={difficulty}"])
    assert ("heroic only" in row_with("Cleave", model_of(run))) == left_out


def test_the_log_names_rows_that_fire_and_rows_that_are_held():
    model = fight(*PULL, "wait 8s")
    model.log.show("rows")
    words = [row_words(model, row) for row in model.log.newest_first(str)]
    assert any(re.fullmatch(r"Grosh's row 2: cast .* → Hero", each) for each in words)
    assert any(each.startswith("  why not Grosh's row 7: ") for each in words)


async def test_it_opens_by_itself_only_for_sql_and_fills_any_size(arena):
    async with shown(model_of(arena("H.a"))) as ui:
        await ui.press("r")
        assert "Nobody here has a SmartAI script" in await ui.text()
    async with shown(fight(*HALF_DEAD, "wait 2s")) as ui:
        assert "action list 90000" in await ui.text()
        await ui.press("r")
        for width, height in ((160, 48), (111, 30), (40, 12), (5, 9)):
            await ui.pilot.resize_terminal(width, height)
            assert [cell_len(row) for row in await ui.rows()] == [width] * height


@pytest.fixture
def ogre(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copy(OGRE, "ogre.sql"))


async def select_cleave(ui):
    await ui.press("r", "pageup", "pageup", "down", "down")
    line = Path("ogre.sql").read_text("utf-8").partition("Cleave")[0].count("\n") + 1
    assert f"row 2  ogre.sql:{line} " in await ui.text()


async def test_enter_runs_on_to_each_firing_of_the_selected_row(ogre):
    async with (
        serving(Plan(ogre.name, seed=1, paused=True)) as server,
        joined(server.host_url) as ui,
    ):
        assert "! 1 error" in await ui.text()
        await ui.command(PULL[0])
        await select_cleave(ui)
        for due_ms in (4000, 10_000):
            await ui.press("enter")
            await ui.settle()
            assert ui.screen.model.view.ms == pytest.approx(due_ms, abs=100)
        await ui.press("down", "down", "down", "enter")
        assert "The server drops this row, so it never fires." in await ui.text()


async def test_a_save_brings_its_own_lines_and_findings(ogre):
    async with (
        serving(Plan(ogre.name, seed=1, paused=True)) as server,
        joined(server.host_url) as ui,
    ):
        assert "! 1 error" in await ui.text()
        # Row 5 is mended, and row 2 now needs phase 3, which no row enters.
        edited = ogre.read_text("utf-8").replace("9000, 3000", "3000, 9000")
        ogre.write_text(
            "\n" + edited.replace("(900, 0, 2, 0, 0, 1,", "(900, 0, 2, 0, 0, 4,"), "utf-8"
        )
        async with asyncio.timeout(30):
            while "! 1 warning" not in await ui.text():
                await asyncio.sleep(0.05)
        assert "2*needs phase 3" in await ui.text()
        await select_cleave(ui)


async def test_the_viewer_finds_the_next_firing(ogre):
    path = record("a.replay", f"{PULL[0]}\nwait 12s", ogre.name)
    async with DrypullApp(ViewerScreen(Playhead(Replay(path)), 5000)).run_test() as pilot:
        ui = Ui(pilot)
        await pilot.app.workers.wait_for_complete()
        await select_cleave(ui)
        await ui.press("enter")
        await pilot.app.workers.wait_for_complete()
        assert ui.screen.now_ms == pytest.approx(10_000, abs=100)
        assert re.search(r"›▶ +2", await ui.text())


def ogre_with(tmp_path, update, *lines):
    path = tmp_path / "update.sql"
    path.write_text(f"UPDATE smart_scripts SET {update} AND entryorguid = 900;", "utf-8")
    return model_of(builtin(str(OGRE), layers=[str(path)]).play(*lines))


def test_a_once_only_row_stays_fired_after_its_phase_until_the_script_is_reset(tmp_path):
    in_phase_1 = "event_phase_mask = 1 WHERE id = 4"
    model = ogre_with(tmp_path, in_phase_1, *HALF_DEAD, "wait 9s")
    assert "phase 2" in rows(model)[0]
    assert re.search(r"✓ +4 fired", row_with("health (once)", model))
    assert "needs phase 1" in row_with("Cleave", model)

    model = ogre_with(tmp_path, in_phase_1, *HALF_DEAD, "wait 9s", "gm kill hero", "wait 20s")
    assert "needs phase 1" in row_with("health (once)", model)


def test_a_death_row_that_was_held_back_says_why(tmp_path):
    for_a_second_foe = "action_type = 11, action_param1 = 5, target_type = 3 WHERE id = 6"
    model = ogre_with(tmp_path, for_a_second_foe, *PULL, "wait 1s", "gm kill creature_900")
    assert re.search(r"! +6 no target", row_with("on dying", model))
