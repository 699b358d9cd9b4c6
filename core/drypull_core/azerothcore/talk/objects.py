"""What using a game object means for menus and quests."""

from __future__ import annotations

from drypull_core.azerothcore.creatures.flags import ObjectType
from drypull_core.azerothcore.quests import characters, credit, journal, progress
from drypull_core.azerothcore.quests.definition import quest_of, title_of
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.talk import gossip, speakers
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World

_PAGE_TEXT, _QUEST, _LOOT = "data7", "data1", "data1"


def show_menu(world: World, player: Actor, thing: Actor) -> None:
    """Send a quest giver's menu, or a goober's if it has one and no page to read."""
    menu_id = speakers.own_menu(world, thing)
    if speakers.object_type(world, thing) == ObjectType.QUEST_GIVER:
        gossip.show(world, player, thing, menu_id, with_quests=True)
    elif menu_id and not _data(world, thing, _PAGE_TEXT):
        gossip.show(world, player, thing, menu_id, with_quests=False)


def count_use(world: World, player: Actor, goober: Actor) -> bool:
    """Credit a player's group with using a goober, if its own quest is under way."""
    quest_id = _data(world, goober, _QUEST)
    if quest_of(world, quest_id) and journal.status(world, player, quest_id) != "taken":
        detail = f"it works only while {title_of(world, quest_id)} is under way"
        world.why("quest", goober.key, "quest_state", detail, player)
        return False
    for member in characters.sharing_with(world, player, goober):
        progress.credit_object(world, member, goober.spec.entry)
    return True


def loot_chest(world: World, player: Actor, chest: Actor) -> None:
    """Give a player the quest items in a chest."""
    credit.loot(world, player, "gameobject_loot_template", _data(world, chest, _LOOT))


def _data(world: World, thing: Actor, column: str) -> int:
    row = tables_of(world).first("gameobject_template", entry=thing.spec.entry)
    return row.integer(column) if row else 0
