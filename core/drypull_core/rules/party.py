"""Party AI: a tank, healers and damage dealers who follow a leader and fight what it pulls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.actor import Actor
from drypull_core.content.schema.spells import Spell
from drypull_core.rules import cast_checks, casting, melee, movement, steering
from drypull_core.space.geometry import distance2

if TYPE_CHECKING:
    from drypull_core.world import World


def think(world: World, actor: Actor) -> None:
    """Take one decision. With no player to lead, the party finds its own fight."""
    if actor.cast is not None or actor.flying:
        return
    if actor.gcd_ends_ms > world.ms and actor.target is not None and not actor.path:
        return
    if actor.spec.ai == "healer" and _tend(world, actor):
        return
    target = _choose_target(actor) or _next_pull(world, actor)
    if target is None:
        _follow_leader(world, actor)
        return
    melee.set_target(world, actor, target)
    if actor.target is not target:
        return
    in_place = steering.close_in(world, actor, target.at, _stand_off2(world, actor))
    for key in actor.spec.spells:
        spell = world.content.spells[key]
        free = in_place or not (spell.cast_ms or spell.channel_ms or spell.repeat_ms)
        if free and _worth_casting(actor, spell, target) and _try(world, actor, key, spell, target):
            return


def leader_of(world: World, actor: Actor) -> Actor | None:
    """Return the first living teammate whom a player controls, on any map."""
    team = actor.spec.team
    mates = (each for each in world.actors.values() if each.controlled and each.alive)
    return next((each for each in mates if each.spec.team == team), None)


def _try(world: World, actor: Actor, key: str, spell: Spell, target: Actor) -> bool:
    if not cast_checks.ready(world, actor, key, spell):
        return False
    aim = casting.resolve_aim(world, actor, spell, target)
    if cast_checks.refusal(world, actor, key, spell, aim):
        return False
    if spell.cast_ms or spell.channel_ms:
        movement.halt(actor)
    casting.begin(world, actor, key, spell, aim)
    return True


def _tend(world: World, actor: Actor) -> bool:
    """Heal, or head for, the friend who is worst off. Return whether anyone needs it."""
    below_pct = world.content.rules.party.heal_below_pct
    hurt = [
        each
        for each in actor.place.teams[actor.spec.team]
        if each.health * 100 < each.spec.max_health * below_pct and each.alive
    ]
    if not hurt:
        return False
    patient = min(hurt, key=lambda each: each.health * 1000 // each.spec.max_health)
    for key in actor.spec.spells:
        spell = world.content.spells[key]
        if spell.target != "friend" or not cast_checks.affords(actor, spell):
            continue
        if spell.aura in patient.auras or ((spell.chain or spell.area) and len(hurt) < 2):
            continue
        if not steering.close_in(world, actor, patient.at, cast_checks.range2(world, actor, spell)):
            return bool(actor.path)
        if _try(world, actor, key, spell, patient):
            return True
    return False


def _choose_target(actor: Actor) -> Actor | None:
    """A tank picks up whatever is loose. The others keep their target, or take the tank's."""
    current = actor.target if actor.target is not None and actor.target.threat else None
    if current is not None and actor.spec.ai != "tank":
        return current
    fighting = [each for each in actor.enemies() if each.threat]
    if not fighting:
        return None
    if actor.spec.ai == "tank":
        loose = [each for each in fighting if each.target and each.target.spec.ai != "tank"]
        return (
            current
            if current and (current in loose or not loose)
            else _nearest(actor, loose or fighting)
        )
    marked = (each.target for each in actor.friends() if each.controlled or each.spec.ai == "tank")
    return next((each for each in marked if each in fighting), None) or _nearest(actor, fighting)


def _next_pull(world: World, actor: Actor) -> Actor | None:
    """With no player leading, the first tank, or failing that the first of the party, pulls."""
    if leader_of(world, actor) is not None or _puller(actor) is not actor:
        return None
    grid = actor.place.grid
    idle = [each for each in actor.enemies() if each.alive and not each.evading]
    return _nearest(actor, [each for each in idle if grid.connected(actor.at, each.at)])


def _puller(actor: Actor) -> Actor:
    able = [each for each in actor.friends() if each.alive and each.spec.ai != "none"]
    return next((each for each in able if each.spec.ai == "tank"), able[0])


def _nearest(actor: Actor, others: list[Actor]) -> Actor | None:
    return min(others, key=lambda each: distance2(actor.at, each.at), default=None)


def _follow_leader(world: World, actor: Actor) -> None:
    melee.set_target(world, actor, None)
    leader = leader_of(world, actor) or _puller(actor)
    if leader is actor:
        return
    if leader.place is actor.place:
        limit2 = actor.place.grid.limit2(world.content.rules.party.follow_yards)
        steering.close_in(world, actor, leader.at, limit2)


def _stand_off2(world: World, actor: Actor) -> int:
    """Return how close to get: within the shortest attack that it can pay for, or melee."""
    if actor.spec.ai != "tank":
        spells = (world.content.spells[key] for key in actor.spec.spells)
        ranges = [
            spell
            for spell in spells
            if spell.target in ("enemy", "ground") and cast_checks.affords(actor, spell)
        ]
        if ranges:
            shortest = min(ranges, key=lambda spell: spell.range_yards)
            return cast_checks.range2(world, actor, shortest)
        if actor.spec.ai == "healer":
            return actor.place.grid.limit2(4 * world.content.rules.party.follow_yards)
    return melee.reach2(world, actor)


def _worth_casting(actor: Actor, spell: Spell, target: Actor) -> bool:
    if spell.target == "friend" or spell.teleport_home:
        return False
    if actor.spec.ai == "healer" and spell.mana and actor.mana * 5 < actor.spec.max_mana * 4:
        return False
    if spell.repeat_ms:
        return actor.repeat is None or actor.repeat.target is not target
    if spell.interrupt:
        return target.cast is not None
    if spell.taunt:
        return target.target is not actor
    if spell.aura is not None and not (spell.damage or spell.weapon_factor):
        return spell.aura not in (actor if spell.target == "self" else target).auras
    return True
