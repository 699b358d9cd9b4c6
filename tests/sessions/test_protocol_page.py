"""docs/protocol.md is enough to write a bot from."""

import asyncio
import re
import subprocess
import sys
import typing
from pathlib import Path

import msgspec
import pytest

from drypull_core.feed.view import View
from drypull_sessions import wire
from tests.sessions.rig import PATIENCE_S, hosted

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^#{2,3} ([^\n]+)\n(.*?)(?=^#{2,3} |\Z)", PAGE))
MESSAGES = (*typing.get_args(wire.FromClient), *typing.get_args(wire.FromServer))


def fields_listed(section):
    table = re.search(r"(?ms)^\| Field .*?(?=^$)", section)
    return re.findall(r"(?m)^\| `(\w+)` \|", table[0]) if table else []


def test_the_page_has_a_section_for_each_message_and_no_other():
    tags = {f"`{each.__struct_config__.tag}`" for each in MESSAGES}
    assert {title for title in SECTIONS if title.startswith("`")} == tags


@pytest.mark.parametrize("message", MESSAGES)
def test_a_section_lists_its_messages_fields_and_their_values(message):
    section = SECTIONS[f"`{message.__struct_config__.tag}`"]
    shared = wire.Request.__struct_fields__ if issubclass(message, wire.Request) else ()
    fields = [each for each in msgspec.structs.fields(message) if each.name not in shared]
    assert fields_listed(section) == [each.name for each in fields]
    for each in fields:
        if typing.get_origin(each.type) is typing.Literal:
            assert all(f"`{value}`" in section for value in typing.get_args(each.type))


def test_the_page_lists_the_views_fields():
    assert fields_listed(SECTIONS["The view"]) == list(View.__struct_fields__)


async def test_the_pages_bot_plays():
    (bot,) = re.findall(r"(?s)```python\n(.*?)```", PAGE)
    assert "drypull" not in bot
    async with hosted() as rig:
        await rig.host.control(None)
        run = asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-c", bot, rig.server.url],
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_S,
        )
        ran = asyncio.create_task(run)
        # The clock waits for the bot's command, so that the fight is always the same one.
        while "move 17 5" not in rig.lines and not ran.done():
            await asyncio.wait([ran], timeout=0.05)
        await rig.host.play("wait for chain_hop hop=1")
        result = await ran
    hop = next(each for each in rig.host.all("chain_hop") if each.hop == 1)
    assert result.stdout == f"It jumped from {hop.origin} to {hop.target}, factor 0.6\n"
