"""32 clients watch one `raid`: `python -m tests.faults.crowd [GAME_SECONDS [SEED]]`.

The clock runs at 8x. Beside them, one client stops reading and another floods the server. Others
go past the limits on frames and clients, and on Linux the server has 1 GiB of memory. Each of
the 32 must get exactly the events of the replay, without ever being dropped.
"""

import asyncio
import os
import sys
import tempfile
import time
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_replays import library
from drypull_replays.reader import Replay
from drypull_sessions import wire
from drypull_sessions.client import Client
from tests.sessions.processes import Served
from tests.sessions.rig import Guest, assert_reproduces

WATCHERS = 32


async def bare_client(url):
    socket = await connect(url, proxy=None, max_size=None, max_queue=None, close_timeout=0)
    await socket.send(wire.encode(wire.Hello(wire.PROTOCOL)))
    return socket


async def flood(url):
    socket, frame = await bare_client(url), wire.encode(wire.RunLine("say spam"))
    with suppress(ConnectionClosed):
        while True:
            await socket.send(frame)
            await asyncio.sleep(0)


async def overstep(url):
    socket = await bare_client(url)
    with suppress(ConnectionClosed):
        await socket.send(bytes(100 * 2**20))
    await socket.wait_closed()
    more = []
    with pytest.raises(BadInput, match="limit of 64 clients"):
        while len(more) < limits.CLIENTS:
            more.append(await Client.join(url))
    await asyncio.gather(*(each.close() for each in more))


async def watch(served, until_ms):
    host = Guest(await Client.join(served.host_url))
    watchers = [Guest(await Client.join(served.url)) for _ in range(WATCHERS)]
    stalled = await bare_client(served.url)
    stalled.transport.pause_reading()
    await overstep(served.url)
    await host.control(None)
    await host.set_speed(8)
    await host.pause(False)
    start_s = time.perf_counter()
    await asyncio.wait_for(flood(served.url), 60)
    for ms in range(0, until_ms + 1, 1000):
        await host.until(lambda ms=ms: host.view.ms >= ms)
    speed = host.view.ms / 1000 / (time.perf_counter() - start_s)
    served.process.terminate()
    for each in (host, *watchers):
        assert (await each.listening).reason == "ended"
    stalled.transport.abort()
    return watchers, speed


def main(game_seconds=120, seed=0):
    with tempfile.TemporaryDirectory() as os.environ["DRYPULL_HOME"]:
        with Served("raid", "--seed", seed, "--paused") as served:
            if sys.platform == "linux":
                import resource

                resource.prlimit(served.process.pid, resource.RLIMIT_AS, (2**30, 2**30))
            watchers, speed = asyncio.run(watch(served, game_seconds * 1000))
            assert served.process.wait() == 0
        replay = Replay(library.find("last"))
        recorded = [repr(event) for event in replay.events()]
        for watcher in watchers:
            assert not any(isinstance(each, wire.Welcome) for each in watcher.updates), "dropped"
            assert [repr(event) for event in watcher.events] == recorded
            assert watcher.view == watchers[0].view
        assert_reproduces(replay.path)
    print(f"{WATCHERS} clients each got all {len(recorded)} events, at {speed:.1f} times real time")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
