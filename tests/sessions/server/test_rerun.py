"""Rewinds that start from a checkpoint, and re-runs that take a while."""

import asyncio

import pytest

from drypull_core.engine.world import World
from drypull_replays.reader import Replay
from drypull_replays.tape import Tape
from drypull_sessions import wire
from drypull_sessions.server import checkpoints, rerun
from tests.command import drypull
from tests.sessions.rig import (
    CELL,
    assert_reproduces,
    fragile_plan,
    hosted,
    same_events,
    write_cell,
)

FACTOR = "\n[spells.chain_lightning.chain]\nfactor = 0.7\n"
BOLT = "as hamhock cast chain_lightning tank"
FIGHT = (
    *("move 17 5", "wait 4s", "attack hamhock", "wait for damage target=tank", "mark"),
    *("wait 6s", "expect damage", "gm set tank health=900", "wait for died within 200s"),
    *("wait 3s", "expect next died", "say done", "wait 2s"),
)


@pytest.fixture
def ticks(monkeypatch):
    """The times of the ticks that any world has stepped from."""
    stepped, step = [], World.step
    monkeypatch.setattr(World, "step", lambda world: stepped.append(world.ms) or step(world))
    return stepped


@pytest.fixture
def slow(monkeypatch):
    """Make every tick of a re-run a slice of its own, with a report."""
    monkeypatch.setattr(rerun, "_SLICE_S", 0)
    monkeypatch.setattr(rerun, "_REPORT_EVERY_S", 0)


def reports(guest):
    return [each for each in guest.updates if isinstance(each, wire.Progress)]


def welcomes(guest):
    return [each.cause for each in guest.updates if isinstance(each, wire.Welcome)]


async def test_a_checkpoint_gives_what_playing_everything_again_does(monkeypatch):
    async def rewinds(every_ms):
        monkeypatch.setattr(checkpoints, "EVERY_MS", every_ms)
        seen = []
        async with hosted() as rig:
            await rig.host.play(*FIGHT)
            end_ms = rig.host.view.ms
            for ms in (end_ms - 1000, end_ms - 4000, end_ms - 5500, 9000, 4000, 500):
                assert (await rig.host.rewind(ms)).ok
                await rig.host.play("expect spawned" if ms <= 4000 else "say on", "wait 300ms")
                seen.append((rig.host.view.copy(), list(rig.host.events)))
        return seen, rig.session.recordings

    (fast, fast_files), (plain, plain_files) = await rewinds(1000), await rewinds(10**9)
    assert fast == plain
    for path, other in zip(fast_files, plain_files, strict=True):
        replay = Replay(path)
        assert same_events(replay.events(), Replay(other).events())
        assert replay.index.events == len(list(replay.events()))
        assert replay.index.checks == Replay(other).index.checks
        assert Tape(replay).seek(replay.end_ms) == Tape(Replay(other)).seek(replay.end_ms)
    assert drypull("verify", *fast_files).status == 0


@pytest.mark.parametrize("wait", ["wait 95s", "wait for ended within 95s"])
async def test_going_back_a_little_plays_only_a_little_again(tmp_path, ticks, wait):
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.run(wait)
        for ms in (93_000, 88_000):
            ticks.clear()
            assert (await rig.host.rewind(ms)).ok and rig.host.view.ms == ms
            assert len(ticks) * 50 == ms % checkpoints.EVERY_MS
    assert_reproduces(rig.replay.path)


async def test_a_world_that_cannot_be_pickled_is_played_again(tmp_path, ticks):
    async with hosted(**fragile_plan(tmp_path)) as rig:
        await rig.host.play("gm fuse 1h", "wait 30s")
        ticks.clear()
        assert (await rig.host.rewind(25_000)).ok
        assert (ticks[0], rig.host.view.ms) == (0, 25_000)


async def test_a_recording_that_was_deleted_is_played_again(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play(BOLT, "wait 30s")
        rig.session.run.path.unlink()
        assert (await rig.host.rewind(25_000)).ok
    assert_reproduces(rig.replay.path)


async def test_checkpoints_are_few_and_closest_near_the_present(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY_MS", 50)
    async with hosted(write_cell(tmp_path)) as rig:
        await rig.host.play("wait 20s")
        times = [each.ms for each in rig.session.run.past_for([], 20_000).checkpoints]
    assert len(times) == checkpoints.MAX_CHECKPOINTS
    assert times[-3:] == [19_900, 19_950, 20_000] and times[0] < 5000


async def test_the_session_answers_during_an_edit_and_keeps_what_is_played(tmp_path, slow):
    cell = write_cell(tmp_path)
    async with hosted(cell) as rig:
        await rig.host.play(BOLT, "wait 60s")
        write_cell(tmp_path, FACTOR)
        await rig.host.until(lambda: reports(rig.host))
        await rig.host.play("say meanwhile")
        assert welcomes(rig.host) == [] and reports(rig.host)[0].total_ms == 60_000
        await rig.host.play("wait 1s")
        assert welcomes(rig.host) == ["edited"] and reports(rig.host)[-1].total_ms is None
        assert [(each.ms, each.text) for each in rig.host.all("said")] == [(60_000, "meanwhile")]
    assert_reproduces(rig.replay.path)


async def test_a_newer_save_cancels_the_re_run(tmp_path, slow, monkeypatch):
    cell = write_cell(tmp_path)
    async with hosted(cell, record=str(tmp_path / "run.replay")) as rig:
        await rig.host.play(BOLT, "wait 10s")
        with monkeypatch.context() as stuck:
            stuck.setattr(rerun.Rerun, "advance", lambda _: False)
            write_cell(tmp_path, FACTOR)
            await rig.host.until(lambda: reports(rig.host))
            cell.write_text(CELL + FACTOR.replace("0.7", "0.55"), encoding="utf-8")
            await rig.host.until(lambda: any(e.total_ms is None for e in reports(rig.host)))
        (notice,) = await rig.host.until(rig.host.notices)
        assert "0.6 -> 0.55" in notice and welcomes(rig.host) == ["edited"]
    assert sorted(path.name for path in tmp_path.glob("*.replay")) == ["run-2.replay", "run.replay"]


async def test_quitting_during_a_long_rewind_leaves_one_whole_replay(tmp_path, slow):
    async with hosted(**fragile_plan(tmp_path), record=str(tmp_path / "run.replay")) as rig:
        await rig.host.play("gm fuse 1h", "wait 60s")
        answer = rig.host.rewind(55_000)
        await rig.host.until(lambda: reports(rig.host))
    assert (await asyncio.wait_for(answer, 30)).outcome == "cancelled"
    assert rig.session.error is None and rig.session.goodbye.reason == "ended"
    (path,) = tmp_path.glob("*.replay")
    assert (Replay(path).cut, Replay(path).end_ms) == (False, 60_000)
