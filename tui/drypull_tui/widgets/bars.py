"""The rows at the top and the foot of the screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from textual import events

from drypull_core.support import text
from drypull_tui.render.lines import Line, Span, key_hints, spread, width_of
from drypull_tui.render.palette import FINDING_INKS, OUTCOME_INKS
from drypull_tui.state.model import Model
from drypull_tui.widgets.pane import Pane
from drypull_tui.widgets.prompt import Prompt


class Header(Pane):
    """The title, the seed, the clock and how it runs."""

    DEFAULT_CSS = "Header { height: 1; }"

    def __init__(self, model: Model, status: Callable[[], Sequence[Span]]) -> None:
        super().__init__(model)
        self._status = status

    def draw(self, width: int, height: int) -> list[Line]:
        model = self.model
        left = [(" drypull ", "bold reverse primary"), (f" {model.content.title}", "bold")]
        right = [
            (f"  seed {model.seed}  ", "muted"),
            (text.clock(model.view.ms), "bold"),
            ("  ", ""),
        ]
        right[:0] = _findings_badge(model)
        if model.paused:
            right.append((" PAUSED ", "bold reverse warn"))
            right.append((f" {model.speed:g}×" if model.speed != 1 else "", "muted"))
        else:
            right.append((f"▶ {model.speed:g}×", "good"))
        if outcome := model.view.outcome:
            right += [("  ", ""), (outcome.upper(), f"bold {OUTCOME_INKS.get(outcome, '')}")]
        if status := self._status():
            right += [("  ", ""), *status]
        return [spread(left, [*right, (" ", "")], width)]


def _findings_badge(model: Model) -> list[Span]:
    """Return the count of the gravest findings, after the key that lists them."""
    levels = [each.level for each in model.sql.findings]
    for level in ("error", "warning"):
        if level in levels:
            words = text.counted(levels.count(level), level)
            return [(" ", ""), (f" ! {words} ", f"bold reverse {FINDING_INKS[level]}")]
    return []


class Footer(Pane):
    """The prompt's label while it is open, else the latest notice, else the main keys."""

    DEFAULT_CSS = "Footer { height: 1; }"

    def __init__(
        self,
        model: Model,
        prompt: Prompt,
        hints: Callable[[], Sequence[tuple[str, str]]],
        press: Callable[[str], None],
    ) -> None:
        super().__init__(model)
        self._hints, self._press = hints, press
        self._prompt = prompt
        self.notice: Span | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        if self._prompt.question is not None:
            return [[(self._prompt.label, "bold accent")]]
        if self.notice is not None:
            return [[(" ", ""), self.notice]]
        return [key_hints(self._hints(), width)]

    def on_click(self, event: events.Click) -> None:
        """Press the key whose hint was clicked."""
        if self._prompt.question is None and self.notice is None:
            line = key_hints(self._hints(), self.outer_size.width)
            for index in range(0, len(line), 2):
                if event.x < width_of(line[: index + 2]):
                    key = line[index][0].strip()
                    self._press("escape" if key == "esc" else key.replace("^", "ctrl+"))
                    return
