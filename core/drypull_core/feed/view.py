"""The View: all that a client may know of the world at one moment.

It is the fold of the events (`fold.py`), and always equals `World.view()`. Whatever never
changes, such as terrain and spell names, is in the content instead.
"""

from __future__ import annotations

from copy import deepcopy
from typing import Literal

import msgspec
from msgspec import Struct, field

from drypull_core.feed.events.base import MapName, Point, SpellName, TemplateName
from drypull_core.feed.events.spells import GroundPlaced
from drypull_core.feed.events.talk import GossipShown, QuestUpdated
from drypull_core.feed.events.world import MapAdded, Progress, State, TerrainChanged
from drypull_core.feed.script_view import ScriptView


class AuraView(Struct, frozen=True, omit_defaults=True):
    """An aura on an actor."""

    source: str | None
    started_ms: int
    ends_ms: int | None
    stacks: int = 1
    absorb: int = 0
    """What it can still soak up."""
    others: tuple[AuraView, ...] = ()
    """The later copies, which other casters gave."""


class CastView(Struct):
    """The cast or channel under way."""

    spell: str
    phase: Literal["cast", "channel"]
    target: str | None
    at: Point | None
    started_ms: int
    """When this phase began."""
    total_ms: int
    """This phase's length after haste, before any pushback."""
    ends_ms: int
    pushback_ms: int = 0
    """The time that a cast has gained, or a channel lost."""
    tick_ms: int = 0


class ActorView(Struct, omit_defaults=True):
    """One actor."""

    key: str
    template: TemplateName | None
    number: int
    name: str
    glyph: str
    team: str
    npc: bool
    object: bool
    map: MapName
    at: Point
    health: int
    max_health: int
    mana: int
    max_mana: int
    level: int
    class_id: int
    faction: str | None
    copper: int
    gm: bool
    spells: tuple[SpellName, ...]
    flags: tuple[str, ...]
    items: tuple[int, ...]
    alive: bool = True
    controlled: bool = False
    in_combat: bool = False
    flying: bool = False
    facing: Point = (0, 1)
    pose: str | None = None
    phase: int = 0
    target: str | None = None
    """Whom it is attacking."""
    auras: dict[str, AuraView] = field(default_factory=dict)
    cast: CastView | None = None
    repeating: SpellName | None = None
    gcd_ends_ms: int = 0
    cooldowns: dict[str, int] = field(default_factory=dict)
    """When each spell that has been on cooldown is, or was, ready."""
    progress: Progress | None = None
    menu: GossipShown | None = None
    quests: dict[str, QuestUpdated] = field(default_factory=dict)
    offers: tuple[str, ...] = ()
    """Who shows this actor a `!`."""
    hand_ins: tuple[str, ...] = ()
    """Who shows this actor a `?`."""
    cvars: dict[str, int] = field(default_factory=dict)
    selected: str | None = None
    """Whom its player has selected with `target`."""
    has_selected: bool = False
    """Whether `target` has been used at all."""
    script: ScriptView | None = None
    """Its SmartAI script, if it runs one."""


class View(Struct):
    """The world. An empty one is where every run's fold starts."""

    ms: int = 0
    """The fold moves this to each event's time. Whoever knows of later quiet ticks sets it."""
    actors: dict[str, ActorView] = field(default_factory=dict)
    states: dict[str, State] = field(default_factory=dict)
    maps: dict[str, MapAdded] = field(default_factory=dict)
    """Maps made since the start, which come before the content's."""
    terrain: dict[str, tuple[TerrainChanged, ...]] = field(default_factory=dict)
    """The changes to lay over each map's rows, in order."""
    config: dict[str, str] = field(default_factory=dict)
    """What `gm config` has set, as TOML values."""
    outcome: str | None = None
    grounds: dict[int, GroundPlaced] = field(default_factory=dict)
    """The areas that last on the ground, by number."""

    def copy(self) -> View:
        """Return a view that folding this one leaves alone."""
        try:
            return msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=View)
        except msgspec.ValidationError:
            # It holds a word that a later release has added, such as a quest's state.
            return deepcopy(self)


def with_change(
    changes: tuple[TerrainChanged, ...], change: TerrainChanged
) -> tuple[TerrainChanged, ...]:
    """Add a change to a map's. One to the same area is dropped, so a door does not pile them up."""
    return (*(each for each in changes if each.area != change.area), change)
