"""A real server on a loopback port, with its clock stopped, and clients that take notes."""

import asyncio
from contextlib import asynccontextmanager

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from drypull_core.feed import codec
from drypull_replays.reader import Replay
from drypull_replays.verify import rerun
from drypull_sessions import wire
from drypull_sessions.client import Batch, Client
from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from tests.arena import Run

PATIENCE_S = 30
"""Only a test that is failing waits this long."""

CELL = """\
include = ["pack:stockade"]
player = "tank"

[maps.cell]
rows = "............"

[actors.hamhock]
template = "hamhock"
at = [0, 0]
ai = "none"
attack_damage = [1000, 1000]

[actors.tank]
template = "dummy"
at = [1, 0]

[actors.mage]
template = "dummy"
at = [3, 0]
"""

FRAGILE = """\
from drypull_core.engine.plugin import Plugin, dot_command, gm_command
from drypull_core.rules.basics import display


class Fragile(Plugin):
    name = "fragile"

    @gm_command("fuse", "TIME")
    def fuse(self, delay_ms):
        "Raise, later."
        self.world.after(delay_ms, lambda: 1 / 0)

    @dot_command("ping")
    def ping(self, call):
        print("pinged")
        self.world.refuse(call.actor, "ping", "bad_value", f"pong {call.data}")
"""


def write_cell(folder, more="", head=""):
    path = folder / "cell.toml"
    path.write_text(head + CELL + more, encoding="utf-8")
    return path


def fragile_plan(folder):
    """Return the keys of a plan whose plugin can be made to raise."""
    plugin = folder / "fragile.py"
    plugin.write_text(FRAGILE, encoding="utf-8")
    scenario = write_cell(folder, head='plugins = ["fragile"]\n')
    return {"scenario": str(scenario), "plugin_files": [str(plugin)]}


class Guest:
    """A client that is listening, with all that it has heard since its last welcome."""

    def __init__(self, client):
        self.client = client
        self.updates = []
        self.events = list(client.recent)
        self._heard = asyncio.Event()
        self.listening = asyncio.create_task(client.listen(self._note))

    def __getattr__(self, name):
        return getattr(self.client, name)

    def _note(self, update):
        self.updates.append(update)
        if isinstance(update, Batch):
            self.events += update.events
        elif isinstance(update, wire.Welcome):
            self.events = list(self.client.recent)
        self._heard.set()

    async def play(self, *lines):
        for line in lines:
            reply = await self.run(line)
            assert reply.ok, reply

    async def catch_up(self):
        """Return once all that the server sent before now has arrived."""
        await self.run("")

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE_S):
            while not (found := holds()):
                self._heard.clear()
                await self._heard.wait()
        return found

    def all(self, kind):
        return [event for event in self.events if event.type == kind]

    def notices(self, level=None):
        notices = (each for each in self.updates if isinstance(each, wire.Notice))
        return [each.text for each in notices if level in (None, each.level)]


class Raw:
    """A bare websocket, for saying what no `Client` would."""

    def __init__(self, socket):
        self.socket = socket

    async def send(self, **message):
        await self.socket.send(msgpack.packb(message))

    async def take(self, *kinds):
        """Return the next message of one of these types."""
        async with asyncio.timeout(PATIENCE_S):
            while (message := msgpack.unpackb(await self.socket.recv()))["type"] not in kinds:
                pass
        return message

    async def rest(self):
        """Return every message until the connection closes."""
        messages = []
        async with asyncio.timeout(PATIENCE_S):
            try:
                while True:
                    messages.append(msgpack.unpackb(await self.socket.recv()))
            except ConnectionClosed:
                return messages


class Rig:
    def __init__(self, server):
        self.server, self.session = server, server.session
        self.guests, self.raws = [], []

    async def join(self, actor=None, host=False):
        url = self.server.host_url if host else self.server.url
        self.guests.append(Guest(await Client.join(url, actor)))
        return self.guests[-1]

    async def raw(self, hello=True, actor=None, host=False, **options):
        url = self.server.host_url if host else self.server.url
        self.raws.append(raw := Raw(await connect(url, proxy=None, close_timeout=0, **options)))
        if hello:
            await raw.send(type="hello", protocol=1, actor=actor)
            await raw.take("welcome")
        return raw

    @property
    def replay(self):
        return Replay(self.session.recordings[-1])

    @property
    def lines(self):
        return [line.text for line in self.replay.lines()]


@asynccontextmanager
async def hosted(scenario="stockade", **keys):
    """Yield a rig whose `host` has joined."""
    plan = Plan(scenario and str(scenario), **{"seed": 0, "paused": True} | keys)
    async with serving(plan) as server:
        rig = Rig(server)
        rig.host = await rig.join(host=True)
        yield rig
        for raw in rig.raws:
            raw.socket.transport.abort()
    await asyncio.gather(*(guest.listening for guest in rig.guests))


def same_events(one, other):
    """Compare events by value, since a plugin's reach a client as stand-ins."""
    return [*map(codec.as_json, one)] == [*map(codec.as_json, other)]


def assert_reproduces(path):
    """The replay's lines, run headless, give its events and fail no check."""
    replay = Replay(path)
    again = Run(rerun.scenario_of(replay, as_recorded=True), replay.header.seed)
    again.play(*(line.text for line in replay.lines()))
    assert same_events(again.events, replay.events())
    assert again.world.ms == replay.end_ms
