"""Who stands where: the living, the dead, stacks, the target, and quest marks."""

from __future__ import annotations

from collections import defaultdict

from drypull_core.space.geometry import Point
from drypull_core.view import ActorView
from drypull_tui.canvas import Canvas, Layer, animation
from drypull_tui.lines import glyph, measured
from drypull_tui.model import Model

_COUNTS = "  ²³⁴⁵⁶⁷⁸⁹⁺"


def actor_ink(model: Model, actor: ActorView) -> str:
    """Return the ink of an actor's glyph, on the map and in the frames."""
    if not actor.alive:
        return "muted"
    if actor.key == model.me:
        return f"bold reverse {actor.team}"
    return f"bold {actor.team} on {actor.team}/20" + (" italic" if actor.flying else "")


@animation(Layer.ACTORS)
def actors(model: Model, canvas: Canvas) -> None:
    """Draw one actor on each field: the player, else the target, else the strongest."""
    stacks: dict[Point, list[ActorView]] = defaultdict(list)
    for key, at in canvas.places.items():
        if canvas.shows(at):
            stacks[at].append(model.view.actors[key])

    def rank(actor: ActorView) -> tuple[int, ...]:
        return actor.alive, actor.key == model.me, actor.key == model.target, actor.max_health

    for at, stack in stacks.items():
        top = stack[0] if len(stack) == 1 else max(stack, key=rank)
        living = sum(actor.alive for actor in stack)
        mark = glyph(top.glyph)
        if living != 1:
            initial = mark[0] if measured(mark[0])[1] == 1 else "*"
            mark = initial + _COUNTS[min(living, 10)] if living else "†" + initial
        canvas.put(
            at, mark, actor_ink(model, top) + (" underline" if top.key == model.target else "")
        )


@animation(Layer.OVER)
def marks(model: Model, canvas: Canvas) -> None:
    """Bracket the target, and put `!` or `?` over those who have a quest for the player."""
    if (at := canvas.where(model.target)) is not None:
        for side, bracket, dx in ((-1, "[", -1), (1, "]", 2)):
            if canvas.free((at[0] + side, at[1])):
                canvas.put(at, bracket, "bold accent", dx)
    if (me := model.actor) is None:
        return
    for mark, givers in (("! ", me.offers), ("? ", me.hand_ins)):
        for x, y in filter(None, map(canvas.where, givers)):
            spots = ((x, y - 1), (x + 1, y), (x - 1, y), (x, y + 1))
            spot = next((each for each in spots if canvas.free(each) and canvas.shows(each)), None)
            if spot is not None and canvas.shows((x, y)):
                canvas.put(spot, mark, "bold gold")
