"""What a spell's effects do to one target."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache, partial

from drypull_core.engine.actor import Actor, Cast
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import ChainHop
from drypull_core.rules.basics import bodies, immunity, mana, moments, values
from drypull_core.rules.combat import aura_ticks, auras, damage, dispels, lifecycle, melee, threat
from drypull_core.rules.movement import knockback, push, walking
from drypull_core.rules.spells import aura_fields, casting, chain, triggers
from drypull_core.rules.spells.cooldowns import Cooldowns
from drypull_core.rules.spells.hits import Hit, Plan, Reach
from drypull_core.schema.effects import Effect
from drypull_core.schema.spells import Occasion, Spell
from drypull_core.support.exact import times
from drypull_core.support.limits import whole_ticks

Landed = Sequence[tuple[Reach, Hit]]
_ZERO = Decimal(0)


def strike(world: World, caster: Actor, cast: Cast, planned: Plan, target: Actor) -> None:
    """Apply to one target all the effects that reach it, or say why they do not."""
    own = planned.by_target[target]
    reach, hit = own[0]
    if cast.spell.is_one_blow and reach.damage and not cast.amounts and hit.lands:
        blow(world, caster, cast, target, reach.damage[0] // reach.damage[1])
        return
    if world.actors.get(target.key) is not target:
        return
    if hit.hop is not None and hit.origin is not None:
        world.emit(ChainHop(caster.key, cast.key, hit.hop, hit.origin.key, target.key, hit.factor))
    landed = own if len(own) == 1 and hit.lands else [each for each in own if each[1].lands]
    if landed:
        _provoke(world, caster, cast, target, _hurts(landed), len(planned.by_target))
        _apply(world, caster, cast, target, landed)
    elif hit.hidden:
        away = caster.place.grid.yards_between(caster.at, target.at)
        world.why("chain", target.key, "no_sight", f"{away} from {caster.name}", caster)
    elif hit.missed:
        _miss(world, caster, cast, target, own)
    elif hit.evaded:
        world.why("spell", target.key, "evading", cast.spell.name, caster)
    elif hit.reflected:
        world.why("spell", target.key, "reflected", cast.spell.name, caster)
        threat.add(world, target, caster, 0)
        _apply(world, caster, cast, caster, [each for each in own if each[1].reflected])
    else:
        world.why("spell", target.key, "immune", f"to {hit.immune_to}: {cast.spell.name}", caster)
        if not cast.spell.helpful and cast.spell.provokes:
            threat.add(world, target, cast.source or caster, 0)


def blow(world: World, caster: Actor, cast: Cast, target: Actor, amount: int) -> None:
    """Land a spell that `is_one_blow`. It is what `strike` comes to, with less to ask."""
    if world.actors.get(target.key) is not target:
        return
    spell, source = cast.spell, cast.source or caster
    if target.auras or world.content.rules.spells.combat_before_damage:
        _provoke(world, caster, cast, target, True, 1)
    damage.deal(
        world, source, target, amount, spell=cast.key, school=spell.school,
        threat_factor=spell.threat_factor,
    )  # fmt: skip
    _after_hit(world, caster, cast, target, source)


def give_auras(
    world: World, caster: Actor, cast: Cast, target: Actor, effects: Sequence[Effect]
) -> None:
    """Apply each aura that these effects bring, with all the parts that they name."""
    source = cast.source or caster
    for key in dict.fromkeys(each.aura for each in effects if each.aura and not each.lasts):
        bringing = [each for each in effects if each.aura == key and not each.lasts]
        borne = [each for each in bringing if not aura_fields.spares_carrier(cast.spell, each)]
        active = None
        if borne:
            parts = aura_fields.parts_of(borne)
            amounts = {each.aura_part: cast.amount_for(each) for each in borne}
            active = auras.put(
                world, target, key, source, cast.key, part_keys=parts, amounts=amounts
            )
        if active is not None:
            cast.held.append((target, active))
        if radiating := [each for each in bringing if each.radiates_yards]:
            aura_fields.radiate(world, target, source, cast, radiating, active)


def _miss(world: World, caster: Actor, cast: Cast, target: Actor, own: Landed) -> None:
    if cast.channelling and not cast.spell.channel_holds_auras:
        return
    damage.miss(world, caster, target, cast.key)
    for reach, _ in own:
        if reach.effect.push is not None:
            push.push(world, caster, target, reach.effect.push)


def _provoke(
    world: World, caster: Actor, cast: Cast, target: Actor, hurts: bool, sharing: int
) -> None:
    """Start the fight, or bring a helper into it. Damage otherwise does so by itself."""
    spell, source = cast.spell, cast.source or caster
    if not spell.provokes:
        return
    if spell.helpful:
        if not cast.by_aura:
            threat.assist(world, source, target, spell.cast_threat // sharing)
        return
    early = world.content.rules.spells.combat_before_damage
    if spell.cast_threat or not (early or hurts):
        threat.add(world, target, source, spell.cast_threat // sharing)
    elif early:
        threat.join(world, target, source)
    if target.auras and caster.is_enemy_of(target):
        auras.end_on(world, target, "spell_hit")


def _hurts(landed: Landed) -> bool:
    return landed[0][0].damage is not None or any(reach.damage is not None for reach, _ in landed)


def _apply(world: World, caster: Actor, cast: Cast, target: Actor, landed: Landed) -> None:
    source = cast.source or caster
    if len(landed) == 1 and landed[0][0].effect.only_damages:
        _hurt(world, source, cast, target, landed)
    elif world.content.rules.spells.damage_last and _hurts(landed):
        # The cache makes it run once: within the blow, or after one that did not land.
        the_rest = cache(partial(_apply_the_rest, world, caster, cast, target, landed))
        _hurt(world, source, cast, target, landed, the_rest)
        the_rest()
    else:
        _hurt(world, source, cast, target, landed)
        _apply_the_rest(world, caster, cast, target, landed)
    _after_hit(world, caster, cast, target, source)


def _after_hit(world: World, caster: Actor, cast: Cast, target: Actor, source: Actor) -> None:
    early = world.content.rules.spells.combat_before_damage
    if early and cast.spell.provokes and not cast.spell.helpful:
        threat.add(world, target, source, 0)
    if caster.auras or target.auras:
        moments.STRUCK(world, source, target, _occasion(cast.spell), cast.triggered)
    for listener in world.listeners[moments.SPELL_HIT]:
        listener(world, caster, target, cast.key)


def _apply_the_rest(world: World, caster: Actor, cast: Cast, target: Actor, landed: Landed) -> None:
    """Do all but the damage."""
    for reach, hit in landed:
        _restore(world, cast.source or caster, cast, target, reach, hit)
        _hinder(world, caster, cast, target, reach.effect)
        _move(world, caster, target, reach)
        if reach.effect.dispel is not None:
            dispels.dispel(world, caster, target, reach.effect.dispel)
        if reach.effect.remove_aura is not None:
            auras.remove(world, target, reach.effect.remove_aura)
    bringing = [reach.effect for reach, _ in landed if reach.effect.aura]
    if bringing and (not target.evading or (target is caster and cast.spell.effects)):
        give_auras(world, caster, cast, target, bringing)
    for reach, _ in landed:
        _reward(world, target, reach.effect)
        _follow_up(world, caster, cast, target, reach)


def _scaled(world: World, base: tuple[int, int], hit: Hit) -> int:
    if hit.hop is None:
        return base[0] // base[1]
    return chain.amount(world.content.rules.chain, base, hit.factor)


def _hurt(
    world: World,
    source: Actor,
    cast: Cast,
    target: Actor,
    landed: Landed,
    meanwhile: Callable[[], None] | None = None,
) -> None:
    """Deal the damage of all the effects as one hit."""
    total, leech_factor, first = 0, _ZERO, None
    for reach, hit in landed:
        effect, burnt = reach.effect, 0
        if effect.mana_drain:
            most = world.dice.roll(source.key, "mana", effect.mana_drain)
            taken = aura_ticks.drain(world, source, target, most, effect.leech_factor)
            burnt = times(taken, effect.burn_factor)
        if reach.damage is not None or burnt:
            total += burnt + _scaled(world, reach.damage or (0, 1), hit)
            first = first or (effect, hit)
            if effect.leech_factor and not effect.mana_drain:
                leech_factor = max(leech_factor, effect.leech_factor)
    if first is None or (not total and cast.spell.effects):
        return
    (effect, hit), periodic = first, cast.channelling and cast.ticking
    lost = damage.deal(
        world, source, target, total, spell=cast.key, school=cast.spell.school, periodic=periodic,
        hop=hit.hop, threat_factor=effect.threat_factor, meanwhile=meanwhile,
    )  # fmt: skip
    if leech_factor:
        aura_ticks.leech(world, source, lost, leech_factor, cast.key, periodic)


def _restore(
    world: World, source: Actor, cast: Cast, target: Actor, reach: Reach, hit: Hit
) -> None:
    effect, spec = reach.effect, target.spec
    if effect.heal or effect.heal_current_pct or effect.heal_max_pct:
        shares = target.health * effect.heal_current_pct + spec.max_health * effect.heal_max_pct
        amount = _scaled(world, (reach.healing * 100 + shares, 100), hit)
        damage.heal(
            world, source, target, amount, spell=cast.key, periodic=cast.ticking, hop=hit.hop
        )
    if effect.mana_gain or effect.mana_gain_pct:
        flat = world.dice.roll(source.key, "mana", effect.mana_gain)
        amount = flat + spec.max_mana * effect.mana_gain_pct // 100
        mana.change(world, target, amount)
        threat.assist(world, source, target, amount * world.content.rules.threat.heal_pct // 100)


def _hinder(world: World, caster: Actor, cast: Cast, target: Actor, effect: Effect) -> None:
    if effect.interrupt:
        _interrupt(world, caster, cast.spell, target, effect.lockout_ms)
    if effect.taunt:
        threat.put_on_top(world, target, caster)
    if caster in target.threat and (effect.match_threat or effect.threat or effect.threat_pct):
        held = target.threat[caster]
        wanted = max(target.threat.values()) if effect.match_threat else held
        wanted = max(wanted * (100 + effect.threat_pct) // 100 + effect.threat, 0)
        threat.add(world, target, caster, wanted - held)


def _interrupt(world: World, caster: Actor, spell: Spell, target: Actor, lockout_ms: int) -> None:
    if target.cast is None:
        world.why("interrupt", target.key, "not_casting", "", caster)
        return
    broken = target.cast.spell
    if not broken.interruptible:
        world.why("interrupt", target.key, "uninterruptible", broken.name, caster)
        return
    for school in (broken.school, *broken.other_schools) if lockout_ms else ():
        target.state[Cooldowns].locked_ms[school] = world.ms + whole_ticks(lockout_ms)
    casting.cancel(world, target, f"{caster.name}'s {spell.name}")


def _move(world: World, caster: Actor, target: Actor, reach: Reach) -> None:
    effect = reach.effect
    if effect.push is not None:
        push.push(world, caster, target, effect.push)
    if target.place is not caster.place or target.spec.object:
        return
    origin = reach.place if effect.spot else bodies.position(caster)
    if effect.knockback_yards and immunity.first(target, ("being_thrown",)):
        world.why("push", target.key, "immune", "so not thrown", caster)
    elif effect.knockback_yards:
        knockback.knock_back(
            world, caster, target, origin, float(effect.knockback_yards), effect.knockback_ms
        )
    if effect.pull:
        knockback.pull(world, caster, target, origin)
    if effect.teleport and reach.off_map:
        world.why("spell", target.key, "unmodelled", "a teleport beyond this map", caster)
    elif effect.teleport and target.alive and not target.flying:
        walking.teleport(
            world, target, caster.map, caster.place.grid.nearest_free(reach.place) or target.at
        )


def _reward(world: World, target: Actor, effect: Effect) -> None:
    if target.spec.npc:
        return
    if effect.give_item:
        values.change(world, target, "items", (*target.items, effect.give_item))
    if effect.kill_credit:
        moments.KILL_CREDITED(world, target, effect.kill_credit)
    if effect.quest_credit:
        moments.QUEST_CREDITED(world, target, effect.quest_credit)


def _follow_up(world: World, caster: Actor, cast: Cast, target: Actor, reach: Reach) -> None:
    effect, trigger = reach.effect, reach.effect.trigger
    if effect.extra_swings:
        melee.swing_again(world, target, effect.extra_swings)
    if effect.kill and target.alive and not target.spec.object:
        # Scripts hear of it as a blow for all that is left, but cannot lessen it.
        moments.DAMAGING(world, target, caster, target.health, cast.key)
        if target.alive:
            lifecycle.kill(world, target, caster)
    if trigger is not None and not trigger.once and not trigger.at_launch:
        triggers.from_spell(world, caster, cast, trigger, target, reach.place)
    if effect.effect is not None:
        world.plugin_methods["spell_effect"][effect.effect](caster, target)


def _occasion(spell: Spell) -> Occasion:
    if spell.attack_class == "melee":
        return "melee_spell"
    if spell.attack_class == "ranged":
        return "ranged_spell"
    return "helpful_spell" if spell.helpful or spell.target == "friend" else "harmful_spell"
