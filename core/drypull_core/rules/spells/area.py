"""Area hits."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.movement import AreaHit
from drypull_core.rules.spells.hits import Spared
from drypull_core.schema.spells import Area
from drypull_core.space.areas import reach2
from drypull_core.space.geometry import Point


def select(
    area: Area, caster: Actor, centre: Point, candidates: Sequence[Actor]
) -> tuple[list[Actor], list[Spared]]:
    """Return who is hit, and who was passed over: all the living, and the dead within it."""
    grid, square = caster.place.grid, area.shape == "square"
    limit2 = reach2(area, grid)
    hit, spared = [], []
    for each in candidates:
        dx, dy = each.at[0] - centre[0], each.at[1] - centre[1]
        away2 = max(dx * dx, dy * dy) if square else dx * dx + dy * dy
        if away2 > limit2 and not each.alive:
            continue
        if not each.alive:
            reason = "dead"
        elif away2 > limit2:
            reason = "out_of_radius"
        elif each.flying:
            reason = "flying"
        elif area.players_only and each.spec.npc:
            reason = "not_player"
        elif grid.safe(each.at) and caster.is_enemy_of(each):
            reason = "safezone"
        else:
            hit.append(each)
            continue
        spared.append(Spared(each, reason, f"at {dx},{dy} from the centre"))
    return hit, spared


def announce(world: World, caster: Actor, spell: str, area: Area, centre: Point) -> None:
    """Say what ground a spell covered, so that no client has to work it out."""
    limit2 = reach2(area, caster.place.grid)
    world.emit(AreaHit(caster.key, spell, caster.map, centre, area.shape, limit2))
