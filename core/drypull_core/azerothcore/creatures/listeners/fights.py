"""Threat, blows, healing, casts and auras."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import (
    assistance,
    fighting,
    hostility,
)
from drypull_core.azerothcore.creatures.flags import MoveKind, React
from drypull_core.azerothcore.creatures.motion import CONTROLLED
from drypull_core.azerothcore.creatures.movers.roaming import Confused, Flee
from drypull_core.azerothcore.creatures.roster import creature_of, unit_of
from drypull_core.azerothcore.creatures.units import Creature
from drypull_core.engine.actor import Actor
from drypull_core.engine.hooks import Wiring
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed
from drypull_core.feed.events.combat import Heal
from drypull_core.rules.basics import moments


def connect(wiring: Wiring) -> None:
    """Add these listeners."""
    wiring.on(moments.THREATENED, _on_threatened)
    wiring.on(moments.TAUNT_CHANGED, _on_taunt_changed)
    wiring.on(moments.ENTERED_COMBAT, _on_entered_combat)
    wiring.on(moments.FOE_LEFT, _on_foe_left)
    wiring.on(moments.LEFT_COMBAT, _on_left_combat)
    wiring.on(moments.HURT, _on_hurt)
    wiring.after(Heal, _on_healed)
    wiring.on(moments.CAST_ENDED, _on_cast_ended)
    wiring.on(moments.AURA_GAINED, _on_aura)
    wiring.on(moments.AURA_GAINED, _on_foes_aura)
    wiring.on(moments.AURA_LOST, _on_aura)
    wiring.ask(moments.DAMAGING, _on_damaging)
    wiring.ask(moments.PULLING, _pull)
    wiring.on(fighting.ATTACKING, assistance.on_attacking)
    wiring.on(fighting.ENGAGED, assistance.on_engaged)
    wiring.on(fighting.EVADING, assistance.on_evading)
    wiring.after(Changed, _on_changed)


def _pull(world: World, holder: Actor, foe: Actor) -> bool | None:
    """Start a fight as an attack does, and put the foe one point above the rest."""
    me, other = creature_of(holder), unit_of(world, foe)
    if me is None or not foe.alive or not holder.place.sides:
        return None
    if not (me.alive and not holder.evading and holder.place.sides.may_fight(holder, foe)):
        return None
    if me.react != React.PASSIVE:
        fighting.attack(me, other)
    fighting.engage_with(me, other)
    if foe in holder.threat:
        holder.threat[foe] = max(holder.threat.values()) + 1
        me.chosen = other
        me.stir()
    if not hostility.may_attack(me, other):
        detail = f"the flags of {holder.name} or {foe.name} rule it out, so it does not engage"
        world.why("swing", foe.key, "bad_target", detail, holder)
    return True


def _on_threatened(world: World, holder: Actor, foe: Actor) -> None:
    if me := creature_of(holder):
        fighting.on_threatened(me, unit_of(world, foe))


def _on_taunt_changed(world: World, holder: Actor) -> None:
    if (me := creature_of(holder)) and me.listed:
        me.choice_ms = me.roster.counted_ms(me) + fighting.CHOICE_PERIOD_MS
        fighting.choose(me)


def _on_entered_combat(world: World, actor: Actor, foe: Actor) -> None:
    if me := creature_of(actor):
        fighting.on_entered_combat(me, unit_of(world, foe))


def _on_foe_left(world: World, actor: Actor, foe: Actor) -> None:
    if me := creature_of(actor):
        fighting.on_foe_left(me, unit_of(world, foe))


def _on_left_combat(world: World, actor: Actor) -> None:
    if me := creature_of(actor):
        me.stir()
        fighting.on_left_combat(me)


def _on_damaging(
    world: World, target: Actor, source: Actor | None, amount: int, spell: str | None
) -> int | None:
    me, altered = creature_of(target), None
    if me is not None:
        if source is not None and "damaged" in me.brain.hears:
            me.brain.hear("damaged", unit_of(world, source), amount)
        if me.least_health and 0 <= target.health - me.least_health <= amount:
            amount = altered = target.health - me.least_health
    if (
        source is not None
        and (dealer := creature_of(source))
        and "damaged_target" in dealer.brain.hears
    ):
        dealer.brain.hear("damaged_target", unit_of(world, target), amount)
    return altered


def _on_hurt(world: World, actor: Actor, source: Actor | None, amount: int, periodic: bool) -> None:
    if me := creature_of(actor):
        if not periodic:
            me.leash_ms = world.ms
        _reconsider(me)


def _on_healed(world: World, event: Heal) -> None:
    """A script hears the whole amount, with what went over."""
    if (actor := world.actors.get(event.target)) and (me := creature_of(actor)):
        healer = world.actors.get(event.source or "")
        me.brain.hear("healed", unit_of(world, healer) if healer else None, event.amount)
        _reconsider(me)


def _on_changed(world: World, event: Changed) -> None:
    if (actor := world.actors.get(event.actor)) and (me := creature_of(actor)):
        _reconsider(me)


def _reconsider(me: Creature) -> None:
    """Follow a change in its health or mana."""
    me.motion.keep_pace()
    if not me.actor.threat or me.brain.wants_turn():
        me.stir()


def _on_cast_ended(world: World, actor: Actor, spell: str, reason: str | None) -> None:
    if me := creature_of(actor):
        me.stir()
        if reason is not None:
            me.brain.cast_failed(spell)


def _on_foes_aura(world: World, actor: Actor, aura: str, source: Actor | None) -> None:
    for foe in actor.threat:
        if me := creature_of(foe):
            fighting.shun_if_due(me, unit_of(world, actor))


def _on_aura(world: World, actor: Actor, aura: str, source: Actor | None) -> None:
    me = creature_of(actor)
    if me is None:
        return
    motion = me.motion
    motion.keep_pace()
    if actor.stunned or actor.frozen:
        motion.stop()
    frightened = actor.alive and (actor.feared or actor.confused)
    kind = motion.kind_in(CONTROLLED)
    if frightened and actor.confused:
        if kind != MoveKind.CONFUSED:
            motion.start(Confused(), CONTROLLED)
    elif frightened:
        if not me.frightened or kind == MoveKind.CONFUSED:
            motion.start(Flee(me if source is None else unit_of(world, source)), CONTROLLED)
    elif me.frightened and kind in (MoveKind.FLEE, MoveKind.CONFUSED):
        motion.expire()
        motion.stop()
    me.frightened = frightened
    fighting.contest(me)
    me.stir()
