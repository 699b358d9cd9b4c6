"""The rows that some things need. Every row is found by a look-up, as in a live database."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from drypull_core.azerothcore.conversion.references import (
    ACTION_LIST,
    CREATURE_SCRIPT,
    OBJECT_SCRIPT,
    Kind,
    Reference,
    Thing,
    entry_in_mode,
    position_in,
    references,
    script_references,
)
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.spells.spellbook import TABLES as SPELL_TABLES
from drypull_core.azerothcore.spells.spellbook import Converted, Spellbook
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.rows import Row, Tables, Value
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

MAX_ROWS = 250_000
SPAWN_TABLES: dict[Kind, tuple[str, str, Kind]] = {
    "spawn": ("creature", "id1", "creature"),
    "object_spawn": ("gameobject", "id", "object"),
}
"""For each kind of spawn: its table, the column with its entry, and the kind of that entry."""

Key = tuple[Value, ...]

_VENDOR_OPTION = _CHEST = 3
_DEFAULT_MENU = Thing("menu", 0)
_MAX_DROPPERS = 5
_Lookup = tuple[str, str, dict[str, Value]]


def _by(column: str, *tables: str, **also: Value) -> list[_Lookup]:
    return [(table, column, also) for table in tables]


def _conditions(column: str, *sources: int) -> list[_Lookup]:
    return [("conditions", column, {"sourcetypeorreferenceid": each}) for each in sources]


# For each kind of thing: a table, the column that holds the thing's id, and other columns' values.
_LOOKUPS: dict[Kind, list[_Lookup]] = {
    "creature": [
        *_by("entry", "creature_template", "creature_template_addon"),
        *_by("creatureid", "creature_template_model", "creature_template_movement"),
        *_by("creatureid", "creature_template_resistance", "creature_template_spell"),
        *_by("creatureid", "creature_text"),
        *_by("creatureentry", "creature_questitem"),
        *_by("creditentry", "instance_encounters", credittype=0),
        *_by("summonerid", "creature_summon_groups", "gameobject_summon_groups", summonertype=0),
        *_by("npc_entry", "npc_spellclick_spells"),
        *_by("creatureid", "creature_default_trainer"),
        *_conditions("sourcegroup", 18),
        *_conditions("sourceentry", 20),
    ],
    "object": [
        *_by("entry", "gameobject_template", "gameobject_template_addon"),
        *_by("summonerid", "creature_summon_groups", "gameobject_summon_groups", summonertype=1),
    ],
    "spawn": [
        *_by("guid", "creature", "creature_addon"),
        *_by("spawnid", "creature_movement_override"),
        *_by("memberguid", "creature_formations"),
        *_by("leaderguid", "creature_formations"),
    ],
    "object_spawn": _by("guid", "gameobject"),
    "list": [],
    "menu": [
        *_by("menuid", "gossip_menu", "gossip_menu_option"),
        *_conditions("sourcegroup", 14, 15),
    ],
    "quest": [
        *_by("id", "quest_template", "quest_template_addon"),
        *_by("id", "quest_offer_reward", "quest_request_items"),
        *_by("quest", "creature_queststarter", "creature_questender"),
        *_by("quest", "gameobject_queststarter", "gameobject_questender"),
        *_conditions("sourceentry", 19),
    ],
    "spell": _conditions("sourceentry", 13, 17),
    "escort": _by("entry", "waypoints"),
    "path": _by("id", "waypoint_data"),
    "game_event": _by("evententry", "game_event"),
    "emote": _by("id", "emotes_dbc"),
    "npc_text": _by("id", "npc_text"),
    "broadcast_text": _by("id", "broadcast_text"),
    "faction": _by("id", "factiontemplate_dbc"),
    "display": _by("displayid", "creature_model_info"),
    "immunities": _by("id", "creature_immunities"),
    "item": _by("entry", "item_template"),
    "conditions": [],
    "point_of_interest": _by("id", "points_of_interest"),
}
_SCRIPTS: dict[Kind, tuple[int, int]] = {
    "creature": (CREATURE_SCRIPT, 1),
    "spawn": (CREATURE_SCRIPT, -1),
    "object": (OBJECT_SCRIPT, 1),
    "object_spawn": (OBJECT_SCRIPT, -1),
    "list": (ACTION_LIST, 1),
}
"""For each kind that has scripts: their `source_type`, and the sign of `entryorguid`."""
_QUEST_TABLES: dict[Kind, tuple[str, ...]] = {
    "creature": ("creature_queststarter", "creature_questender"),
    "object": ("gameobject_queststarter", "gameobject_questender"),
}
TABLES = sorted(
    {"smart_scripts", "npc_vendor", "creature_loot_template", "gameobject_loot_template"}
    | {table for each in _LOOKUPS.values() for table, _, _ in each}
)


class Selection:
    """Some things, all that they lead to, and the rows of each. It is a `Tables` of those rows."""

    def __init__(self, tables: Tables, client_folder: Path | None = None, mode: int = 0) -> None:
        self.tables = tables
        self.spellbook = Spellbook(_Taking(self), client_folder, mode)
        self.taken: dict[str, dict[Key, Row]] = defaultdict(dict)
        """Each table's rows, by primary key."""
        self.things: dict[Thing, Row | None] = {}
        """Everything that is needed, in the order found, with the first row that mentioned it."""
        self.leads_to: dict[Thing, list[Reference]] = defaultdict(list)
        self.positions: dict[Thing, list[tuple[float, float]]] = defaultdict(list)
        """The places that each thing's own rows name."""
        self.scripts: dict[Thing, list[ScriptRow]] = defaultdict(list)
        self.spawns: dict[Thing, list[Thing]] = defaultdict(list)
        """Each entry's selected spawns."""
        self.summoned: set[Thing] = set()
        self.fought: set[Thing] = set()
        """Those that a row attacks or summons to attack, or that a quest asks to kill."""
        self.made_up: set[tuple[str, Key]] = set()
        """The table and key of each row that stands in for one that the input lacks."""
        self.spells = Converted()
        self._waiting: deque[Thing] = deque()
        self._row_count = 0

    def add(self, things: Iterable[Thing]) -> None:
        """Take these things' rows, and follow them to the end."""
        for thing in things:
            self._need(thing, None)
        while self._waiting:
            while self._waiting:
                self._follow(self._waiting.popleft())
            self._convert_spells()

    def add_with_quests(self, things: Sequence[Thing]) -> None:
        """Like `add`, with the quests that these give or end, and who else has a part in those.

        Only picks get this: from one quest giver to the next, it would reach the whole world.
        """
        quests = [thing for thing in things if thing.kind == "quest"]
        for thing in things:
            for table in _QUEST_TABLES.get(thing.kind, ()):
                found = self.tables.rows(table, id=thing.id)
                quests += [Thing("quest", row.integer("quest")) for row in found]
        self.add([*things, *quests])
        for quest in quests:
            for reference in self._parts_in(quest.id):
                self.leads_to[quest].append(reference)
                self._need(reference.thing, None)
        for thing in things:
            self.leads_to[thing] += [Reference(quest) for quest in quests]
        self.add(())

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return a table's taken rows. A look-up by value reaches those that were not taken too."""
        if equal:
            return self.tables.rows(table, **equal)
        real = (key for key in self.taken[table] if (table, key) not in self.made_up)
        return [self.taken[table][key] for key in sorted(real, key=key_order)]

    def is_whole(self, table: str) -> bool:
        """Tell whether a row that this table lacks is known to be missing on the server too."""
        return self.tables.is_whole(table)

    def ids(self, kind: Kind) -> list[int]:
        """Return the ids of the needed things of one kind."""
        return [thing.id for thing in self.things if thing.kind == kind]

    def row(self, table: str, *key: Value) -> Row | None:
        """Return a taken row by its primary key."""
        return self.taken[table].get(key)

    def take(self, table: str, owner: Thing | None = None, /, **equal: Value) -> Sequence[Row]:
        """Take the rows with these values. What they mention is followed by the next `add`."""
        found = self.tables.rows(table, **equal)
        for number, row in enumerate(found):
            self.keep(table, row, owner, (*equal.values(), number))
        return found

    def keep(self, table: str, row: Row, owner: Thing | None = None, otherwise: Key = ()) -> None:
        """Take one row. `otherwise` is its key, should the table have no primary key."""
        key = tuple(map(row.get, STOCK[table].primary_key)) or otherwise
        if key in self.taken[table]:
            return
        self.taken[table][key] = row
        self._row_count += 1
        if self._row_count > MAX_ROWS:
            raise BadInput(f"this leads to over {MAX_ROWS} rows; pick less, as with --creature")
        found = references(table, row)
        if table == "smart_scripts" and owner is not None:
            self.scripts[owner].append(script_row := ScriptRow.of(row))
            found = script_references(script_row)
            self._take_kept_levels(script_row)
        elif table == "creature_template":
            self._take_stats(row)
        self._take_extras(table, row)
        for reference in found:
            # Stock rows write -1 for "none". Only sets of immunities have negative ids.
            kind, number = reference.thing
            if number > 0 or (number and kind == "immunities"):
                self._note(reference, row, owner)
        if owner is not None and (position := position_in(table, row)):
            self.positions[owner].append(position)

    def make_up(self, table: str, owner: Thing | None, cells: Mapping[str, Value]) -> Row:
        """Add a stand-in row, with the stock defaults in the other columns. A real one wins."""
        shape = STOCK[table]
        row = Row(list((shape.defaults | dict(cells)).values()), shape.positions, Origin())
        key = tuple(map(row.get, shape.primary_key))
        if key not in self.taken[table]:
            self.made_up.add((table, key))
            self.keep(table, row, owner)
        return row

    def sought_by(self, things: Iterable[Thing]) -> list[Thing]:
        """Return the creatures, objects and spawns that these things look for nearby."""
        found = filter(_is_stranger, self.reached_from(things))
        return list(dict.fromkeys(each.thing for each in found))

    def reached_from(self, things: Iterable[Thing]) -> list[Reference]:
        """Return every reference on the ways from these things, as far as those that are sought."""
        waiting = deque(things)
        seen, found = set(waiting), []
        while waiting:
            for reference in self.leads_to.get(waiting.popleft(), ()):
                found.append(reference)
                if reference.thing not in seen and not _is_stranger(reference):
                    seen.add(reference.thing)
                    waiting.append(reference.thing)
        return found

    def _note(self, reference: Reference, row: Row, owner: Thing | None) -> None:
        self._need(reference.thing, row)
        if reference.role == "summoned":
            self.summoned.add(reference.thing)
        if reference.fought:
            self.fought.add(reference.thing)
        if owner is not None:
            self.leads_to[owner].append(reference)
            if owner.kind in SPAWN_TABLES and reference.role == "entry":
                self.spawns[reference.thing].append(owner)

    def _take_stats(self, template: Row) -> None:
        unit_class = {"class": template.integer("unit_class") or 1}
        for level in sorted({template.integer("minlevel"), template.integer("maxlevel")}):
            self.take("creature_classlevelstats", None, level=level, **unit_class)
        if entry := entry_in_mode(template, self.spellbook.difficulty):
            self.take("creature_template", entry=entry)

    def _take_kept_levels(self, row: ScriptRow) -> None:
        """One who changes template may keep any level, and then has it in the new class."""
        if row.action.name == "update_template" and not row.action.get("update_level"):
            for each in self.tables.rows("creature_template", entry=row.action.get("creature")):
                self.take("creature_classlevelstats", **{"class": each.integer("unit_class") or 1})

    def _take_extras(self, table: str, row: Row) -> None:
        """Take the rows that decide which options a creature shows, and what a quest pays."""
        if table == "creature_template" and row.integer("npcflag"):
            self._need(_DEFAULT_MENU, row)
            self._take_one_ware(row.integer("entry"))
        elif table == "gossip_menu_option" and row.integer("optiontype") == _VENDOR_OPTION:
            self._take_one_ware(row.integer("actionmenuid"))
        elif table == "quest_template" and row.integer("rewardmoneydifficulty"):
            self.take("quest_money_reward")

    def _take_one_ware(self, vendor: int) -> None:
        for row in self.tables.rows("npc_vendor", entry=vendor)[:1]:
            self.keep("npc_vendor", row)

    def _need(self, thing: Thing, mention: Row | None) -> None:
        if thing not in self.things:
            self.things[thing] = mention
            self._waiting.append(thing)

    def _follow(self, thing: Thing) -> None:
        for table, column, also in _LOOKUPS[thing.kind]:
            self.take(table, thing, **also, **{column: thing.id})
        if thing.kind in _SCRIPTS:
            source, sign = _SCRIPTS[thing.kind]
            number = sign * thing.id
            if self.take("smart_scripts", thing, entryorguid=number, source_type=source):
                guards = {
                    "sourcetypeorreferenceid": ConditionSource.SMART_EVENT,
                    "sourceid": source,
                }
                self.take("conditions", thing, sourceentry=number, **guards)
        if thing.kind == "conditions":
            self.take("conditions", thing, sourcetypeorreferenceid=-thing.id)
        elif thing.kind == "quest":
            self._take_chain(thing)

    def _take_chain(self, quest: Thing) -> None:
        """Take the quests that decide whether this one is offered, but not what they lead to."""
        addon = self.row("quest_template_addon", quest.id)
        others = [*self.tables.rows("quest_template_addon", nextquestid=quest.id)]
        others += self.tables.rows("quest_template", rewardnextquest=quest.id)
        others += self.tables.rows("quest_template_addon", breadcrumbforquestid=quest.id)
        ids = [row.integer("id") for row in others]
        if own := self.row("quest_template", quest.id):
            ids.append(own.integer("rewardnextquest"))
        if addon is not None:
            ids += [abs(addon.integer("prevquestid")), addon.integer("breadcrumbforquestid")]
            if group := addon.integer("exclusivegroup"):
                rivals = self.tables.rows("quest_template_addon", exclusivegroup=group)
                ids += [row.integer("id") for row in rivals]
        for quest_id in filter(None, ids):
            self.take("quest_template", id=quest_id)
            self.take("quest_template_addon", id=quest_id)

    def _parts_in(self, quest_id: int) -> Iterator[Reference]:
        for kind, tables in _QUEST_TABLES.items():
            for table in tables:
                for row in self.tables.rows(table, quest=quest_id):
                    yield Reference(Thing(kind, row.integer("id")), "sought")
        for goal in self.leads_to[Thing("quest", quest_id)][:]:
            for thing in list(self._counting_for(goal.thing))[:_MAX_DROPPERS]:
                yield Reference(thing, "sought")

    def _counting_for(self, goal: Thing) -> Iterator[Thing]:
        """Yield those whose death counts as a creature's, or who drop an item."""
        rows = self.tables.rows
        creatures: list[Row] = []
        chests: list[Row] = []
        if goal.kind == "creature":
            for column in ("killcredit1", "killcredit2"):
                creatures += rows("creature_template", **{column: goal.id})
        elif goal.kind == "item":
            for loot in self._take_first("creature_loot_template", item=goal.id):
                creatures += rows("creature_template", lootid=loot.integer("entry"))
            for loot in self._take_first("gameobject_loot_template", item=goal.id):
                chests += rows("gameobject_template", type=_CHEST, data1=loot.integer("entry"))
        yield from (Thing("creature", row.integer("entry")) for row in creatures)
        yield from (Thing("object", row.integer("entry")) for row in chests)

    def _take_first(self, table: str, **equal: Value) -> Sequence[Row]:
        found = self.tables.rows(table, **equal)[:_MAX_DROPPERS]
        for row in found:
            self.keep(table, row)
        return found

    def _convert_spells(self) -> None:
        wanted = self.ids("spell")
        if self.spells.spells.issuperset(wanted):
            return
        self.spells = spells = self.spellbook.convert(wanted)
        found: list[tuple[Kind, set[int]]] = [
            ("spell", spells.spells), ("creature", spells.creatures),
            ("object", spells.objects), ("quest", spells.quests),
        ]  # fmt: skip
        self.summoned.update(Thing("creature", each) for each in spells.creatures)
        self.summoned.update(Thing("object", each) for each in spells.objects)
        for kind, ids in found:
            for each in sorted(ids):
                self._need(Thing(kind, each), None)


class _Taking:
    """The tables as the spellbook sees them: each row of a spell's that it reads is selected."""

    def __init__(self, selection: Selection) -> None:
        self._selection = selection

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        if equal and table in SPELL_TABLES:
            return self._selection.take(table, **equal)
        return self._selection.tables.rows(table, **equal)

    def is_whole(self, table: str) -> bool:
        return self._selection.is_whole(table)


def _is_stranger(reference: Reference) -> bool:
    return reference.role == "sought" and reference.thing.kind in _SCRIPTS


def key_order(key: Key) -> list[tuple[bool, Value]]:
    """The sort key for primary keys, whose parts may be NULL."""
    return [(isinstance(part, str), part or 0) for part in key]
