"""A screen that plays replays: time runs in both directions."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from textual.app import ComposeResult

from drypull_core.support import text
from drypull_core.support.errors import BadInput, DrypullError
from drypull_core.support.limits import TICK_MS
from drypull_tui.input.keys import Key
from drypull_tui.panels.help_page import Symbol
from drypull_tui.screens.game import GameScreen
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.timeline import MARKS, Marks, Timeline


class PlaybackScreen(GameScreen):
    """Keeps one or more playheads at one moment. The first one's model is the screen's."""

    KEYS = (
        *GameScreen.KEYS,
        Key(".", "step", "A tick back, forward", "Time", ", ."),
        Key("comma", "step_back"),
        Key("left", "skip(-1000)", "A second back, forward", "Time", "← →"),
        Key("right", "skip(1000)"),
        Key("<", "skip(-10000)", "Ten seconds", "Time", "< >"),
        Key(">", "skip(10000)"),
        Key("home", "skip(-100000000)", "The start, the end", "Time", "home end"),
        Key("end", "skip(100000000)"),
        Key("g", "go_to", "Go to a time (or click)", "Time"),
        Key("f", "follow", "Follow the target", "Look"),
        Key("q ctrl+q Q", "quit", "Quit", "Look", "q ^q"),
    )

    def __init__(self, playheads: Sequence[Playhead], at_ms: int = 0, paused: bool = True) -> None:
        super().__init__(playheads[0].model)
        self.playheads = playheads
        self.end_ms = max(each.replay.end_ms for each in playheads)
        self._clock_ms, self._clock_wall = float(at_ms), self.model.wall()
        for playhead in playheads:
            playhead.go(at_ms)
            playhead.model.set_pace(paused=paused)

    @property
    def now_ms(self) -> int:
        """The tick that is shown. A replay that is shorter stays at its end."""
        return max(each.model.view.ms for each in self.playheads)

    def marks(self) -> Marks:
        """Return the times for the timeline."""
        first = self.playheads[0]
        return first.tape.index.marks | {"check": first.check_times()}

    def symbols(self) -> Mapping[str, Sequence[Symbol]]:
        marks = [MARKS[kind] for kind in MARKS if kind in self.marks()]
        return {**super().symbols(), "On the timeline": marks}

    def compose_bottom(self) -> ComposeResult:
        yield Timeline(self.model, self.end_ms, self.marks, lambda: self.now_ms)

    def seek(self, ms: float) -> None:
        """Show a moment, and play on from there unless paused."""
        self._clock_ms, self._clock_wall = min(max(ms, 0), self.end_ms), self.model.wall()
        with self.guarded():
            for playhead in self.playheads:
                playhead.go(int(self._clock_ms))

    @contextlib.contextmanager
    def guarded(self) -> Iterator[None]:
        """Turn an error, such as a damaged part of the file, into a notice."""
        try:
            yield
        except DrypullError as error:
            self.set_paused(True)
            self.report(error)

    def report(self, error: DrypullError) -> None:
        """Show an error in the bottom row, and in full in the log."""
        self.tell(error.cause if isinstance(error, BadInput) else str(error), "bold bad")
        self.model.log.note(str(error), self.now_ms, "bad")

    def before_frame(self) -> None:
        if not self.model.paused:
            passed_ms = (self.model.wall() - self._clock_wall) * 1000 * self.model.speed
            self.seek(self._clock_ms + passed_ms)
            if self._clock_ms >= self.end_ms:
                self.set_paused(True)

    def set_paused(self, paused: bool) -> None:
        for playhead in self.playheads:
            playhead.model.set_pace(paused=paused)
        if not paused:
            self.model.log.selected = None
            self.seek(0 if self.now_ms >= self.end_ms else self.now_ms)

    def set_speed(self, speed: float) -> None:
        for playhead in self.playheads:
            playhead.model.set_pace(speed=speed)

    def step(self) -> None:
        self.pause_at(self.now_ms + TICK_MS)

    def pause_at(self, ms: int) -> None:
        """Pause at a moment, with the log at its newest rows."""
        self.set_paused(True)
        self.model.log.selected = None
        self.seek(ms)

    def on_timeline_sought(self, event: Timeline.Sought) -> None:
        self.pause_at(event.ms)

    def action_step_back(self) -> None:
        self.pause_at(self.now_ms - TICK_MS)

    def action_skip(self, by_ms: int) -> None:
        self.model.log.selected = None
        self.seek(self.now_ms + by_ms)

    def action_go_to(self) -> None:
        self.ask("Go to (12, 1.5m, 01:03.5):", self._go_to)

    def _go_to(self, word: str) -> None:
        try:
            if word:
                is_bare = word.replace(".", "", 1).isdigit()
                self.pause_at(text.parse_duration(f"{word}s" if is_bare else word))
        except BadInput as error:
            self.tell(error.cause, "warn")

    def action_follow(self) -> None:
        target = self.model.targeted
        for playhead in self.playheads:
            playhead.model.me = target.key if target else playhead.model.content.player
        self.model.target = None
        self.tell(
            f"Following {target.name}." if target else "To follow someone, first target them."
        )
