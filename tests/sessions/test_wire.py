"""The other end is a later release, which has added to protocol 1."""

import msgpack
import pytest

from drypull_core.support.errors import BadInput
from drypull_sessions import wire
from tests.sessions.rig import hosted


def read(**message):
    return wire.from_server(msgpack.packb(message))


async def test_a_client_follows_a_server_that_sends_more():
    async with hosted() as rig:
        raw = await rig.raw(hello=False)
        await raw.send(type="hello", protocol=1, wants="weather")
        welcome = await raw.take("welcome")
        welcome |= {"cause": "migrated", "weather": "rain"}
        welcome["content"]["rules"]["gravity"] = 10
        welcome["content"]["spells"]["chain_lightning"]["school"] = "chaos"
        welcome["view"]["actors"]["tank"]["rage"] = 5
        ended = {"type": "ended", "ms": 50, "outcome": "drawn", "score": 3}
        for message in (
            welcome,
            {"type": "forecast"},
            {"type": "events", "ms": 50, "events": [ended]},
        ):
            rig.session.seats[0].deliver(msgpack.packb(message))
        host = rig.host
        await host.catch_up()
        assert (host.welcome.cause, host.view.outcome) == ("restarted", "drawn")
        assert host.content.spells["chain_lightning"].school == "chaos"
        assert host.content.rules == rig.session.run.world.content.rules


def test_a_new_word_is_taken_for_the_nearest_old_one():
    assert read(type="reply", id=1, outcome="deferred").outcome == "failed"
    assert read(type="notice", level="hint", text="x") == wire.Notice("info", "x")
    assert read(type="goodbye", reason="moved", text="x") == wire.Goodbye("ended", "x")


@pytest.mark.parametrize("fields", [{}, {"id": "one"}, {"id": 1, "outcome": 5}])
def test_a_missing_or_mistyped_field_is_still_an_error(fields):
    with pytest.raises(BadInput, match="cannot read"):
        read(type="reply", **{"outcome": "ok"} | fields)


async def test_an_unknown_request_is_answered_and_the_client_plays_on():
    async with hosted() as rig:
        raw = await rig.raw(actor="mage")
        await raw.send(type="emote", id=4, name=["wave"])
        await raw.send(type="line", id=5, text="stop", priority=1)
        first, second = await raw.take("reply"), await raw.take("reply")
    assert (first["id"], first["outcome"], "'emote'" in first["text"]) == (4, "bad_input", True)
    assert (second["id"], second["outcome"]) == (5, "ok")
