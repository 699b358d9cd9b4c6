"""Two replays on one timeline."""

from __future__ import annotations

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical

from drypull_core.feed.view import ActorView
from drypull_core.support import text
from drypull_replays.compare.content_changes import changes
from drypull_replays.compare.explanation import Difference
from drypull_tui.input.keys import Key
from drypull_tui.render.lines import Line, Span
from drypull_tui.render.panel import Panel
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.search import SearchScreen
from drypull_tui.screens.viewer.timeline import Marks
from drypull_tui.state.model import Model
from drypull_tui.widgets.log_view import LogView
from drypull_tui.widgets.map_view import MapView

_ONE_RUN_ONLY = ("expect", "keep", "select_row")


class _Summary(Panel):
    """What was changed, where the runs diverge, and how their actors differ at this moment."""

    place = "top"

    def __init__(self, model: Model, other: Model, found: Sequence[Difference]) -> None:
        super().__init__(model)
        self._other = other
        changed = changes(model.content, other.content, {n for each in found for n in each.names})
        given = [*map(str, changed[:5])]
        if model.seed != other.seed:
            given.append(f"seed {model.seed} -> {other.seed}")
        self._fixed = [_row("Changed", [("; ".join(given), "")])] if given else []
        first = found[0].words if found else "nowhere: the events are the same"
        self._fixed.append(_row("Parts at", [(first, "warn" if found else "good")]))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        old, new = self.model.view.actors, self._other.view.actors
        differences = [
            span for key in old | new for span in _differences(old.get(key), new.get(key))
        ]
        return [*self._fixed, _row("Now", differences or [("everyone is as they were", "muted")])]


def _row(label: str, spans: list[Span]) -> list[Span]:
    return [(f" {label:<9}", "muted"), *spans]


def _differences(old: ActorView | None, new: ActorView | None) -> list[Span]:
    if old is None or new is None:
        either = old or new
        assert either is not None
        return [(either.name, "bold"), (f" only {'left' if old else 'right'}   ", "warn")]
    if old.health != new.health:
        ink = "good" if new.health > old.health else "bad"
        return [(new.name, "bold"), (f" {new.health - old.health:+} hp   ", ink)]
    if (old.map, old.at) != (new.map, new.at):
        return [(new.name, "bold"), (" {},{} → {},{}   ".format(*old.at, *new.at), "")]
    return []


class SideBySideScreen(SearchScreen):
    """A map and a log for each replay. It opens at their first difference."""

    DEFAULT_CSS = """
    SideBySideScreen Sidebar, SideBySideScreen > LogView { display: none; }
    SideBySideScreen Vertical { width: 1fr; }
    SideBySideScreen Vertical > MapView { height: 3fr; }
    SideBySideScreen Vertical > LogView { height: 2fr; }
    """
    KEYS = (
        *(key for key in SearchScreen.KEYS if not key.action.startswith(_ONE_RUN_ONLY)),
        Key("0", "first_difference", "The first ≠ difference", "Find"),
    )

    def __init__(
        self, old: Playhead, new: Playhead, labels: tuple[str, str], found: Sequence[Difference]
    ) -> None:
        self._found, self._labels = found, labels
        self._diverges_ms = found[0].ms if found else 0
        super().__init__([old, new], self._diverges_ms)

    def compose_maps(self) -> ComposeResult:
        for playhead, label in zip(self.playheads, self._labels, strict=True):
            yield Vertical(MapView(playhead.model, label), LogView(playhead.model))

    def make_panels(self) -> list[Panel]:
        return [_Summary(self.model, self.playheads[1].model, self._found)]

    def marks(self) -> Marks:
        sides = [each.tape.index.marks for each in self.playheads]
        deaths = sorted(ms for side in sides for ms in side.get("death", ()))
        divergence = [self._diverges_ms] if self._found else []
        return {**super().marks(), "death": deaths, "difference": divergence}

    def before_frame(self) -> None:
        super().before_frame()
        other = self.playheads[1].model
        other.target, other.log.filter = self.model.target, self.model.log.filter

    def status(self) -> Sequence[Span]:
        ended = self.model.view.ms < self.now_ms
        return [(f"right at {text.clock(self.now_ms)}" if ended else "diff", "muted")]

    def hints(self) -> Sequence[tuple[str, str]]:
        playing = ("space", "play" if self.model.paused else "pause")
        moving = [("←→", "seek"), ("0", "first difference"), ("d", "death"), ("/", "find")]
        return [playing, *moving, ("?", "help"), ("q", "quit")]

    def action_first_difference(self) -> None:
        self.pause_at(self._diverges_ms)
