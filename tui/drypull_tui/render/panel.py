"""A panel reads the model and returns lines. The screen frames, places and repaints it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from drypull_core.feed.events.base import Event
from drypull_tui.render.discovery import import_all
from drypull_tui.render.lines import Line
from drypull_tui.state.model import Model

Place = Literal["side", "overlay", "top", "band"]


class Panel:
    """Subclass this in a module of `panels/`, and mark the class with `@panel`."""

    title: str = ""
    note: str = ""
    """A hint at the other end of the frame."""
    place: Place = "side"
    """`band` is the whole width, between the map and the log."""
    order = 50
    """Side and top panels are stacked in this order. Of overlays, the first that draws shows."""
    share = 1.0
    """Below 1, the most of the side that it may take; other panels then never squeeze it."""
    toggle_key = ""
    help = ""
    """What the help page says of `toggle_key`."""
    open = True

    def __init__(self, model: Model, send: Callable[[str], None] = lambda line: None) -> None:
        self.model = model
        self.send = send
        """Gives a script line as the controlled actor."""

    def on_reset(self) -> None:
        """React to a fresh view: the first one, a restart or a seek. Called even while hidden."""

    def on_events(self, events: Sequence[Event]) -> None:
        """React to events that the view has just folded. A quiet tick has none."""

    def wanted(self) -> bool:
        """Tell whether to call `draw` at all."""
        return self.open

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """Return up to `height` lines, or none to stay hidden."""
        raise NotImplementedError

    def key(self, key: str) -> bool:
        """Take a key before the game does, while the panel shows. Tell whether it was taken."""
        return False

    def click(self, x: int, y: int) -> None:
        """React to a click at a column and line of what `draw` returned."""

    def hover(self, x: int, y: int) -> None:
        """React to the mouse moving there."""

    def scroll(self, rows: int) -> None:
        """React to the mouse wheel."""


P = TypeVar("P", bound=type[Panel])

_PANELS: list[type[Panel]] = []


def panel(cls: P) -> P:
    """Put a panel on every game screen."""
    _PANELS.append(cls)
    return cls


def all_panels() -> list[type[Panel]]:
    """Return every class marked with `@panel`."""
    import_all("drypull_tui.panels")
    return list(_PANELS)
