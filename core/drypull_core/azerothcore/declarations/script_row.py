"""A row of `smart_scripts`, with its parameters by name."""

from __future__ import annotations

from enum import IntFlag
from typing import NamedTuple

from drypull_core.azerothcore.declarations.actions import ACTIONS
from drypull_core.azerothcore.declarations.events import EVENTS
from drypull_core.azerothcore.declarations.marks import Mark, mark_of
from drypull_core.azerothcore.declarations.notation import Declaration, Role, Source
from drypull_core.azerothcore.declarations.targets import TARGETS
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.files import Origin

DECLARED: dict[Role, dict[int, Declaration]] = {
    "event": EVENTS,
    "action": ACTIONS,
    "target": TARGETS,
}
PHASE_COUNT = 12

_COLUMNS = {
    role: tuple(f"{role}_param{number}" for number in range(1, count + 1))
    for role, count in (("event", 6), ("action", 6), ("target", 4))
}
_SCRIPT_STEMS = {0: "creature", 1: "object", 2: "area_trigger", 9: "list"}


class EventFlag(IntFlag):
    """The bits of `event_flags`."""

    ONCE = 0x1
    NORMAL_DUNGEON = 0x2
    HEROIC_DUNGEON = 0x4
    NORMAL_RAID = 0x8
    HEROIC_RAID = 0x10
    DEBUG_ONLY = 0x80
    NO_RESET = 0x100
    WHILE_CHARMED = 0x200

    RAIDS = NORMAL_RAID | HEROIC_RAID
    DIFFICULTIES = NORMAL_DUNGEON | HEROIC_DUNGEON | RAIDS


class CastFlag(IntFlag):
    """The bits of a cast's `cast_flags`."""

    INTERRUPTING = 0x1
    TRIGGERED = 0x2
    UNLESS_AURA_PRESENT = 0x20
    FROM_RANGE = 0x40
    UNLESS_ONE_ENEMY = 0x80
    ON_MANA_USERS = 0x100
    CHASING_WITHOUT_SIGHT = 0x200
    MAIN_SPELL = 0x400


class Part(NamedTuple):
    """A row's event, action or target: `row.action.name == "cast"`, `row.action.get("spell")`."""

    role: Role
    number: int
    values: tuple[int, ...]

    @property
    def declared(self) -> Declaration | None:
        """Its declaration, or None for a number that the server does not know."""
        return DECLARED[self.role].get(self.number)

    @property
    def name(self) -> str:
        declared = self.declared
        return declared.name if declared else f"{self.role}_{self.number}"

    @property
    def mark(self) -> Mark:
        return mark_of(self.role, self.number)

    def has(self, parameter: str) -> bool:
        """Tell whether it has a parameter of this name."""
        declared = self.declared
        return declared is not None and parameter in declared.positions

    def get(self, parameter: str) -> int:
        """Return a parameter's value. A name that is not declared is a KeyError."""
        return self.values[DECLARED[self.role][self.number].positions[parameter]]

    def pair(self, name: str) -> tuple[int, int]:
        """Return the two ends of a range, such as `first`, `repeat` or `cooldown`."""
        pair = DECLARED[self.role][self.number].pairs[name]
        return self.get(pair.low), self.get(pair.high)

    def column(self, parameter: str) -> str:
        """Return the column that holds a parameter."""
        return _COLUMNS[self.role][DECLARED[self.role][self.number].positions[parameter]]


class ScriptRow(NamedTuple):
    """A row of `smart_scripts`."""

    owner: int
    """`entryorguid`: an entry, an action list's id, or minus a spawn's guid."""
    source: int
    id: int
    link: int
    phase_mask: int
    chance_pct: int
    flags: int
    event: Part
    action: Part
    target: Part
    position: tuple[float, float, float, float]
    """`target_x`, `_y`, `_z` and `_o`."""
    comment: str
    origin: Origin

    @classmethod
    def of(cls, row: Row) -> ScriptRow:
        """Read a row of the table."""
        integer, real = row.integer, row.real
        event, action, target = (
            Part(role, integer(f"{role}_type"), tuple(map(integer, _COLUMNS[role])))
            for role in DECLARED
        )
        return cls(
            integer("entryorguid"),
            integer("source_type"),
            integer("id"),
            integer("link"),
            integer("event_phase_mask"),
            integer("event_chance", 100),
            integer("event_flags"),
            event,
            action,
            target,
            (real("target_x"), real("target_y"), real("target_z"), real("target_o")),
            row.text("comment"),
            row.origin,
        )

    @property
    def key(self) -> tuple[int, int, int, int]:
        """Its primary key."""
        return self.owner, self.source, self.id, self.link

    @property
    def script(self) -> str:
        """Its script's name: `creature_1717`, `list_171700`, or `creature_guid_5` for a spawn."""
        stem = _SCRIPT_STEMS.get(self.source, f"source_{self.source}")
        return f"{stem}_guid_{-self.owner}" if self.owner < 0 else f"{stem}_{self.owner}"

    @property
    def in_list(self) -> bool:
        return self.source == Source.LIST

    @property
    def phases(self) -> list[int]:
        """The phases in which it runs, or none if it runs in all."""
        return [n for n in range(1, PHASE_COUNT + 1) if self.phase_mask >> (n - 1) & 1]

    @property
    def unmodelled_parts(self) -> list[Part]:
        """What drypull cannot play of it. A list's row has no event to speak of."""
        parts = (
            (self.action, self.target) if self.in_list else (self.event, self.action, self.target)
        )
        return [part for part in parts if part.mark == "unmodelled"]

    @property
    def inner_target(self) -> Part | None:
        """The second target that a cross cast or a turn holds among its action's parameters."""
        values = self.action.values
        if self.action.name == "cross_cast":
            return Part("target", values[2], (*values[3:], 0))
        if self.action.name == "turn_target":
            return Part("target", values[1], values[2:])
        return None
