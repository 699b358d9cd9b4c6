"""Who stands where: the living, the dead, stacks, the target, and quest marks."""

from __future__ import annotations

from collections import defaultdict

from drypull_core.feed.view import ActorView
from drypull_core.space.geometry import Point
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.render.lines import glyph, measured
from drypull_tui.state.model import Model

_COUNTS = "  ²³⁴⁵⁶⁷⁸⁹⁺"


def actor_ink(model: Model, actor: ActorView) -> str:
    """Return the ink of an actor's glyph, on the map and in the frames."""
    if not actor.alive:
        return "muted"
    if actor.key == model.me:
        return f"bold reverse {actor.team}"
    if actor.object and model.object_state(actor.key) not in ("", "ready"):
        return "bold reverse good"
    return f"bold {actor.team} on {actor.team}/20" + (" italic" if actor.flying else "")


@animation(Layer.ACTORS)
def actors(model: Model, canvas: Canvas) -> None:
    """Draw who is on each field: the player first, then the target, then the strongest."""
    stacks: dict[Point, list[ActorView]] = defaultdict(list)
    for key, at in canvas.places.items():
        if canvas.shows(at):
            stacks[at].append(model.view.actors[key])

    def rank(actor: ActorView) -> tuple[int, ...]:
        return actor.alive, actor.key == model.me, actor.key == model.target, actor.max_health

    def put(at: Point, actor: ActorView, mark: str, dx: int = 0) -> None:
        chosen = " underline" if actor.key == model.target else ""
        canvas.put(at, mark, actor_ink(model, actor) + chosen, dx)

    for at, stack in stacks.items():
        top = stack[0] if len(stack) == 1 else max(stack, key=rank)
        living = [actor for actor in stack if actor.alive]
        if len(living) < 2:
            put(at, top, glyph(top.glyph) if living else "†" + _initial(top))
            continue
        # Half of the field goes to the other side, so that a crowd never hides the boss.
        rival = max((each for each in living if each.team != top.team), key=rank, default=None)
        if canvas.zoom > 1 and len(living) == 2:
            other = next(each for each in living if each is not top)
            put(at, top, glyph(top.glyph), -1)
            put(at, other, glyph(other.glyph), 1)
        elif rival is not None:
            put(at, top, _initial(top))
            put(at, rival, _initial(rival), 1)
        else:
            put(at, top, _initial(top) + _COUNTS[min(len(living), 10)])


def _initial(actor: ActorView) -> str:
    first = glyph(actor.glyph)[0]
    return first if measured(first)[1] == 1 else "*"


@animation(Layer.OVER)
def marks(model: Model, canvas: Canvas) -> None:
    """Bracket the target, and put `!` or `?` over those who have a quest for the player."""
    if (at := canvas.where(model.target)) is not None:
        for side, bracket, dx in ((-1, "[", -1), (1, "]", 2)):
            beside = (at[0] + side, at[1])
            if canvas.free(beside) if canvas.zoom == 1 else canvas.clear(at, 1, dx):
                canvas.put(at, bracket, "bold accent", dx)
    if (me := model.actor) is None:
        return
    for mark, givers in (("! ", me.offers), ("? ", me.hand_ins)):
        for x, y in filter(None, map(canvas.where, givers)):
            spots = ((x, y - 1), (x + 1, y), (x - 1, y), (x, y + 1))
            spot = next((each for each in spots if canvas.free(each) and canvas.shows(each)), None)
            if spot is not None and canvas.shows((x, y)):
                canvas.put(spot, mark, "bold gold")
