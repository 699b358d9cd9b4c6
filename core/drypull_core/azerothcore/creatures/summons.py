"""Bringing creatures and objects into the world, and how long a summoned one stays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from drypull_core.azerothcore.creatures import sight
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import field_for
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject, Unit
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.rules.combat import lifecycle
from drypull_core.support import limits
from drypull_core.support.limits import TICK_MS, period_ms


class Stay:
    """The values of a summon's `summon_type`: when it goes."""

    IDLE_OR_CORPSE_GONE = 1
    IDLE_OR_DEATH = 2
    TIMED = 3
    IDLE = 4
    DEATH = 5
    TIMED_AFTER_DEATH = 6
    CORPSE_GONE = 7
    MANUAL = 8
    IDLE_AND_ALIVE = 10


class Arrival(NamedTuple):
    """How the next actor to enter the world comes, when that is by summons or respawn."""

    spot: Spot
    orientation: float
    summoner: Unit | None = None
    returning: Body | None = None


@dataclass(slots=True)
class Expected:
    """Holds the `Arrival` while the rules bring its actor in."""

    arrival: Arrival | None = None


def summon_creature(
    summoner: Unit, entry: int, spot: Spot, orientation: float, stay: int, lifetime_ms: int
) -> Creature | None:
    """Summon a creature. Its script starts, then its summoner's hears of it, then its own does."""
    summon = _bring_in(summoner, f"creature_{entry}", Arrival(spot, orientation, summoner))
    if not isinstance(summon, Creature):
        return None
    summon.summon_type, summon.lifetime_ms = stay, lifetime_ms
    summon.stir()
    if isinstance(summoner, Body):
        summoner.brain.hear("summoned", summon, entry)
        summoner.summons[summon] = None
    summon.brain.hear("just_summoned", summoner)
    sight.meet_creatures(summon)
    return summon


def summon_group(summoner: Body, group: int) -> list[Creature]:
    """Summon one of its `creature_summon_groups`."""
    summons = []
    for row in group_rows(summoner, "creature_summon_groups", group):
        stay, lifetime_ms = row.integer("summontype"), row.integer("summontime")
        new = summon_creature(summoner, row.integer("entry"), *place_in(row), stay, lifetime_ms)
        if new is not None:
            summons.append(new)
    return summons


def group_rows(summoner: Body, table: str, group: int) -> Sequence[Row]:
    """Return the rows of one of its groups of creatures or of objects."""
    kind = int(isinstance(summoner, GameObject))
    tables = tables_of(summoner.world)
    return tables.rows(table, summonerid=summoner.entry, summonertype=kind, groupid=group)


def place_in(row: Row) -> tuple[Spot, float]:
    """Return a row's position and orientation."""
    return complex(row.real("position_x"), row.real("position_y")), row.real("orientation")


def summon_object(
    summoner: Unit, entry: int, spot: Spot, orientation: float, lifetime_s: int
) -> GameObject | None:
    """Summon an object, for some seconds or with 0 for good."""
    summon = _bring_in(summoner, f"object_{entry}", Arrival(spot, orientation, summoner))
    if not isinstance(summon, GameObject):
        return None
    summon.spawned_by_default = False
    if lifetime_s:
        summon.respawn_ms = (summon.world.ms // 1000 + lifetime_s) * 1000
    if not isinstance(summoner, GameObject):
        summon.owner = summoner
    if isinstance(summoner, Body):
        summoner.summons[summon] = None
    summon.stir()
    return summon


def bring_back(body: Body) -> bool:
    """Put one that has been waiting to respawn back in the world. Return False if it is full."""
    world, old = body.world, body.actor
    if len(world.actors) >= limits.ACTORS:
        return False
    world.state[Expected].arrival = Arrival(body.spawn_spot, body.spawn_orientation, None, body)
    spec = replace(old.spec, health=None, mana=None)
    lifecycle.enter(world, old.key, spec, old.template, old.map, field_for(body, body.spawn_spot))
    return True


def unsummon(body: Body) -> None:
    """Take one out of the world for good, when this tick ends."""
    if body not in body.roster.leaving and body.roster.exists(body):
        body.roster.leaving.append(body)
        summoner = body.summoner
        if isinstance(summoner, Body) and isinstance(body, Creature):
            # A creature's script is not told the entry, so a row that names one never runs.
            entry = body.entry if isinstance(summoner, GameObject) else 0
            summoner.brain.hear("summon_despawned", body, entry)
        if isinstance(summoner, Body):
            summoner.summons.pop(body, None)


def dismiss_owned(owner: Body) -> None:
    """Take away the guardians of one that has died, and the objects too of one that is gone."""
    gone = not owner.roster.exists(owner)
    for summon in list(owner.summons):
        if summon.owner is owner and (gone or isinstance(summon, Creature)):
            unsummon(summon)


def count_down(me: Creature) -> int:
    """Take a summon away if its time has come, and return when that will be."""
    stay, alive, now_ms = me.summon_type, me.alive, me.world.ms
    if not alive and stay in (Stay.DEATH, Stay.IDLE_OR_DEATH):
        unsummon(me)
        return NEVER_MS
    if stay in (Stay.IDLE_OR_CORPSE_GONE, Stay.IDLE_OR_DEATH, Stay.IDLE_AND_ALIVE):
        counting = alive and not me.actor.threat
    elif stay == Stay.IDLE:
        counting = not me.actor.threat
    else:
        counting = stay == Stay.TIMED or (stay == Stay.TIMED_AFTER_DEATH and not alive)
    if not counting:
        me.expiry_ms = NEVER_MS
    elif me.expiry_ms == NEVER_MS:
        me.expiry_ms = now_ms - TICK_MS + period_ms(me.lifetime_ms)
    if me.expiry_ms <= now_ms:
        unsummon(me)
    return me.expiry_ms


def _bring_in(summoner: Unit, template: str, arrival: Arrival) -> Unit | None:
    world = summoner.world
    if template not in world.content.templates:
        return None
    expected = world.state[Expected]
    expected.arrival = arrival
    field = field_for(summoner, arrival.spot)
    actor = lifecycle.spawn(world, template, summoner.actor.map, field, summoner.actor)
    expected.arrival = None
    return None if actor is None else summoner.roster.unit_of(actor)
