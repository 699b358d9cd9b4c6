"""What a spell does when it goes, or when its channel ticks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from drypull_core.engine.actor import Actor, Cast
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import ChainHop
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import auras, damage, threat
from drypull_core.rules.movement import push, walking
from drypull_core.rules.spells import area, casting, chain, summons
from drypull_core.rules.spells.hits import Hit, Spared
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import Point


class Plan(NamedTuple):
    """All of a spell's targets, chosen before any is touched."""

    hits: Sequence[Hit]
    centre: Point | None = None
    about: str = ""
    spared: Sequence[Spared] = ()


def plan(world: World, caster: Actor, cast: Cast) -> Plan:
    """Choose the targets, and roll for misses."""
    spell, target = cast.spell, cast.target

    def misses(each: Actor) -> bool:
        if cast.channelling:
            return each in cast.missed
        return each.is_enemy_of(caster) and damage.misses(world, caster, each)

    if spell.area is not None:
        centre = caster.at if spell.area.around == "caster" else cast.at or (target or caster).at
        hit, spared = area.select(spell.area, caster, centre, _candidates(caster, spell))
        return Plan([Hit(each, misses(each)) for each in hit], centre, "area", spared)
    if target is None:
        return Plan((), cast.at)
    if spell.chain is None:
        return Plan((Hit(target, misses(target)),))
    candidates = _candidates(caster, spell)
    hits, spared = chain.select(
        spell.chain, world.content.rules, caster, target, candidates, misses
    )
    return Plan(hits, None, "chain", spared)


def carry_out(world: World, caster: Actor, cast: Cast, planned: Plan) -> None:
    """Apply the spell to each target in turn. Damage and healing are rolled once for them all."""
    spell = cast.spell
    if spell.area is not None and planned.centre is not None:
        area.announce(world, caster, cast.key, spell.area, planned.centre)
    base = _base_damage(world, caster, spell) if spell.damage or spell.weapon_factor else None
    healing = world.dice.roll(caster.key, "heal", spell.heal) if spell.heal else 0
    for hit in planned.hits:
        target = hit.target
        if hit.hop is not None and hit.origin is not None:
            origin = hit.origin.key
            world.emit(ChainHop(caster.key, cast.key, hit.hop, origin, target.key, hit.factor))
        if hit.hidden:
            away = caster.place.grid.yards_between(caster.at, target.at)
            world.why("chain", target.key, "no_sight", f"{away} from {caster.name}", caster)
        elif not hit.missed:
            _strike(world, caster, cast, hit, base, healing)
        elif not cast.channelling:
            damage.miss(world, caster, target, cast.key)
            if spell.push is not None:
                push.push(world, caster, target, spell.push)
    if not cast.channelling:
        explain(world, caster, planned)
    if spell.summon is not None:
        summons.summon(world, caster, spell.summon)
    if spell.teleport_home and caster.alive:
        walking.teleport(world, caster, *caster.home)


def explain(world: World, caster: Actor, planned: Plan) -> None:
    """Say why each of those who were passed over was."""
    for each in planned.spared:
        world.why(planned.about, each.actor.key, each.reason, each.detail, caster)


def _candidates(caster: Actor, spell: Spell) -> list[Actor]:
    return caster.friends() if spell.target == "friend" else caster.enemies()


def _base_damage(world: World, caster: Actor, spell: Spell) -> tuple[int, int]:
    """Return the damage as an exact fraction, so that a chain rounds only once."""
    flat = world.dice.roll(caster.key, "spell", spell.damage)
    if not spell.weapon_factor:
        return flat, 1
    top, bottom = max(spell.weapon_factor, caster.spec.skill_multiplier).as_integer_ratio()
    return flat * bottom + damage.attack_roll(world, caster) * top, bottom


def _scaled(world: World, base: tuple[int, int], hit: Hit) -> int:
    if hit.hop is None:
        return base[0] // base[1]
    return chain.amount(world.content.rules.chain, base, hit.factor)


def _strike(
    world: World, caster: Actor, cast: Cast, hit: Hit, base: tuple[int, int] | None, healing: int
) -> None:
    key, spell, target, periodic = cast.key, cast.spell, hit.target, cast.channelling
    if base is not None:
        damage.deal(
            world, caster, target, _scaled(world, base, hit), spell=key, school=spell.school,
            periodic=periodic, hop=hit.hop, threat_factor=spell.threat_factor,
        )  # fmt: skip
    else:
        threat.add(world, target, caster, 0)
    if spell.heal or spell.heal_current_pct:
        amount = _scaled(world, (healing * 100 + target.health * spell.heal_current_pct, 100), hit)
        damage.heal(world, caster, target, amount, spell=key, periodic=periodic, hop=hit.hop)
    if spell.interrupt and target.cast is None:
        world.why("interrupt", target.key, "not_casting", "", caster)
    elif spell.interrupt:
        casting.cancel(world, target, f"{caster.name}'s {spell.name}")
    if spell.taunt:
        threat.put_on_top(world, target, caster)
    if spell.push is not None:
        push.push(world, caster, target, spell.push)
    if spell.aura is not None and not target.evading:
        auras.apply(world, target, spell.aura, caster, key)
    if spell.effect is not None:
        world.plugin_methods["spell_effect"][spell.effect](caster, target)
    moments.SPELL_HIT(world, caster, target, key)
