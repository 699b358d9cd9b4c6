"""A player as the server sees them: race, class, group, bags, and facts that can only be staged."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics import values
from drypull_core.schema.actors import PARTY_ROLES
from drypull_core.space.geometry import distance2

RACES = {
    1: "human", 2: "orc", 3: "dwarf", 4: "night elf", 5: "undead", 6: "tauren", 7: "gnome",
    8: "troll", 10: "blood elf", 11: "draenei",
}  # fmt: skip
HORDE_RACES = (2, 5, 6, 8, 10)
MAX_ITEMS_AT_ONCE = 1000
_RACE_IDS = {name: number for number, name in RACES.items()}
_GROUP_REWARD_YARDS = Decimal(74)


def race_id(actor: Actor) -> int:
    """Return the server's number for an actor's `race`, or 0."""
    return 0 if actor.spec.npc else _RACE_IDS.get(actor.spec.race.lower().replace("_", " "), 0)


def in_mask(number: int, mask: int) -> bool:
    """Tell whether a race or class is in a mask, whose lowest bit stands for number 1."""
    return number > 0 and bool(mask >> (number - 1) & 1)


def names_in_mask(names: Mapping[int, str], mask: int) -> str:
    """Return a mask of races or classes in words."""
    return " or ".join(name for n, name in names.items() if in_mask(n, mask)) or f"mask {mask}"


def player_behind(actor: Actor | None) -> Actor | None:
    """Return a player, or the player who summoned a creature."""
    if actor is not None and actor.spec.npc:
        actor = actor.summoner
    return None if actor is None or actor.spec.npc else actor


def group_of(world: World, player: Actor) -> list[Actor]:
    """Return a player's group. Those with a party role are in one with the scenario's player."""
    members = [
        each
        for each in world.actors.values()
        if not each.spec.npc and (each.spec.ai in PARTY_ROLES or each.key == world.content.player)
    ]
    return members if player in members else [player]


def sharing_with(world: World, player: Actor, source: Actor) -> list[Actor]:
    """Return those who get a player's credit: the player alone, or their group near its source."""
    group = group_of(world, player)
    if len(group) == 1:
        return group
    limit2 = source.place.grid.limit2(_GROUP_REWARD_YARDS)
    near = (each for each in group if each.place is source.place)
    return [each for each in near if distance2(each.at, source.at) <= limit2]


def change_items(world: World, player: Actor, changes: Iterable[tuple[int, int]]) -> None:
    """Add so many of each item to a player's bags, or take them out when the count is negative."""
    bags = list(player.items)
    for item, count in changes:
        bags += [item] * min(count, MAX_ITEMS_AT_ONCE)
        for _ in range(min(-count, bags.count(item))):
            bags.remove(item)
    values.change(world, player, "items", tuple(bags))


def staged(actor: Actor, name: str) -> int:
    """Return a fact that has no rule here, from the actor's flags: `NAME=N`, or `NAME` for 1."""
    for flag in actor.flags:
        key, equals, number = flag.partition("=")
        if key == name and not equals:
            return 1
        if key == name and number.isascii() and number.removeprefix("-").isdigit():
            return int(number[:12])
    return 0


def staged_for_world(world: World, name: str) -> int:
    """Return such a fact about the whole world. The scenario's player carries those."""
    player = world.actors.get(world.content.player or "")
    return staged(player, name) if player else 0
