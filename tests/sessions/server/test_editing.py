import asyncio

import pytest

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_replays.reader import Replay
from drypull_sessions import wire
from drypull_sessions.server.editing import Editor
from drypull_sessions.server.watcher import Watcher
from tests.arena import Run
from tests.sessions.rig import CELL, FRAGILE, assert_reproduces, fragile_plan, hosted, write_cell

PULL = ("wait 500ms", "as hamhock cast chain_lightning tank", "wait for cast_went", "wait 1s")
FACTOR = "\n[spells.chain_lightning.chain]\nfactor = 0.7\n"


async def save(rig, path, text, encoding="utf-8"):
    """Save a file by renaming, as many editors do, and return the notice that it causes."""
    earlier = len(rig.host.updates)
    draft = path.with_name("draft~")
    draft.write_text(text, encoding=encoding)
    draft.replace(path)
    notices = await rig.host.until(
        lambda: [each for each in rig.host.updates[earlier:] if isinstance(each, wire.Notice)]
    )
    return notices[0]


def hop_damage(guest):
    return [each.amount for each in guest.all("damage") if each.target == "mage"]


async def test_a_save_lands_on_the_same_moment_and_says_what_differs(tmp_path):
    cell = write_cell(tmp_path)
    async with hosted(cell) as rig:
        spectator = await rig.join()
        await rig.host.play(*PULL)
        moment_ms = rig.host.view.ms
        assert hop_damage(rig.host) == [810]
        notice = await save(rig, cell, CELL + FACTOR)
        await spectator.catch_up()
        assert (rig.host.welcome.cause, rig.host.view.ms) == ("edited", moment_ms)
        assert hop_damage(rig.host) == hop_damage(spectator) == [945]
        assert rig.host.view == Run(load(Source(str(cell)))).play(*PULL).view
    assert "spells.chain_lightning.chain.factor 0.6 -> 0.7" in notice.text
    assert "945" in notice.text and "was 810" in notice.text
    before, after = map(Replay, rig.session.recordings)
    assert [each.amount for each in before.events() if each.type == "damage"] == [1350, 810]
    assert [line.text for line in after.lines()] == list(PULL)
    assert_reproduces(before.path)
    assert_reproduces(after.path)


async def test_a_broken_save_shows_its_error_and_the_game_goes_on(tmp_path):
    cell = write_cell(tmp_path)
    async with hosted(cell) as rig:
        notice = await save(rig, cell, CELL + "helth = 5\n")
        assert notice.level == "error"
        assert f"cell.toml:{CELL.count(chr(10)) + 1}" in notice.text and "'health'" in notice.text
        await rig.host.play(*PULL)
        assert "the content is the same" in (await save(rig, cell, CELL + "# mended\n")).text
        assert len(rig.session.recordings) == 1
        await save(rig, cell, (CELL + FACTOR).replace("\n", "\r\n"), encoding="utf-16")
        assert hop_damage(rig.host) == [945]


async def test_a_newly_included_file_is_followed_even_before_it_exists(tmp_path):
    cell, tuning = write_cell(tmp_path), tmp_path / "packs" / "tuning.toml"
    tuning.parent.mkdir()
    async with hosted(cell) as rig:
        await rig.host.play(*PULL)
        including = CELL.replace('"pack:stockade"', '"pack:stockade", "packs/tuning.toml"')
        assert "no such file" in (await save(rig, cell, including)).text
        assert "tuning.toml:1" in (await save(rig, tuning, "[")).text
        await save(rig, tuning, FACTOR)
        assert hop_damage(rig.host) == [945]
        await save(rig, tuning, FACTOR.replace("0.7", "0.5"))
        assert hop_damage(rig.host) == [675]


async def test_a_check_that_an_edit_breaks_is_named_and_comes_back_when_it_is_undone(tmp_path):
    cell, check = write_cell(tmp_path), "expect damage target=mage amount=810"
    async with hosted(cell) as rig:
        await rig.host.play(*PULL, check)
        notice = await save(rig, cell, CELL + FACTOR)
        assert notice.level == "warning" and check in notice.text and "amount=945" in notice.text
        assert check not in rig.lines
        await save(rig, cell, CELL)
        assert rig.lines == [*PULL, check]


@pytest.mark.parametrize("cast_ms", [100, 9000])
async def test_commands_keep_their_times_when_a_wait_for_would_now_take_another(tmp_path, cast_ms):
    cell = write_cell(tmp_path)
    async with hosted(cell) as rig:
        await rig.host.play(*PULL, "say now")
        (said,) = rig.host.all("said")
        await save(rig, cell, CELL + f"[spells.chain_lightning]\ncast_ms = {cast_ms}\n")
        assert rig.host.all("said") == [said]
        assert rig.host.view.ms == said.ms
    assert_reproduces(rig.replay.path)


async def test_removing_an_actor_refuses_its_commands_and_unseats_its_player(tmp_path):
    cell = write_cell(tmp_path)
    async with hosted(cell) as rig:
        player = await rig.join("mage")
        await player.play("say hello")
        await save(rig, cell, CELL.partition("[actors.mage]")[0])
        await player.catch_up()
        assert (player.welcome.role, player.actor) == ("spectator", None)
        assert [each.command for each in rig.host.all("refused")] == ["control", "say"]


async def test_a_plugin_file_is_followed_and_a_crash_in_the_new_run_spares_the_old(tmp_path):
    plan, plugin = fragile_plan(tmp_path), tmp_path / "fragile.py"
    code = plugin.read_text(encoding="utf-8")
    async with hosted(**plan) as rig:
        await rig.host.play("say .ping")
        crashed = await save(rig, plugin, code.replace('print("pinged")', "1 / 0"))
        assert crashed.level == "error" and "ZeroDivisionError" in crashed.text
        await save(rig, plugin, code.replace("pong", "pang"))
        assert [each.detail for each in rig.host.all("refused")] == ["pang None"]


async def test_the_replay_of_a_crashed_edit_is_not_taken_for_another_save(tmp_path):
    plan, plugin = fragile_plan(tmp_path), tmp_path / "fragile.py"
    async with hosted(**plan, record=str(tmp_path / "run.replay")) as rig:
        await rig.host.play("say .ping")
        editor = Editor(rig.session)
        plugin.write_text(FRAGILE.replace('print("pinged")', "1 / 0"), encoding="utf-8")
        for number in range(6):
            (tmp_path / f"{number // 3}.txt").touch()
            editor.look()
            await asyncio.sleep(0)
        names = sorted(path.name for path in tmp_path.glob("*.replay"))
    assert names == ["run-2.replay", "run.replay"]


async def test_a_restart_after_an_edit_uses_the_new_content(tmp_path):
    cell = write_cell(tmp_path)
    async with hosted(cell) as rig:
        await save(rig, cell, CELL + FACTOR)
        await rig.host.restart()
        await rig.host.play(*PULL)
        assert hop_damage(rig.host) == [945]


def test_a_file_is_reported_once_and_only_after_it_has_stopped_changing(tmp_path):
    path, watcher = tmp_path / "a.toml", Watcher()
    watcher.watch([path])
    for text in ("", "half", "half and all"):
        path.write_text(text, encoding="utf-8")
        assert watcher.changed() == []
    assert watcher.changed() == [path]
    assert watcher.changed() == []
