"""Who gets the credit for a kill, and the quest items that it or a chest drops."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core.azerothcore.quests import characters, journal, progress
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World

_ANY_SHARE = 0x200000
"""In `flags_extra`: players get the credit however little of the damage was theirs."""


@dataclass(slots=True)
class Tap:
    """Which player hurt a creature first in this fight, and how much players have hurt it."""

    player: Actor | None = None
    damage: int = 0
    damage_by_others: int = 0


def on_hurt(world: World, victim: Actor, source: Actor | None, dealt: int, periodic: bool) -> None:
    """Keep count of who hurts a creature."""
    if source is None or not victim.spec.entry:
        return
    tap = victim.state[Tap]
    if player := characters.player_behind(source):
        tap.player, tap.damage = tap.player or player, tap.damage + dealt
    else:
        tap.damage_by_others += dealt


def on_left_combat(world: World, actor: Actor) -> None:
    """Forget the fight of a creature that has lived through it."""
    if actor.alive:
        actor.state.pop(Tap, None)


def on_death(world: World, victim: Actor, killer: Actor | None) -> None:
    """Credit the first player to hurt it, and their group, if players did half of the damage."""
    row = tables_of(world).first("creature_template", entry=victim.spec.entry)
    if row is None or victim.spec.object:
        return
    tap = victim.state[Tap]
    killer = killer or world.actors.get(world.content.player or "")
    finisher = characters.player_behind(killer)
    player = tap.player or finisher
    share = victim.spec.max_health - tap.damage_by_others if finisher else tap.damage
    victim.state[Tap] = Tap(player)
    if player is None or world.actors.get(player.key) is not player:
        return
    if share < victim.spec.max_health // 2 and not row.integer("flags_extra") & _ANY_SHARE:
        victim.state[Tap] = Tap()
        detail = "players dealt under half of its health"
        world.why("quest", player.key, "no_credit", detail, killer)
        return
    for member in characters.sharing_with(world, player, victim):
        for column in ("entry", "killcredit1", "killcredit2"):
            progress.credit_creature(world, member, row.integer(column))
        loot(world, member, "creature_loot_template", row.integer("lootid"))


def credit_group(world: World, player: Actor, entry: int) -> None:
    """Count a kill that a script or a spell grants, for a player and their group nearby."""
    for member in characters.sharing_with(world, player, player):
        progress.credit_creature(world, member, entry)


def loot(world: World, player: Actor, table: str, loot_id: int) -> None:
    """Roll the items of a loot table that a player's quests still need, and bag them."""
    needed = {
        goal.id: goal.needed - player.items.count(goal.id)
        for quest in journal.quests_in(world, player, "taken")
        for goal in quest.goals
        if goal.kind == "item"
    }
    for row in tables_of(world).rows(table, entry=loot_id):
        item, chance_pct = row.integer("item"), abs(row.real("chance"))
        if row.integer("reference") or needed.get(item, 0) <= 0:
            continue
        if chance_pct and world.dice.below(player.key, "loot", 10_000) >= chance_pct * 100:
            world.why("quest", f"item {item}", "chance", f"it drops {chance_pct:g}% of the time")
            continue
        least = max(row.integer("mincount"), 1)
        count = world.dice.roll(player.key, "loot", (least, max(row.integer("maxcount"), least)))
        characters.change_items(world, player, [(item, count)])
