"""The whole of a scenario, once its layers are merged.

`Content` is the top table, and each other module declares a part of it as a `Spec`. A key's type
gives its checks in `validate`, and its docstring gives the reference page.
"""

from typing import Any

from msgspec import field

from drypull_core.schema.actors import ActorSpec, Template
from drypull_core.schema.azerothcore import AzerothCore
from drypull_core.schema.base import ActorKey, Spec
from drypull_core.schema.flights import FlightPoint
from drypull_core.schema.maps import Gate, MapSpec, Spawn
from drypull_core.schema.menus import Menu
from drypull_core.schema.quests import Quest
from drypull_core.schema.rules import Rules
from drypull_core.schema.spells import Aura, Spell

FORMAT = 1


class Provenance(Spec, frozen=True):
    """A file that a pack's figures came from."""

    name: str
    """The file's name."""
    sha256: str
    """Its checksum."""


class Content(Spec, frozen=True):
    """A scenario. A file may also have `include` and `remove`, which shape the layers."""

    format: int = FORMAT
    """The version of the file format."""
    title: str = ""
    """Shown at the top of the screen."""
    description: str = ""
    """What to try. Shown in the picker, and in the log at the start."""
    player: ActorKey | None = None
    """The actor that you control, and that acts in a script line with no `as`."""
    win_when_dead: tuple[ActorKey, ...] = ()
    """The fight is won once these are dead, and lost once every party player is."""
    rules: Rules = field(default_factory=Rules)
    """The general rules' numbers."""
    maps: dict[str, MapSpec] = field(default_factory=dict)
    """Maps."""
    gates: dict[str, Gate] = field(default_factory=dict)
    """Ways between maps."""
    spells: dict[str, Spell] = field(default_factory=dict)
    """Spells."""
    auras: dict[str, Aura] = field(default_factory=dict)
    """Auras."""
    templates: dict[str, Template] = field(default_factory=dict)
    """Kinds of actor."""
    actors: dict[str, ActorSpec] = field(default_factory=dict)
    """Who is there at the start. Their order settles every tie."""
    spawns: dict[str, Spawn] = field(default_factory=dict)
    """Spawn areas, which are filled after the actors have entered."""
    menus: dict[str, Menu] = field(default_factory=dict)
    """Gossip menus."""
    quests: dict[str, Quest] = field(default_factory=dict)
    """Quests."""
    flights: dict[ActorKey, FlightPoint] = field(default_factory=dict)
    """Flight masters, by actor."""
    plugins: dict[str, dict[str, Any]] = field(default_factory=dict)
    """A table of settings for each plugin to run. `plugins = ["NAME"]` runs one with defaults."""
    azerothcore: AzerothCore | None = None
    """What to play of the scenario's `.sql` files."""
    sources: dict[str, Provenance] = field(default_factory=dict)
    """Where the figures came from."""
