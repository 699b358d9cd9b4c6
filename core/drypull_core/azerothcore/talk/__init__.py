"""Talking to a creature or an object from SQL, as the server lets a player do it.

`gossip` answers `use`: it lists the `options` that the server would, under one of the menu's
`texts`, and passes a choice on to SmartAI before it follows it. `quest_pages` puts quests in that
menu and shows their pages, and `marks` says who has one to give. `actions` is what a script can do
to menus and quests. `quest_content` makes the keys that the quest log shows.
"""

from drypull_core.azerothcore.talk.quest_content import content

__all__ = ["content"]
