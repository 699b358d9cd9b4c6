"""The viewer's screen with no terminal: one moment as an SVG, or a stretch as an asciinema cast."""

from __future__ import annotations

import contextlib
import itertools
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO

from rich.console import Console
from rich.segment import Segment
from textual.strip import Strip

from drypull_core.support.errors import unknown
from drypull_core.support.limits import TICK_MS
from drypull_replays.reader import Replay
from drypull_tui.app import DrypullApp
from drypull_tui.render.svg import strips_as_svg
from drypull_tui.render.textual_internals import screen_strips
from drypull_tui.screens.viewer.playback import PlaybackScreen
from drypull_tui.screens.viewer.playhead import Playhead

_FRAME_S = 0.05
_HOLD_S = 2
"""How long the last frame stays, so that a looping player lets it be read."""


class Framing(NamedTuple):
    """How a replay is shown."""

    size: tuple[int, int]
    follow: str | None = None
    speed: float = 1


class _StillScreen(PlaybackScreen):
    """A screen that only its caller moves."""

    def hints(self) -> Sequence[tuple[str, str]]:
        return ()

    def before_frame(self) -> None:
        pass

    def request_frame(self) -> None:
        pass


class _Camera(NamedTuple):
    playhead: Playhead
    screen: _StillScreen
    settle: Callable[[], Awaitable[None]]

    async def take(self, ms: int) -> list[Strip]:
        self.playhead.go(ms)
        self.screen.frame()
        # A frame may resize a widget, which is filled once the layout has caught up.
        await self.settle()
        return screen_strips(self.screen.app)


@contextlib.asynccontextmanager
async def _camera(replay: Replay, at_ms: int, framing: Framing) -> AsyncIterator[_Camera]:
    playhead = Playhead(replay, wall=lambda: 0.0)
    screen, model = _StillScreen([playhead], at_ms, paused=False), playhead.model
    model.set_pace(speed=framing.speed)
    if framing.follow is not None:
        if framing.follow not in model.view.actors:
            raise unknown("actor at that moment", framing.follow, model.view.actors)
        model.me = framing.follow
    async with DrypullApp(screen).run_test(size=framing.size) as pilot:
        camera = _Camera(playhead, screen, lambda: pilot.pause(0))
        await camera.take(at_ms)
        yield camera


async def write_svg(replay: Replay, out: TextIO, at_ms: int, framing: Framing) -> None:
    """Write one moment."""
    async with _camera(replay, at_ms, framing) as camera:
        out.write(strips_as_svg(await camera.take(at_ms), replay.title))


def frame_times(from_ms: int, until_ms: int, speed: float) -> list[int]:
    """Return the game time of each frame of a cast."""
    step_ms = max(round(_FRAME_S * 1000 * speed / TICK_MS), 1) * TICK_MS
    return [*range(from_ms, until_ms, step_ms), until_ms]


async def write_cast(
    replay: Replay, out: TextIO, from_ms: int, times_ms: Iterable[int], framing: Framing
) -> None:
    """Write frames in asciicast v2. Each holds only what has changed since the last."""
    width, height = framing.size
    console = Console(force_terminal=True, color_system="truecolor", legacy_windows=False)
    out.write(json.dumps({"version": 2, "width": width, "height": height, "title": replay.title}))
    shown, seconds = [Strip([])] * height, 0.0

    def write(seconds: float, data: str) -> None:
        out.write("\n" + json.dumps([round(seconds, 3), "o", data], ensure_ascii=False))

    write(0, "\x1b[?25l\x1b[2J")
    async with _camera(replay, from_ms, framing) as camera:
        for ms in times_ms:
            before, shown = shown, await camera.take(ms)
            seconds = (ms - from_ms) / 1000 / framing.speed
            patches = (
                f"\x1b[{y + 1};{x + 1}H{patch.render(console)}"
                for y, rows in enumerate(zip(before, shown, strict=True))
                for x, patch in _patches(*rows)
            )
            write(seconds, "".join(patches))
    write(seconds + _HOLD_S, "\x1b[?25h")
    out.write("\n")


def _patches(old: Strip, new: Strip) -> Iterator[tuple[int, Strip]]:
    """Yield each run of segments that the old row lacks in that place, after its column."""
    there = set(_placed(old))
    for is_there, run in itertools.groupby(_placed(new), key=there.__contains__):
        if not is_there:
            placed = list(run)
            yield placed[0][0], Strip([segment for _, segment in placed]).simplify()


def _placed(row: Strip) -> Iterator[tuple[int, Segment]]:
    columns = itertools.accumulate((segment.cell_length for segment in row), initial=0)
    return zip(columns, row, strict=False)
