"""The rows that a small file takes for granted, made up so that it can be played alone.

Nothing is made up for a table that is known to be whole: what that lacks, the server lacks too.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence

from drypull_core.azerothcore.conversion import factions, stand_in_texts
from drypull_core.azerothcore.conversion.references import Kind, Thing
from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.spells.spellbook import spell_key
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support.files import Origin
from drypull_core.support.keys import Table

LEVEL = 80
FIRST_ENTRY = 90_000_000
"""A creature whose very entry is unknown gets this plus the id of its spawn or its menu."""

_GOSSIP, _QUEST_GIVER = 0x1, 0x2
_CASTER_CLASS = 2
_GOOBER = 10
_WAYPOINTS = 2
_ASSISTING = 0x3
_ENEMY_TARGETS = (2, 3, 4, 5, 6, 24, 25, 28)
_NEEDS_EVENT = 0x2
LISTS_A_CREATURE = 100
_FIRST_OWN_ID = 60_000
_POINT_GAP_YARDS, _PATH_POINTS = 8, range(4, 201)
_QUOTED = re.compile(r"'(.{1,60})'")
_QUEST_EVENTS = {"quest_accepted": "queststarter", "quest_rewarded": "questender"}
_TALK_EVENTS = ("gossip_hello", "gossip_select", *_QUEST_EVENTS)
_FIGHT_ACTIONS = ("attack", "combat_with_zone", "call_for_help", "flee_for_help")
_FIGHT_EVENTS = frozenset(
    (0, 2, 3, 4, 5, 6, 7, 9, 12, 13, 14, 16, 18, 24, 26, 67, 74, 105, 106, 110)
)


class StandIns:
    """Adds made-up rows to a selection, and keeps a finding for each that shows in play."""

    def __init__(self, selection: Selection, guessed_rows: Callable[..., Sequence[Row]]) -> None:
        self._guessed_rows = guessed_rows
        self.selection = selection
        self.findings: list[Finding] = []

    def script_of(self, thing: Thing) -> list[ScriptRow]:
        """Return a thing's own rows of `smart_scripts`."""
        return self.selection.scripts.get(thing, [])

    def fill_spawns(self) -> None:
        """Make up every spawn that is needed but missing."""
        for guid in self._missing("spawn", "creature"):
            self._spawn(Thing("spawn", guid))
        for guid in self._missing("object_spawn", "gameobject"):
            self._spawn(Thing("object_spawn", guid))
        self.selection.add(())

    def fill(self) -> None:
        """Make up every spawn, template, quest and menu that is needed but missing."""
        self.fill_spawns()
        for entry in self._missing("creature", "creature_template"):
            self._creature(entry)
        for entry in self._missing("object", "gameobject_template"):
            self._object(entry)
        for quest_id in self._missing("quest", "quest_template"):
            self._quest(quest_id)
        self._options()
        stand_in_texts.fill(self.selection)
        self.selection.add(())

    def name_spells(self, data: Table) -> None:
        """Give each spell that the input lacks the name that a row's comment has for it."""
        for spell_id in self.selection.spells.missing:
            thing, key = Thing("spell", spell_id), spell_key(spell_id)
            name = self._quoted_name(thing) or f"Spell {spell_id}"
            mention = self.selection.things.get(thing)
            harmful = mention is not None and mention.integer("target_type") in _ENEMY_TARGETS
            data["spells"][key]["name"] = name
            data["auras"][key] |= {"name": f"{name} (stand-in)", "harmful": harmful}

    def speaker_for(self, menu_id: int) -> Thing:
        """Return a creature that opens a menu, for a file that holds nothing but menus."""
        entry = FIRST_ENTRY + menu_id % FIRST_ENTRY
        self._template(
            entry,
            name="Speaker",
            faction=factions.FRIENDLY,
            npcflag=_GOSSIP,
            gossip_menu_id=menu_id,
        )
        self.selection.add([Thing("creature", entry)])
        return Thing("creature", entry)

    def caller_of(self, list_id: int) -> Thing:
        """Return a creature with an option that runs an action list, whose real caller is unknown.

        By custom a list's id is its creature's entry and two more digits.
        """
        entry = list_id // LISTS_A_CREATURE or FIRST_ENTRY
        if self.selection.tables.rows("creature_template", entry=entry):
            entry += FIRST_ENTRY
        option, menu_id = list_id % LISTS_A_CREATURE, FIRST_ENTRY + entry
        self._make(
            "smart_scripts", Thing("creature", entry), entryorguid=entry, id=_FIRST_OWN_ID + option,
            event_type=62, event_param1=menu_id, event_param2=option, action_type=80,
            action_param1=list_id, action_param2=2, action_param3=1, target_type=1,
            comment=self._name_in(self.script_of(Thing("list", list_id))) + " - ",
        )  # fmt: skip
        self._option(menu_id, option, f"Run action list {list_id}")
        self.selection.add([Thing("creature", entry)])
        words = f"nothing in the input runs action list {list_id}, so a gossip option does"
        self._report(words, "caller", self.script_of(Thing("list", list_id))[0].origin)
        return Thing("creature", entry)

    def paths_from(self, walker: Thing, start: tuple[float, float]) -> None:
        """Lay each missing path that a creature leads to out in a ring, from where it stands."""
        reached = [walker, *(each.thing for each in self.selection.reached_from([walker]))]
        rows = self._reached_rows(walker)
        last = max((row.event.get("point") for row in rows if _names_a_point(row)), default=0)
        count = min(max(last + 1, _PATH_POINTS.start), _PATH_POINTS.stop - 1)
        for path in dict.fromkeys(reached):
            if path.kind == "escort":
                self._path(path, "waypoints", ("entry", "pointid"), start, count)
            elif path.kind == "path":
                self._path(path, "waypoint_data", ("id", "point"), start, count)

    def _path(
        self, path: Thing, table: str, key: Sequence[str], start: tuple[float, float], count: int
    ) -> None:
        if self.selection.is_whole(table) or self.selection.positions[path]:
            return
        radius = min(count * _POINT_GAP_YARDS / math.tau + 4, 40)
        for point in range(1, count + 1):
            angle = math.tau * point / (count + 1)
            x, y = start[0] + radius * math.sin(angle), start[1] + radius * (math.cos(angle) - 1)
            cells = dict(zip(key, (path.id, point), strict=True))
            self._make(table, path, **cells, position_x=round(x, 1), position_y=round(y, 1))
        words = f"{table} has no path {path.id}, so it is played as a ring of {count} points"
        self._report(words, "path", self._mention(path))

    def _missing(self, kind: Kind, table: str) -> list[int]:
        if self.selection.is_whole(table):
            return []
        return [each for each in self.selection.ids(kind) if not self.selection.row(table, each)]

    def _spawn(self, spawn: Thing) -> None:
        """A made-up spawn has no place, until the stage gives its actor one."""
        entry, mention = FIRST_ENTRY + spawn.id % FIRST_ENTRY, self.selection.things[spawn]
        if mention is not None and mention.integer("target_param1") == spawn.id:
            entry = mention.integer("target_param2") or entry
        if spawn.kind == "spawn":
            movement = self._patrol(spawn, "creature_addon", "guid")
            self._make("creature", spawn, guid=spawn.id, id1=entry, movementtype=movement)
        else:
            self._make("gameobject", spawn, guid=spawn.id, id=entry, state=1)

    def _rows_of(self, thing: Thing) -> list[ScriptRow]:
        """Return an entry's script, and those of its single spawns."""
        rows = list(self.script_of(thing))
        for spawn in self.selection.spawns.get(thing, ()):
            rows += self.script_of(spawn)
        return rows

    def _creature(self, entry: int) -> None:
        thing = Thing("creature", entry)
        rows = self._rows_of(thing)
        talks = any(row.event.name in _TALK_EVENTS for row in rows)
        fights = any(
            row.event.number in _FIGHT_EVENTS or row.action.name in _FIGHT_ACTIONS for row in rows
        )
        faction, attitude = factions.FRIENDLY, "friendly"
        fights |= any(map(self._assists, self.selection.spawns.get(thing, ())))
        # One who is only looked for would otherwise start a fight that the server may not have.
        fights &= thing in self.selection.summoned or self._is_meant_to_be_there(thing)
        if talks and fights:
            faction = factions.ESCORTED
        elif fights or (not talks and thing in self.selection.fought):
            faction, attitude = factions.MONSTER, "hostile"
        name = self._name_in(rows) or self._quoted_name(thing) or f"Creature {entry}"
        flags = self._link_quests("creature", entry, rows) | _GOSSIP * talks
        self._template(
            entry, name=name, faction=faction, npcflag=flags, gossip_menu_id=self._menu_of(rows),
            ainame="SmartAI" if rows else "",
            movementtype=self._patrol(thing, "creature_template_addon", "entry"),
        )  # fmt: skip
        if rows:
            words = f"{name} has no creature_template, so it plays as {attitude}, of level {LEVEL}"
            self._report(words, "creature", rows[0].origin)

    def _assists(self, spawn: Thing) -> bool:
        formation = self.selection.row("creature_formations", spawn.id)
        return formation is not None and bool(formation.integer("groupai") & _ASSISTING)

    def _is_meant_to_be_there(self, entry: Thing) -> bool:
        spawns, made_up = self.selection.spawns.get(entry, ()), self.selection.made_up
        mentions = (self.selection.things[each] for each in (entry, *spawns))
        is_picked = any(mention is None for mention in mentions)
        return is_picked or any(("creature", (each.id,)) not in made_up for each in spawns)

    def _patrol(self, walker: Thing, addon_table: str, key: str) -> int:
        """Give a path to one whose rows wait for points that nothing sends it to.

        Return its `MovementType`.
        """
        if addon := self.selection.row(addon_table, walker.id):
            return _WAYPOINTS * bool(addon.integer("path_id"))
        actions = [row.action for row in self._reached_rows(walker)]
        walked_to = {action.get("point") for action in actions if action.has("point")}
        waiting = [
            row.event
            for row in self.script_of(walker)
            if _waits_on_a_path(row) and not (row.event.values[0] == 0 and _point(row) in walked_to)
        ]
        started = (action.name.startswith("start_") for action in actions)
        if not waiting or any(started) or self.selection.is_whole(addon_table):
            return 0
        named = [event.get("path") for event in waiting if event.has("path")]
        path_id = next(filter(None, named), walker.id * 10 % 2**31)
        self._make(addon_table, walker, **{key: walker.id, "path_id": path_id})
        return _WAYPOINTS

    def _reached_rows(self, thing: Thing) -> list[ScriptRow]:
        reached = [thing, *(each.thing for each in self.selection.reached_from([thing]))]
        return [row for each in dict.fromkeys(reached) for row in self.script_of(each)]

    def _template(self, entry: int, **cells: Value) -> None:
        self._make(
            "creature_template", Thing("creature", entry), entry=entry, minlevel=LEVEL,
            maxlevel=LEVEL, exp=2, unit_class=_CASTER_CLASS, healthmodifier=2.0, manamodifier=20.0,
            **cells,
        )  # fmt: skip

    def _object(self, entry: int) -> None:
        thing = Thing("object", entry)
        rows = self._rows_of(thing)
        name = self._name_in(rows) or self._quoted_name(thing) or f"Object {entry}"
        self._link_quests("gameobject", entry, rows)
        self._make(
            "gameobject_template", thing, entry=entry, name=name, type=_GOOBER,
            data19=self._menu_of(rows), ainame="SmartGameObjectAI" if rows else "",
        )  # fmt: skip
        if rows:
            words = f"{name} has no gameobject_template, so it plays as a thing to use"
            self._report(words, "object", rows[0].origin)

    def _link_quests(self, stem: str, entry: int, rows: Iterable[ScriptRow]) -> int:
        """Let it give and end the quests that its script hears of. Return the flag for that."""
        flag = 0
        for row in rows:
            if row.event.name in _QUEST_EVENTS:
                flag, quest_id = _QUEST_GIVER, row.event.get("quest") or FIRST_ENTRY + entry
                self.selection.add([Thing("quest", quest_id)])
                for table in (f"{stem}_{each}" for each in _QUEST_EVENTS.values()):
                    if not self.selection.is_whole(table):
                        self._make(table, None, id=entry, quest=quest_id)
        for table in (f"{stem}_{each}" for each in _QUEST_EVENTS.values()):
            if self.selection.tables.rows(table, id=entry):
                flag = _QUEST_GIVER
        return flag

    def _quest(self, quest_id: int) -> None:
        thing = Thing("quest", quest_id)
        title = self._quoted_name(thing) or f"Quest {quest_id}"
        self._make("quest_template", thing, id=quest_id, logtitle=title)
        if self.selection.row("quest_template_addon", quest_id) is None:
            # Unless the script ends it, the quest has no goal.
            ended = any(_completes(row, quest_id) for row in self._all_rows())
            self._make(
                "quest_template_addon", thing, id=quest_id, specialflags=_NEEDS_EVENT * ended
            )

    def _menu_of(self, rows: Sequence[ScriptRow]) -> int:
        """Return the menu that a script's options start from, and link its other menus to that."""
        sent = {row.action.get("menu") for row in rows if row.action.name == "send_menu"}
        heard = (row.event.get("menu") for row in rows if row.event.name == "gossip_select")
        menus = list(dict.fromkeys(self.top_of(each) for each in heard if each not in sent))
        for number, other in enumerate(menus[1:]):
            self._option(menus[0], _FIRST_OWN_ID + number, f"Open menu {other}", other)
        return menus[0] if menus else 0

    def top_of(self, menu_id: int) -> int:
        """Return the menu from which a player finds their way to this one."""
        seen = {menu_id}
        while ways_in := self.selection.tables.rows("gossip_menu_option", actionmenuid=menu_id):
            if (above := ways_in[0].integer("menuid")) in seen:
                break
            seen.add(menu_id := above)
        return menu_id

    def _options(self) -> None:
        if self.selection.is_whole("gossip_menu_option"):
            return
        tables = self.selection.tables
        for row in self._all_rows():
            if row.event.name == "gossip_select":
                menu_id, option = row.event.get("menu"), row.event.get("option")
                # A file that writes a menu's options writes all of them.
                if not tables.rows("gossip_menu_option", menuid=menu_id):
                    self._option(menu_id, option, f"Option {option} of menu {menu_id}")

    def _option(self, menu_id: int, option: int, words: str, opens: int = 0) -> None:
        self._make(
            "gossip_menu_option", Thing("menu", menu_id), menuid=menu_id, optionid=option,
            optiontext=words, optiontype=1, optionnpcflag=_GOSSIP, actionmenuid=opens,
        )  # fmt: skip

    def _all_rows(self) -> list[ScriptRow]:
        return [row for rows in self.selection.scripts.values() for row in rows]

    def _make(self, table: str, owner: Thing | None, /, **cells: Value) -> Row:
        """Make a row up. What the input's UPDATEs would have set in it wins over our guesses."""
        shape = STOCK[table]
        key = {column: cells.get(column, 0) for column in shape.primary_key}
        for guessed in self._guessed_rows(table, **key):
            updated = {name: guessed.get(name) for name in shape.names}
            cells |= {name: v for name, v in updated.items() if v != shape.defaults[name]}
            if table == "creature_template" and guessed.text("scriptname"):
                cells["ainame"] = guessed.text("ainame")
        return self.selection.make_up(table, owner, cells)

    def _mention(self, thing: Thing) -> Origin:
        row = self.selection.things.get(thing)
        return row.origin if row else Origin()

    def _report(self, message: str, what: str, origin: Origin) -> None:
        self.findings.append(Finding("stand_in", f"made_up_{what}", message, origin))

    def _quoted_name(self, thing: Thing) -> str:
        """Generated comments quote names, as in `Ogre - On Aggro - Cast 'Cleave'`."""
        mention = self.selection.things.get(thing)
        if mention is None or mention.get("action_type") is None:
            return ""
        event, _, action = mention.text("comment").partition(" - ")[2].partition(" - ")
        for words, column in ((action, "action_param1"), (event, "event_param1")):
            if mention.integer(column) == thing.id and (found := _QUOTED.search(words)):
                return found[1]
        return ""

    @staticmethod
    def _name_in(rows: Iterable[ScriptRow]) -> str:
        """By custom a comment reads `Name - Event - Action`."""
        parts = (row.comment.partition(" - ") for row in rows)
        return next((name.strip()[:60] for name, dash, _ in parts if dash), "")


def _names_a_point(row: ScriptRow) -> bool:
    is_escort = row.event.name.startswith("escort") and not row.in_list
    return is_escort or _waits_on_a_path(row)


def _point(row: ScriptRow) -> int:
    return row.event.get("point")


def _waits_on_a_path(row: ScriptRow) -> bool:
    if row.event.name == "movement_ended" and not row.in_list:
        return row.event.get("movement_type") in (0, _WAYPOINTS)
    return row.event.name in ("waypoint_reached", "path_ended") and not row.in_list


def _completes(row: ScriptRow, quest_id: int) -> bool:
    ends = row.action.name in ("quest_event", "group_quest_event", "start_escort")
    return ends and row.action.get("quest") == quest_id
