"""Quests."""

from __future__ import annotations

from msgspec import field

from drypull_core.schema.base import (
    ActorKey,
    Count,
    Positive,
    QuestKey,
    Spec,
    TemplateKey,
)
from drypull_core.schema.conditions import Condition


class Goal(Spec, frozen=True):
    """A line of the quest log, for a quest from SQL."""

    text: str
    """What the player reads."""
    count: Count = 1
    """How many are needed."""
    template: str = ""
    """What a click on it sets off for."""


class Quest(Spec, frozen=True):
    """A task that one actor gives and another takes back."""

    name: str = ""
    """The title; made from the key when left out."""
    id: Count = 0
    """The server's quest id."""
    giver: ActorKey | None = None
    """Who offers it."""
    ender: ActorKey | None = None
    """Who takes it back."""
    after: tuple[QuestKey, ...] = ()
    """Quests that must be rewarded first."""
    min_level: Count = 0
    """The lowest level that may take it."""
    level: Count = 0
    """The level shown in the quest log."""
    when: Condition | None = None
    """Anything else that must hold before it is offered."""
    kills: dict[TemplateKey, Positive] = field(default_factory=dict)
    """How many of each template to kill."""
    text: str = ""
    """What the giver says."""
    objective: str = ""
    """Its line in the quest log."""
    progress_text: str = ""
    """What the ender says before it is complete."""
    reward_text: str = ""
    """What the ender says once it is."""
    reward_copper: Count = 0
    """Money given for it."""
    goals: tuple[Goal, ...] = ()
    """Filled in from SQL, for the quest log to show. The quest's rows decide how it plays."""
    taken_back_by: tuple[str, ...] = ()
    """Filled in from SQL, for the quest log to show: the templates that take it back."""
