"""A player's quest log in the server's terms."""

from __future__ import annotations

from dataclasses import dataclass, field

from drypull_core.azerothcore.quests.definition import Quest, quest_by_key, quest_key, quest_of
from drypull_core.engine.actor import Actor
from drypull_core.engine.timers import Timer
from drypull_core.engine.world import World
from drypull_core.rules.dialogue.quest_log import QuestLog, quest_state
from drypull_core.schema.conditions import QuestState

IN_THE_LOG = ("taken", "complete", "failed")


@dataclass(slots=True)
class Journal:
    """What the general quest log does not hold."""

    once_rewarded: set[int] = field(default_factory=set)
    """Finished quests that have been taken again since."""
    deadlines: dict[int, Timer] = field(default_factory=dict)


def status(world: World, player: Actor, quest_id: int) -> QuestState:
    """Return how far a player is with a quest. A finished repeatable one is `none` again."""
    state = quest_state(player, quest_key(quest_id))
    if state == "rewarded" and (quest := quest_of(world, quest_id)) and quest.is_repeatable:
        return "none"
    return state


def ever_rewarded(player: Actor, quest_id: int) -> bool:
    """Tell whether a player has finished a quest at least once."""
    if quest_state(player, quest_key(quest_id)) == "rewarded":
        return True
    return quest_id in player.state[Journal].once_rewarded


def counts(player: Actor, quest: Quest) -> list[int]:
    """Return the count so far for each of a quest's goals."""
    entry = player.state[QuestLog].quests.get(quest.key)
    so_far = list(entry.kills if entry else ())[: len(quest.goals)]
    return so_far + [0] * (len(quest.goals) - len(so_far))


def quests_in(world: World, player: Actor, *states: str) -> list[Quest]:
    """Return a player's quests from SQL that are in one of these states."""
    entries = player.state[QuestLog].quests.values()
    found = (quest_by_key(world, each.quest) for each in entries if each.state in states)
    return [quest for quest in found if quest is not None]
