"""The real screen over a real socket. The session is paused, so its clock is the test's."""

import asyncio
import contextlib

import pytest

from drypull_sessions import wire
from drypull_sessions.client import Client
from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from drypull_tui.app import DrypullApp
from drypull_tui.screens.live import LiveScreen
from tests.command import drypull
from tests.tui.stage import Ui, plain

CELL = '''
title = "The cell"
description = "Pull him."
player = "tank"
win_when_dead = ["ogre"]

[maps.cell]
rows = """
..........
####...###
..........
"""
[spells.zap]
damage = 1000
chain = { targets = 3, jump_yards = 10, factor = 0.6 }
[spells.jab]
damage = 5
cooldown_ms = 4000
[actors.ogre]
at = [9, 0]
speed_yards = 0
ai_rows.0 = { first_ms = 500, cast = "zap" }
[actors.tank]
template = "dummy"
at = [2, 0]
spells = ["jab"]
[actors.mage]
template = "dummy"
at = [1, 0]
[actors.priest]
template = "dummy"
at = [1, 2]
'''


class LiveUi(Ui):
    async def settle(self):
        """Wait for all that has been sent: answers come in order, after their events."""
        await self.screen.client.run("")

    async def rows(self):
        await self.settle()
        return await super().rows()

    async def command(self, line):
        await self.press(":")
        await self.type(line)
        await self.press("enter")
        await self.settle()


@contextlib.asynccontextmanager
async def joined(url, actor=None):
    client = await Client.join(url, actor)
    try:
        async with DrypullApp(LiveScreen(client)).run_test() as pilot:
            yield LiveUi(pilot)
    finally:
        await client.close()


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cell.toml").write_text(CELL, encoding="utf-8")
    return Plan("cell.toml", seed=7, paused=True)


async def test_pull_read_why_keep_it_and_the_replay_verifies(plan, tmp_path):
    async with serving(plan) as server, joined(server.host_url) as ui:
        assert "Pull him." in await ui.text()
        await ui.pilot.press("right", "1")
        assert "1 Jab  4.0" in await ui.text()
        await ui.command("wait for chain_hop")
        await ui.pilot.press("y")
        text = await ui.text()
        assert "Ogre's Zap jumps Tank → Mage for 600 (×0.6)" in text
        assert "why not Priest: no line of sight, 2 yd from Mage" in text
        await ui.click("jumps Tank")
        await ui.pilot.press("x", "enter", "k", "z", "enter")
        assert "z.replay" in await ui.text()
        await ui.pilot.press("ctrl+q")
    assert drypull("verify", "last").status == 0
    (kept,) = tmp_path.rglob("z.replay")
    script = drypull("dump", kept, "--script").out
    for line in ("move 3 0", "cast jab ogre", "expect damage source=ogre target=mage"):
        assert line in script
    assert drypull("verify", kept).status == 0
    (tmp_path / "cell.toml").write_text(CELL.replace("0.6", "0.7"), encoding="utf-8")
    assert drypull("verify", kept).status == 1


async def test_a_typed_line_calls_off_a_chase(plan):
    async with serving(plan) as server, joined(server.host_url) as ui:
        await ui.press("f", *"." * 40)
        await ui.settle()
        await ui.command("gm place ogre 0 2")
        await ui.command("wait 2s")
        await ui.command("wait 2s")
        assert ui.screen.client.view.actors["tank"].at == (8, 0)


async def test_time_seats_and_restarts(plan):
    async with serving(plan) as server, joined(server.host_url) as ui:
        client = ui.screen.client
        await ui.press(".", ".", "+", "+", "c")
        text = await ui.text()
        assert "00:00.10   PAUSED  4×" in text
        assert "You: Mage" in text
        await ui.click("Og ", dx=-16, dy=4)
        await ui.strips()
        await ui.command("wait 6s")
        assert client.view.actors["mage"].at == (5, 2)
        await ui.press("b")
        assert "00:01.10" in await ui.text()
        await ui.press("R")
        assert "seed 7  00:00.00" in await ui.text()
        await ui.press("N")
        assert "seed 7 " not in await ui.text()


async def test_mistakes_and_the_outcome_are_shown(plan):
    async with serving(plan) as server, joined(server.host_url) as ui:
        await ui.command("attack orge")
        assert "did you mean 'ogre'?" in (await ui.rows())[-1]
        await ui.command("expect died")
        assert "`expect died` fails" in await ui.text()
        await ui.press(":", "up")
        assert (await ui.rows())[-1].strip() == ": expect died"
        await ui.press("escape")
        await ui.command("gm kill ogre")
        assert "R again" in await ui.text()
        await ui.press("escape")
        assert "R again" not in await ui.text()
        assert "WON" in (await ui.rows())[0]


async def test_a_broken_edit_stays_in_view_until_it_is_dismissed(plan):
    async with serving(plan) as server, joined(server.host_url) as ui:
        ui.screen.take(wire.Notice("error", "cell.toml:3: unknown key [b]"))
        await ui.press(".")
        assert "cell.toml:3: unknown key [b]" in (await ui.rows())[1]
        await ui.press("escape")
        assert "Cell" in (await ui.rows())[1]


async def test_a_spectator_follows_anyone_and_commands_nobody(plan):
    async with serving(plan) as server, joined(server.url) as ui:
        await ui.press("f")
        assert "You are watching" in await ui.text()
        await ui.press("space", "c")
        assert "PAUSED" in (await ui.rows())[0]
        assert ui.screen.model.me == "mage"
        assert ui.screen.client.actor is None


async def test_a_dropped_connection_comes_back_by_itself(plan):
    async with serving(plan) as server, joined(server.host_url) as ui:
        await ui.command("wait 1s")
        screen, back = ui.screen, asyncio.Event()
        screen.model.listeners.append(lambda: screen.model.view is not before and back.set())
        before, alerts = screen.model.view, []
        screen.model.listeners.append(lambda: alerts.extend(plain(screen._alert.draw(80, 1))))
        screen.client._socket.transport.abort()
        await back.wait()
        text = await ui.text()
        assert "The connection dropped" in alerts[0]
        assert "The connection dropped" not in text
        assert "Connected again." in text
        assert "00:01.00" in text


async def test_the_screen_ends_with_the_session_and_says_why(plan):
    async with serving(plan) as server:
        screen = LiveScreen(await Client.join(server.host_url))
        showing = asyncio.create_task(DrypullApp(screen).run_async(headless=True))
        await screen.client.run("")
    assert (await showing).reason == "ended"
