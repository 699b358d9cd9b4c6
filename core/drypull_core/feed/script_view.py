"""What a client knows of an actor's SmartAI script, and how each event changes that."""

from __future__ import annotations

from copy import copy

from msgspec import Struct, field

from drypull_core.feed.events.scripts import RowFired, RowTimer, ScriptChanged


class RowView(Struct, omit_defaults=True):
    """One row. Its timer is as the last `row_timer` left it: a `due_ms` in the past has run out."""

    wait_ms: int = 0
    due_ms: int | None = None
    left_ms: int | None = None
    held: str | None = None
    """The reason of its last `why`, until it fires or the script is reset."""
    fired: int = 0
    fired_ms: int | None = None
    fired_since_reset: bool = False


class ScriptView(Struct, omit_defaults=True):
    """An actor's script."""

    scripts: tuple[str, ...] = ()
    action_list: str | None = None
    list_row: int | None = None
    rows: dict[str, RowView] = field(default_factory=dict)
    """By `SCRIPT:ROW`, which is also the subject of a `why`. A row with no news is left out."""

    def row(self, name: str) -> RowView:
        """Return a row, adding it if it is new."""
        if (found := self.rows.get(name)) is None:
            found = self.rows[name] = RowView()
        return found

    def take_change(self, event: ScriptChanged) -> None:
        """Fold a `script_changed`."""
        self.scripts = event.scripts
        self.action_list, self.list_row = event.action_list, event.list_row
        if event.reset:
            for row in self.rows.values():
                row.held, row.fired_since_reset = None, False

    def take_timer(self, event: RowTimer) -> None:
        """Fold a `row_timer`."""
        row = self.row(f"{event.script}:{event.row}")
        row.wait_ms, row.due_ms, row.left_ms = event.wait_ms, event.due_ms, event.left_ms

    def take_firing(self, event: RowFired) -> None:
        """Fold a `row_fired`."""
        row = self.row(f"{event.script}:{event.row}")
        row.held, row.fired, row.fired_ms = None, row.fired + 1, event.ms
        row.fired_since_reset = True

    def copy(self) -> ScriptView:
        """Return one that folding into this one leaves alone."""
        rows = {name: copy(row) for name, row in self.rows.items()}
        return ScriptView(self.scripts, self.action_list, self.list_row, rows)
