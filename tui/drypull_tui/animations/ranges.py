"""The overlay of range, jump radius and sight, and the mark of a spell being aimed."""

from __future__ import annotations

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from math import isqrt

from drypull_core.feed.events.combat import ChainHop
from drypull_core.feed.view import ActorView
from drypull_core.schema.effects import Chain
from drypull_core.schema.spells import Spell
from drypull_core.space import areas
from drypull_core.space.geometry import NEIGHBOUR2, Point, distance2
from drypull_core.space.grid import Grid
from drypull_core.space.sight import in_sight
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.state.model import Model

_JUMP = ("• ", "accent/80 on accent/14")
_RANGE = ("∘ ", "primary/80 on primary/10")
_UNSEEN = ("  ", "faint")
_MIN_SIGHT_FIELDS = 26
_MAX_SIGHT_FIELDS = 48


def _centre(model: Model) -> ActorView | None:
    actor = model.targeted if model.targeted and model.targeted.map == model.map else model.focus
    return actor if model.overlay and not model.aiming else None


@animation(Layer.GROUND)
def ranges(model: Model, canvas: Canvas) -> None:
    """Around the target or the player: where a chain can jump, its own spells' range, and sight."""
    if (actor := _centre(model)) is None:
        return
    chain, spells = _chain(model), _spells_of(model, actor)
    yards = max((s.range_yards for s in spells if s.target != "self"), default=None)
    jump2 = _limit2(model, canvas.grid, chain.jump_yards) if chain else -1
    range2 = -1 if yards is None else max(_limit2(model, canvas.grid, yards), NEIGHBOUR2)
    if range2 > _MAX_SIGHT_FIELDS**2:
        range2 = -1  # It would only cover the whole screen.
    sight2 = max(jump2, range2, _MIN_SIGHT_FIELDS**2)
    for at, seen in _sight(canvas.grid, actor.at, sight2, canvas.window):
        away2 = distance2(actor.at, at)
        if not seen:
            canvas.fill(at, *_UNSEEN)
        elif away2 <= max(jump2, range2):
            canvas.fill(at, *(_JUMP if away2 <= jump2 else _RANGE))
            if away2 <= range2 < jump2:
                canvas.put(at, "∘", "primary on accent/14", 1)
    canvas.legend += [(f"{actor.name[:8]}:", "bold")]
    canvas.legend += [(f" • jump {chain.jump_yards}yd", "accent")] if chain else []
    canvas.legend += (
        [(f"{' ∘' * (range2 >= 0)} range {yards}yd", "primary")] if yards is not None else []
    )
    canvas.legend += [(" ⊘ unseen", "muted")]


@animation(Layer.OVER)
def out_of_sight(model: Model, canvas: Canvas) -> None:
    """Mark each living actor whom the chosen one cannot see."""
    if (actor := _centre(model)) is None:
        return
    for other in model.here():
        if other.alive and canvas.shows(other.at) and not in_sight(canvas.grid, actor.at, other.at):
            canvas.restyle(other.at, f"strike {other.team}/70")
            for dy, dx in ((0, 2), (0, -1), (-1, 0), (1, 0)):
                if canvas.clear(other.at, 1, dx, dy):
                    canvas.put(other.at, "⊘", "bold warn", dx, dy)
                    break


@animation(Layer.OVER)
def aim(model: Model, canvas: Canvas) -> None:
    """Show the area that a ground spell would cover at the cursor."""
    spell, at = model.content.spells.get(model.aiming or ""), model.cursor
    if spell is None or at is None:
        return
    area = next((each.area for each in (spell, *spell.effects.values()) if each.area), None)
    if area is not None:
        limit2 = areas.reach2(area, canvas.grid, model.content.rules.range)
        for field in canvas.fields():
            inside = areas.distance2(area.shape, (field[0] - at[0], field[1] - at[1])) <= limit2
            if inside and canvas.free(field) and canvas.grid.walkable(field):
                canvas.fill(field, "∘ ", f"{spell.school} on {spell.school}/18")
    canvas.put(at, "><", f"bold reverse {spell.school}")
    canvas.legend += [(f"Aiming {spell.name}", f"bold {spell.school}")]


def _limit2(model: Model, grid: Grid, yards: Decimal) -> int:
    rules = model.content.rules.range
    return grid.limit2(yards + 2 * rules.reach_yards, rules.inclusive)


def _spells_of(model: Model, actor: ActorView) -> list[Spell]:
    content = model.content
    spec = content.actors.get(actor.key) or content.templates.get(actor.template or "")
    keys = (*actor.spells, *(row.cast for row in (spec.ai_rows.values() if spec else ())))
    return [content.spells[key] for key in keys if key and key in content.spells]


def _chain(model: Model) -> Chain | None:
    """Return the chain that matters: a harmful one first, and of those the latest that was cast."""
    cast = (model.content.spells.get(hop.spell) for hop in reversed(model.recent(ChainHop, 60_000)))
    known = (spell for actor in model.here() for spell in _spells_of(model, actor))
    spells: Iterable[Spell | None] = (*cast, *known)
    chains = [
        (spell.target == "friend", effect.chain)
        for spell in filter(None, spells)
        for effect in (spell, *spell.effects.values())
        if effect.chain
    ]
    return min(chains, key=lambda each: each[0])[1] if chains else None


@lru_cache(maxsize=4)
def _sight(
    grid: Grid, centre: Point, limit2: int, window: tuple[int, int, int, int]
) -> list[tuple[Point, bool]]:
    """Return each walkable field on screen within the limit, and whether the centre sees it."""
    radius = min(isqrt(limit2), _MAX_SIGHT_FIELDS)
    xs = range(max(centre[0] - radius, window[0]), min(centre[0] + radius, window[2]) + 1)
    ys = range(max(centre[1] - radius, window[1]), min(centre[1] + radius, window[3]) + 1)
    fields = ((x, y) for y in ys for x in xs)
    return [
        (at, in_sight(grid, centre, at))
        for at in fields
        if distance2(centre, at) <= limit2 and grid.walkable(at)
    ]
