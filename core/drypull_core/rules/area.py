"""Area hits."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.actor import Actor
from drypull_core.content.schema.spells import Area
from drypull_core.rules.hits import Spared
from drypull_core.space.geometry import Point, distance2

_NEAR_MISS_RADII = 2


def select(
    area: Area, caster: Actor, centre: Point, candidates: Sequence[Actor]
) -> tuple[list[Actor], list[Spared]]:
    """Return who is hit, and who was passed over within twice the radius. Changes nothing."""
    grid = caster.place.grid
    if area.radius_fields is None:
        limit2 = grid.limit2(area.radius_yards, area.inclusive)
    else:
        limit2 = area.radius_fields**2 - (not area.inclusive)
    near2 = (limit2 + 1) * _NEAR_MISS_RADII**2
    hit, spared = [], []
    for each in candidates:
        if area.shape == "square":
            away2 = max(abs(each.at[0] - centre[0]), abs(each.at[1] - centre[1])) ** 2
        else:
            away2 = distance2(each.at, centre)
        if away2 > near2:
            continue
        reason = _obstacle(area, caster, each, away2 <= limit2)
        if reason is None:
            hit.append(each)
        else:
            offset = f"{each.at[0] - centre[0]},{each.at[1] - centre[1]}"
            spared.append(Spared(each, reason, f"at {offset} from the centre"))
    return hit, spared


def _obstacle(area: Area, caster: Actor, each: Actor, inside: bool) -> str | None:
    if not each.alive:
        return "dead"
    if not inside:
        return "out_of_radius"
    if area.players_only and each.spec.npc:
        return "not_player"
    return "safezone" if each.place.grid.safe(each.at) and caster.is_enemy_of(each) else None
