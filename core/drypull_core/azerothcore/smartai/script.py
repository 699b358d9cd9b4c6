"""One creature's or object's script: its rows, their timers, and what sets each off.

The server counts every timer down on every tick. Here `plan` notes which are running and when the
first runs out, and `_catch_up` counts the ticks in between all at once.
"""

from __future__ import annotations

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from drypull_core.azerothcore.creatures.brain import NEVER_MS, Brain
from drypull_core.azerothcore.creatures.units import Body, Creature, Unit
from drypull_core.azerothcore.declarations.script_row import EventFlag
from drypull_core.azerothcore.smartai import lines, triggers
from drypull_core.azerothcore.smartai.lines import Line
from drypull_core.azerothcore.smartai.report import Report
from drypull_core.azerothcore.smartai.slots import LAST_IN_LINE, Countdown, Slot
from drypull_core.feed.events.combat import PhaseChanged
from drypull_core.rules.basics import values
from drypull_core.support.limits import TICK_MS

_CAST_RETRY_MS = 1200
_BY_RANK = attrgetter("rank")


class Signal(NamedTuple):
    """Something that a script has heard."""

    script: Script
    invoker: Unit | None
    values: tuple[int, ...]


class Script(Brain):
    """The rows of one creature or object."""

    smart = True
    testing: Slot
    """The row whose event is being tested."""

    def __init__(self, me: Body) -> None:
        self.me = me
        self.creature = me if isinstance(me, Creature) else None
        self.slots = [Slot(line, rank) for rank, line in enumerate(lines.lines_of(me))]
        self.report = Report(me, tuple(dict.fromkeys(each.line.script for each in self.slots)))
        self.phase = 0
        self.keeps_phase = False
        self.stopped = False
        """It has looped without end, and does nothing more."""
        self.invoker: Unit | None = None
        """The last to set a row off."""
        self.counters: dict[int, int] = {}
        self.stored: dict[int, list[Unit]] = {}
        self.timed_events: list[Slot] = []
        self.ending_events: list[int] = []
        """The timed events that are removed when this update, or the next, ends."""
        self.action_list: list[Slot] = []
        self.in_action_list = False
        self.text: tuple[int, int] | None = None
        """The group and the speaker's entry of the last text, until it is over."""
        self.text_timer = Countdown()
        self.installed: list[Line] | None = None
        """The rows of its behaviour template that join the others at its next update."""
        self._hearing: dict[str, list[Slot]] = {}
        self.hears = self._hearing
        self._clocked: list[Slot] = []
        for slot in self.slots:
            self._index(slot)
        self._out_of_order = self._thinking = False
        self._priorities = 0
        self._counted_ms = me.world.ms
        self._running: list[Countdown] = []
        self._dormant: list[Slot] = []
        """The rows that are due, and wait for their test to hold."""

    @property
    def engaged(self) -> bool:
        return self.creature is not None and self.creature.engaged

    def start(self) -> None:
        self.report.begin()
        for slot in self.slots:
            self._start_timer(slot)
            if slot.line.never_set_off and slot.line.fault:
                self.report.held(slot, *slot.line.fault)
        self.hear("ai_started")
        self._install()
        self.hear("just_created")

    def show_again(self) -> None:
        self.report.begin()
        values.change(self.me.world, self.me.actor, "phase", self.phase)
        for slot in self.slots:
            slot.news, slot.held = slot.shown, None

    def reset(self) -> None:
        """Leave its phase, and let its rows run again from their first timers."""
        self.touch()
        if not self.keeps_phase:
            self.set_phase(0)
        for slot in self.slots:
            if not slot.line.row.flags & EventFlag.NO_RESET:
                self._start_timer(slot)
                slot.done = False
            if slot.priority != LAST_IN_LINE:
                slot.priority, self._out_of_order = LAST_IN_LINE, True
        for slot in (*self.slots, *self.action_list, *self.timed_events):
            slot.held = None
        self.report.changed(self._waiting_on(), reset=True)
        self.hear("reset")
        self.invoker = None
        self.counters.clear()

    def set_phase(self, phase: int) -> None:
        """Enter a phase."""
        if phase != self.phase:
            self.phase = phase
            self._show_phase()
            self.hear("phase_changed")

    def in_phase(self, mask: int) -> bool:
        """Tell whether it is in one of a mask's phases. Phase 0 is in none."""
        return bool(self.phase and mask >> (self.phase - 1) & 1)

    def last_invoker(self) -> Unit | None:
        """Return the last to set a row off, if they are still there."""
        invoker = self.invoker
        return invoker if invoker is not None and self.can_find(invoker) else None

    def can_find(self, unit: Unit) -> bool:
        """Tell whether someone that it has remembered is still on its map."""
        return self.me.roster.exists(unit) and unit.actor.place is self.me.actor.place

    def listens_for(self, event: str) -> list[Slot]:
        """Return its rows for an event that is heard."""
        return self._hearing.get(event, [])

    def hear(self, event: str, invoker: Unit | None = None, *numbers: int) -> None:
        slots = self._hearing.get(event)
        if slots is None or self.stopped or self.me.switched_off:
            return
        signal = Signal(self, invoker, numbers)
        for slot in sorted(slots, key=_BY_RANK):
            line = slot.line
            if line.is_about and line.is_about(signal, *line.event_arguments):
                self.touch()
                triggers.set_off(self, slot, invoker)

    def touch(self) -> None:
        """Bring its timers up to date before anything changes them, and plan again afterwards."""
        if not self._thinking:
            me = self.me
            counted_ms = me.world.ms - TICK_MS if me.awaits_thought else me.roster.counted_ms(me)
            self._catch_up(counted_ms)
            self.due_ms = 0
            if not me.awaits_thought:
                me.roster.wake(me)

    # Action lists and timed events

    def start_list(self, rows: Iterable[Line]) -> None:
        """Run an action list, in place of any other."""
        if (old := self._waiting_on()) is not None:
            self.report.timer_gone(old)
        self.action_list = [Slot(line) for line in rows]
        for slot in self.action_list:
            slot.enabled = False
            self._start_timer(slot)
        self._enable_after(-1)
        if all(slot.line.left_out for slot in self.action_list):
            self.action_list = []

    def add_timed_event(self, line: Line) -> None:
        """Start a timed event. One of the same number goes on beside it."""
        slot = Slot(line)
        self._start_timer(slot)
        self.timed_events.append(slot)

    def queue(self, slot: Slot) -> None:
        """Have a row whose cast is held up wait, and then go before the others."""
        slot.left_ms, slot.shown = _CAST_RETRY_MS, False
        if slot.priority == LAST_IN_LINE:
            slot.priority, self._out_of_order = self._priorities, True
            self._priorities += 1

    # The update

    def think(self) -> None:
        now_ms = self.me.world.ms
        self._catch_up(now_ms - TICK_MS)
        self._counted_ms, self._thinking = now_ms, True
        if not self.stopped:
            self._update()
        self._thinking = False
        self.plan(not self.stopped)

    def rest(self) -> None:
        if self.due_ms != NEVER_MS or self._running:
            self._catch_up(self.me.world.ms - TICK_MS)
            self.plan(False)

    def wants_turn(self) -> bool:
        return any(triggers.holds(self, slot) for slot in self._dormant)

    def countdowns(self) -> list[Countdown]:
        """Return the timers that run beside its rows'."""
        return [self.text_timer] if self.text is not None else []

    def plan(self, active: bool) -> None:
        """Note which timers run, and when it must next think."""
        me, engaged = self.me, self.engaged
        casting = me.actor.cast is not None
        running = self._running = self.countdowns() if active else []
        self._dormant, waits_for_others = [], False
        soonest_ms = min(each.left_ms for each in running) if running else NEVER_MS
        slots = self._clocked
        if self.timed_events or self.action_list:
            waiting_on = self._waiting_on()
            slots = slots + self.timed_events + ([waiting_on] if waiting_on else [])
            if active and (self.ending_events or (self.action_list and not waiting_on)):
                soonest_ms = 0
        elif active and (self.ending_events or self.installed):
            soonest_ms = 0
        for slot in slots:
            line = slot.line
            runs = active and (line.engaged is None or line.engaged is engaged)
            if runs and line.phase_mask and not self.in_phase(line.phase_mask):
                runs = False
                if line.poll and not slot.spent and (engaged or not line.poll.in_combat):
                    triggers.hold_for_phase(self, slot)
            if slot.shown and (slot.news or runs is not slot.was_running):
                self.report.timer(slot, runs)
            if not runs:
                continue
            if slot.left_ms >= TICK_MS:
                running.append(slot)
                soonest_ms = min(soonest_ms, slot.left_ms)
            elif not slot.ready or (casting and line.waits_for_casts) or self._is_due(slot):
                soonest_ms = 0
            elif line.poll and line.poll.about_others and slot in self._dormant:
                waits_for_others = True
        self.due_ms = min(me.world.ms + (soonest_ms // TICK_MS + 1) * TICK_MS, NEVER_MS)
        if waits_for_others:
            me.roster.waiting[me] = None
        elif me.roster.waiting:
            me.roster.waiting.pop(me, None)

    def _index(self, slot: Slot) -> None:
        if slot.line.is_about:
            self._hearing.setdefault(slot.line.event, []).append(slot)
        if _has_clock(slot.line):
            self._clocked.append(slot)

    def _install(self) -> None:
        while self.installed:
            slot = Slot(self.installed.pop(0), len(self.slots))
            self.slots.append(slot)
            self._index(slot)
            self._start_timer(slot)

    def _update(self) -> None:
        if self.installed:
            self._install()
        if self._out_of_order:
            self._put_in_order()
        for slot in self._clocked:
            self._count(slot)
        for slot in self.timed_events:
            was_last = slot is self.timed_events[-1]
            self._count(slot)
            if was_last:
                break
        if self.action_list:
            self._update_list()
        for number in self.ending_events:
            if ending := next((e for e in self.timed_events if e.line.row.id == number), None):
                self.timed_events.remove(ending)
                self.report.timer_gone(ending)
        self.ending_events.clear()
        if self.text is not None and self.creature and self.text_timer.runs_out():
            over, self.text = self.text, None
            self.hear("text_over", None, *over)

    def _update_list(self) -> None:
        if self._waiting_on() is None:
            self.action_list = []
            return
        self.in_action_list = True
        for slot in self.action_list:
            if slot.enabled and self._count(slot):
                slot.enabled = False
                self._enable_after(slot.line.row.id)
        self.in_action_list = False

    def _count(self, slot: Slot) -> bool:
        """Count one tick of a row's timer, and return whether the row had its turn."""
        line = slot.line
        if line.phase_mask and not self.in_phase(line.phase_mask):
            return False
        if line.engaged is not None and line.engaged is not self.engaged:
            return False
        if slot.left_ms >= TICK_MS:
            slot.left_ms -= TICK_MS
            return False
        if line.waits_for_casts and self.me.actor.cast is not None:
            self._wait_for_cast(slot)
            return False
        slot.ready = True
        if line.poll is not None:
            triggers.take_turn(self, slot)
        if slot.priority != LAST_IN_LINE and slot.left_ms > 1:
            slot.priority, self._out_of_order = LAST_IN_LINE, True
        return True

    def _wait_for_cast(self, slot: Slot) -> None:
        line, cast = slot.line, self.me.actor.cast
        if line.queues:
            self.queue(slot)
        slot.left_ms, slot.shown = _CAST_RETRY_MS, False
        if cast is not None and not slot.spent and triggers.holds(self, slot):
            slot.wait_ms, slot.shown, slot.news = _CAST_RETRY_MS, True, True
            self.report.held(slot, "casting", cast.spell.name)

    def _is_due(self, slot: Slot) -> bool:
        """Tell whether a row whose timer has run out will do anything on the next tick."""
        poll = slot.line.poll
        if poll is None or slot.spent or not triggers.is_tested(self, poll):
            return False
        if poll.retry_ms is not None or triggers.holds(self, slot):
            return True
        self._dormant.append(slot)
        return False

    def _start_timer(self, slot: Slot) -> None:
        if slot.line.first_ms is None:
            slot.ready = True
        else:
            triggers.arm(self, slot, slot.line.first_ms)

    def _catch_up(self, to_ms: int) -> None:
        elapsed_ms = to_ms - self._counted_ms
        if elapsed_ms > 0:
            self._counted_ms = to_ms
            for each in self._running:
                left_ms = each.left_ms
                each.left_ms = left_ms - elapsed_ms if left_ms >= elapsed_ms else left_ms % TICK_MS

    def _put_in_order(self) -> None:
        self._out_of_order = False
        self.slots.sort(key=_place_in_line)
        for rank, slot in enumerate(self.slots):
            slot.rank = rank
        self._clocked.sort(key=_BY_RANK)

    def _waiting_on(self) -> Slot | None:
        return next((slot for slot in self.action_list if slot.enabled), None)

    def _enable_after(self, row_id: int) -> None:
        for slot in self.action_list:
            if slot.line.row.id > row_id:
                if slot.line.left_out and slot.line.fault:
                    self.report.held(slot, *slot.line.fault)
                    continue
                slot.enabled = True
                break
        self.report.changed(self._waiting_on())

    def _show_phase(self) -> None:
        actor = self.me.actor
        if self.me.present and actor.phase != self.phase:
            actor.phase = self.phase
            self.me.world.emit(PhaseChanged(actor.key, self.phase))


def _has_clock(line: Line) -> bool:
    timed = line.poll is not None or line.waits_for_casts or any(line.repeat_ms or ())
    return timed and line.event != "link"


def _place_in_line(slot: Slot) -> tuple[int, int, int, int]:
    row = slot.line.row
    return slot.priority, row.owner, row.id, row.link
