"""How long to keep watching after a row has fired, to see all that it sets off."""

from __future__ import annotations

from functools import lru_cache

from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_replays.rehearse.cast import Cast, RowName, name_of
from drypull_replays.rehearse.scenes import MAX_TIMER_MS, first_ms

SCENE_MS = 1_200_000
TRAVEL_MS = 240_000
"""The longest that a creature is followed from one row to the next."""

_MOMENT_MS, _CAST_MS, _TICK_SLACK_MS = 1000, 3000, 100
_DELAYS = ("first_max_ms", "delay_ms")
_DURATIONS = ("talk", "simple_talk", "pause_escort", "pause_movement", "flee")
_PHASE_ACTIONS = ("set_phase", "step_phase", "random_phase", "random_phase_range")
_TRAVEL_EVENTS = (
    "movement_ended", "waypoint_reached", "path_ended", "follow_ended", "reached_home"
)  # fmt: skip


def after_ms(cast: Cast, row: ScriptRow) -> int:
    """Return how long the consequences of a row can take to show."""
    action = row.action
    waits = [action.get(name) for name in _DELAYS if action.has(name)]
    waits += [_list_ms(cast.lists.get(each, [])) for each in cast.lists_run_by(row)]
    if action.name in _DURATIONS:
        waits.append(action.get("duration_ms"))
    elif action.name in _PHASE_ACTIONS:
        waits += [first_ms(each) + _CAST_MS for each in cast.script if each.phase_mask]
    elif action.has("spell") or action.name.startswith("summon"):
        waits.append(_CAST_MS)
    if action.name == "summon" and any(e.event.name == "summon_despawned" for e in cast.script):
        waits.append(action.get("duration_ms"))
    return _MOMENT_MS + max((each for each in waits if each <= MAX_TIMER_MS), default=0)


@lru_cache(maxsize=2)
def waiting_on_travel(cast: Cast) -> list[RowName]:
    """Return the rows that wait for the creature to get somewhere."""
    return [
        name_of(row)
        for row in cast.script
        if row.event.name in _TRAVEL_EVENTS or row.event.name.startswith("escort")
    ]


@lru_cache(maxsize=2)
def rest_ms(cast: Cast) -> int:
    """Return the longest that a creature stands still on the way along a path."""
    points = [*cast.tables.rows("waypoints"), *cast.tables.rows("waypoint_data")]
    delays = (row.integer("delay") for row in points)
    return 2 * _MOMENT_MS + max((each for each in delays if each <= MAX_TIMER_MS), default=0)


def _list_ms(rows: list[ScriptRow]) -> int:
    return min(sum(max(row.event.values[:2]) + _TICK_SLACK_MS for row in rows), MAX_TIMER_MS)
