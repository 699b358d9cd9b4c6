"""Rows made ready to run. All the creatures of one entry share them."""

from __future__ import annotations

from functools import partial

from drypull_core.azerothcore.creatures.flags import ExtraFlag
from drypull_core.azerothcore.creatures.roster import in_dungeon
from drypull_core.azerothcore.creatures.units import Body, Creature
from drypull_core.azerothcore.declarations import sentences
from drypull_core.azerothcore.declarations.notation import Role, Source
from drypull_core.azerothcore.declarations.script_row import CastFlag, EventFlag, Part, ScriptRow
from drypull_core.azerothcore.smartai import registry
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.engine.world import World
from drypull_core.support.files import Origin

_FARTHEST_OFFSET_YARDS = 200
_LIST_EVENTS = ("out_of_combat", "in_combat", "update")
_ONCE_UNLESS_REPEATING = {
    **dict.fromkeys(
        (0, 1, 2, 3, 9, 12, 14, 16, 18, 23, 24, 60, 67, 74, 105, 106, 110), slice(2, 4)
    ),
    **dict.fromkeys((13, 15), slice(1, 3)),
}
"""The events that run once when these of their parameters are 0."""

Fault = tuple[str, str]
"""A reason, and its detail."""


class Line:
    """A row, with the functions and the arguments that run it."""

    def __init__(self, world: World, row: ScriptRow, fault: Fault | None, once: bool) -> None:
        self.row = row
        self.script = row.script if row.owner else row.comment
        self.subject = f"{self.script}:{row.id}"
        self.once = once
        self.phase_mask = row.phase_mask
        event, action = row.event, row.action
        self.event = event.name
        self.poll = registry.POLLS.get(event.number)
        self.is_about = registry.HEARD.get(event.number)
        test = self.poll.test if self.poll else self.is_about
        self.event_arguments = registry.arguments(test, event) if test else ()
        self.first_ms = _span(event, "first") or (
            None if event.has("repeat_min_ms") else _span(event, "repeat")
        )
        self.repeat_ms = _span(event, "repeat") or _span(event, "cooldown")
        self.engaged = {"in_combat": True, "out_of_combat": False}.get(self.event)
        """Its timer runs only while the creature is, or is not, engaged."""

        self.action = registry.ACTIONS.get(action.number)
        self.action_arguments = registry.arguments(self.action.call, action) if self.action else ()
        self.find = registry.TARGETS.get(row.target.number)
        self.target_arguments = registry.arguments(self.find, row.target) if self.find else ()
        self.never_set_off = test is None and self.event != "link"
        self.left_out = fault is not None
        """The server does not have this row, so it only says so."""
        self.fault = fault or self._unmodelled()

        casts = action.name == "cast" and not action.get("cast_flags") & CastFlag.INTERRUPTING
        self.queues = casts and not self.left_out
        """It goes ahead of the other rows when a cast has held it up."""
        self.waits_for_casts = self.queues or (action.name == "flee_for_help" and not self.left_out)
        tables = tables_of(world)
        self.has_conditions = bool(
            tables.rows(
                "conditions",
                sourcetypeorreferenceid=ConditionSource.SMART_EVENT,
                sourcegroup=row.id + 1,
                sourceentry=row.owner,
                sourceid=row.source,
            )
        )
        self.words = sentences.action_words(row, partial(_name, world))

    def _unmodelled(self) -> Fault | None:
        row = self.row
        inner = row.inner_target
        parts = (
            (row.event, not self.never_set_off),
            (row.action, self.action),
            (row.target, self.find),
            (inner, inner is None or inner.number in registry.TARGETS),
        )
        for part, handled in parts:
            if part is not None and not handled:
                return "unmodelled", f"{part.role} {part.number} ({part.name.replace('_', ' ')})"
        return None


class Library:
    """A world's scripts, each compiled when it is first needed."""

    def __init__(self) -> None:
        self.scripts: dict[tuple[int, int, int], list[Line]] = {}
        self.timed_events: dict[tuple[int, ...], Line] = {}


def lines_of(body: Body) -> list[Line]:
    """Return a creature's or an object's rows: its spawn's if that has any, or else its entry's."""
    world = body.world
    source = Source.CREATURE if isinstance(body, Creature) else Source.OBJECT
    difficulty = 0
    if in_dungeon(body) and world.content.azerothcore is not None:
        difficulty = 2 << world.content.azerothcore.difficulty
    own = _script(world, -body.guid, source, difficulty) if body.guid else []
    shared = _script(world, body.entry, source, difficulty)
    both = isinstance(body, Creature) and body.extra_flags & ExtraFlag.KEEPS_ENTRY_SCRIPT
    if not any(line.fault is None or line.fault[0] != "dropped" for line in own):
        # With that flag, the server loads the entry's rows a second time.
        return own + shared * (2 if both else 1)
    return own + shared if both else own


def action_list(world: World, list_id: int, timer_type: int) -> list[Line]:
    """Return the rows of an action list. Its caller says when their timers run."""
    return _script(world, list_id, Source.LIST, min(timer_type, 2))


def timed_event(world: World, number: int, timers: tuple[int, ...], chance_pct: int) -> Line:
    """Return the row that the server makes for a timed event, given its four times."""
    made = world.state[Library].timed_events
    key = (number, chance_pct, *timers)
    if key not in made:
        event, action = (
            part("event", "update", *timers),
            part("action", "trigger_timed_event", number),
        )
        row = made_row("timed", number, event, action)._replace(chance_pct=chance_pct)
        made[key] = Line(world, row, None, once=not any(timers[2:]))
    return made[key]


def part(role: Role, name: str, *values: int) -> Part:
    """Return an event, an action or a target, with its first parameters."""
    count = 4 if role == "target" else 6
    return Part(role, registry.number_of(role, name), (*values, *(0,) * count)[:count])


def made_row(script: str, row_id: int, event: Part, action: Part) -> ScriptRow:
    """Return a row that the server makes as it runs. It has no owner, and its comment names it."""
    nobody, nowhere = part("target", "none"), (0.0, 0.0, 0.0, 0.0)
    return ScriptRow(0, 0, row_id, 0, 0, 100, 0, event, action, nobody, nowhere, script, Origin())


def _script(world: World, owner: int, source: int, variant: int) -> list[Line]:
    """`variant` is an action list's timer type, or any other script's difficulty flag."""
    scripts = world.state[Library].scripts
    if (owner, source, variant) not in scripts:
        tables, key = tables_of(world), {"entryorguid": owner, "source_type": source}
        found: list[tuple[ScriptRow, Fault | None]]
        found = [(ScriptRow.of(row), None) for row in tables.rows("smart_scripts", **key)]
        for dropped in tables.dropped("smart_scripts", **key):
            found.append((ScriptRow.of(dropped.row), ("dropped", dropped.message)))
        found.sort(key=lambda each: (each[0].id, each[0].link))
        scripts[owner, source, variant] = [
            _compile(world, row, fault, variant) for row, fault in found
        ]
    return scripts[owner, source, variant]


def _compile(world: World, row: ScriptRow, fault: Fault | None, variant: int) -> Line:
    """Make the changes that the server makes in silence."""
    repeat = _ONCE_UNLESS_REPEATING.get(row.event.number)
    once = bool(row.flags & EventFlag.ONCE) or bool(repeat and not any(row.event.values[repeat]))
    far = max(map(abs, row.position[:3])) > _FARTHEST_OFFSET_YARDS
    if row.action.name == "move_to" and row.target.name == "self" and far:
        row = row._replace(
            target=row.target._replace(number=registry.number_of("target", "position"))
        )
    if row.in_list:
        number = registry.number_of("event", _LIST_EVENTS[variant])
        row = row._replace(event=row.event._replace(number=number))
    elif fault is None and row.flags & EventFlag.DEBUG_ONLY:
        fault = "dropped", "only a debug build of the server runs it"
    elif fault is None and row.flags & EventFlag.DIFFICULTIES and not row.flags & variant:
        where = "this difficulty" if variant else "a map outside dungeons"
        fault = "difficulty", f"its flags {row.flags & EventFlag.DIFFICULTIES} rule out {where}"
    return Line(world, row, fault, once)


def _name(world: World, kind: str, number: int) -> str | None:
    spell = world.content.spells.get(f"spell_{number}") if kind == "spell" else None
    return spell.name if spell else sentences.name_in(tables_of(world), kind, number)


def _span(event: Part, name: str) -> tuple[int, int] | None:
    if event.has(f"{name}_min_ms"):
        low, high = event.pair(name)
        return max(low, 0), max(low, high, 0)
    if event.has(f"{name}_ms"):
        return (max(event.get(f"{name}_ms"), 0),) * 2
    return None
