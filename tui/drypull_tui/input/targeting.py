"""Choosing among the actors on the map. Whether a choice is allowed is the core's to say."""

from __future__ import annotations

from drypull_core.feed.view import ActorView
from drypull_core.space.geometry import Point, distance2
from drypull_tui.state.model import Model


def hostile(a: ActorView | None, b: ActorView) -> bool:
    """Tell whether two actors are on the two teams that fight. A watcher sides with the party."""
    return {a.team if a else "party", b.team} == {"party", "enemy"}


def nearest_first(model: Model) -> list[ActorView]:
    """Return the living on this map, other than the player."""
    origin = model.focus.at if model.focus else (0, 0)
    others = [each for each in model.here() if each.alive and each.key != model.me]
    return sorted(others, key=lambda each: distance2(origin, each.at))


def next_target(model: Model, friends: bool) -> str | None:
    """Return the nearest foe or stranger, then each other in turn; or the same for friends."""
    me, others = model.actor, nearest_first(model)
    own_team = me.team if me else "party"
    pool = [each for each in others if (each.team == own_team) == friends] or others
    if friends and me is not None:
        pool.append(me)
    if not any(each.key == model.target for each in pool):
        return pool[0].key if pool else None
    # Distances change while they move, so only a fixed order visits each of them.
    keys = [each.key for each in sorted(pool, key=lambda each: each.number)]
    return keys[(keys.index(model.target or "") + 1) % len(keys)]


def actor_at(model: Model, at: Point) -> ActorView | None:
    """Return who a click on a field means: the living first, and each of a stack in turn."""
    there = [each for each in model.here() if each.at == at]
    there = [each for each in there if each.alive] or there
    keys = [each.key for each in there]
    turn = keys.index(model.target) + 1 if model.target in keys else 0
    return there[turn % len(there)] if there else None
