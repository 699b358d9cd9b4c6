"""Which spell party AI casts, and from how far. It tries an actor's `spells` in order."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics import bodies
from drypull_core.rules.combat import melee
from drypull_core.rules.movement import steering, walking
from drypull_core.rules.spells import area, cast_checks, casting, shots, summons
from drypull_core.schema.spells import Spell


def fight(world: World, actor: Actor, target: Actor) -> None:
    """Get within reach of `target`, and cast the first spell that is worth it."""
    in_place = steering.close_in(world, actor, target.at, _stand_off2(world, actor))
    spells = world.content.spells
    for key in actor.spec.spells:
        spell = spells[key]
        if not in_place and (spell.cast_ms or spell.channel_ms or spell.repeat_ms):
            continue
        wanted = cast_checks.ready(world, actor, key, spell) and _worth(world, actor, spell, target)
        if wanted and _try(world, actor, key, spell, target):
            return


def tend(world: World, actor: Actor) -> bool:
    """Heal, or head for, the friend who is worst off. Return whether that took its turn."""
    below_pct = world.content.rules.party.heal_below_pct
    hurt = [
        each
        for each in actor.place.teams[actor.spec.team]
        if each.health * 100 < each.spec.max_health * below_pct
        and each.alive
        and not each.spec.object
    ]
    if not hurt:
        return False
    patient = min(hurt, key=lambda each: each.health * 1000 // each.spec.max_health)
    for key in actor.spec.spells:
        spell = world.content.spells[key]
        if spell.target != "friend" or not cast_checks.affords(world, actor, spell):
            continue
        if spell.aura in patient.auras or ((spell.chain or spell.area) and len(hurt) < 2):
            continue
        if not steering.close_in(world, actor, patient.at, cast_checks.range2(world, actor, spell)):
            return bool(actor.walk.path)
        if _try(world, actor, key, spell, patient):
            return True
    return False


def is_loose(enemy: Actor) -> bool:
    """Tell whether an enemy is attacking someone who is no tank."""
    return enemy.target is not None and enemy.target.spec.ai != "tank"


def _try(world: World, actor: Actor, key: str, spell: Spell, target: Actor) -> bool:
    aim = casting.resolve_aim(world, actor, spell, target)
    if cast_checks.refusal(world, actor, key, spell, aim):
        return False
    if spell.cast_ms or spell.channel_ms:
        walking.halt(actor)
    casting.begin(world, actor, key, spell, aim)
    return True


def _stand_off2(world: World, actor: Actor) -> int:
    """Return how close to get: within the shortest attack that it can pay for, or melee."""
    if actor.spec.ai == "tank":
        return melee.reach2(world, actor)
    shortest = None
    for key in actor.spec.spells:
        spell = world.content.spells[key]
        closer = shortest is None or spell.range_yards < shortest.range_yards
        if (
            closer
            and spell.target in ("enemy", "ground")
            and cast_checks.affords(world, actor, spell)
        ):
            shortest = spell
    if shortest is not None:
        return cast_checks.range2(world, actor, shortest)
    if actor.spec.ai == "healer":
        return actor.place.grid.limit2(world.content.rules.party.healer_stand_off_yards)
    return melee.reach2(world, actor)


def _worth(world: World, actor: Actor, spell: Spell, target: Actor) -> bool:
    """Tell whether a cast now would do some good, rather than waste mana or a cooldown."""
    if spell.target == "friend" or spell.teleport_home:
        return False
    saving = spell.mana and actor.spec.ai == "healer"
    reserve_pct = world.content.rules.party.healer_reserve_pct
    if saving and actor.mana * 100 < actor.spec.max_mana * reserve_pct:
        return False
    if spell.area is not None and (spell.target == "self" or spell.area.around == "caster"):
        rules, ahead = world.content.rules.range, bodies.towards(actor, target.at)
        return bool(area.select(spell.area, actor, actor.at, [target], rules, ahead)[0])
    if spell.target == "self":
        return _helps_itself(world, actor, spell)
    if spell.repeat_ms:
        return not shots.aimed_at(actor, target)
    if spell.damage or spell.weapon_factor:
        return True
    if spell.interrupt:
        return target.cast is not None
    if spell.taunt:
        return is_loose(target) and target.target is not actor
    return spell.aura is None or spell.aura not in target.auras


def _helps_itself(world: World, actor: Actor, spell: Spell) -> bool:
    """Buffs and summons wait for the fight, and heals and shields until it is hurt."""
    if not actor.threat or spell.aura in actor.auras:
        return False
    aura = world.content.auras[spell.aura] if spell.aura else None
    if spell.heal or spell.heal_current_pct or (aura and (aura.heal or aura.damage_taken_pct < 0)):
        return actor.health * 100 < actor.spec.max_health * world.content.rules.party.heal_below_pct
    return spell.summon is None or summons.missing(world, actor, spell.summon) > 0
