"""`python docs/screenshot.py` plays the Stockade on the real screen, and saves screenshot.svg."""

import asyncio
import os
import tempfile
from pathlib import Path

from drypull_sessions.client import Client
from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from drypull_tui.app import DrypullApp
from drypull_tui.render.svg import screen_as_svg
from drypull_tui.screens.live import LiveScreen

SIZE = (92, 25)
# Everyone is held in place, spread out, with the priest near enough to be hit but behind a wall.
PLACES = {
    "hamhock": (20, 5), "guard_1": (20, 1), "guard_2": (20, 10), "tank": (15, 5), "rogue": (11, 7),
    "mage": (7, 5), "priest": (11, 9), "shaman": (2, 4), "warden": (23, 2),
}  # fmt: skip
LINES = (
    *(f"control {actor}" for actor in PLACES),
    *(f"gm place {actor} {x} {y}" for actor, (x, y) in PLACES.items()),
    "as hamhock cast chain_lightning tank",
    "wait 1500ms",
    "as mage cast frostbolt hamhock",
    "as shaman cast chain_heal tank",
    "wait 1100ms",
)


async def main() -> None:
    async with serving(Plan("stockade", seed=7, paused=True)) as server:
        client = await Client.join(server.host_url)
        app = DrypullApp(LiveScreen(client))
        async with app.run_test(size=SIZE) as pilot:
            for line in LINES:
                reply = await client.run(line)
                assert reply.ok, reply.text
            await pilot.press("y")
            await pilot.pause()
            picture = screen_as_svg(
                app, "Chain Lightning in the Stockade, and why it spared the rest"
            )
        await client.close()
    Path(__file__).with_suffix(".svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["DRYPULL_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
