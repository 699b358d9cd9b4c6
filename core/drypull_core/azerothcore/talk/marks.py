"""Which speakers from SQL show a player a `!` or a `?`."""

from __future__ import annotations

from drypull_core.azerothcore.quests import journal
from drypull_core.azerothcore.talk import quest_pages, speakers
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Spawned
from drypull_core.rules.dialogue import quests
from drypull_core.schema.actors import SERVER_AI


def marks(world: World, player: Actor) -> tuple[list[str], list[str]]:
    """Return those who have a quest to give, and those who would take one back."""
    offers, hand_ins = [], []
    for each in world.actors.values():
        if not _has_quests(world, each) or not speakers.gives_quests(world, each):
            continue
        started, ended = (quest_pages.related(world, each, role) for role in ("starter", "ender"))
        if any(not quest_pages.why_not_offered(world, player, quest) for quest in started):
            offers.append(each.key)
        if any(journal.status(world, player, quest.id) == "complete" for quest in ended):
            hand_ins.append(each.key)
    return offers, hand_ins


def on_spawn(world: World, event: Spawned) -> None:
    """Show the marks of a speaker who has just entered."""
    if (actor := world.actors.get(event.actor)) is not None:
        on_speaker_changed(world, actor)


def on_speaker_changed(world: World, actor: Actor) -> None:
    """Work the marks out again if an actor has quests, since it may start or stop giving them."""
    if _has_quests(world, actor):
        quests.refresh_all_marks(world)


def _has_quests(world: World, actor: Actor) -> bool:
    if not actor.spec.entry or actor.builtin_ai != SERVER_AI:
        return False
    return any(quest_pages.related(world, actor, role) for role in ("starter", "ender"))
