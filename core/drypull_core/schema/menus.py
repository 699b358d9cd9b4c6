"""Gossip menus."""

from __future__ import annotations

from msgspec import field

from drypull_core.schema.base import (
    Count,
    MapKey,
    MenuKey,
    Point,
    Spec,
    SpellKey,
)
from drypull_core.schema.conditions import Condition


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
