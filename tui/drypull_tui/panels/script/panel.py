"""The script panel's frame and keys, and whose script it shows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from drypull_core.feed.view import ActorView
from drypull_core.space.geometry import distance2
from drypull_core.support import text
from drypull_tui.panels.script import table
from drypull_tui.panels.script.details import detail_lines
from drypull_tui.panels.script.entry import Entry
from drypull_tui.panels.script.status import Rank, Status, ago, row_view, status_of
from drypull_tui.render.lines import Line, Span, cut, inked, rule, width_of
from drypull_tui.render.panel import Panel
from drypull_tui.state.log_words import row_name
from drypull_tui.state.model import Model

if TYPE_CHECKING:
    from drypull_tui.panels.script.outline import Outlines

SELECTING_HINTS = (("↑↓", "row"), ("enter", "run until it fires"), ("esc", "leave"))

_BOXED_FROM_ROWS = 13
_DETAIL_ROWS = 3
_PAGE_ROWS = 6


class ScriptPanel(Panel):
    """Shows the target's script, or else that of the nearest actor that has one."""

    place = "band"
    toggle_key = "S"
    help = "Hide or show the script"

    def __init__(self, model: Model, run_until: Callable[[ActorView, Entry], None]) -> None:
        super().__init__(model)
        self._run_until = run_until
        self._outlines: Outlines | None = None
        self._actor_key: str | None = None
        self._own_entries: tuple[object, list[Entry]] = None, []
        """The rows last listed, after what they were listed for."""
        self.selected: str | None = None
        """The name of the row that the arrows move from."""
        self._top = 0
        self._entry_at: dict[int, Entry] = {}

    def wanted(self) -> bool:
        return self.open and self.model.content.azerothcore is not None

    @property
    def selecting(self) -> bool:
        """Whether the arrows and Enter are the panel's."""
        return self.selected is not None and bool(self._entry_at) and self.open

    def begin_selecting(self) -> bool:
        """Open the panel, and select its most telling row. Tell whether there is any."""
        self.open = True
        actor = self._actor() if self.wanted() else None
        if actor is None:
            return False
        now_ms = self.model.now_ms
        self.selected = min(
            self._entries(actor), key=lambda e: status_of(e, actor, now_ms).rank
        ).name
        return True

    # Whose rows.

    def _scripts(self) -> Outlines:
        # Imported here, so that content without SQL does not pay for the declarations.
        from drypull_tui.panels.script.outline import Outlines

        if self._outlines is None or self._outlines.content is not self.model.content:
            self._outlines = Outlines(self.model.content)
        return self._outlines

    def _script_names(self, actor: ActorView) -> list[str]:
        """Return an actor's scripts. One that runs none may still have rows, which is a mistake."""
        names = [actor.template or ""]
        if actor.script is not None:
            names = [*actor.script.scripts, actor.script.action_list or ""]
        return [name for name in names if self._scripts().has(name)]

    def _actor(self) -> ActorView | None:
        model = self.model
        for actor in (model.targeted, model.view.actors.get(self._actor_key or "")):
            if actor is not None and self._script_names(actor):
                self._actor_key = actor.key
                return actor
        origin = model.focus.at if model.focus else (0, 0)
        scripted = (each for each in model.here() if each.script or each.template)
        scripted = (each for each in scripted if self._script_names(each))
        nearest = min(scripted, key=lambda each: distance2(origin, each.at), default=None)
        self._actor_key = nearest.key if nearest else None
        return nearest

    def _entries(self, actor: ActorView) -> list[Entry]:
        outlines, names = self._scripts(), self._script_names(actor)
        if self._own_entries[0] != (outlines, names, actor.template):
            template = self.model.content.templates.get(actor.template or "")
            speaker = (template.entry if template else 0) or 0
            own = outlines.entries([n for n in names if not n.startswith("list_")], speaker)
            # Another creature's script may have started a list on this one.
            others = [each for each in outlines.entries(names, speaker) if each not in own]
            self._own_entries = (outlines, names, actor.template), own + others
        return [*self._own_entries[1], *_timed_events(actor)]

    # Drawing.

    def draw(self, width: int, height: int) -> Sequence[Line]:
        actor = self._actor()
        self._entry_at = {}
        if actor is None or height < 2:
            return []
        entries = self._entries(actor)
        statuses = {each: status_of(each, actor, self.model.now_ms) for each in entries}
        chosen = next((each for each in entries if each.name == self.selected), None)
        if self.selected is not None and chosen is None:
            chosen = entries[0]
            self.selected = chosen.name
        boxed = height >= _BOXED_FROM_ROWS and width >= table.WIDE_FROM
        inner, room = (width - 3, height - 2) if boxed else (width, height - 1)
        details: list[list[Span]] = []
        if chosen is not None and room >= _DETAIL_ROWS + 3:
            lines = detail_lines(self.model, actor, chosen, statuses[chosen], inner, _DETAIL_ROWS)
            details = [self._details_rule(chosen, inner), *lines]
        body = self._body(actor, statuses, chosen, inner, room - len(details))
        title, hidden = self._title(actor, entries), len(entries) - len(self._entry_at)
        if not boxed:
            return [
                rule(width, title, self._hints(hidden)),
                *body,
                *details,
            ]
        return [
            rule(width, title, self._last_fired(actor, entries), "╭╮"),
            *([("│", "faint"), *cut(line, inner), (" │", "faint")] for line in body + details),
            rule(width, _tally(statuses), self._hints(hidden), "╰╯"),
        ]

    def _body(
        self,
        actor: ActorView,
        statuses: dict[Entry, Status],
        chosen: Entry | None,
        width: int,
        height: int,
    ) -> list[list[Span]]:
        """Return the rows under their headings: the most telling, or those near the chosen."""
        entries = list(statuses)
        origins = {
            each: _file_and_line(self.model.sql.origins.get(each.key, "")) for each in entries
        }
        columns = table.columns_for(entries, width, max(map(len, origins.values())))
        own_script = entries[0].script
        listed = _with_headings(entries, own_script)
        length = min(len(listed), height)
        if chosen is not None:
            index = listed.index(chosen)
            self._top = max(min(self._top, index - 1, len(listed) - length), index - height + 1, 0)
            listed = listed[self._top : self._top + height]
        elif len(listed) > height:
            last = _last_to_fire(actor, entries)
            ranks = [Rank.ACTING if each is last else statuses[each].rank for each in entries]
            listed = _with_headings(table.most_telling(entries, ranks, height), own_script)
        lines = []
        for y, item in enumerate(listed, 1):
            if isinstance(item, str):
                lines.append(_heading(item, actor, entries, width))
                continue
            self._entry_at[y] = item
            fired = row_view(actor, item).fired
            line = table.row_line(item, statuses[item], fired, origins[item], columns)
            if item is chosen:
                line[0] = ("›" + line[0][0][1:], line[0][1])
                line = inked(line, "bold on primary/25")
            lines.append(line)
        # Always as many lines, so that the map above does not change size as rows come and go.
        return lines + [[]] * (length - len(lines))

    def _title(self, actor: ActorView, entries: Sequence[Entry]) -> list[Span]:
        title = [(actor.name, f"bold {actor.team}"), (f" {entries[0].script} ", "muted")]
        if actor.phase or any(each.phases for each in entries):
            title.append((f" phase {actor.phase} ", "bold reverse accent"))
        if actor.script is None:
            title.append((" runs no SmartAI", "bold bad"))
        elif not actor.alive:
            title.append((" dead", "muted"))
        elif not actor.object:
            title.append((" in combat", "bad") if actor.in_combat else (" idle", "muted"))
        return title

    def _last_fired(self, actor: ActorView, entries: Sequence[Entry]) -> list[Span]:
        last = _last_to_fire(actor, entries)
        if last is None:
            return [("nothing has fired yet", "muted")]
        when = ago(self.model.now_ms - (row_view(actor, last).fired_ms or 0))
        return [
            ("last fired ", "muted"),
            (row_name(last.script, last.row), "bold"),
            (f", {when}", "muted"),
        ]

    def _details_rule(self, entry: Entry, width: int) -> list[Span]:
        title = [(row_name(entry.script, entry.row), "bold")]
        if origin := self.model.sql.origins.get(entry.key):
            # A long path gives way from the left, since its end names the file and the line.
            room = max(width - width_of(title) - 10, 2)
            origin = origin if len(origin) <= room else "…" + origin[1 - room :]
            title.append((f"  {origin}", "primary"))
        return rule(width, title)

    def _hints(self, hidden: int) -> list[Span]:
        more = [(f"+{hidden} more ", "muted")] if hidden else []
        if self.selected is None:
            return [
                *more,
                (" r", "bold accent"),
                (" select", "muted"),
                ("  S", "bold accent"),
                (" hide", "muted"),
            ]
        return more

    # Keys and the mouse.

    def key(self, key: str) -> bool:
        if self.selected is None:
            return False
        steps = {"up": -1, "down": 1, "pageup": -_PAGE_ROWS, "pagedown": _PAGE_ROWS}
        if key in steps:
            self.scroll(steps[key])
        elif key in ("escape", "r"):
            self.selected = None
        elif key == "enter":
            self._run_to_selected()
        else:
            return False
        return True

    def scroll(self, rows: int) -> None:
        actor = self._actor()
        names = [each.name for each in self._entries(actor)] if actor else []
        if self.selected in names:
            index = names.index(self.selected) + rows
            self.selected = names[min(max(index, 0), len(names) - 1)]
        else:
            self.begin_selecting()

    def click(self, x: int, y: int) -> None:
        if y in self._entry_at:
            name = self._entry_at[y].name
            self.selected = None if name == self.selected else name

    def _run_to_selected(self) -> None:
        if actor := self._actor():
            for entry in self._entries(actor):
                if entry.name == self.selected:
                    self._run_until(actor, entry)
                    return


def _timed_events(actor: ActorView) -> list[Entry]:
    """Return the events that the script has created, and that are still counting down."""
    found = []
    for name, row in actor.script.rows.items() if actor.script else ():
        script, _, number = name.partition(":")
        if script == "timed" and number.isdecimal() and (row.due_ms or row.left_ms):
            found.append(
                Entry(script, int(number), "when it runs out", f"set off timed event {number}")
            )
    return found


def _file_and_line(origin: str) -> str:
    return origin.replace("\\", "/").rpartition("/")[2]


def _last_to_fire(actor: ActorView, entries: Sequence[Entry]) -> Entry | None:
    fired = [each for each in entries if row_view(actor, each).fired_ms is not None]
    return max(reversed(fired), key=lambda each: row_view(actor, each).fired_ms or 0, default=None)


def _with_headings(entries: Sequence[Entry], own_script: str) -> list[Entry | str]:
    """Return the rows, with the name of each further script before its first."""
    listed: list[Entry | str] = []
    script = own_script
    for entry in entries:
        if entry.script != script:
            script = entry.script
            listed.append(script)
        listed.append(entry)
    return listed


def _heading(script: str, actor: ActorView, entries: Sequence[Entry], width: int) -> list[Span]:
    name = script.replace("list_", "action list ").replace("timed", "timed events")
    line = [("      ", ""), (name, "muted")]
    if actor.script is not None and actor.script.action_list == script:
        rows, current = (
            [each.row for each in entries if each.script == script],
            actor.script.list_row,
        )
        step = sum(current is None or row <= current for row in rows)
        line = [
            ("      ", ""),
            (name, "bold primary"),
            (f"  step {step} of {len(rows)}", "primary"),
        ]
    return [*line, (" " + "╌" * (width - width_of(line) - 1), "faint")]


def _tally(statuses: dict[Entry, Status]) -> list[Span]:
    marks = [each.mark for each in statuses.values()]
    tally = [(text.counted(len(marks), "row"), "muted")]
    if "✗" in marks:
        tally.append((f"  ✗ {marks.count('✗')} dropped by the server", "bad"))
    if "?" in marks:
        tally.append((f"  ? {marks.count('?')} that drypull cannot run", "shadow"))
    return tally
