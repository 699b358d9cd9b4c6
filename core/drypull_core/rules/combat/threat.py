"""Who fights whom: threat, and entering and leaving combat."""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.ai import creature, rows, turns
from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.feed.events.combat import CombatChanged
from drypull_core.space.geometry import distance2
from drypull_core.space.sight import in_sight

if TYPE_CHECKING:
    from drypull_core.engine.world import World


def add(world: World, holder: Actor, foe: Actor, amount: int) -> None:
    """Raise `foe` on `holder`'s threat list. Two living enemies on one map enter combat."""
    if foe not in holder.threat and not _engage(world, holder, foe):
        return
    if foe in holder.threat:
        holder.threat[foe] += amount
    if foe is not holder.target:
        holder.place.settled.pop(holder, None)
    holder.last_blow_ms = foe.last_blow_ms = world.ms


def put_on_top(world: World, holder: Actor, foe: Actor) -> None:
    """Give `foe` more threat than anyone, and turn a hunting creature on them."""
    add(world, holder, foe, 0)
    if foe in holder.threat:
        holder.threat[foe] = max(holder.threat.values()) + 1
        creature.turn_to(world, holder, foe)


def ranked(actor: Actor) -> list[Actor]:
    """Return the foes outside safezones, highest threat first; ties go by entry."""
    safe, table = actor.place.grid.safe, actor.threat
    foes = [foe for foe in table if not safe(foe.at)]
    return sorted(foes, key=lambda foe: (-table[foe], foe.number))


def victim(world: World, actor: Actor) -> Actor | None:
    """Return whom a creature should attack. It keeps its victim until someone is well ahead."""
    table, current = actor.threat, actor.target
    if current is not None and current in table and not actor.place.grid.safe(current.at):
        to_beat = table[current] * world.content.rules.threat.switch_pct // 100
        if max(table.values()) <= to_beat:
            return current
        top = ranked(actor)[0]
        return top if table[top] > to_beat else current
    return next(iter(ranked(actor)), None)


def leave_combat(world: World, actor: Actor) -> None:
    """Drop every foe. One who is thereby left with none leaves combat too."""
    foes, actor.threat = actor.threat, {}
    actor.place.settled.clear()
    for foe in foes:
        del foe.threat[actor]
    if foes:
        _left_combat(world, actor)
    for foe in foes:
        if not foe.threat:
            _left_combat(world, foe)
            creature.on_no_foes(world, foe)


def _engage(world: World, a: Actor, b: Actor) -> bool:
    able = a.alive and b.alive and not a.evading and not b.evading
    if not (able and a.place is b.place and a.is_enemy_of(b)):
        return False
    newcomers = [(one, other) for one, other in ((a, b), (b, a)) if not one.threat]
    a.threat[b] = b.threat[a] = 0
    for one, _ in newcomers:
        one.last_blow_ms = world.ms
        world.emit(CombatChanged(one.key, True))
        _await_lull(world, one, world.content.rules.threat.timeout_ms)
    for one, other in newcomers:
        rows.on_combat(world, one, other)
        if one.spec.npc and not one.controlled and one.spec.ai != "none":
            # A tick later, so that a long line of creatures wakes one by one.
            world.schedule(0, timers.AI, _call_for_help, one, other)
    return True


def _call_for_help(world: World, actor: Actor, foe: Actor) -> None:
    grid = actor.place.grid
    limit2 = grid.limit2(world.content.rules.threat.assist_yards)
    for friend in actor.friends():
        near = not friend.threat and distance2(friend.at, actor.at) <= limit2
        if near and turns.hunts(friend) and in_sight(grid, friend.at, actor.at):
            add(world, friend, foe, 0)


def _left_combat(world: World, actor: Actor) -> None:
    if actor.combat_timer is not None:
        actor.combat_timer.cancel()
        actor.combat_timer = None
        world.emit(CombatChanged(actor.key, False))
        rows.reset(world, actor)


def _await_lull(world: World, actor: Actor, wait_ms: int) -> None:
    actor.combat_timer = world.schedule(wait_ms, timers.TIMERS, _end_if_quiet, actor)


def _end_if_quiet(world: World, actor: Actor) -> None:
    timeout_ms = world.content.rules.threat.timeout_ms
    quiet_ms = world.ms - actor.last_blow_ms
    if quiet_ms < timeout_ms:
        _await_lull(world, actor, timeout_ms - quiet_ms)
    elif turns.hunts(actor) or any(turns.hunts(foe) for foe in actor.threat):
        _await_lull(world, actor, timeout_ms)
    else:
        leave_combat(world, actor)
