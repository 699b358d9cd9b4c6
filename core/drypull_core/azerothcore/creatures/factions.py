"""Faction templates, and what one makes of another."""

from __future__ import annotations

from typing import NamedTuple

from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World

HOSTILE, NEUTRAL, FRIENDLY = -1, 0, 1

_ANSWERS_CALLS = 0x1
_ASSISTS_PLAYERS = 0x800
_HATES_ALL_BUT_FRIENDS = 0x2000
_ALLIANCE, _HORDE, _MONSTER, _FRIEND_OF_ALL = 1, 2, 14, 35


class Faction(NamedTuple):
    """A row of FactionTemplate.dbc."""

    id: int
    faction: int
    flags: int
    group: int
    friend_groups: int
    enemy_groups: int
    enemies: tuple[int, ...] = ()
    friends: tuple[int, ...] = ()

    @property
    def answers_calls(self) -> bool:
        """Whether its creatures come to each other's aid unasked."""
        return bool(self.flags & _ANSWERS_CALLS)

    @property
    def assists_players(self) -> bool:
        """Whether its creatures are flagged for PvP, so that players may help them."""
        return bool(self.flags & _ASSISTS_PLAYERS)

    @property
    def neutral_to_all(self) -> bool:
        """Whether it never starts a fight."""
        return not (self.enemies or self.enemy_groups or self.friend_groups)

    def reaction_to(self, other: Faction) -> int:
        """Return `HOSTILE`, `NEUTRAL` or `FRIENDLY`."""
        if other.faction in self.enemies:
            return HOSTILE
        if other.faction not in self.friends and self.enemy_groups & other.group:
            return HOSTILE
        if self._likes(other) or other._likes(self):
            return FRIENDLY
        return HOSTILE if self.flags & _HATES_ALL_BUT_FRIENDS else NEUTRAL

    def _likes(self, other: Faction) -> bool:
        if self.faction == other.faction:
            return True
        if other.faction in self.enemies:
            return False
        shared = self.friend_groups & other.group or self.group & other.friend_groups
        return other.faction in self.friends or bool(shared)


_STAND_INS = {
    _ALLIANCE: Faction(_ALLIANCE, 1, 0, 3, 2, 12),
    _HORDE: Faction(_HORDE, 2, 0, 5, 4, 10),
    _MONSTER: Faction(_MONSTER, 14, 0, 8, 0, 1),
    _FRIEND_OF_ALL: Faction(_FRIEND_OF_ALL, 31, 0, 0, 1, 0, (), (31,)),
}


class Factions:
    """The faction templates that a world has met."""

    def __init__(self) -> None:
        self.by_id: dict[int, Faction] = {}
        self.reactions: dict[int, dict[int, int]] = {}
        """What each makes of each other, by their ids."""
        self.with_rivals: set[int] = set()
        """Those that are hostile to some creatures' faction, or the other way round."""


def meet(world: World, faction_id: int) -> Faction:
    """Return a faction template. One that the input lacks stands in as a monster's."""
    known = world.state[Factions]
    if (faction := known.by_id.get(faction_id)) is None:
        faction = known.by_id[faction_id] = _read(world, faction_id)
        known.reactions[faction_id] = {}
        for other in known.by_id.values():
            there = known.reactions[faction_id][other.id] = faction.reaction_to(other)
            back = known.reactions[other.id][faction_id] = other.reaction_to(faction)
            if HOSTILE in (there, back) and min(faction_id, other.id) >= 0:
                known.with_rivals |= {faction_id, other.id}
    return faction


def of_team(world: World, actor: Actor) -> Faction:
    """Return the faction template of an actor that has none of its own.

    A player's has a negative id, which keeps players out of `with_rivals`.
    """
    if actor.spec.team == "party":
        return meet(world, -(_HORDE if actor.spec.faction == "horde" else _ALLIANCE))
    return meet(world, _MONSTER if actor.spec.team == "enemy" else _FRIEND_OF_ALL)


def of_players(world: World) -> Faction:
    """Return the faction template of the scenario's player."""
    player = world.content.actors.get(world.content.player or "")
    return meet(world, -(_HORDE if player and player.faction == "horde" else _ALLIANCE))


def _read(world: World, faction_id: int) -> Faction:
    row = tables_of(world).first("factiontemplate_dbc", id=abs(faction_id))
    if row is None:
        return _STAND_INS.get(abs(faction_id), _STAND_INS[_MONSTER])._replace(id=faction_id)
    enemies, friends = (
        tuple(filter(None, (row.integer(f"{stem}_{n}") for n in range(1, 5))))
        for stem in ("enemies", "friend")
    )
    columns = ("faction", "flags", "factiongroup", "friendgroup", "enemygroup")
    faction, flags, group, friend_groups, enemy_groups = map(row.integer, columns)
    return Faction(faction_id, faction, flags, group, friend_groups, enemy_groups, enemies, friends)
