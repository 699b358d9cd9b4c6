"""Damage, healing and misses, rising from whoever took them."""

from __future__ import annotations

from typing import NamedTuple

from drypull_core.feed.events.combat import ChainHop, Damage, Heal, Missed
from drypull_core.space.geometry import Point
from drypull_tui.animations import chain
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.state.model import Model

_LASTS_MS = 700
_RISES_AT = 0.55
"""The share of its life after which a number is a row higher, and fainter."""


class _Number(NamedTuple):
    of_chain: bool
    born_ms: int
    text: str
    ink: str


@animation(Layer.NUMBERS)
def numbers(model: Model, canvas: Canvas) -> None:
    """Show each actor's latest number. Those near a chain's own numbers are hidden."""
    hops = {
        (each.ms, each.spell, each.target): each.hop
        for each in model.recent(ChainHop, chain.LASTS_MS)
    }
    struck = [at for _, _, target in hops if (at := canvas.where(target))]
    latest: dict[str, _Number] = {}
    for kind in (Missed, Heal, Damage):
        for event in model.recent(kind.type, chain.LASTS_MS if hops else _LASTS_MS):
            number = _number(model, event, hops.get((event.ms, event.spell, event.target)))
            if number.of_chain or model.now_ms - event.ms < _LASTS_MS:
                latest[event.target] = max(number, latest.get(event.target, number))
    for key, number in sorted(latest.items(), key=lambda each: (not each[1].of_chain, each[1])):
        at, age_ms = canvas.where(key), model.now_ms - number.born_ms
        if at is None or not canvas.shows(at):
            continue
        if number.of_chain or all(max(abs(at[0] - x), abs(at[1] - y)) > 3 for x, y in struck):
            risen = age_ms > _RISES_AT * (chain.LASTS_MS if number.of_chain else _LASTS_MS)
            ink = number.ink.removeprefix("bold ") + "/70" if risen else number.ink
            # Like the bolt's preview, a number is there faintly before the stroke arrives.
            ink = number.ink.removeprefix("bold ") + "/50" if age_ms < 0 else ink
            _place(canvas, at, number.text, ink, risen, number.of_chain)


def _number(model: Model, event: Damage | Heal | Missed, hop: int | None) -> _Number:
    if isinstance(event, Missed):
        text, ink = "miss", "muted"
    elif isinstance(event, Heal):
        text, ink = f"+{event.amount}", "good"
    elif event.absorbed and not event.amount:
        text, ink = f"({event.absorbed})", "accent"
    else:
        victim = model.view.actors.get(event.target)
        text = f"-{event.amount}" + "!" * event.critical
        ink = "bad" if victim and victim.team == "party" else event.school
        ink = event.school if hop is not None else ink
    bold = hop is not None or text.endswith("!")
    return _Number(
        hop is not None, event.ms + chain.arrival_ms(hop or 0), text, "bold " * bold + ink
    )


def _place(canvas: Canvas, at: Point, text: str, ink: str, risen: bool, insist: bool) -> None:
    """Write near a field where nothing else is: above it if possible, and never over an actor."""
    size, middle = len(text), (2 - len(text)) // 2
    spots = [
        (-1, middle),
        (-1, 2 - size),
        (-1, 0),
        (0, 3),
        (0, -1 - size),
        (1, middle),
        (1, 2 - size),
        (1, 0),
    ]
    spots += [(-1, -size), (-1, 2), (1, -size), (1, 2), (-2, middle), (2, middle)] * insist
    for dy, dx in spots:
        if canvas.clear(at, size, dx, dy):
            higher = risen and canvas.clear(at, size, dx, dy - 1)
            canvas.label(at, text, ink, dx, dy - higher)
            return
