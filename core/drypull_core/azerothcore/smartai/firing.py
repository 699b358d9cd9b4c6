"""Running a row that has been set off: its chance, its targets, its action and its link."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from drypull_core.azerothcore import conditions
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.units import Unit
from drypull_core.azerothcore.declarations.script_row import Part
from drypull_core.azerothcore.smartai import registry
from drypull_core.azerothcore.smartai.slots import Slot
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.support import limits

if TYPE_CHECKING:
    from drypull_core.azerothcore.smartai.script import Script

T = TypeVar("T")

MAX_DEPTH = 32
"""How many rows may be under way at once, each set off by the action of the one before."""
MAX_LINKS = 256
MAX_RUNS_OF_A_ROW = limits.ACTORS + 500
"""In one chain. A row may rightly run once for each actor."""


class Chain:
    """The rows that one first row has set off, directly or not, within the same instant."""

    def __init__(self) -> None:
        self.number = self.depth = 0
        self.broken = False
        self.trail: deque[tuple[Script, Slot]] = deque(maxlen=MAX_LINKS)


class Run:
    """One firing of a row, as its action sees it."""

    __slots__ = ("invoker", "links", "row", "said", "script", "slot", "targets", "world")

    def __init__(self, script: Script, slot: Slot, invoker: Unit | None) -> None:
        self.script, self.slot, self.row = script, slot, slot.line.row
        self.world = script.me.world
        self.invoker = invoker
        """Whoever set off this very event."""
        self.targets: list[Unit] = []
        self.links = True
        """Whether the row's link runs afterwards."""
        self.said = False

    @property
    def last_invoker(self) -> Unit | None:
        """Whoever set off this event, or else an earlier one."""
        return self.invoker or self.script.last_invoker()

    @property
    def position(self) -> Spot:
        """The row's `target_x` and `target_y`: a place, or an offset from a target."""
        return complex(*self.row.position[:2])

    def fired(self) -> None:
        """Say that the row acts, once."""
        if not self.said:
            self.said = True
            self.script.report.fired(self.slot, self.targets)

    def hold(self, reason: str, detail: str = "") -> None:
        """Say why the row does not act."""
        self.script.report.held(self.slot, reason, detail)

    def retry_later(self) -> None:
        """Skip the link, and leave the row to try again without another roll of its chance."""
        self.script.queue(self.slot)
        self.slot.rolled, self.slot.done, self.links = True, False, False

    def find(self, target: Part) -> list[Unit]:
        """Return the targets of another kind than the row's own."""
        find = registry.TARGETS.get(target.number)
        return find(self, *registry.arguments(find, target)) if find else []

    def roll(self, least: int, most: int) -> int:
        """Draw a number, both ends included."""
        key = self.script.me.actor.key
        return self.world.dice.roll(key, self.slot.line.subject, (least, max(least, most)))

    def pick(self, choices: Sequence[T]) -> T:
        """Draw one of several."""
        return choices[self.roll(0, len(choices) - 1)] if len(choices) > 1 else choices[0]

    def some_of(self, choices: Sequence[T], most: int) -> list[T]:
        """Draw up to `most` of several, and keep their order. With 0, keep all."""
        kept = list(choices)
        while 0 < most < len(kept):
            del kept[self.roll(0, len(kept) - 1)]
        return kept


def meets_conditions(script: Script, slot: Slot, invoker: Unit | None) -> bool:
    """Tell whether a row's conditions hold, or say why not."""
    if not slot.line.has_conditions:
        return True
    me, row = script.me, slot.line.row
    actors = (invoker.actor if invoker else None, me.actor, me.actor.target)
    unmet = conditions.unmet(
        me.world, ConditionSource.SMART_EVENT, row.id + 1, row.owner, row.source, actors
    )
    if unmet is not None:
        script.report.held(slot, unmet.reason, unmet.detail)
    return unmet is None


def fire(script: Script, slot: Slot, invoker: Unit | None, linked: bool = False) -> Slot | None:
    """Run a row's action, and return the row that it links to, if that is to run."""
    line, world = slot.line, script.me.world
    row = line.row
    slot.done = True
    if 0 < row.chance_pct < 100 and not (slot.rolled or line.left_out):
        # The server's roll is from 1 to 100 and must be below the chance, so 1% never runs.
        roll = world.dice.roll(script.me.actor.key, line.subject, (1, 100))
        if roll >= row.chance_pct:
            script.report.held(slot, "chance", f"{row.chance_pct}%")
            return None
    slot.rolled = False
    if line.left_out and line.fault:
        script.report.held(slot, *line.fault)
        return None
    chain = world.state[Chain]
    if not _join(chain, script, slot, linked):
        return None
    if invoker is not None:
        script.invoker = invoker
    run = Run(script, slot, invoker)
    chain.depth += 1
    _act(run)
    chain.depth -= 1
    if not row.link or row.link == row.id or not run.links or chain.broken:
        return None
    return _linked(script, row.link)


def _act(run: Run) -> None:
    line, script = run.slot.line, run.script
    action = line.action
    if line.fault or action is None or line.find is None:
        run.hold(*(line.fault or ("unmodelled", "")))
        return
    targets = run.targets = line.find(run, *line.target_arguments)
    if action.each is not None:
        targets = run.targets = [each for each in targets if isinstance(each, action.each)]
    if action.needs_targets and not targets:
        run.hold("no_target", "")
        return
    if action.needs_creature and script.creature is None:
        run.hold("no_effect", "an object cannot do this")
        return
    if not action.reports:
        run.fired()
    first = (run, script.creature) if action.needs_creature else (run,)
    if action.each is None:
        action.call(*first, *line.action_arguments)
    else:
        for target in targets:
            action.call(*first, target, *line.action_arguments)


def _linked(script: Script, row_id: int) -> Slot | None:
    """The server looks among the creature's own rows, even for a link in an action list."""
    found = [slot for slot in script.slots if slot.line.row.id == row_id]
    slot = next((each for each in found if not each.line.left_out), found[0] if found else None)
    return slot if slot is not None and slot.line.event == "link" else None


def _join(chain: Chain, script: Script, slot: Slot, linked: bool) -> bool:
    """Count a row into the chain, and return False if that has turned out to have no end."""
    if not chain.depth and not linked:
        chain.number += 1
        chain.broken = False
        chain.trail.clear()
    slot.times = slot.times + 1 if slot.chain == chain.number else 1
    slot.chain = chain.number
    chain.trail.append((script, slot))
    if not chain.broken and (chain.depth >= MAX_DEPTH or slot.times > MAX_RUNS_OF_A_ROW):
        stop_loop(chain)
    return not chain.broken


def stop_loop(chain: Chain) -> None:
    """Stop the scripts that loop. The server would hang or crash here."""
    chain.broken = True
    counts = Counter(slot.line.subject for _, slot in chain.trail)
    looping = [name for name, count in counts.items() if count > 1] or list(counts)
    detail = f"it is stopped; the loop is {', '.join(looping)}"
    unsaid = set(looping)
    for script, slot in chain.trail:
        if slot.line.subject in looping:
            script.stopped = True
        if slot.line.subject in unsaid:
            unsaid.remove(slot.line.subject)
            script.report.held(slot, "loop", detail)
