"""Whom a row acts on."""

from __future__ import annotations

from collections.abc import Iterable

from drypull_core.azerothcore.creatures import assistance, fighting, hostility
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject, Player, Unit
from drypull_core.azerothcore.quests.characters import group_of
from drypull_core.azerothcore.smartai.firing import Run
from drypull_core.azerothcore.smartai.registry import target
from drypull_core.rules.combat import auras

_DEFAULT_SEARCH_YARDS = 100
_ANY_DISTANCE_YARDS = 250
_ALIVE, _DEAD = 1, 2
_ROLE_FLAGS = {"tank": 1, "healer": 2}
_DAMAGE_ROLE = 4
_MEMBERS, _LEADER = 0, 1


@target("none", "position", "random_point")
def nobody(run: Run) -> list[Unit]:
    """An action that takes a place reads it from the row."""
    return []


@target("self")
def itself(run: Run) -> list[Unit]:
    return [run.script.me]


@target()
def victim(run: Run) -> list[Unit]:
    return _listed(run.script.me.victim)


@target()
def invoker(run: Run) -> list[Unit]:
    return _listed(run.last_invoker)


@target()
def invoker_party(run: Run) -> list[Unit]:
    player = run.last_invoker
    if not isinstance(player, Player):
        return []
    group = group_of(run.world, player.actor)
    return [player.roster.unit_of(each) for each in group if each.place is player.actor.place]


@target()
def stored(run: Run, id: int) -> list[Unit]:
    return list(filter(run.script.can_find, run.script.stored.get(id, ())))


@target()
def owner(run: Run, owners_owner: int) -> list[Unit]:
    """A creature that an object summoned has no summoner here."""
    me = run.script.me
    found = me.owner
    if found is None and isinstance(me, Creature) and not isinstance(me.summoner, GameObject):
        found = me.summoner
    if owners_owner and found is not None:
        found = found.owner if isinstance(found, Body) else None
    return list(filter(run.script.can_find, _listed(found)))


@target()
def summons(run: Run, creature: int) -> list[Unit]:
    me = run.script.creature
    return _of_entry(me.summons, Creature, creature) if me else []


@target()
def formation(run: Run, who: int, creature: int, exclude_self: int) -> list[Unit]:
    me = run.script.creature
    members = assistance.formation_of(me) if me else []
    if who in (_MEMBERS, _LEADER):
        members = [each for each in members if (each.guid == each.leader) == (who == _LEADER)]
    others = (each for each in members if not (exclude_self and each is me))
    return _of_entry(others, Creature, creature)


# Its threat list


@target()
def second_on_threat(
    run: Run, max_yards: int, player_only: int, power_type: int, aura: int
) -> list[Unit]:
    return _but_top(run, _threats(run, max_yards, player_only, power_type, aura))[:1]


@target()
def last_on_threat(
    run: Run, max_yards: int, player_only: int, power_type: int, aura: int
) -> list[Unit]:
    return _threats(run, max_yards, player_only, power_type, aura)[-1:]


@target()
def random_enemy(
    run: Run, max_yards: int, player_only: int, power_type: int, aura: int
) -> list[Unit]:
    foes = _threats(run, max_yards, player_only, power_type, aura)
    return [run.pick(foes)] if foes else []


@target()
def random_enemy_not_top(
    run: Run, max_yards: int, player_only: int, power_type: int, aura: int
) -> list[Unit]:
    foes = _but_top(run, _threats(run, max_yards, player_only, power_type, aura))
    return [run.pick(foes)] if foes else []


@target()
def farthest(
    run: Run, max_yards: int, player_only: int, in_sight: int, min_yards: int
) -> list[Unit]:
    """Whatever its name says, the server takes the nearest."""
    me = run.script.me
    foes = _threats(run, 0, player_only, 0, 0)
    placed = (each for each in foes if not max_yards or me.is_in_range(each, min_yards, max_yards))
    return _closest(me, (each for each in placed if not in_sight or me.has_sight_of(each)))


@target()
def threat_list(run: Run, max_yards: int) -> list[Unit]:
    me = run.script.creature
    if me is None:
        return []
    return [each for each in me.listed if not max_yards or me.gap_to(each) < max_yards]


# Creatures and objects around it


@target()
def creatures_in_range(
    run: Run, creature: int, range_min_yards: int, range_max_yards: int, life: int
) -> list[Unit]:
    found = _others(run, Creature, creature, range_min_yards, range_max_yards)
    return [each for each in found if life != (_DEAD if each.alive else _ALIVE)]


@target()
def creatures_within(run: Run, creature: int, max_yards: int, life: int) -> list[Unit]:
    return creatures_in_range(run, creature, 0, max_yards, life)


@target()
def closest_creature(run: Run, creature: int, max_yards: int, dead: int) -> list[Unit]:
    """It may find itself. With no entry it finds nobody."""
    me = run.script.me
    near = _of_entry(me.roster.near(me, max_yards or _DEFAULT_SEARCH_YARDS), Creature, creature)
    return _closest(me, (each for each in near if creature and each.alive != bool(dead)))


@target()
def creature_by_guid(run: Run, creature_guid: int, creature: int) -> list[Unit]:
    return _of_entry(by_guid(run.script.me, Creature, creature_guid), Creature, creature)


@target()
def objects_in_range(
    run: Run, object: int, range_min_yards: int, range_max_yards: int
) -> list[Unit]:
    return _others(run, GameObject, object, range_min_yards, range_max_yards)


@target()
def objects_within(run: Run, object: int, max_yards: int) -> list[Unit]:
    return _others(run, GameObject, object, 0, max_yards)


@target()
def closest_object(run: Run, object: int, max_yards: int, only_spawned: int) -> list[Unit]:
    me = run.script.me
    near = _of_entry(me.roster.near(me, max_yards or _DEFAULT_SEARCH_YARDS), GameObject, object)
    return _closest(me, (each for each in near if object and (each.present or not only_spawned)))


@target()
def object_by_guid(run: Run, object_guid: int, object: int) -> list[Unit]:
    return _of_entry(by_guid(run.script.me, GameObject, object_guid), GameObject, object)


@target()
def closest_enemy(run: Run, max_yards: int, player_only: int) -> list[Unit]:
    """This distance is between the centres."""
    me, yards = run.script.me, max_yards or _ANY_DISTANCE_YARDS
    near = (each for each in _living(run, yards, player_only) if me.yards_to(each) < yards)
    return _closest(me, (each for each in near if hostility.may_attack(me, each)))


@target()
def closest_friend(run: Run, max_yards: int, player_only: int) -> list[Unit]:
    """The server takes whichever friend it comes across last. The nearest stands in for that."""
    me = run.script.me
    near = _living(run, max_yards, player_only)
    return _closest(me, (each for each in near if hostility.is_friendly(me, each)))


# Players around it


@target()
def players_in_range(
    run: Run, range_min_yards: int, range_max_yards: int, max_count: int
) -> list[Unit]:
    me = run.script.me
    near = me.roster.players_near(me, range_max_yards)
    found = [each for each in near if me.is_in_range(each, range_min_yards, range_max_yards)]
    return run.some_of(found, max_count)


@target()
def players_within(run: Run, max_yards: int) -> list[Unit]:
    return run.script.me.roster.players_near(run.script.me, max_yards)


@target()
def closest_player(run: Run, max_yards: int) -> list[Unit]:
    return _closest(run.script.me, (each for each in players_within(run, max_yards) if each.alive))


@target()
def players_with_aura(
    run: Run, spell: int, negate: int, max_yards: int, min_yards: int
) -> list[Unit]:
    """The row's `target_o` is the most that it takes."""
    living = (each for each in players_in_range(run, min_yards, max_yards, 0) if each.alive)
    found = [each for each in living if _has_aura(each, spell) != bool(negate)]
    return run.some_of(found, int(run.row.position[3]))


@target()
def players_by_role(run: Run, max_yards: int, role_flags: int, max_count: int) -> list[Unit]:
    """A player's party role stands in for their talents."""
    living = (each for each in players_within(run, max_yards) if each.alive)
    found = [e for e in living if role_flags & _ROLE_FLAGS.get(e.actor.spec.ai, _DAMAGE_ROLE)]
    return run.some_of(found, max_count)


def by_guid(seeker: Unit, kind: type[Unit], guid: int) -> list[Unit]:
    """Return the spawn with a guid, if it is on the seeker's map."""
    body = seeker.roster.spawns.get((kind, guid))
    return [body] if body is not None and body.actor.place is seeker.actor.place else []


def _listed(unit: Unit | None) -> list[Unit]:
    return [] if unit is None else [unit]


def _of_entry(units: Iterable[Unit], kind: type[Unit], entry: int) -> list[Unit]:
    return [each for each in units if isinstance(each, kind) and entry in (0, each.entry)]


def _others(
    run: Run, kind: type[Unit], entry: int, least_yards: int, most_yards: int
) -> list[Unit]:
    me = run.script.me
    near = _of_entry(me.roster.near(me, most_yards), kind, entry)
    return [e for e in near if e is not me and me.is_in_range(e, least_yards, most_yards)]


def _living(run: Run, yards: int, player_only: int) -> list[Unit]:
    me = run.script.creature
    if me is None:
        return []
    near = me.roster.players_near(me, yards) if player_only else me.roster.near(me, yards)
    return [each for each in near if each is not me and each.alive and not each.actor.spec.object]


def _closest(me: Unit, units: Iterable[Unit]) -> list[Unit]:
    return _listed(min(units, key=me.gap_to, default=None))


def _threats(run: Run, max_yards: int, player_only: int, power_type: int, aura: int) -> list[Unit]:
    """The row's aura rules out those who have it, unless the row names a power."""
    me = run.script.creature
    if me is None:
        return []
    foes = fighting.ranked(me)
    if max_yards:
        foes = [each for each in foes if me.gap_to(each) < max_yards]
    if player_only:
        foes = [each for each in foes if isinstance(each, Player)]
    if power_type:
        return [each for each in foes if each.power_type == power_type - 1]
    return [each for each in foes if not _has_aura(each, aura)] if aura else foes


def _but_top(run: Run, foes: list[Unit]) -> list[Unit]:
    chosen = run.script.creature.chosen if run.script.creature else None
    return [each for each in foes if each is not chosen]


def _has_aura(unit: Unit, spell_id: int) -> bool:
    return bool(auras.stacks(unit.actor, f"spell_{spell_id}"))
