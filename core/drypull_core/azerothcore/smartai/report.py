"""Telling clients what a script does: what fires, what is held back, and how its timers stand."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.azerothcore.creatures.units import Body, Unit
from drypull_core.azerothcore.smartai.slots import Slot
from drypull_core.feed.events.scripts import RowFired, RowTimer, ScriptChanged
from drypull_core.feed.script_view import ScriptView
from drypull_core.feed.view import ActorView
from drypull_core.support.limits import TICK_MS

_ALWAYS_SAID = ("dropped", "unmodelled")


class Report:
    """Sends one script's events, and keeps what clients make of them."""

    def __init__(self, me: Body, scripts: tuple[str, ...]) -> None:
        self.me = me
        self.scripts = scripts
        self.view = ScriptView()

    def show(self, view: ActorView) -> None:
        view.script = self.view.copy()

    def begin(self) -> None:
        """Start afresh, for an actor that has just entered the world."""
        self.view = ScriptView()
        self.me.actor.state[Report] = self
        self.changed(None, reset=True)

    def changed(self, waiting_on: Slot | None, reset: bool = False) -> None:
        """Say which row of an action list the script waits on, or that it was reset."""
        if self.me.present:
            line = waiting_on.line if waiting_on else None
            name, row = (line.script, line.row.id) if line else (None, None)
            event = ScriptChanged(self.me.actor.key, self.scripts, name, row, reset)
            self.me.world.emit(event)
            self.view.take_change(event)

    def fired(self, slot: Slot, targets: Sequence[Unit]) -> None:
        """Say that a row acts."""
        me, line = self.me, slot.line
        slot.held = None
        keys = tuple([each.actor.key for each in targets])
        row = line.row
        event = RowFired(me.actor.key, line.script, row.id, row.action.number, keys, line.words)
        me.world.emit(event)
        if me.present:
            self.view.take_firing(event)

    def held(self, slot: Slot, reason: str, detail: str = "") -> None:
        """Say why a row does not act, unless that was the last thing said of it."""
        line = slot.line
        reached = reason in _ALWAYS_SAID
        if line.left_out and line.fault:
            reason, detail = line.fault
        if reason != slot.held or reached:
            me, subject = self.me, line.subject
            slot.held = reason
            me.world.why("row", subject, reason, detail, me.actor)
            if me.present:
                self.view.row(subject).held = reason

    def timer(self, slot: Slot, running: bool) -> None:
        """Say how a row's timer stands at the end of an update."""
        slot.news, slot.was_running = False, running
        if running:
            ticks = slot.left_ms // TICK_MS + 1
            self._send(slot, self.me.world.ms + ticks * TICK_MS, None)
        else:
            self._send(slot, None, slot.left_ms)

    def timer_gone(self, slot: Slot) -> None:
        """Say that a row no longer has a timer."""
        if slot.shown and slot.left_ms >= TICK_MS:
            self._send(slot, None, None)

    def _send(self, slot: Slot, due_ms: int | None, left_ms: int | None) -> None:
        me, line = self.me, slot.line
        if me.present:
            event = RowTimer(me.actor.key, line.script, line.row.id, slot.wait_ms, due_ms, left_ms)
            me.world.emit(event)
            self.view.take_timer(event)
