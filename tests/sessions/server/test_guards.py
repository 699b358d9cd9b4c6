"""Each misbehaving client is refused or dropped, and the others play on."""

import asyncio
import random
import socket
from urllib.parse import urlsplit

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import InvalidStatus

from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_sessions import wire
from drypull_sessions.client import Client
from drypull_sessions.server import listener, outbox
from drypull_sessions.server.pace import Allowance
from tests.sessions.rig import assert_reproduces, fragile_plan, hosted, write_cell


@pytest.fixture
async def rig(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        yield rig
        before_ms = rig.session.run.world.ms
        await rig.host.play("wait 1s")
        assert rig.host.view.ms == before_ms + 1000
        assert not any(isinstance(each, wire.Welcome) for each in rig.host.updates)
    assert rig.session.error is None


async def test_the_server_listens_on_loopback_with_two_different_tokens(rig):
    assert urlsplit(rig.server.url).hostname == "127.0.0.1"
    assert rig.server.url != rig.server.host_url
    assert rig.host.welcome.invite == rig.server.url


@pytest.mark.parametrize("ending", ["", "/", "/" + "0" * 32, "/%ff%00é", "/?x"])
async def test_a_wrong_token_is_refused(rig, ending):
    with pytest.raises(BadInput, match="the token is wrong"):
        await Client.join(rig.server.url.rpartition("/")[0] + ending)


@pytest.mark.parametrize("origin", ["https://example.com", "null", "http://127.0.0.1"])
async def test_a_browser_origin_is_refused_even_with_the_token(rig, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await rig.raw(origin=origin)


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("wait 1s", "binary msgpack, not text"),
        (b"\xc1", "not a message"),
        (b"\xdd\xff\xff\xff\xff", "not a message"),
        (b"\x82\xa1x" + b"\x91" * 60_000, "not a message"),
        (msgpack.packb({"type": "line", "text": 5}), "not a message"),
        (msgpack.packb({"type": "hello", "protocol": 1}), "only once"),
    ],
    ids=["text", "garbage", "huge header", "deep", "wrong type", "second hello"],
)
async def test_a_bad_frame_drops_the_client_with_the_cause(rig, frame, cause):
    raw = await rig.raw(actor="mage")
    await raw.socket.send(frame)
    goodbye = (await raw.rest())[-1]
    assert goodbye["reason"] == "refused" and cause in goodbye["text"]
    assert not rig.session.run.world.actors["mage"].controlled


async def test_an_oversized_frame_drops_the_client_and_the_client_sends_none(rig):
    raw = await rig.raw(actor="mage")
    await raw.send(type="line", text="x" * limits.CLIENT_FRAME_BYTES)
    await raw.rest()
    assert raw.socket.close_code == 1009
    assert "limit of 65536 bytes" in raw.socket.close_reason
    assert "limit of 64 KiB" in (await rig.host.run("x" * limits.CLIENT_FRAME_BYTES)).text


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        ({"type": "hello", "protocol": 2}, "speaks protocol 1, not 2"),
        ({"type": "step"}, "must be a hello"),
        ({"type": "hello", "protocol": 1, "actor": "mag"}, "did you mean 'mage'"),
        ({"type": "hello", "protocol": 1, "actor": "tank"}, "someone else is playing tank"),
        (None, "no hello came"),
    ],
)
async def test_a_bad_hello_is_refused_with_the_cause(rig, monkeypatch, first, cause):
    if first is None:
        monkeypatch.setattr(listener, "HELLO_TIMEOUT_S", 0)
    raw = await rig.raw(hello=False)
    if first is not None:
        await raw.send(**first)
    (goodbye,) = await raw.rest()
    assert cause in goodbye["text"]


@pytest.fixture
def frozen_allowances(monkeypatch):
    monkeypatch.setattr(listener, "Allowance", lambda *limit: Allowance(*limit, now=lambda: 0))


async def test_a_flood_is_refused_by_name_and_then_dropped(frozen_allowances, rig):
    raw = await rig.raw(actor="mage")
    for number in range(limits.COMMANDS_PER_SECOND + listener.FLOOD_REQUESTS + 1):
        await raw.send(type="line", id=number, text="say spam")
    *messages, goodbye = await raw.rest()
    outcomes = [each["outcome"] for each in messages if each["type"] == "reply"]
    assert outcomes == ["ok"] * 200 + ["too_fast"] * 1000
    assert "limit of 200 commands a second" in goodbye["text"]
    await rig.host.catch_up()
    assert len(rig.host.all("said")) == 200


async def test_the_client_after_the_limit_is_refused_by_name(rig):
    for _ in range(limits.CLIENTS - 1):
        await rig.raw()
    with pytest.raises(BadInput, match="limit of 64 clients"):
        await rig.join()


async def test_a_client_that_stops_reading_is_dropped_and_the_others_miss_nothing(rig, monkeypatch):
    monkeypatch.setattr(outbox, "BACKLOG_BYTES", 2**20)
    stalled = await rig.raw(actor="mage")
    stalled.socket.transport.pause_reading()
    for sent in range(1, 1000):
        rig.session.notify("warning", "x" * 2**18)
        await rig.host.until(lambda sent=sent: len(rig.host.notices("warning")) == sent)
        if len(rig.session.seats) == 1:
            break
    await rig.host.catch_up()
    assert not rig.host.view.actors["mage"].controlled


async def test_a_dropped_client_joins_again_with_a_fresh_view(rig):
    player = await rig.join("mage")
    player._socket.transport.abort()
    await rig.host.play("gm hit mage 5", "wait 1s")
    await player.until(lambda: any(isinstance(each, wire.Welcome) for each in player.updates))
    await player.play("say back")
    await rig.host.catch_up()
    assert player.actor == "mage" and player.view.actors["mage"].controlled
    assert player.view == rig.host.view


async def test_a_proxy_in_the_environment_is_not_used(rig, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        proxy.setblocking(False)
        for scheme in ("http", "https", "ws", "wss", "socks", "all"):
            for name in (f"{scheme}_proxy", f"{scheme.upper()}_PROXY"):
                monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        await rig.join()
        with pytest.raises(BlockingIOError):
            proxy.accept()


_HOST_ONLY = (
    wire.Pause(False), wire.Step(), wire.SetSpeed(2), wire.Control("hamhock"), wire.Restart(),
    wire.Rewind(0), wire.Keep("stolen"),
)  # fmt: skip


async def test_a_spectator_may_ask_for_nothing(rig):
    spectator = await rig.join()
    for request in (wire.RunLine("say hi"), wire.RunLine("as mage stop"), *_HOST_ONLY):
        assert (await spectator.ask(request)).outcome == "forbidden"
    assert rig.lines == []


async def test_a_player_may_only_play_its_own_actor(rig):
    player = await rig.join("mage")
    lines = (
        "as tank move 2 0", "  AS\tTank stop", "gm kill hamhock", "GM config rules.gcd_ms=1",
        "control hamhock", "release mage", "wait 1s", "wait for died", "mark", "expect damage",
    )  # fmt: skip
    for request in (*map(wire.RunLine, lines), *_HOST_ONLY):
        assert (await player.ask(request)).outcome == "forbidden", request
    for line in ("as mage gm kill hamhock", "as mage as tank stop", "stop\ngm kill hamhock"):
        assert (await player.run(line)).outcome == "bad_input", line
    await player.play("as mage stop", "STOP")
    assert rig.lines == ["control mage", "as mage stop", "as mage STOP"]


@pytest.mark.parametrize("mark", [" <<< ", "\t<<<\t", "  <<<  "])
async def test_only_the_host_may_send_a_line_that_carries_data(tmp_path, mark):
    async with hosted(**fragile_plan(tmp_path)) as rig:
        player = await rig.join("mage")
        assert (await player.run(f'say .ping{mark}{{"data": 1}}')).outcome == "forbidden"
        await rig.host.play('say .ping <<< {"data": 2}')
        assert [each.detail for each in rig.host.all("refused")] == ["pong 2"]


_SCALARS = st.one_of(
    st.none(), st.booleans(), st.integers(-(2**63), 2**64 - 1), st.floats(), st.text(), st.binary()
)
_VALUES = st.recursive(_SCALARS, lambda inner: st.lists(inner, max_size=3), max_leaves=4)
_TYPES = ["hello", "line", "pause", "step", "speed", "control", "restart", "rewind", "keep", "x"]
_FIELDS = ["id", "text", "paused", "speed", "actor", "seed", "ms", "name", "force", "protocol"]
_MESSAGES = st.builds(
    lambda kind, fields: msgpack.packb({"type": kind, **fields}),
    st.sampled_from(_TYPES),
    st.dictionaries(st.sampled_from(_FIELDS), _VALUES, max_size=4),
)


@settings(max_examples=200)
@given(st.one_of(st.binary(), _MESSAGES))
def test_any_frame_is_a_message_or_bad_input(frame):
    try:
        assert isinstance(wire.from_client(frame), wire.FromClient | wire.Unknown)
    except BadInput as error:
        assert "not a message" in str(error)


async def test_damaged_requests_from_a_host_never_end_the_session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice = random.Random(1)
    lines = (
        "as hamhock cast chain_lightning tank",
        "gm set mage health=50",
        "expect 2 damage ms>1",
    )
    lines += ("gm config rules.gcd_ms=100", "move 5 0", "gm spawn guard 7 0", 'say "hi" <<< {}')
    requests = (*map(wire.RunLine, lines * 2), *_HOST_ONLY[1:-1], wire.Restart(9))
    outcomes = set()
    async with hosted(write_cell(tmp_path)) as rig:
        raw = await rig.raw(host=True)
        for _ in range(250):
            frame = bytearray(wire.encode(dice.choice(requests)))
            frame[dice.randrange(len(frame) // 2, len(frame))] = dice.choice(b'\0\xff 9-"[=.\nx')
            await raw.socket.send(bytes(frame))
            said = await raw.take("reply", "goodbye")
            outcomes.add(said.get("outcome", said["type"]))
            if said["type"] == "goodbye":
                raw = await rig.raw(host=True)
        assert rig.session.goodbye is None
    assert {"ok", "bad_input", "goodbye"} <= outcomes
    assert_reproduces(rig.replay.path)


async def test_a_connection_that_says_nothing_does_not_keep_the_server_up(tmp_path):
    async with hosted(write_cell(tmp_path)) as rig:
        _, writer = await asyncio.open_connection("127.0.0.1", urlsplit(rig.server.url).port)
        mute = await rig.raw(hello=False)
        rig.session.end()
        assert [each["reason"] for each in await mute.rest()] == ["ended"]
        writer.close()
    assert (await rig.host.listening).reason == "ended"
