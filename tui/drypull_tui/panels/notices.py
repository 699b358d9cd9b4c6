"""What a live session puts in front of the user: a broken edit, a slow re-run, the fight's end."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.feed.events.world import Ended
from drypull_core.support import text as core_text
from drypull_sessions import wire
from drypull_tui.render.lines import Line, cut, key_hints, spread, width_of, wrap
from drypull_tui.render.palette import OUTCOME_INKS
from drypull_tui.render.panel import Panel
from drypull_tui.state.model import Model

_BANNER_MS = 8000
_ALERT_ROWS = 3
_BANNERS = {
    "won": ("█ █ █ █▀▀█ █▄ █", "█▄█▄█ █▄▄█ █ ▀█"),
    "lost": ("█   █▀▀█ █▀▀ ▀█▀", "█▄▄ █▄▄█ ▄██  █ "),
}


class Alert(Panel):
    """Holds a session's latest error above the map, until a good edit or Escape clears it."""

    place = "top"
    order = 0
    _text = ""
    _ink = ""

    def take(self, level: str, text: str) -> None:
        """Show a notice that is a warning or an error. Any other clears the last."""
        self._text = "" if level == "info" else text
        self._ink = "bold reverse " + ("bad" if level == "error" else "warn")

    def on_reset(self) -> None:
        self._text = ""

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self._text:
            return []
        ink = self._ink
        rows = wrap([(self._text, ink)], width - 8)[: min(_ALERT_ROWS, height)]
        lines = [cut([(" ", ink), *row], width, ink) for row in rows]
        lines[0] = spread(cut([(" ", ink), *rows[0]], width - 5, ink), [(" esc ", ink)], width)
        return lines

    def key(self, key: str) -> bool:
        if key == "escape":
            self._text = ""
        return key == "escape"


class CatchingUp(Panel):
    """A bar above the map while a slow rewind or edit plays the run again."""

    place = "top"
    order = 1
    progress: wire.Progress | None = None

    def on_reset(self) -> None:
        self.progress = None

    def draw(self, width: int, height: int) -> Sequence[Line]:
        progress = self.progress
        if progress is None or not progress.total_ms:
            return []
        doing = "Playing again with your edit" if progress.cause == "edited" else "Rewinding"
        done, total = (core_text.clock(ms)[:-3] for ms in (progress.done_ms, progress.total_ms))
        head = [(f" {doing}  ", "bold primary"), (f"{done} of {total}  ", "muted")]
        room = max(width - width_of(head) - 1, 0)
        filled = room * min(progress.done_ms, progress.total_ms) // progress.total_ms
        return [cut([*head, ("━" * filled, "primary"), ("─" * (room - filled), "muted")], width)]


class Outcome(Panel):
    """Says that the fight is won or lost, for a few seconds or until Escape."""

    place = "overlay"
    order = 90
    note = "esc close"

    def __init__(self, model: Model, hosting: bool) -> None:
        super().__init__(model)
        self._hints = (
            [("R", "again"), ("N", "new seed"), ("k", "keep as a test")] if hosting else []
        )

    def on_reset(self) -> None:
        self.open = True

    def draw(self, width: int, height: int) -> Sequence[Line]:
        ended = self.model.recent(Ended, _BANNER_MS)
        if not ended or ended[-1].outcome not in _BANNERS:
            return []
        outcome, when = ended[-1].outcome, core_text.clock(ended[-1].ms)
        self.title = f"The fight is {outcome}"
        lines: list[Line] = [[(row, OUTCOME_INKS[outcome])] for row in _BANNERS[outcome]]
        lines = [[], *lines, [(f"at {when}, seed {self.model.seed}", "muted")], []]
        lines += [key_hints(self._hints, width)] if self._hints else []
        widest = max(map(width_of, lines))
        return [
            [(" " * ((widest - width_of(line)) // 2), ""), *cut(line, width_of(line))]
            for line in lines
        ]

    def key(self, key: str) -> bool:
        self.open = key != "escape"
        return not self.open

    def click(self, x: int, y: int) -> None:
        self.open = False
