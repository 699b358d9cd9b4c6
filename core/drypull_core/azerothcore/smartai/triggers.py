"""What stands between a row's event and its action: its phase, conditions, cooldown and repeat."""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.azerothcore.creatures.units import Unit
from drypull_core.azerothcore.declarations.script_row import EventFlag
from drypull_core.azerothcore.smartai import firing
from drypull_core.azerothcore.smartai.registry import Poll
from drypull_core.azerothcore.smartai.slots import Slot

if TYPE_CHECKING:
    from drypull_core.azerothcore.smartai.script import Script

_CONDITION_RETRY_MS = (5000, 5000)


def take_turn(script: Script, slot: Slot) -> None:
    """Test a row whose timer has run out, and run it if its event holds."""
    line, poll = slot.line, slot.line.poll
    if poll is None or script.stopped or not is_tested(script, poll):
        return
    if slot.done and line.once:
        if slot.wait_ms and slot.held is None and not line.row.in_list:
            script.report.held(slot, "spent")
        return
    script.testing = slot
    found = poll.test(script, *line.event_arguments)
    if not found:
        if poll.miss:
            script.report.held(slot, poll.miss)
        if poll.retry_ms is not None:
            arm(script, slot, line.repeat_ms if poll.retry_ms == "repeat" else poll.retry_ms, False)
        return
    invoker = (
        found[0]
        if len(found) == 1
        else script.me.world.dice.pick(script.me.actor.key, line.subject, found)
    )
    if _is_overruled(script, slot):
        return
    if poll.has_conditions and not firing.meets_conditions(script, slot, invoker):
        arm(script, slot, _CONDITION_RETRY_MS)
        return
    link = firing.fire(script, slot, invoker)
    arm(script, slot, line.repeat_ms, not (slot.spent or line.row.in_list))
    if link is not None:
        _follow(script, link, invoker)


def set_off(script: Script, slot: Slot, invoker: Unit | None) -> None:
    """Run a row that is about something that its script has heard."""
    line = slot.line
    if not (may_run(script, slot) and firing.meets_conditions(script, slot, invoker)):
        return
    if not slot.ready:
        script.report.held(slot, "cooldown")
        return
    late = line.event in ("emote_received", "counter_set")
    if line.repeat_ms and not late:
        arm(script, slot, line.repeat_ms)
    link = firing.fire(script, slot, invoker)
    if late:
        arm(script, slot, line.repeat_ms)
    if link is not None:
        _follow(script, link, invoker)


def may_run(script: Script, slot: Slot) -> bool:
    """Tell whether a row that was set off is in its phase and not spent, or say why not."""
    if slot.line.phase_mask and not script.in_phase(slot.line.phase_mask):
        hold_for_phase(script, slot)
        return False
    if slot.spent:
        script.report.held(slot, "spent")
    return not (slot.spent or script.stopped or _is_overruled(script, slot))


def is_tested(script: Script, poll: Poll) -> bool:
    """Tell whether the server tests for an event at all just now."""
    if poll.in_combat and not script.engaged:
        return False
    return not poll.needs_victim or script.me.actor.target is not None


def holds(script: Script, slot: Slot) -> bool:
    """Tell whether a row's event is one that is tested for, and holds now."""
    poll = slot.line.poll
    if poll is None or not is_tested(script, poll):
        return False
    script.testing = slot
    return bool(poll.test(script, *slot.line.event_arguments))


def hold_for_phase(script: Script, slot: Slot) -> None:
    """Say that a row is for another phase."""
    if slot.held != "phase":
        wanted = " or ".join(map(str, slot.line.row.phases))
        script.report.held(slot, "phase", f"phase {script.phase}, not {wanted}")


def arm(script: Script, slot: Slot, span_ms: tuple[int, int] | None, shown: bool = True) -> None:
    """Set a row's timer. Clients are not told of one that only spaces out tests."""
    wait_ms, most_ms = span_ms or (0, 0)
    if wait_ms != most_ms:
        me = script.me
        wait_ms = me.world.dice.roll(me.actor.key, slot.line.subject, (wait_ms, most_ms))
    slot.left_ms = slot.wait_ms = wait_ms
    slot.ready = not wait_ms
    slot.shown = slot.news = shown and wait_ms > 0 and not slot.line.left_out


def _is_overruled(script: Script, slot: Slot) -> bool:
    """A creature under a player's control is as one that is charmed."""
    if not script.me.actor.controlled or slot.line.row.flags & EventFlag.WHILE_CHARMED:
        return False
    script.report.held(slot, "controlled")
    return True


def _follow(script: Script, first: Slot, invoker: Unit | None) -> None:
    """Run a linked row, and those that it links to."""
    slot: Slot | None = first
    for _ in range(firing.MAX_LINKS):
        if slot is None or not may_run(script, slot):
            return
        slot = firing.fire(script, slot, invoker, linked=True)
    firing.stop_loop(script.me.world.state[firing.Chain])
