"""`python docs/screenshot.py` plays two scenes on the real screen, and saves the docs' pictures."""

import asyncio
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from drypull_sessions.client import Client
from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from drypull_tui.app import DrypullApp
from drypull_tui.render.svg import screen_as_svg
from drypull_tui.screens.live import LiveScreen


class Scene(NamedTuple):
    """What to play, and the keys to press before the picture is taken."""

    file: str
    title: str
    scenario: str
    size: tuple[int, int]
    lines: tuple[str, ...]
    keys: tuple[str, ...]


# Everyone is held in place, spread out, with the priest near enough to be hit but behind a wall.
PLACES = {
    "hamhock": (20, 5), "guard_1": (20, 1), "guard_2": (20, 10), "tank": (15, 5), "rogue": (11, 7),
    "mage": (7, 5), "priest": (11, 9), "shaman": (2, 4), "warden": (23, 2),
}  # fmt: skip
CHAIN = Scene(
    "screenshot.svg",
    "Chain Lightning in the Stockade, and why it spared the rest",
    "stockade",
    (92, 25),
    (
        *(f"control {actor}" for actor in PLACES),
        *(f"gm place {actor} {x} {y}" for actor, (x, y) in PLACES.items()),
        "as hamhock cast chain_lightning tank",
        "wait 1500ms",
        "as mage cast frostbolt hamhock",
        "as shaman cast chain_heal tank",
        "wait 1100ms",
    ),
    ("y",),
)
SCRIPT = Scene(
    "script-panel.svg",
    "A boss's SmartAI rows, live",
    "lantern",
    (140, 48),
    (
        "gm place hero 31 5",
        "gm event creature_900002 data_set 1 1",
        "wait 4s",
        "go to creature_900002",
        "attack creature_900002",
        "wait 9s",
        "gm set creature_900002 health=1690",
        "wait 3s",
        "wait for cast_started spell=spell_900002",
        "wait 700ms",
    ),
    # Hide the quests, and turn the log to its `rows` filter.
    ("j", *"lllll"),
)


async def save(scene: Scene) -> None:
    async with serving(Plan(scene.scenario, seed=7, paused=True)) as server:
        client = await Client.join(server.host_url)
        app = DrypullApp(LiveScreen(client))
        async with app.run_test(size=scene.size) as pilot:
            for line in scene.lines:
                reply = await client.run(line)
                assert reply.ok, reply.text
            await pilot.press(*scene.keys)
            await pilot.pause()
            picture = screen_as_svg(app, scene.title)
        await client.close()
    Path(__file__).with_name(scene.file).write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRYPULL_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        for scene in (CHAIN, SCRIPT):
            asyncio.run(save(scene))
