"""Cast bars: the player's, the target's, then creatures' and other players'."""

from __future__ import annotations

from itertools import groupby

from drypull_core.feed.view import ActorView
from drypull_tui.render.cast_shapes import Shape, recent_breaks, shape_of
from drypull_tui.render.lines import Line, Span, bar, fit, glyph, seconds, spread
from drypull_tui.render.panel import Panel, panel

_MIN_WIDTH, _WIDE_FROM = 14, 30


@panel
class CastBars(Panel):
    """Gives each bar two lines while there is room, and then one."""

    title = "Casts"
    order = 30

    def draw(self, width: int, height: int) -> list[Line]:
        model, breaks = self.model, recent_breaks(self.model)
        busy = [each for each in model.here() if each.cast or each.progress or each.key in breaks]
        busy.sort(key=lambda each: (each.key != model.me, each.key != model.target, not each.npc))
        self.note = f"+{len(busy) - height} more" if len(busy) > height else ""
        if width < _MIN_WIDTH:
            return []
        lines: list[Line] = []
        for index, actor in enumerate(busy[:height]):
            shape = shape_of(model, actor, breaks.get(actor.key))
            if shape is not None and index < height - len(busy):
                lines += [_caption(actor, shape, width), bar_spans(shape, width)]
            elif shape is not None:
                lines.append(_one_line(actor, shape, width))
        # Two lines are held, so that the panels below stay still as one cast comes and goes.
        idle: list[Line] = [[("Nobody is casting", "faint")], []]
        return lines or idle


def bar_spans(shape: Shape, width: int) -> list[Span]:
    """Return the bar alone. Its marks are glyphs, so it reads without colour."""
    plain = bar(shape.filled, width, shape.ink)
    if not (shape.stretches or shape.ticks or shape.broken_by):
        return [span for span in plain if span[0]]
    cells = [(each, ink) for text, ink in plain for each in text]
    edge = shape.filled * width
    for start, end in shape.stretches:
        first = min(int(start * width + 0.5), width - 1)
        for x in range(first, max(round(end * width), first + (end > start))):
            passed = shape.pushback_ms > 0 and x + 0.5 <= edge
            cells[x] = ("▓", "warn on text/10") if passed else ("╳", "warn on text/10")
    # Ticks closer than every other column would hide the bar.
    for at in shape.ticks if len(shape.ticks) * 2 < width else ():
        x = max(round(at * width) - 1, 0)
        if cells[x][0] in "█░":
            inside = cells[x][0] == "█"
            cells[x] = ("│", f"reverse {shape.ink}") if inside else ("│", "muted on text/10")
    if shape.broken_by:
        x = min(int(edge), width - 2)
        cells[x : x + 2] = [("╱", "bold bad")] * 2
    return [("".join(c for c, _ in run), ink) for ink, run in groupby(cells, lambda c: c[1])]


def _caption(actor: ActorView, shape: Shape, width: int) -> list[Span]:
    who = actor.name if width >= _WIDE_FROM else glyph(actor.glyph)
    label = (shape.label, "strike muted" if shape.broken_by else "bold")
    left = [(_at_most(who, width // 3), actor.team), (" ", ""), label]
    reason = [(" " + _at_most(shape.broken_by, width - 9), "bold bad")]
    return spread(left, reason if shape.broken_by else _times(shape), width)


def _one_line(actor: ActorView, shape: Shape, width: int) -> list[Span]:
    who = [(glyph(actor.glyph), actor.team), (" ", "")]
    if shape.broken_by:
        reason = (" " + fit(shape.broken_by, width - 10), "bold bad")
        return [*who, *bar_spans(shape, 6), reason]
    label_width = (width - 8) // 2
    label = (fit(shape.label, label_width) + " ", "")
    left = (fit(seconds(shape.left_ms), 4, right=True), "warn" if shape.pushback_ms else "")
    return [*who, label, *bar_spans(shape, width - label_width - 8), left]


def _times(shape: Shape) -> list[Span]:
    sign = "+" if shape.pushback_ms > 0 else "−"
    pushback = f" {sign}{seconds(abs(shape.pushback_ms))}" if shape.pushback_ms else ""
    return [(pushback, "bold warn"), (f" {seconds(shape.left_ms)}", "")]


def _at_most(text: str, width: int) -> str:
    return fit(text, width).rstrip()
