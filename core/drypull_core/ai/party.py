"""Party AI: a tank, healers and damage dealers who follow a leader and fight what it pulls.

The leader is whoever a player controls. With none, the party finds its own fights.
"""

from __future__ import annotations

from drypull_core.ai import hazards, party_spells
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics import control, modifiers
from drypull_core.rules.combat import melee
from drypull_core.rules.movement import gates, steering
from drypull_core.rules.spells.cooldowns import Cooldowns
from drypull_core.schema.actors import PARTY_ROLES
from drypull_core.space.geometry import distance2
from drypull_core.space.grid import BEYOND_ANY_MAP2


def think(world: World, actor: Actor) -> None:
    """Take one decision."""
    if world.grounds and hazards.step_out(world, actor):
        return
    if actor.state[Cooldowns].gcd_ends_ms > world.ms and actor.threat and not actor.walk.path:
        return
    if actor.cast is not None or actor.flying:
        return
    if actor.spec.ai == "healer" and party_spells.tend(world, actor):
        return
    target = _choose_target(actor)
    if target is None:
        leader = _player(world, actor) or _puller(actor)
        target = _next_pull(actor) if leader is actor else _harmless_target(actor, leader)
        if target is None:
            melee.set_target(world, actor, None)
            _travel(world, actor, leader)
            return
    if actor.target is not target:
        melee.set_target(world, actor, target)
    if actor.target is target and not (world.grounds and hazards.bars(world, actor, target)):
        party_spells.fight(world, actor, target)


def _choose_target(actor: Actor) -> Actor | None:
    """A tank picks up whatever is loose. The others keep their target, or take the tank's."""
    current, tanks = actor.target, actor.spec.ai == "tank"
    if current is not None and not current.threat:
        current = None
    if current is not None and not tanks and (not current.auras or _can_be_hurt(current)):
        return current
    fighting = [each for each in actor.enemies() if each.threat]
    fighting = [each for each in fighting if not each.auras or _can_be_hurt(each)] or fighting
    if not fighting:
        return None
    if tanks:
        wanted = party_spells.loose(fighting) or fighting
        return current if current in wanted else _nearest(actor, wanted)
    marked = (each.target for each in actor.friends() if each.controlled or each.spec.ai == "tank")
    return next((each for each in marked if each in fighting), None) or _nearest(actor, fighting)


def _can_be_hurt(enemy: Actor) -> bool:
    return modifiers.scale_pct(enemy, "damage_taken_pct") > 0


def _player(world: World, actor: Actor) -> Actor | None:
    """Return the first living teammate whom a player controls, on any map."""
    team = actor.spec.team
    mates = (each for each in world.actors.values() if each.controlled and each.alive)
    return next((each for each in mates if each.spec.team == team), None)


def _puller(actor: Actor) -> Actor:
    """Return who leads on this map for want of a player: the first tank, or else the first."""
    able = [each for each in actor.friends() if each.alive and each.spec.ai in PARTY_ROLES]
    players = [each for each in able if not each.spec.npc] or able
    return next((each for each in players if each.spec.ai == "tank"), players[0])


def _next_pull(actor: Actor) -> Actor | None:
    if actor.target is not None and not actor.target.evading:
        return actor.target
    grid = actor.place.grid
    for each in actor.rivals_within(BEYOND_ANY_MAP2):
        wanted = not each.spec.object and _is_quarry(each)
        if wanted and grid.connected(actor.at, grid.approach(actor.at, each.at)):
            return each
    return None


def _is_quarry(enemy: Actor) -> bool:
    return enemy.alive and not enemy.evading and not enemy.place.grid.safe(enemy.at)


def _harmless_target(actor: Actor, leader: Actor) -> Actor | None:
    """Return the leader's target, unless it would hunt whoever strikes before the leader does."""
    target = leader.target
    if target is None or target.place is not actor.place or control.hunts(target):
        return None
    return target


def _travel(world: World, actor: Actor, leader: Actor) -> None:
    """Stay with a player, through gates too. With none, all make for a map that has enemies."""
    maps = {leader.map} if leader.controlled else _maps_with_quarry(world, actor)
    # A puller who has nothing to pull here moves on, even from enemies that it cannot reach.
    if leader is actor:
        maps.discard(actor.map)
    elif actor.map in maps:
        maps.clear()
    if maps and not actor.spec.npc and (leg := gates.first_leg(world, actor, maps)):
        steering.head_through(world, actor, *leg)
    elif leader is not actor and leader.place is actor.place:
        limit2 = actor.place.grid.limit2(world.content.rules.party.follow_yards)
        steering.trail(world, actor, leader.at, limit2)


def _maps_with_quarry(world: World, actor: Actor) -> set[str]:
    everyone = world.actors.values() if world.content.gates else ()
    return {each.map for each in everyone if actor.is_enemy_of(each) and _is_quarry(each)}


def _nearest(actor: Actor, others: list[Actor]) -> Actor | None:
    return min(others, key=lambda each: distance2(actor.at, each.at), default=None)
