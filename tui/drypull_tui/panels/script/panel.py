"""The script panel: its rows in their frame, and its keys."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from drypull_core.feed.view import ActorView
from drypull_tui.panels.script import edges, table
from drypull_tui.panels.script.details import DETAIL_ROWS, detail_lines
from drypull_tui.panels.script.entry import Entry
from drypull_tui.panels.script.status import Rank, Status, last_to_fire, row_view, status_of
from drypull_tui.panels.script.subject import Subject
from drypull_tui.render.lines import Line, Span, cut, inked
from drypull_tui.render.panel import Panel
from drypull_tui.state.model import Model

SELECTING_HINTS = (("↑↓", "row"), ("enter", "run until it fires"), ("esc", "leave"))

_BOXED_FROM_ROWS = 13
_MIN_ROWS_ABOVE_DETAILS = 2
_STEPS = {"up": -1, "down": 1, "pageup": -6, "pagedown": 6}


class ScriptPanel(Panel):
    """Shows by itself when the content has SmartAI rows."""

    place = "band"
    toggle_key = "S"
    help = "Hide or show the script"

    def __init__(self, model: Model, run_until: Callable[[ActorView, Entry], None]) -> None:
        super().__init__(model)
        self._run_until = run_until
        self._subject = Subject(model)
        self._selected: tuple[str, str] | None = None
        self._top = 0
        self._entry_at: dict[int, Entry] = {}

    def wanted(self) -> bool:
        return self.open and self.model.content.azerothcore is not None

    @property
    def selecting(self) -> bool:
        """Whether the arrows and Enter are the panel's."""
        return self._selected is not None and self.wanted()

    def begin_selecting(self) -> bool:
        """Open the panel, and select its most telling row. Tell whether there is any."""
        self.open = True
        actor = self._subject.actor() if self.wanted() else None
        if actor is not None:
            statuses = self._statuses(actor)
            self._selected = min(statuses, key=lambda each: statuses[each].rank).identity
        return actor is not None

    def draw(self, width: int, height: int) -> Sequence[Line]:
        actor, self._entry_at = self._subject.actor(), {}
        if actor is None or height < 2:
            self._selected = None
            return []
        boxed = height >= _BOXED_FROM_ROWS and width >= table.WIDE_FROM
        inner, room = (width - 3, height - 2) if boxed else (width, height - 1)
        statuses = self._statuses(actor)
        entries = list(statuses)
        chosen, details = self._chosen(entries), []
        if chosen is not None and room > DETAIL_ROWS + _MIN_ROWS_ABOVE_DETAILS:
            details = detail_lines(self.model, actor, chosen, statuses[chosen], inner)
        lines = self._rows(actor, statuses, chosen, inner, room - len(details)) + details

        title = edges.title(actor, entries, with_script=width >= table.WIDE_FROM)
        last = edges.last_fired(actor, entries, self.model.now_ms)
        hidden = len(entries) - len(self._entry_at)
        more = [(f"+{hidden} more", "muted")] if hidden else []
        select, hide = ([], []) if chosen else (edges.SELECT_HINT, edges.HIDE_HINT)
        if not boxed:
            return [edges.edge(width, title, [select, more, last]), *lines]
        return [
            edges.edge(width, title, [last], "╭╮"),
            *([("│", "faint"), *cut(line, inner), (" │", "faint")] for line in lines),
            edges.edge(width, edges.tally(statuses.values()), [hide, select, more], "╰╯"),
        ]

    def key(self, key: str) -> bool:
        actor = self._subject.actor()
        chosen = self._chosen(self._subject.entries(actor)) if actor else None
        if actor is None or chosen is None:
            return False
        if key in _STEPS:
            self.scroll(_STEPS[key])
        elif key in ("escape", "r"):
            self._selected = None
        elif key == "enter":
            self._run_until(actor, chosen)
        else:
            return False
        return True

    def scroll(self, rows: int) -> None:
        actor = self._subject.actor()
        entries = self._subject.entries(actor) if actor else []
        if chosen := self._chosen(entries):
            index = min(max(entries.index(chosen) + rows, 0), len(entries) - 1)
            self._selected = entries[index].identity
        else:
            self.begin_selecting()

    def click(self, x: int, y: int) -> None:
        if y in self._entry_at:
            clicked = self._entry_at[y].identity
            self._selected = None if clicked == self._selected else clicked

    def _statuses(self, actor: ActorView) -> dict[Entry, Status]:
        now_ms = self.model.now_ms
        return {each: status_of(each, actor, now_ms) for each in self._subject.entries(actor)}

    def _sources(self, entries: Sequence[Entry]) -> dict[Entry, table.Source]:
        sql = self.model.sql
        faulty = {each.script_row for each in sql.findings if each.level in ("error", "warning")}
        return {
            each: table.Source(
                _file_and_line(sql.origins.get(each.key, "")),
                has_finding=bool(each.key) and each.key in faulty and not each.dropped,
            )
            for each in entries
        }

    def _chosen(self, entries: Sequence[Entry]) -> Entry | None:
        """Return the selected row, or the first when the selection was in another script."""
        if self._selected is None or not entries:
            return None
        return next((each for each in entries if each.identity == self._selected), entries[0])

    def _rows(
        self,
        actor: ActorView,
        statuses: dict[Entry, Status],
        chosen: Entry | None,
        width: int,
        height: int,
    ) -> list[list[Span]]:
        """Return the rows under their headings: the most telling, or those near the chosen."""
        entries = list(statuses)
        sources = self._sources(entries)
        origin_width = max(len(each.origin) for each in sources.values())
        columns = table.columns_for(entries, width, origin_width)
        listed = table.with_headings(entries, entries[0].script)
        length = min(len(listed), height)
        if chosen is not None:
            index = listed.index(chosen)
            self._top = max(min(self._top, index - 1, len(listed) - length), index - height + 1, 0)
            listed = listed[self._top : self._top + height]
        elif len(listed) > height:
            kept = table.most_telling(entries, _priorities(actor, statuses), height)
            listed = table.with_headings(kept, entries[0].script)
        lines = []
        for y, item in enumerate(listed, 1):
            if isinstance(item, str):
                lines.append(edges.heading(item, actor, entries, width))
                continue
            self._entry_at[y] = item
            fired = row_view(actor, item).fired
            line = table.row_line(item, statuses[item], fired, sources[item], columns)
            lines.append(_highlighted(line) if item is chosen else line)
        # Always as many lines, so that the map above does not change size as rows come and go.
        return lines + [[]] * (length - len(lines))


def _priorities(actor: ActorView, statuses: dict[Entry, Status]) -> list[tuple[int, int]]:
    """Return each row's claim to a line. The lowest wins.

    Among equals, rows count from the latest that an event set off, which follows an escort down
    its script. Rows on timers are left out of that, or the list would shift at every cast.
    The rows of idle action lists come last.
    """
    entries = list(statuses)
    last = last_to_fire(actor, entries)
    untimed = [each for each in entries if not each.in_list and statuses[each].time_left == ""]
    anchor = last_to_fire(actor, untimed)
    start = entries.index(anchor) if anchor else 0
    priorities: list[tuple[int, int]] = []
    for index, each in enumerate(entries):
        rank = Rank.ACTING if each is last else statuses[each].rank
        if each.linked and priorities and statuses[each].rank is Rank.WAITING and each is not last:
            # It says little without its caller, which is nearly always the row above.
            priorities.append((max(rank, priorities[-1][0]), (index - start) % len(entries)))
        elif rank is Rank.ASLEEP and each.in_list:
            priorities.append((rank, len(entries) + index))
        else:
            priorities.append((rank, (index - start) % len(entries)))
    return priorities


def _highlighted(line: list[Span]) -> list[Span]:
    (mark, ink), *rest = line
    return inked([("›", "accent"), (mark[1:], ink), *rest], "bold on primary/25")


def _file_and_line(origin: str) -> str:
    return origin.replace("\\", "/").rpartition("/")[2]
