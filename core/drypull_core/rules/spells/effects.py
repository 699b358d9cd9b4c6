"""Taking a spell to its targets and its place: at once, on a channel's tick, or as a missile."""

from __future__ import annotations

import math

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, Cast, key_of
from drypull_core.engine.place import Place
from drypull_core.engine.world import World
from drypull_core.feed.events.spells import MissileLaunched
from drypull_core.rules.basics import bodies, immunity, moments
from drypull_core.rules.combat import auras, damage
from drypull_core.rules.movement import knockback, walking
from drypull_core.rules.spells import area, aura_fields, strikes, summons, triggers
from drypull_core.rules.spells.hits import Plan, Reach
from drypull_core.schema.effects import Effect
from drypull_core.space.geometry import Point
from drypull_core.support import limits

_SHORTEST_FLIGHT_YARDS = 5


def launch(world: World, caster: Actor, cast: Cast, planned: Plan) -> None:
    """Do what comes before a spell's effects, even a missile's: early triggers, and a charge."""
    for reach in planned.reaches:
        effect = reach.effect
        if effect.trigger is not None and effect.trigger.at_launch:
            landed = [hit.target for hit in reach.hits if hit.lands]
            for target in [None] if effect.trigger.once else landed:
                triggers.from_spell(world, caster, cast, effect.trigger, target, reach.place)
        if effect.charge and not caster.frozen:
            aim = reach.place if effect.spot or not reach.hits else reach.hits[0].target
            if not moments.CHARGING(world, caster, cast.spell, effect, aim):
                knockback.charge(world, caster, cast.key, aim.at if isinstance(aim, Actor) else aim)


def deliver(world: World, caster: Actor, cast: Cast, planned: Plan) -> None:
    """Apply a spell that has gone, or send its missiles off."""
    if not cast.spell.missile_speed_yards:
        carry_out(world, caster, cast, planned)
        return
    _roll(world, caster, cast, planned)
    if planned.place is not None:
        _fly(world, caster, cast, planned, None, planned.place)
        return
    _cover(world, caster, cast, planned)
    for target in planned.by_target:
        if target is caster:
            strikes.strike(world, caster, cast, planned, target)
        else:
            _fly(world, caster, cast, planned, target, target.at)
    _finish(world, caster, cast, planned)


def carry_out(world: World, caster: Actor, cast: Cast, planned: Plan) -> None:
    """Apply the spell to each target in turn. Damage and healing are rolled once for them all."""
    if planned.centre is not None:
        _cover(world, caster, cast, planned)
    _roll(world, caster, cast, planned)
    for target in planned.by_target:
        strikes.strike(world, caster, cast, planned, target)
    _finish(world, caster, cast, planned)


def base_damage(world: World, caster: Actor, effect: Effect) -> tuple[int, int]:
    """Roll an effect's damage, and return it as an exact fraction."""
    flat = world.dice.roll(caster.key, "spell", effect.damage) if effect.damage else 0
    if not effect.weapon_factor:
        return flat, 1
    top, bottom = max(effect.weapon_factor, caster.spec.skill_multiplier).as_integer_ratio()
    return flat * bottom + damage.attack_roll(world, caster) * top, bottom


def explain(world: World, caster: Actor, planned: Plan) -> None:
    """Say why each of those who were passed over was, unless another effect reached them."""
    told = set()
    for reach in planned.reaches:
        for each in reach.spared:
            reached = each.actor in planned.by_target and each.actor is not caster
            if not reached and each.actor not in told:
                told.add(each.actor)
                world.why(reach.about, each.actor.key, each.reason, each.detail, caster)


def _cover(world: World, caster: Actor, cast: Cast, planned: Plan) -> None:
    """Announce each of the spell's areas once."""
    shown = []
    for reach in planned.reaches:
        if reach.centre is None or reach.effect.lasts:
            continue
        if (covered := (reach.effect.area, reach.centre)) not in shown:
            shown.append(covered)
            area.announce(world, caster, cast.key, reach, reach.centre)


def _roll(world: World, caster: Actor, cast: Cast, planned: Plan) -> None:
    for reach in planned.reaches:
        effect = reach.effect
        if effect.damage or effect.weapon_factor:
            top, bottom = base_damage(world, caster, effect)
            shares = sum(hit.lands for hit in reach.hits) if cast.spell.shares_damage else 1
            reach.damage = top, bottom * (shares or 1)
        if effect.heal:
            reach.healing = world.dice.roll(caster.key, "heal", effect.heal)


def _finish(world: World, caster: Actor, cast: Cast, planned: Plan) -> None:
    """Do what the spell does at its place, or to its caster."""
    first, *others = planned.reaches
    if (first.spared or others) and (not cast.channelling or cast.spell.channel_holds_auras):
        explain(world, caster, planned)
    if first.effect.only_damages and not others:
        return
    aura_fields.lay(world, caster, cast, [each for each in planned.reaches if each.effect.lasts])
    for reach in planned.reaches:
        if caster.key in world.actors:
            _at_place(world, caster, cast, reach)


def _at_place(world: World, caster: Actor, cast: Cast, reach: Reach) -> None:
    effect, trigger = reach.effect, reach.effect.trigger
    if trigger is not None and trigger.once and not trigger.at_launch:
        triggers.from_spell(world, caster, cast, trigger, None, reach.place)
    if effect.caster_loses is not None:
        auras.remove(world, caster, effect.caster_loses)
    if effect.summon is not None:
        summons.summon(world, caster, effect.summon, reach.place)
    if effect.teleport_home and caster.alive:
        walking.teleport(world, caster, *caster.home)
    if effect.unmodelled:
        world.why("spell", cast.key, "unmodelled", effect.unmodelled, caster)


def _fly(
    world: World, caster: Actor, cast: Cast, planned: Plan, target: Actor | None, end: Point
) -> None:
    """Send one missile off: at a target, or with every effect to a field."""
    rules = world.content.rules
    goal = end if target is None else bodies.position(target)
    yards = bodies.yards_apart(caster.place.grid, bodies.position(caster), goal)
    if target is not None:
        yards = max(yards - float(rules.range.reach_yards), _SHORTEST_FLIGHT_YARDS)
    exact_ms = math.floor(min(yards * 1000 / float(cast.spell.missile_speed_yards), limits.RUN_MS))
    late = rules.spells.late_start and not cast.total_ms
    flight_ms = limits.period_ms(exact_ms + (limits.TICK_MS if late else 0))
    lands_ms = world.ms + flight_ms
    world.emit(
        MissileLaunched(caster.key, cast.key, key_of(target), caster.map, caster.at, end, lands_ms)
    )
    world.schedule(flight_ms, timers.CASTS, _arrive, caster, cast, planned, target, caster.place)


def _arrive(
    world: World, caster: Actor, cast: Cast, planned: Plan, target: Actor | None, place: Place
) -> None:
    """Land a missile. It outlasts its caster's death, but not its leaving the map."""
    if world.actors.get(caster.key) is not caster or caster.place is not place:
        return
    if target is None:
        _cover(world, caster, cast, planned)
    for each in planned.by_target if target is None else [target]:
        if each.place is place and (each.alive or cast.spell.hits_dead):
            immune_to = immunity.to_spell(caster, each, cast.key, cast.spell)
            evaded = (
                each.evading and each is not caster and world.content.rules.spells.evading_avoids
            )
            for _, hit in planned.by_target[each]:
                hit.immune_to, hit.evaded = hit.immune_to or immune_to, hit.evaded or evaded
            strikes.strike(world, caster, cast, planned, each)
    if target is None:
        _finish(world, caster, cast, planned)
