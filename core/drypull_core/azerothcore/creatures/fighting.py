"""A creature's fight: engaging, choosing a victim, swinging, and evading."""

from __future__ import annotations

import math
from typing import Literal

from drypull_core.azerothcore.creatures import geometry, hostility, templates
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.flags import ExtraFlag, MoveKind, React, UnitFlag
from drypull_core.azerothcore.creatures.motion import ACTIVE, CONTROLLED
from drypull_core.azerothcore.creatures.movers import pursuit
from drypull_core.azerothcore.creatures.movers.trips import Home
from drypull_core.azerothcore.creatures.roster import in_dungeon
from drypull_core.azerothcore.creatures.units import Body, Creature, Unit
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Hook
from drypull_core.feed.events.combat import Evaded
from drypull_core.rules.basics import immunity
from drypull_core.rules.combat import auras, melee, threat
from drypull_core.rules.spells import casting
from drypull_core.support.limits import TICK_MS, period_ms

ATTACKING: Hook[[Creature]] = Hook("creature_attacking")
"""A creature has turned on a new victim."""
ENGAGED: Hook[[Creature, Unit]] = Hook("creature_engaged")
"""A creature has begun a fight with this first foe."""
EVADING: Hook[[Creature]] = Hook("creature_evading")
"""A creature has dropped its fight, and is about to head home."""

CHOICE_PERIOD_MS = 1000
_MELEE_MARGIN, _RANGED_MARGIN = 1.1, 1.3
_PET_GAP_YARDS, _PET_ANGLE = 1.0, math.pi / 2

Cause = Literal["leash", "no_foes", "script"]


def attack(me: Creature, target: Unit) -> None:
    """Turn on someone, and chase them."""
    actor, other = me.actor, target.actor
    able = actor.alive and other.alive and not (actor.evading or other.evading or actor.controlled)
    if not able or target is me or other.spec.object or not me.shares_world_with(target):
        return
    # Told to attack its own victim, it starts again only if it has come into or out of melee.
    in_melee = me.is_in_melee(target) or not me.brain.smart
    began_in_melee, me.began_in_melee = me.began_in_melee, in_melee
    if actor.target is other:
        if in_melee != began_in_melee:
            _give_chase(me, target)
        return
    melee.set_target(me.world, actor, other)
    me.stir()
    if isinstance(target, Creature):
        target.leash_ms = me.world.ms
    engage_with(me, target)
    if actor.target is None:
        return
    ATTACKING(me.world, me)
    _give_chase(me, target)


def _give_chase(me: Creature, target: Unit) -> None:
    if me.chases or not me.brain.smart:
        if me.brain.smart and me.motion.kind_in(ACTIVE) in (MoveKind.ESCORT, MoveKind.POINT):
            me.motion.expire()
            me.motion.stop()
            me.motion.clear()
        pursuit.chase(me, target, me.chase_yards)


def stop_attack(unit: Unit) -> None:
    """Stop attacking. A creature that is still engaged chooses a victim again at once."""
    if unit.actor.target is not None:
        melee.set_target(unit.world, unit.actor, None)
        if isinstance(unit, Creature):
            unit.called_assistance = False
            unit.stir()


def engage_with(me: Creature, foe: Unit) -> None:
    """Put someone on a creature's threat list."""
    threat.add(me.world, me.actor, foe.actor, 0)


def stop_combat(me: Creature) -> None:
    """Break off its cast and its fight, and stop those who attack it."""
    world, actor = me.world, me.actor
    casting.interrupt(world, actor, None, "left combat")
    stop_attack(me)
    for foe in list(actor.threat):
        if foe.target is actor:
            stop_attack(me.roster.unit_of(foe))
    threat.leave_combat(world, actor)


# The threat list


def on_entered_combat(me: Creature, foe: Unit) -> None:
    """Engage a trigger creature, which has no threat list to do so."""
    me.stir()
    if me.extra_flags & ExtraFlag.TRIGGER and not me.engaged:
        _engage(me, foe)


def on_threatened(me: Creature, foe: Unit) -> None:
    """Note that someone has gained threat."""
    if foe not in me.listed:
        if foe.actor not in me.actor.threat:
            return
        if not me.listed:
            me.choice_ms += me.roster.counted_ms(me)
        me.listed[foe] = None
        shun_if_due(me, foe)
        if me.chosen is None:
            choose(me)
        me.stir()
    elif me.shunned and foe in me.shunned and not _is_best_left(me, foe):
        me.shunned.remove(foe)
    if foe is not me.chosen and not me.contested:
        contest(me)


def shun_if_due(me: Creature, foe: Unit) -> None:
    """Put a foe last on its threat list, if a swing would be wasted on them or would wake them."""
    if foe in me.listed and foe not in me.shunned and _is_best_left(me, foe):
        me.shunned.add(foe)
        contest(me)


def contest(me: Creature) -> None:
    """Have it weigh its threat list when that is next due."""
    if me.listed:
        me.contested = True
        me.choice_ms = _next_choice_ms(me)
        me.roster.wake(me, me.choice_ms)


def on_foe_left(me: Creature, foe: Unit) -> None:
    """Take someone off its threat list."""
    if foe in me.listed:
        if len(me.listed) == 1:
            me.choice_ms = _next_choice_ms(me) - me.roster.counted_ms(me)
            me.contested = False
        del me.listed[foe]
        me.shunned.discard(foe)
        if me.chosen is foe:
            me.chosen = None
    me.stir()


def on_left_combat(me: Creature) -> None:
    """End its engagement, and evade if it may."""
    for foe in list(me.listed):
        if foe.actor not in me.actor.threat:
            on_foe_left(me, foe)
    if me.actor.threat:
        return
    _disengage(me)
    if me.evades and not me.actor.controlled:
        evade(me, "no_foes")


def take_up_again(me: Creature) -> None:
    """Catch up with the fight as it now stands, after another AI has had the creature."""
    me.motion.top.take_over(me)
    for foe in list(me.actor.threat):
        on_threatened(me, me.roster.unit_of(foe))
    if me.engaged:
        on_left_combat(me)


def ranked(me: Creature) -> list[Unit]:
    """Return those on its threat list that it can attack: its taunter, then by threat."""
    amounts = me.actor.threat
    able = [each for each in me.listed if each.actor in amounts and _can_fight(me, each)]
    taunter = threat.taunter(me.actor) if me.actor.auras else None
    return sorted(able, key=lambda e: (e in me.shunned, e.actor is not taunter, -amounts[e.actor]))


def choose(me: Creature) -> None:
    """Weigh its threat list. It keeps its choice until someone is well ahead."""
    foes, amounts, old = ranked(me), me.actor.threat, me.chosen
    me.chosen = next(iter(foes), None)
    taunted = me.chosen is not None and me.chosen.actor is threat.taunter(me.actor)
    if old in foes and not taunted and (old in me.shunned) == (me.chosen in me.shunned):
        to_beat = amounts[old.actor]
        for foe in foes:
            margin = _MELEE_MARGIN if me.is_in_melee(foe) else _RANGED_MARGIN
            if foe is old or amounts[foe.actor] > to_beat * margin:
                me.chosen = foe
                break
    me.contested = False
    if len(foes) < len(me.listed) or (foes and me.chosen is not foes[0]):
        contest(me)
    if me.chosen is not old:
        me.stir()
    if me.chosen is not None and not me.engaged:
        _engage(me, me.chosen)


def update_victim(me: Creature) -> None:
    """Attack whom the threat list says, or evade if there is nobody."""
    if me.react == React.PASSIVE:
        if me.actor.threat:
            stop_attack(me)
        else:
            evade(me, "no_foes")
        return
    if me.extra_flags & ExtraFlag.TRIGGER:
        _update_trigger(me)
        return
    victim = me.chosen
    if me.frightened or (victim is not None and not me.motion.legs and me.is_in_melee(victim)):
        me.leash_ms = me.world.ms
    if victim is None or not _can_fight(me, victim):
        choose(me)
        victim = me.chosen
    if victim is not None:
        if victim.actor is not me.actor.target:
            attack(me, victim)
        if not me.motion.legs:
            me.actor.orientation = geometry.bearing(me.spot, victim.spot)
    elif _is_hunted(me):
        me.stir()
    else:
        evade(me, "leash" if me.listed and hostility.is_far_from_home(me) else "no_foes")
        if me.engaged:
            me.stir()


def measure_reach(me: Creature) -> None:
    """Note whether it stands where it can swing at its victim. Either's move stirs it."""
    victim = me.victim
    me.in_reach = victim is not None and me.is_in_melee(victim) and me.has_sight_of(victim)


def swing_if_ready(me: Creature, victim: Actor) -> int:
    """Swing at its victim if it can, and return when to try again."""
    actor, now_ms = me.actor, me.world.ms
    if not (me.in_reach and me.engaged):
        return _watch_leash(me)
    if actor.cast is not None or not me.swings:
        return NEVER_MS
    ready_ms = actor.state[melee.Swings].ready_ms
    hands = (0, 1) if actor.spec.offhand_damage else (0,)
    for hand in hands:
        if ready_ms[hand] > now_ms or actor.target is not victim:
            continue
        unable = actor.stunned or actor.pacified or me.unit_flags & UnitFlag.PACIFIED
        if unable or me.motion.slots[CONTROLLED] is not None:
            # The swing is lost, and its clock starts again.
            ready_ms[hand] = now_ms + period_ms(actor.spec.swing_ms)
        else:
            me.leash_ms = now_ms
            melee.swing(me.world, actor, victim, hand)
    return min(ready_ms) if actor.spec.offhand_damage else ready_ms[0]


def _watch_leash(me: Creature) -> int:
    """One that stands far from home, out of reach, gives up when its leash has run out."""
    if me.motion.legs or in_dungeon(me) or not hostility.is_far_from_home(me):
        return NEVER_MS
    me.review_ms = hostility.leash_ends_ms(me)
    return me.review_ms


# Evading


def evade(me: Creature, cause: Cause) -> None:
    """Drop the fight, and head home. With evading switched off, only its script hears of it."""
    world, actor = me.world, me.actor
    if actor.evading or not actor.alive:
        return
    if not me.evades:
        me.brain.hear("evade")
        return
    actor.evading = True
    world.emit(Evaded(actor.key, cause))
    auras.remove_on_evade(world, actor)
    stop_combat(me)
    templates.load_addon(me)
    EVADING(world, me)
    if isinstance(me.summoner, Body):
        me.summoner.brain.hear("summon_evaded", me, me.entry)
    _disengage(me)
    me.brain.hear("evade")
    me.stir()
    if not actor.alive:
        actor.evading = False
    elif me.owner is not None and me.owner.present:
        follow_owner(me, me.owner)
        actor.evading = False
    elif not me.brain.leads_evade():
        me.motion.clear()
        me.motion.start(Home())


def follow_owner(me: Creature, owner: Unit) -> None:
    """Take a guardian's place beside its owner."""
    pursuit.follow(me, owner, _PET_GAP_YARDS, _PET_ANGLE)


def _engage(me: Creature, foe: Unit) -> None:
    me.engaged, me.stand_state, me.leash_ms = True, 0, me.world.ms
    me.roster.idle.pop(me, None)
    if me.motion.top.kind in (MoveKind.PATH, MoveKind.ESCORT) or me.brain.is_escorting():
        me.motion.catch_up()
        me.home, me.home_orientation = me.spot, me.orientation
    me.stir()
    if me.brain.smart and me.actor.cast is not None and me.actor.cast.channelling:
        casting.interrupt(me.world, me.actor, None, "entered combat")
    me.brain.hear("aggro", foe)
    ENGAGED(me.world, me, foe)


def _disengage(me: Creature) -> None:
    if me.engaged:
        me.engaged = False
        me.roster.idle[me] = None
        me.stir()


def _update_trigger(me: Creature) -> None:
    victim = me.victim
    if (victim is None or not hostility.can_attack(me, victim)) and not _is_hunted(me):
        evade(me, "no_foes")


def _can_fight(me: Creature, foe: Unit) -> bool:
    return not me.extra_flags & ExtraFlag.TRIGGER and hostility.can_attack(me, foe)


def _is_best_left(me: Creature, foe: Unit) -> bool:
    actor = foe.actor
    if not (actor.auras or immunity.has_any(actor)) or threat.taunter(me.actor) is actor:
        return False
    dazed = any(each.does("stuns") and "damage" in each.aura.ends_on for each in actor.every_aura())
    return dazed or actor.confused or bool(immunity.first(actor, ("physical", "physical_damage")))


def _is_hunted(me: Creature) -> bool:
    """Tell whether another creature has it on a threat list, which keeps it from evading."""
    foes = map(me.roster.unit_of, me.actor.threat)
    return any(isinstance(each, Creature) and me in ranked(each) for each in foes)


def _next_choice_ms(me: Creature) -> int:
    """The server weighs the list once a second. The times when nothing can change are skipped."""
    behind_ms = me.roster.counted_ms(me) + TICK_MS - me.choice_ms
    return me.choice_ms + max(-(-behind_ms // CHOICE_PERIOD_MS), 0) * CHOICE_PERIOD_MS
