"""Which spell party AI casts, and from how far. It tries an actor's `spells` in order."""

from __future__ import annotations

from dataclasses import dataclass

from msgspec import Struct

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics import bodies
from drypull_core.rules.combat import melee
from drypull_core.rules.movement import steering, walking
from drypull_core.rules.spells import area, cast_checks, casting, shots, summons
from drypull_core.schema import Content
from drypull_core.schema.actors import Template
from drypull_core.schema.spells import Spell
from drypull_core.space.geometry import distance2
from drypull_core.space.grid import BEYOND_ANY_MAP2, Grid


class _Attack(Struct, frozen=True):
    key: str
    spell: Spell
    needs_standing: bool
    range2: int


@dataclass(slots=True)
class Kit:
    """What follows from an actor's spells, until its keys, the content or the map change."""

    spec: Template | None = None
    content: Content | None = None
    grid: Grid | None = None
    attacks: tuple[_Attack, ...] = ()
    """The spells that it may use in a fight, in order."""
    stand_off2: int | None = None
    """How close it gets, unless that depends on what it can pay for."""


def fight(world: World, actor: Actor, target: Actor) -> None:
    """Get within reach of `target`, and cast the first spell that is worth it."""
    kit = actor.state[Kit]
    if not (
        kit.spec is actor.spec and kit.content is world.content and kit.grid is actor.place.grid
    ):
        kit = actor.state[Kit] = _kit(world, actor)
    in_place = steering.close_in(
        world, actor, target.at, kit.stand_off2 or _stand_off2(world, actor)
    )
    # Between fields, only `cast_checks` can tell the distance.
    away2 = 0 if actor.exact or target.exact else distance2(actor.at, target.at)
    for attack in kit.attacks:
        if away2 > attack.range2 or (attack.needs_standing and not in_place):
            continue
        key, spell = attack.key, attack.spell
        wanted = cast_checks.ready(world, actor, key, spell) and _worth(world, actor, spell, target)
        if wanted and _try(world, actor, key, spell, target):
            return


def tend(world: World, actor: Actor) -> bool:
    """Heal, or head for, the friend who is worst off. Return whether that took its turn."""
    place, team = actor.place, actor.spec.team
    if team in place.unhurt:
        return False
    below_pct = world.content.rules.party.heal_below_pct
    hurt = [
        each
        for each in place.teams[team]
        if each.health * 100 < each.spec.max_health * below_pct
        and each.alive
        and not each.spec.object
    ]
    if not hurt:
        place.unhurt.add(team)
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
        if cast_checks.ready(world, actor, key, spell) and _try(world, actor, key, spell, patient):
            return True
    return False


def loose(enemies: list[Actor]) -> list[Actor]:
    """Return those that are attacking someone who is no tank."""
    return [each for each in enemies if each.target and each.target.spec.ai != "tank"]


def _try(world: World, actor: Actor, key: str, spell: Spell, target: Actor) -> bool:
    aim = casting.resolve_aim(world, actor, spell, target)
    if cast_checks.refusal(world, actor, key, spell, aim):
        return False
    if spell.cast_ms or spell.channel_ms:
        walking.halt(actor)
    casting.begin(world, actor, key, spell, aim)
    return True


def _kit(world: World, actor: Actor) -> Kit:
    spells = [(key, world.content.spells[key]) for key in actor.spec.spells]
    attacks = tuple(
        _Attack(
            key,
            spell,
            bool(spell.cast_ms or spell.channel_ms or spell.repeat_ms),
            BEYOND_ANY_MAP2 if spell.target == "self" else cast_checks.range2(world, actor, spell),
        )
        for key, spell in spells
        if spell.target != "friend" and not spell.teleport_home
    )
    pays = any(spell.mana or spell.mana_pct for _, spell in spells)
    stand_off2 = None if pays else _stand_off2(world, actor)
    return Kit(actor.spec, world.content, actor.place.grid, attacks, stand_off2)


def _stand_off2(world: World, actor: Actor) -> int:
    """Return how close to get: within the shortest attack that it can pay for, or melee."""
    if actor.spec.ai == "tank":
        return melee.reach2(actor)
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
    return melee.reach2(actor)


def _worth(world: World, actor: Actor, spell: Spell, target: Actor) -> bool:
    """Tell whether a cast now would do some good, rather than waste mana or a cooldown."""
    if spell.mana and actor.spec.ai == "healer":
        reserve_pct = world.content.rules.party.healer_reserve_pct
        if actor.mana * 100 < actor.spec.max_mana * reserve_pct:
            return False
    if spell.area is not None and (spell.target == "self" or spell.area.around == "caster"):
        rules = world.content.rules.range
        ahead = bodies.towards(actor, target.at) if spell.area.shape == "cone" else (0, 0)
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
        return bool(loose([target])) and target.target is not actor
    return spell.aura is None or spell.aura not in target.auras


def _helps_itself(world: World, actor: Actor, spell: Spell) -> bool:
    """Buffs and summons wait for the fight, and heals and shields until it is hurt."""
    if not actor.threat or spell.aura in actor.auras:
        return False
    aura = world.content.auras[spell.aura] if spell.aura else None
    if spell.heal or spell.heal_current_pct or (aura and (aura.heal or aura.damage_taken_pct < 0)):
        return actor.health * 100 < actor.spec.max_health * world.content.rules.party.heal_below_pct
    return spell.summon is None or summons.missing(world, actor, spell.summon) > 0
