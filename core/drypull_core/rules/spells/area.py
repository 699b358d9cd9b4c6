"""Who is inside a circle, a square or a cone."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.movement import AreaHit
from drypull_core.rules.basics import bodies
from drypull_core.rules.spells.hits import Reach, Spared
from drypull_core.schema.effects import Area
from drypull_core.schema.rules import RangeRules
from drypull_core.space import areas
from drypull_core.space.areas import Vector
from drypull_core.space.geometry import Point
from drypull_core.space.grid import Grid

_PLAIN = RangeRules()
_POINT_BLANK_YARDS = Decimal(2)
"""Where bodies have a size, a cone takes whoever is this close, on any side."""


def select(
    area: Area,
    caster: Actor,
    centre: Vector,
    candidates: Sequence[Actor],
    rules: RangeRules = _PLAIN,
    direction: Vector = (0, 0),
    takes_dead: bool = False,
) -> tuple[list[Actor], list[Spared]]:
    """Return who is hit, and who was passed over: all the living, and the dead within it."""
    grid = caster.place.grid
    limit2 = areas.reach2(area, grid, rules)
    hit, spared = [], []
    (centre_x, centre_y), shape = centre, area.shape
    for each in candidates:
        x, y = each.exact or each.at
        offset = x - centre_x, y - centre_y
        own2 = areas.reach2(area, grid, rules, each.bulk_yards) if each.bulk_yards else limit2
        inside = areas.distance2(shape, offset) <= own2
        if not inside:
            if not each.alive:
                continue
            reason = "out_of_radius"
        elif not each.alive and not takes_dead:
            reason = "dead"
        elif shape == "cone" and not _in_cone(area, grid, rules, offset, direction):
            reason = "out_of_cone"
        elif each.flying:
            reason = "flying"
        elif area.players_only and each.spec.npc:
            reason = "not_player"
        elif grid.has_safezones and grid.safe(each.at) and caster.is_enemy_of(each):
            reason = "safezone"
        else:
            hit.append(each)
            continue
        detail = f"at {round(offset[0])},{round(offset[1])} from the centre"
        spared.append(Spared(each, reason, detail))
    return hit, spared


def announce(world: World, caster: Actor, spell: str, reach: Reach, centre: Point) -> None:
    """Say what ground an effect covered, so that no client has to work it out."""
    area = reach.effect.area
    assert area is not None
    limit2 = areas.reach2(area, caster.place.grid, world.content.rules.range)
    if area.shape != "cone":
        world.emit(AreaHit(caster.key, spell, caster.map, centre, area.shape, limit2))
        return
    toward = round(reach.direction[0] * 1000), round(reach.direction[1] * 1000)
    world.emit(AreaHit(caster.key, spell, caster.map, centre, "cone", limit2, toward, area.degrees))


def _in_cone(area: Area, grid: Grid, rules: RangeRules, offset: Vector, direction: Vector) -> bool:
    sized = rules.areas_gain_reach and not area.behind
    point_blank = sized and bodies.within(grid, (0, 0), offset, _POINT_BLANK_YARDS, False)
    return point_blank or areas.in_arc(direction, offset, area.degrees)
