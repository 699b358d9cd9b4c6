"""The events that the server tests for, whenever a row's timer has run out."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import geometry, hostility
from drypull_core.azerothcore.creatures.units import Creature, GameObject, Player, Unit
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import HOLDS, Found, polled
from drypull_core.azerothcore.smartai.script import Script
from drypull_core.azerothcore.smartai.targets import by_guid
from drypull_core.rules.combat import auras

_RANGE_RETRY_MS = (1200, 1200)
_FRIEND_RETRY_MS = (1000, 3000)
_TARGETS_THAT_ARE_FRIENDS = (
    "creatures_in_range", "creature_by_guid", "creatures_within", "closest_creature",
    "closest_player", "players_in_range", "players_within",
)  # fmt: skip


@polled("in_combat", "out_of_combat", "update")
def timer(script: Script) -> Found:
    return HOLDS


@polled(in_combat=True)
def health(script: Script, health_min_pct: int, health_max_pct: int) -> Found:
    return _if(health_min_pct <= _health_pct(script.me) <= health_max_pct)


@polled(in_combat=True)
def mana(script: Script, mana_min_pct: int, mana_max_pct: int) -> Found:
    return _if(mana_min_pct <= _mana_pct(script.me) <= mana_max_pct)


@polled()
def has_aura(script: Script, spell: int, stacks: int) -> Found:
    """With no stacks asked for, it holds while the aura is missing."""
    count = stacks_of(script.me, spell)
    return _if(count >= stacks if stacks else not count)


# Its victim


@polled(in_combat=True, about_others=True)
def victim_health(script: Script, health_min_pct: int, health_max_pct: int) -> Found:
    victim = script.me.victim
    return _if(victim and health_min_pct <= _health_pct(victim) <= health_max_pct, victim)


@polled(in_combat=True, about_others=True)
def victim_mana(script: Script, mana_min_pct: int, mana_max_pct: int) -> Found:
    victim = script.me.victim
    return _if(victim and mana_min_pct <= _mana_pct(victim) <= mana_max_pct, victim)


@polled(about_others=True)
def victim_has_aura(script: Script, spell: int, stacks: int) -> Found:
    victim = script.me.victim
    return _if(victim and stacks_of(victim, spell) >= stacks, victim)


@polled(in_combat=True, about_others=True)
def victim_casting(script: Script, spell: int) -> Found:
    """The server does not hold the row's spell against a channel."""
    target = script.me.actor.target
    cast = target.cast if target else None
    fits = cast and (not spell or cast.channelling or cast.key == f"spell_{spell}")
    return (script.me.victim,) if fits else ()


@polled(in_combat=True, needs_victim=True, retry_ms=_RANGE_RETRY_MS, miss="out_of_range")
def victim_in_range(script: Script, range_min_yards: int, range_max_yards: int) -> Found:
    me, victim = script.me, script.me.victim
    return _if(victim and me.is_in_range(victim, range_min_yards, range_max_yards), victim)


@polled(about_others=True)
def victim_in_melee(script: Script, extra_yards: int, invert: int) -> Found:
    victim = script.me.victim
    return _if(victim and script.me.is_in_melee(victim, extra_yards) != bool(invert), victim)


@polled(about_others=True)
def behind_victim(script: Script, range_min_yards: int, range_max_yards: int) -> Found:
    me, victim = script.me, script.me.victim
    if victim is None or not range_max_yards:
        return ()
    near = me.is_in_range(victim, range_min_yards, range_max_yards)
    return _if(near and not geometry.is_in_front(victim.spot, victim.orientation, me.spot), victim)


# Its threat list


@polled(in_combat=True, retry_ms=_RANGE_RETRY_MS, has_conditions=False, miss="out_of_range")
def enemy_in_range(script: Script, range_min_yards: int, range_max_yards: int) -> Found:
    return _listed_in_range(script, range_min_yards, range_max_yards)[:1]


@polled(in_combat=True, retry_ms="repeat", has_conditions=False, miss="no_target")
def enemy_casting(script: Script, range_min_yards: int, range_max_yards: int) -> Found:
    near = _listed_in_range(script, range_min_yards, range_max_yards)
    return [each for each in near if isinstance(each, Player) and each.actor.cast][:1]


# Its friends: anyone in combat to whom it is not hostile, itself included


@polled(in_combat=True, retry_ms=_FRIEND_RETRY_MS, miss="no_target")
def friend_hurt(script: Script, deficit: int, radius_yards: int) -> Found:
    hurt = [each for each in _friends(script, radius_yards) if _deficit(each) > deficit]
    return [max(hurt, key=_deficit)] if hurt else ()


@polled(in_combat=True, retry_ms=_FRIEND_RETRY_MS, miss="no_target")
def friend_controlled(script: Script, radius_yards: int) -> Found:
    friends = (each for each in _friends(script, radius_yards) if isinstance(each, Creature))
    return [each for each in friends if _is_controlled(each)]


@polled(about_others=True)
def friend_lacks_aura(script: Script, spell: int, radius_yards: int, only_in_combat: int) -> Found:
    if only_in_combat and not script.engaged:
        return ()
    friends = (each for each in _friends(script, radius_yards) if isinstance(each, Creature))
    return [each for each in friends if not stacks_of(each, spell)]


@polled(in_combat=True, about_others=True)
def friend_health(script: Script, health_pct: int, radius_yards: int) -> Found:
    """The row's target says among whom to look."""
    slot = script.testing
    line, me = slot.line, script.me
    if line.row.target.name in ("self", "invoker"):
        hurt = [
            each
            for each in _friends(script, radius_yards)
            if _health_share(each) * 100 <= health_pct
        ]
        return [min(hurt, key=_health_share)] if hurt else ()
    if line.row.target.name not in _TARGETS_THAT_ARE_FRIENDS:
        return ()
    found = Run(script, slot, None).find(line.row.target)
    fighting = (each for each in found if each.alive and each.actor.threat)
    friends = (each for each in fighting if hostility.is_friendly(me, each))
    return [each for each in friends if _health_pct(each) <= health_pct][:1]


# Those around it


@polled(about_others=True)
def creature_near(script: Script, creature_guid: int, creature: int, max_yards: int) -> Found:
    return _if(_is_near(script, Creature, creature_guid, creature, max_yards))


@polled(about_others=True)
def object_near(script: Script, object_guid: int, object: int, max_yards: int) -> Found:
    return _if(_is_near(script, GameObject, object_guid, object, max_yards))


@polled(retry_ms="repeat", has_conditions=False)
def players_near(script: Script, count: int, radius_yards: int) -> Found:
    return _if(len(script.me.roster.players_near(script.me, radius_yards)) >= count)


@polled(retry_ms="repeat", has_conditions=False)
def few_players_near(script: Script, count: int, radius_yards: int) -> Found:
    return _if(len(script.me.roster.players_near(script.me, radius_yards)) < count)


@polled(retry_ms="repeat", has_conditions=False)
def units_near(script: Script, kind: int, entry: int, count: int, radius_yards: int) -> Found:
    return _if(_count_near(script, GameObject if kind else Creature, entry, radius_yards) >= count)


@polled(retry_ms="repeat", has_conditions=False)
def few_units_near(script: Script, kind: int, entry: int, count: int, radius_yards: int) -> Found:
    return _if(_count_near(script, GameObject if kind else Creature, entry, radius_yards) < count)


def stacks_of(unit: Unit, spell_id: int) -> int:
    """Return how many stacks of a spell's aura someone has."""
    return auras.stacks(unit.actor, f"spell_{spell_id}")


def _if(holds: object, invoker: Unit | None = None) -> Found:
    return (invoker,) if holds else ()


def _health_pct(unit: Unit) -> int:
    return unit.actor.health * 100 // unit.actor.spec.max_health


def _health_share(unit: Unit) -> float:
    return unit.actor.health / unit.actor.spec.max_health


def _mana_pct(unit: Unit) -> int:
    most = unit.actor.spec.max_mana if unit.has_mana else 0
    return unit.actor.mana * 100 // most if most else -1


def _deficit(unit: Unit) -> int:
    return unit.actor.spec.max_health - unit.actor.health


def _is_controlled(unit: Unit) -> bool:
    actor = unit.actor
    return actor.stunned or actor.feared or actor.confused


def _listed_in_range(script: Script, least_yards: int, most_yards: int) -> list[Unit]:
    listed = script.creature.listed if script.creature else ()
    return [each for each in listed if script.me.is_in_range(each, least_yards, most_yards)]


def _friends(script: Script, radius_yards: int) -> list[Unit]:
    me = script.me
    fighting = (each for each in me.roster.near(me, radius_yards) if each.actor.threat)
    return [each for each in fighting if not hostility.is_hostile(me, each)]


def _is_near(script: Script, kind: type[Unit], guid: int, entry: int, yards: int) -> bool:
    if guid:
        return any(script.me.gap_to(each) < yards for each in by_guid(script.me, kind, guid))
    return bool(entry and _count_near(script, kind, entry, yards))


def _count_near(script: Script, kind: type[Unit], entry: int, yards: int) -> int:
    near = script.me.roster.near(script.me, yards)
    return sum(isinstance(each, kind) and each.entry == entry for each in near)
