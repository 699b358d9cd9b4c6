"""Where the player stands on a menu's chart, worked out from the content."""

from __future__ import annotations

import math

from drypull_core.feed.events.talk import GossipShown
from drypull_core.schema import Content
from drypull_core.schema.maps import MapSpec
from drypull_core.space.geometry import Point
from drypull_tui.state.model import Model

_MAP_REACH_YARDS = 200
"""A landmark this near to a map's corner stands on that map."""
_CONTINENT_REACH_YARDS = 2000
"""One of the server's maps may hold several continents, which lie further apart than this."""


def chart_position(model: Model, menu: GossipShown) -> Point | None:
    """Return the player's place on the chart, or None when the chart is of somewhere else."""
    content, me = model.content, model.actor
    own = content.maps.get(me.map) if me else None
    if me is None or own is None or own.world_map is None:
        return None
    here = _on_chart(content, own, me.at)
    near = [each for each in menu.landmarks if math.dist(each, here) <= _CONTINENT_REACH_YARDS]
    # Continents on different maps of the server overlap in their coordinates.
    for spec in content.maps.values():
        if spec.world_map == own.world_map:
            corner = _on_chart(content, spec, (0, 0))
            if any(math.dist(each, corner) <= _MAP_REACH_YARDS for each in near):
                return here
    return None


def _on_chart(content: Content, spec: MapSpec, at: Point) -> Point:
    """The world's x points north and its y west, and a chart's x east and its y south."""
    shifts = content.plugins.get("waygate", {}).get("chart_shift", {})
    shift = shifts.get(spec.zone, (0, 0))
    north, west = (
        spec.origin[axis] + at[axis] * spec.yards_per_field + shift[axis] for axis in (0, 1)
    )
    return -round(west), -round(north)
