"""`play`, `serve` and `join` from outside, and what is left when things go wrong."""

import asyncio
import errno
import os
import signal
import socket
import sys
from pathlib import Path

import pytest

from drypull_core.support.errors import RuleCrashed
from drypull_replays import library
from drypull_replays.format.recorder import Recorder
from drypull_replays.reader import Replay
from drypull_sessions.client import Client
from drypull_sessions.plan import Plan
from drypull_sessions.process.parent import CoreProcess
from drypull_sessions.server.console import Console
from drypull_sessions.server.listener import serving
from tests.arena import builtin
from tests.command import drypull
from tests.sessions.processes import DRYPULL, Served, Terminal, children_of, wait_gone
from tests.sessions.rig import Guest, assert_reproduces, fragile_plan, hosted, write_cell

SAY = r'say "zi\ggurat"'
"""The word is whole only once the world has said it, and not while it is typed."""

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals or a pseudo-terminal")


def last():
    return Replay(library.find("last"))


async def test_the_core_runs_apart_with_no_token_on_its_command_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "random.py").write_text("raise SystemExit('imported')", encoding="utf-8")
    with CoreProcess(Plan(**fragile_plan(tmp_path), paused=True)) as core:
        url = core.wait_ready()
        command = dict(children_of(os.getpid()))[core.pid]
        host = Guest(await Client.join(url))
        await host.play("say .ping", "wait 1s")
        await host.restart()
        await host.close()
    assert url.rpartition("/")[2] not in " ".join(command)
    assert (core.report.error, core.report.printed.strip()) == (None, "pinged")
    first, second = (Replay(Path(each)) for each in core.report.recordings)
    assert (first.cut, first.end_ms, second.cut) == (False, 1000, False)
    assert last().path == second.path


async def test_after_the_core_is_killed_the_replay_holds_all_that_was_shown():
    with CoreProcess(Plan("stockade", seed=0)) as core:
        host = Guest(await Client.join(core.wait_ready()))
        await host.play("move 16 5", "wait 8s", "attack hamhock")
        os.kill(core.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        assert (await host.listening).reason == "lost"
    assert "ended suddenly" in str(core.report.error)
    assert last().cut and "attack hamhock" in [line.text for line in last().lines()]
    assert list(last().events())[: len(host.events)] == host.events
    assert_reproduces(last().path)


def test_a_bad_scenario_is_status_2_before_any_screen_opens(tmp_path):
    cell = write_cell(tmp_path, "helth = 5\n")
    status, out, err = drypull("play", cell)
    assert (status, out) == (2, "")
    assert "cell.toml:20: " in err and "did you mean 'health'" in err
    assert library.recent() == []


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["play"], "name a scenario"),
        (["play", "stockade", "--at", "3s"], "go with --from"),
        (["play", "--from", "x", "--at", "soon"], "--at: 'soon' is not a time"),
        (["play", "--from", "x", "--as-recorded", "--set", "a=1"], "reads no content"),
        (["serve", "stokade"], "did you mean 'stockade'"),
        (["serve", "--from", "last"], "no recording yet"),
        (["serve", "stockade", "--addon", "gone.lua"], "gone.lua"),
        (["join", "stockade"], "not a session's URL"),
    ],
)
def test_bad_flags_are_status_2_with_the_cause(args, cause):
    status, out, err = drypull(*args)
    assert (status, out) == (2, "") and cause in err
    assert library.recent() == []


def test_a_port_that_is_taken_or_deaf_is_named():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        port = own.getsockname()[1]
        assert "no session answers at" in drypull("join", f"ws://127.0.0.1:{port}/0").err
        own.listen()
        assert f"cannot listen on port {port}" in drypull("serve", "stockade", "--port", port).err


def test_a_replay_is_not_overwritten_without_force(tmp_path):
    (path := tmp_path / "mine.replay").write_bytes(b"mine")
    status, _, err = drypull("serve", "stockade", "--record", path)
    assert (status, path.read_bytes()) == (2, b"mine") and "--force" in err


def test_force_destroys_nothing_when_the_session_cannot_start(tmp_path):
    path = tmp_path / "mine.replay"
    Recorder(path, builtin("stockade").scenario, 0).close()
    before, forced = path.read_bytes(), ("--record", path, "--force")
    assert "its own replay" in drypull("serve", "--from", path, *forced).err
    assert "gone.lua" in drypull("serve", "stockade", "--addon", "gone.lua", *forced).err
    assert path.read_bytes() == before


def test_a_read_only_disk_is_status_2(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "mkdir", refuse)
    status, _, err = drypull("serve", "stockade")
    assert status == 2 and "the disk is read-only" in err


async def test_a_restart_that_cannot_be_recorded_leaves_the_game_going(tmp_path, monkeypatch):
    async with hosted(write_cell(tmp_path)) as rig:
        monkeypatch.setenv("DRYPULL_HOME", str(tmp_path / "cell.toml"))
        assert "cannot be written" in (await rig.host.restart()).text
        await rig.host.play("wait 1s")
    assert (len(rig.session.recordings), rig.replay.end_ms) == (1, 1000)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_when_the_disk_fills_the_session_ends_and_nothing_shown_is_lost():
    import resource

    with Served("stockade", "--seed", 0, "--paused") as served:
        room = last().path.stat().st_size + 3000
        resource.prlimit(served.process.pid, resource.RLIMIT_FSIZE, (room, room))
        host = Guest(await Client.join(served.host_url))
        await host.play("move 16 5")
        while (await host.run("wait 500ms")).ok:
            assert host.view.ms < 60_000
        goodbye = await host.listening
        assert served.process.wait() == 2
        assert "cannot be written" in served.process.stderr.read()
    assert goodbye.reason == "crashed" and "cannot be written" in goodbye.text
    assert host.view.ms > 0 and list(last().events()) == host.events


async def test_serve_prints_its_url_first_and_takes_lines_on_its_console(tmp_path):
    plan = fragile_plan(tmp_path)
    with Served(plan["scenario"], "--plugin", *plan["plugin_files"], "--paused") as served:
        player = Guest(await Client.join(served.url, "mage"))
        served.process.stdin.write(".ping\ngm hit mage 5\n/step\n")
        served.process.stdin.close()
        await player.until(lambda: player.view.ms == 50)
        assert "pong" in served.read_until("ping is refused")
        await player.play("say the end of the console is not the end of the session")
        served.process.terminate()
        if sys.platform != "win32":
            assert (await player.listening).reason == "ended"
            assert "drypull view last" in served.process.stdout.read()
            assert (served.process.wait(), served.process.stderr.read()) == (0, "")
            assert not last().cut
    assert [line.text for line in last().lines()][1:3] == ["gm say .ping", "gm hit mage 5"]


async def test_the_consoles_own_commands_steer_the_session(tmp_path):
    shown = []
    async with hosted(write_cell(tmp_path)) as rig:
        console = Console(rig.session, shown.append)
        for line in ("/speed 2x", "/speed fast", "/paws", "wait 2s", "/rewind 1s", "/restart 9"):
            await console.take(line)
        await console.take("/quit")
        assert (await rig.host.listening).reason == "ended"
    assert (rig.host.clock.speed, rig.host.welcome.seed) == (2, 9)
    assert shown[1] == "write it as `/speed N`" and "console command '/paws'" in shown[2]
    assert shown[3:] == ["00:01.00  seed 0, paused", "00:00.00  seed 9, paused"]


async def test_a_rule_that_raises_at_the_start_names_the_replay(tmp_path):
    plan = fragile_plan(tmp_path)
    with Path(*plan["plugin_files"]).open("a", encoding="utf-8") as file:
        file.write("\n    def start(self):\n        raise KeyError('early')\n")
    with pytest.raises(RuleCrashed, match=r"(?s)fragile\.py:\d+: KeyError.*replay up to there"):
        async with hosted(**plan):
            await asyncio.Future()


async def test_a_plugin_that_raises_while_a_line_is_read_spoils_only_that_line(tmp_path):
    plan = fragile_plan(tmp_path)
    with Path(*plan["plugin_files"]).open("a", encoding="utf-8") as file:
        file.write("\n    may_name = classmethod(lambda cls, kind, name: len(None))\n")
    async with hosted(**plan) as rig:
        assert "TypeError" in (await rig.host.run("attack nobody")).text
        await rig.host.play("attack hamhock")


def playing(folder):
    """Return a terminal in which `play` has shown the effect of a command, and the core's id."""
    terminal = Terminal(*DRYPULL, "play", write_cell(folder))
    terminal.read_until(b"Hamhock")
    ((core, _),) = children_of(terminal.pid)
    terminal.press(f":{SAY}\r")
    terminal.read_until(b"ziggurat")
    return terminal, core


@posix
def test_quitting_play_says_where_the_replay_is_and_it_verifies(tmp_path):
    terminal, core = playing(tmp_path)
    with terminal:
        terminal.press("\x11")
        assert terminal.status() == 0 and terminal.is_restored()
    wait_gone(core)
    assert last().path.name.encode() in terminal.output.rpartition(b"Recorded ")[2]
    assert drypull("verify", "last").status == 0


@posix
@pytest.mark.parametrize("fault", ["screen killed", "core killed", "terminal closed"])
def test_however_play_ends_nothing_shown_is_lost_and_no_process_is_left(tmp_path, fault):
    terminal, core = playing(tmp_path)
    with terminal:
        if fault == "terminal closed":
            terminal.hang_up()
        else:
            os.kill(core if fault == "core killed" else terminal.pid, signal.SIGKILL)
            assert terminal.status() == (1 if fault == "core killed" else -signal.SIGKILL)
            terminal.read_until(last().path.name.encode() + b"\r")
            assert terminal.is_restored()
        wait_gone(core)
        wait_gone(terminal.pid)
    assert SAY in [line.text for line in last().lines()]
    assert last().cut == (fault == "core killed")


async def test_play_and_join_refuse_to_start_without_a_terminal():
    assert "needs a terminal" in drypull("play", "stockade").err
    assert library.recent() == []
    async with serving(Plan("stockade")) as server:
        status, _, err = await asyncio.to_thread(drypull, "join", server.url)
        assert status == 2 and "needs a terminal" in err


def test_stopping_while_a_long_branch_is_still_opening_leaves_no_recording(tmp_path):
    with Recorder(path := tmp_path / "long.replay", builtin("raid").scenario, 0) as recorder:
        recorder.add_line(0, "release knight_1")
        recorder.add_events(3_600_000, (), None)
    with CoreProcess(Plan(from_replay=str(path))) as core:
        pass
    assert core.report.error is None
    assert library.recent() == []
