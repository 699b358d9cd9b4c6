"""A chain's bolt: a faint preview of its whole path, then the bright stroke, hop by hop."""

from __future__ import annotations

from drypull_core.feed.events.combat import ChainHop
from drypull_core.space.geometry import Point, heading
from drypull_tui.render.canvas import STROKES, Canvas, Layer, animation
from drypull_tui.state.model import Model

HOP_MS = 150
"""From the stroke reaching one target to its reaching the next."""
LASTS_MS = 2000
_CAPTION_MS = 3500
_FADES_MS = 1400
_FLASH_MS = 250
_MAX_DELAY_MS = 900


def arrival_ms(hop: int) -> int:
    """Return how long after the cast the stroke reaches a hop's target."""
    return min(hop * HOP_MS, _MAX_DELAY_MS)


def school_of(model: Model, spell: str | None) -> str:
    """Return the colour of a spell."""
    found = model.content.spells.get(spell or "")
    return found.school if found else "physical"


@animation(Layer.EFFECTS)
def bolt(model: Model, canvas: Canvas) -> None:
    """Draw each hop. A weaker one is dimmer, and thinner too, so that it reads without colour."""
    for hop in reversed(model.recent(ChainHop, LASTS_MS)):
        start, end = canvas.where(hop.origin), canvas.where(hop.target)
        if start is None or end is None:
            continue
        age_ms, colour = model.now_ms - hop.ms, school_of(model, hop.spell)
        early_ms = arrival_ms(hop.hop) - age_ms
        if early_ms > 0:
            _join(canvas, start, end, f"{colour}/50", 0)
        strength = min(float(hop.factor), 1) * (1 if age_ms < _FADES_MS else 0.4)
        weight = 2 if strength >= 0.55 else 1 if strength >= 0.3 else 0
        ink = f"{'bold ' * (strength >= 0.8)}{colour}/{round(40 + 60 * strength)}"
        if early_ms < HOP_MS:
            _join(canvas, start, end, ink, weight, 1 - max(early_ms, 0) / HOP_MS)


@animation(Layer.OVER)
def struck(model: Model, canvas: Canvas) -> None:
    """Light up each target as the stroke arrives."""
    for hop in model.recent(ChainHop, _MAX_DELAY_MS + _FLASH_MS):
        at = canvas.where(hop.target)
        if at is not None and 0 <= model.now_ms - hop.ms - arrival_ms(hop.hop) < _FLASH_MS:
            canvas.restyle(at, f"bold reverse {school_of(model, hop.spell)}")


@animation(Layer.NUMBERS)
def caption(model: Model, canvas: Canvas) -> None:
    """Spell out the latest chain under the map, since a crowd can hide its bolt."""
    hops = [hop for hop in model.recent(ChainHop, _CAPTION_MS) if canvas.where(hop.target)]
    if canvas.legend or not hops:
        return
    last = hops[-1]
    first = max((index for index, hop in enumerate(hops) if hop.hop == 0), default=0)
    colour = school_of(model, last.spell)
    canvas.legend = [(model.spell_name(last.spell), f"bold {colour}")]
    for hop in hops[first:]:
        canvas.legend += [(" → ", colour), (model.view.actors[hop.target].name, "")]


def _join(canvas: Canvas, a: Point, b: Point, ink: str, weight: int, share: float = 1) -> None:
    """Draw a line; or an arc where the two stand so close that a line would be hidden."""
    (dx, dy), steps = heading(a, b), max(abs(b[0] - a[0]), abs(b[1] - a[1]))
    straight = (a[0] + dx * steps, a[1] + dy * steps) == b
    between = ((a[0] + dx * step, a[1] + dy * step) for step in range(1, steps))
    if canvas.zoom > 1 or not straight or any(map(canvas.free, between)):
        canvas.line(a, b, ink, weight, share)
    elif share >= 0.5 and steps:
        arcs = _arcs(min(a, b), max(a, b), weight)
        best = min(arcs, key=lambda arc: sum(not _open(canvas, *stroke) for stroke in arc))
        for at, text, offset in best:
            canvas.put(at, text, ink, offset)


def _open(canvas: Canvas, at: Point, text: str, offset: int) -> bool:
    fields = {(at[0] + (offset + column) // 2, at[1]) for column in range(len(text))}
    return all(map(canvas.free, fields))


def _arcs(a: Point, b: Point, weight: int) -> list[list[tuple[Point, str, int]]]:
    """Return the two ways round from `a`, which is to the left of `b` or else above it."""
    along, down, top_left, top_right, low_left, low_right = tuple(STROKES[weight])
    if a[0] == b[0]:
        sides = ((2, top_right, low_right), (-1, top_left, low_left))
        return [
            [
                ((a[0], y), top if y == a[1] else low if y == b[1] else down, offset)
                for y in range(a[1], b[1] + 1)
            ]
            for offset, top, low in sides
        ]
    run = along * (2 * (b[0] - a[0]) - 2)
    if a[1] == b[1]:
        over, under = top_left + run + top_right, low_left + run + low_right
        return [[((a[0], a[1] - 1), over, 1)], [((a[0], a[1] + 1), under, 1)]]
    falls = b[1] > a[1]
    across_first = ((a[0] + 1, a[1]), run + along + (top_right if falls else low_right), 0)
    upright_first = ((a[0], b[1]), (low_left if falls else top_left) + along + run, 0)
    return [[across_first], [upright_first]]
