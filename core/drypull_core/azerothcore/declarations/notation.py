"""How an event, an action or a target is declared.

Parameters are words, in the order of their columns:

    spell                   Its name gives its kind: an id (see `IDS`), `_ms`, `_yards`, `_pct`...
    credit:creature         A kind after a colon. `bool` is 0 or 1.
    state=off/low/high      Its values' names, from 0.
    first_min_ms<first_max_ms   Two parameters that are the ends of a range.
    _                       A column that may hold anything, and means nothing.

A last sign says what the server tests when it starts. After an id, `!` is "must exist", and `?`
is "must exist unless 0". After a boolean, named values or a range, `!` is "must be valid". After
any other number, `!` is "must not be 0". `@1-8` gives the limits that it tests.

In a sentence, `{spell}` is a parameter, `{first}` is the range of `first_min_ms` and
`first_max_ms`, and `{target}` is the row's target. `[this|that]` is "this" unless every parameter
inside it is 0. A boolean prints nothing, so `[{run}runs|walks]` chooses by it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Literal, NamedTuple

Role = Literal["event", "action", "target"]


class Source(IntEnum):
    """Whose script a row is in: the values of `source_type` that the server loads."""

    CREATURE = 0
    OBJECT = 1
    AREA_TRIGGER = 2
    LIST = 9


class Home(NamedTuple):
    """Where the ids of one kind are defined."""

    table: str
    column: str
    noun: str
    client_file: str = ""
    """The client's file that holds them, to which the table only adds."""


IDS = {
    "creature": Home("creature_template", "entry", "creature"),
    "object": Home("gameobject_template", "entry", "object"),
    "creature_guid": Home("creature", "guid", "creature spawn"),
    "object_guid": Home("gameobject", "guid", "object spawn"),
    "quest": Home("quest_template", "id", "quest"),
    "item": Home("item_template", "entry", "item"),
    "menu": Home("gossip_menu", "menuid", "menu"),
    "npc_text": Home("npc_text", "id", "NPC text"),
    "broadcast_text": Home("broadcast_text", "id", "broadcast text"),
    "escort_path": Home("waypoints", "entry", "escort path"),
    "path": Home("waypoint_data", "id", "path"),
    "list": Home("smart_scripts", "entryorguid", "action list"),
    "text": Home("creature_text", "groupid", "text group"),
    "summon_group": Home("creature_summon_groups", "groupid", "summon group"),
    "game_event": Home("game_event", "evententry", "game event"),
    "area_trigger": Home("areatrigger", "entry", "area trigger"),
    "spell": Home("spell_dbc", "id", "spell", "Spell.dbc"),
    "faction": Home("factiontemplate_dbc", "id", "faction template", "FactionTemplate.dbc"),
    "emote": Home("emotes_dbc", "id", "emote", "Emotes.dbc"),
    "text_emote": Home("emotestext_dbc", "id", "text emote", "EmotesText.dbc"),
    "sound": Home("soundentries_dbc", "id", "sound", "SoundEntries.dbc"),
    "model": Home("creaturedisplayinfo_dbc", "id", "model", "CreatureDisplayInfo.dbc"),
    "map": Home("map_dbc", "id", "map", "Map.dbc"),
    "area": Home("areatable_dbc", "id", "area", "AreaTable.dbc"),
    "taxi_path": Home("taxipath_dbc", "id", "flight path", "TaxiPath.dbc"),
}

_UNITS = ("ms", "s", "yards", "pct", "flags")
_WORD = re.compile(r"(\w+)(?::(\w+))?(?:=([\w/]+))?(?:@(\d+)-(\d+))?([!?]?)")


class Parameter(NamedTuple):
    """One numbered column of an event, an action or a target."""

    name: str
    kind: str
    """A key of `IDS`, a unit, `bool`, `choice` or `number`."""
    choices: tuple[str, ...] = ()
    must_exist: bool = False
    zero_is_none: bool = True
    """For an id that must exist: 0 is allowed, and names nothing."""
    limits: tuple[int, int] | None = None
    """The lowest and highest values that the server accepts."""


class Pair(NamedTuple):
    """Two parameters that are the ends of a range."""

    low: str
    high: str
    tested: bool


@dataclass(frozen=True)
class Declaration:
    """An event, an action or a target."""

    number: int
    name: str
    notation: str
    sentence: str
    sources: tuple[Source, ...] = tuple(Source)
    """The scripts that may use it."""
    invoker: bool = False
    """An event that has someone who set it off; an action or a target that needs one."""
    lenient: bool = False
    """The server lets the columns past its last parameter hold anything."""
    refused: bool = False
    """The server knows the number, and drops every row that uses it."""

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        """Its parameters, in the order of their columns."""
        parameters = []
        for word in self.notation.split():
            if "<" in word:
                parameters += [_parameter(end) for end in word.rstrip("!").split("<")]
            else:
                parameters.append(_parameter(word))
        return tuple(parameters)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each parameter is, from 0."""
        return {parameter.name: position for position, parameter in enumerate(self.parameters)}

    @cached_property
    def pairs(self) -> dict[str, Pair]:
        """Its ranges, by the name that a sentence calls them."""
        pairs = {}
        for word in self.notation.split():
            if "<" in word:
                low, high = (_parameter(end).name for end in word.rstrip("!").split("<"))
                pairs[low.partition("_min")[0]] = Pair(low, high, word.endswith("!"))
        return pairs


def by_number(*declarations: Declaration) -> dict[int, Declaration]:
    """Index declarations."""
    return {each.number: each for each in declarations}


def _parameter(word: str) -> Parameter:
    match = _WORD.fullmatch(word)
    if match is None:
        raise ValueError(f"{word!r} is not a parameter")
    name, kind, named_values, lowest, highest, sign = match.groups()
    choices = tuple(named_values.split("/")) if named_values else ()
    kind = kind or ("choice" if choices else _kind_of(name))
    if kind in IDS:
        return Parameter(name, kind, must_exist=bool(sign), zero_is_none=sign != "!")
    limits = None
    if lowest:
        limits = (int(lowest), int(highest))
    elif sign and kind == "bool":
        limits = (0, 1)
    elif sign and choices:
        limits = (0, len(choices) - 1)
    elif sign:
        limits = (1, 2**32 - 1)
    return Parameter(name, kind, choices, limits=limits)


def _kind_of(name: str) -> str:
    if (stem := name.rstrip("_123456")) in IDS:
        return stem
    unit = name.rpartition("_")[2]
    return unit if unit in _UNITS else "number"
