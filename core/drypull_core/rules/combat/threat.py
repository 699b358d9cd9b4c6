"""Who fights whom: threat, and entering and leaving combat."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.engine.timers import Timer
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import CombatChanged
from drypull_core.rules.basics import control, moments
from drypull_core.schema.actors import SERVER_AI
from drypull_core.space.geometry import distance2


@dataclass(slots=True)
class Fight:
    """What it takes to end an actor's combat after a lull."""

    last_blow_ms: int = 0
    timer: Timer | None = None
    """Set for as long as clients are told that it is in combat."""


def add(world: World, holder: Actor, foe: Actor, amount: int) -> None:
    """Raise `foe` on `holder`'s threat list. Two living enemies on one map enter combat."""
    if foe in holder.threat:
        holder.threat[foe] += amount
    elif not _engage(world, holder, foe):
        return
    elif foe in holder.threat:  # A script may have ended the fight as it began.
        holder.threat[foe] += amount
    if foe is not holder.target or amount < 0:
        world.settled.discard(holder)
    holder.state[Fight].last_blow_ms = foe.state[Fight].last_blow_ms = world.ms
    if holder.builtin_ai == SERVER_AI:
        moments.THREATENED(world, holder, foe)


def join(world: World, one: Actor, other: Actor) -> None:
    """Put two actors in combat, though neither has threatened the other."""
    if other not in one.threat:
        _engage(world, one, other)


def put_on_top(world: World, holder: Actor, foe: Actor) -> None:
    """Give `foe` more threat than anyone, and turn a hunting creature on them."""
    add(world, holder, foe, 0)
    if foe in holder.threat:
        holder.threat[foe] = max(holder.threat.values()) + 1
        moments.TOP_THREAT(world, holder, foe)


def assist(world: World, helper: Actor, helped: Actor, amount: int) -> None:
    """Split some threat between the foes of someone who has been helped."""
    everyone = world.content.rules.threat.players_hold_threat
    foes = [foe for foe in helped.threat if everyone or foe.spec.npc]
    for foe in foes:
        add(world, foe, helper, amount // len(foes))


def taunter(actor: Actor) -> Actor | None:
    """Return the foe whose aura has last taunted an actor."""
    taunts = [each for each in actor.every_aura() if each.does("taunts")]
    taunts.sort(key=lambda each: each.started_ms)
    return next((each.source for each in reversed(taunts) if each.source in actor.threat), None)


def follow_taunt(world: World, holder: Actor, foe: Actor) -> None:
    """Turn an actor on the source of a taunting aura, without changing anyone's threat."""
    add(world, holder, foe, 0)
    moments.TAUNT_CHANGED(world, holder)
    if taunter(holder) is foe:
        moments.TOP_THREAT(world, holder, foe)


def ranked(actor: Actor) -> list[Actor]:
    """Return the foes outside safezones, highest threat first; ties go by entry."""
    safe, table = actor.place.grid.safe, actor.threat
    foes = [foe for foe in table if not safe(foe.at)]
    return sorted(foes, key=lambda foe: (-table[foe], foe.number))


def victim(world: World, actor: Actor) -> Actor | None:
    """Return whom a creature should attack. It keeps its victim until someone is well ahead."""
    table, current, grid = actor.threat, actor.target, actor.place.grid
    if "taunts" in actor.aura_keys and (forced := taunter(actor)) and not grid.safe(forced.at):
        return forced
    if current in table and not (grid.has_safezones and grid.safe(current.at)):
        if len(table) == 1:
            return current
        rules = world.content.rules
        to_beat = table[current] * rules.threat.switch_pct // 100
        if max(table.values()) <= to_beat:
            return current
        from_afar = table[current] * (rules.threat.ranged_switch_pct or 0) // 100
        for foe in ranked(actor):
            near = distance2(actor.at, foe.at) <= actor.place.melee2
            if table[foe] > to_beat and (near or table[foe] > from_afar):
                return foe
        return current
    return next(iter(ranked(actor)), None)


def leave_combat(world: World, actor: Actor) -> None:
    """Drop every foe. One who is thereby left with none leaves combat too."""
    foes, actor.threat = actor.threat, {}
    world.settled.clear()
    for foe in foes:
        del foe.threat[actor]
    for foe in foes:
        moments.FOE_LEFT(world, foe, actor)
    if foes:
        _left_combat(world, actor)
    for foe in foes:
        if not foe.threat:
            _left_combat(world, foe)
            moments.FOES_GONE(world, foe)


def _engage(world: World, a: Actor, b: Actor) -> bool:
    able = a.alive and b.alive and not a.evading and not b.evading
    if not (able and a.place is b.place):
        return False
    if not (a.place.sides.may_fight(a, b) if a.place.sides else a.is_enemy_of(b)):
        return False
    newcomers = [(one, other) for one, other in ((a, b), (b, a)) if not one.threat]
    a.threat[b] = b.threat[a] = 0
    for one, _ in newcomers:
        one.state[Fight].last_blow_ms = world.ms
        world.emit(CombatChanged(one.key, True))
        _await_lull(world, one, world.content.rules.threat.timeout_ms)
    for one, other in newcomers:
        moments.ENTERED_COMBAT(world, one, other)
    return True


def _left_combat(world: World, actor: Actor) -> None:
    fight = actor.state[Fight]
    if fight.timer is not None:
        fight.timer.cancel()
        fight.timer = None
        world.emit(CombatChanged(actor.key, False))
        moments.LEFT_COMBAT(world, actor)


def _await_lull(world: World, actor: Actor, wait_ms: int) -> None:
    actor.state[Fight].timer = world.schedule(wait_ms, timers.TIMERS, _end_if_quiet, actor)


def _end_if_quiet(world: World, actor: Actor) -> None:
    timeout_ms = world.content.rules.threat.timeout_ms
    quiet_ms = world.ms - actor.state[Fight].last_blow_ms
    if quiet_ms < timeout_ms:
        _await_lull(world, actor, timeout_ms - quiet_ms)
    elif _keeps_fighting(actor) or any(map(_keeps_fighting, actor.threat)):
        _await_lull(world, actor, timeout_ms)
    else:
        leave_combat(world, actor)


def _keeps_fighting(actor: Actor) -> bool:
    return control.hunts(actor) or control.is_servers(actor)
