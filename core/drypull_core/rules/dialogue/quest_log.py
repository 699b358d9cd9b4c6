"""How far a character is with each quest."""

from dataclasses import dataclass, field

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.talk import QuestUpdated
from drypull_core.feed.view import ActorView
from drypull_core.schema.conditions import QuestState


@dataclass(slots=True)
class QuestLog:
    """One character's quests, and who shows them a `!` or a `?`."""

    quests: dict[str, QuestUpdated] = field(default_factory=dict)
    offers: tuple[str, ...] = ()
    hand_ins: tuple[str, ...] = ()

    def show(self, view: ActorView) -> None:
        view.quests, view.offers, view.hand_ins = dict(self.quests), self.offers, self.hand_ins


def quest_state(actor: Actor, quest: str) -> QuestState:
    """Return how far a character is with a quest."""
    entry = actor.state[QuestLog].quests.get(quest)
    return "none" if entry is None else entry.state


def update(
    world: World,
    actor: Actor,
    key: str,
    state: QuestState,
    counts: tuple[int, ...] = (),
    accepted: bool = False,
) -> None:
    """Write a quest's entry, and say so."""
    entry = QuestUpdated(actor.key, key, state, counts, accepted)
    actor.state[QuestLog].quests[key] = entry
    world.emit(entry)
