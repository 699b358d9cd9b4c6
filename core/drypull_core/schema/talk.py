"""Gossip menus, quests, the conditions on them, and flights."""

from __future__ import annotations

from typing import Literal

from msgspec import field

from drypull_core.schema.base import (
    ActorKey,
    AuraKey,
    Count,
    Faction,
    MapKey,
    MenuKey,
    Ms,
    Point,
    Positive,
    QuestKey,
    Spec,
    SpellKey,
    TemplateKey,
)

QuestState = Literal["none", "taken", "complete", "rewarded"]


class Condition(Spec, frozen=True):
    """A test of the character. Every key that is given must hold."""

    quest: QuestKey | None = None
    """A quest that must be in `state`."""
    state: QuestState = "rewarded"
    """`taken` is under way, and `complete` is ready to hand in."""
    faction: Faction | None = None
    """The character's faction."""
    classes: tuple[int, ...] | None = None
    """The character's class is one of these."""
    min_level: Count | None = None
    """The lowest level."""
    max_level: Count | None = None
    """The highest level."""
    min_copper: Count | None = None
    """The least money."""
    aura: AuraKey | None = None
    """An aura that the character bears."""
    item: Count | None = None
    """An item that the character carries."""
    flag: str | None = None
    """One of the character's `flags`."""
    all_of: tuple[Condition, ...] = field(default=(), name="all")
    """Conditions that must all hold."""
    any_of: tuple[Condition, ...] = field(default=(), name="any")
    """Conditions of which one must hold."""
    unless: Condition | None = field(default=None, name="not")
    """A condition that must not hold."""


class Place(Spec, frozen=True):
    """A field on a map."""

    map: MapKey
    """The map."""
    at: Point
    """The field."""


class Option(Spec, frozen=True):
    """A line of a menu. Choosing it runs its actions, then opens `goto` or closes the menu."""

    text: str
    """What the player reads."""
    when: Condition | None = None
    """It is hidden unless this holds."""
    goto: MenuKey | None = None
    """The menu to open next."""
    cost_copper: Count = 0
    """Money taken. Too little refuses the choice."""
    give_copper: Count = 0
    """Money given."""
    set_flag: str | None = None
    """A flag that the character gains."""
    clear_flag: str | None = None
    """A flag that the character loses."""
    say: str = ""
    """What the menu's source says."""
    cast: SpellKey | None = None
    """A spell that the menu's source casts on the character."""
    teleport: Place | None = None
    """Where the character is sent."""
    code: Count | None = None
    """What `choose CODE` takes; made from the menu's key and the option's when left out."""


class Greeting(Spec, frozen=True):
    """A menu's text for some characters."""

    text: str
    """What the player reads."""
    when: Condition | None = None
    """Whom it is for."""


class Menu(Spec, frozen=True):
    """One page of gossip."""

    text: str = ""
    """What the player reads, unless one of `texts` applies."""
    texts: dict[str, Greeting] = field(default_factory=dict)
    """Other texts. The first whose condition holds is shown."""
    options: dict[str, Option] = field(default_factory=dict)
    """The choices, in order."""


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


class FlightPoint(Spec, frozen=True):
    """Makes the actor of the same key a flight master."""

    links: tuple[ActorKey, ...] = ()
    """Other flight masters that are one leg away. A link works both ways."""
    name: str = ""
    """Its line in a flight master's menu; its map's name when left out."""
    region: str = ""
    """The page of that menu that lists it."""
    leg_ms: Ms = 1000
    """The time that a flight spends over it."""
