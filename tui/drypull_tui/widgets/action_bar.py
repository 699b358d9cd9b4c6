"""The player's spells with their cooldowns. While a line is typed, what could come next."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from textual import events

from drypull_core.feed.view import ActorView
from drypull_core.support import text
from drypull_tui.render.lines import Line, Span, fit, measured, seconds, spread, width_of
from drypull_tui.state.model import Model
from drypull_tui.widgets.pane import Pane
from drypull_tui.widgets.prompt import Prompt

_LEAD = re.compile(r"^[\w.]+(?:[!<>]?=|[<>~.])(?=.)")
"""The `key=` or `table.` that all the options share."""
_SLOTS = 10
_MIN_SLOT_WIDTH = 13


class ActionBar(Pane):
    """One row, or two when the names would not be readable in one."""

    DEFAULT_CSS = "ActionBar { height: 1; }"

    def __init__(self, model: Model, prompt: Prompt, press: Callable[[int], None]) -> None:
        super().__init__(model)
        self._prompt, self._press = prompt, press
        self.page = 0
        self._ends: list[tuple[int, int]] = []
        """The row of each slot, and the column after it."""

    def spells(self) -> Sequence[str]:
        """Return the spells that the number keys cast."""
        known = self.model.actor.spells if self.model.actor else ()
        start = self.page % max(-(-len(known) // _SLOTS), 1) * _SLOTS
        return known[start : start + _SLOTS]

    def draw(self, width: int, height: int) -> list[Line]:
        self._ends = []
        me, spells = self.model.actor, self.spells()
        if self._prompt.question is not None:
            return [*[[]] * (height - 1), _suggestions(self._prompt, width)]
        if me is None:
            return []
        purse = [(f"{text.money(me.copper)} " if me.copper else "", "gold")]
        purse.append(("` more " if len(me.spells) > _SLOTS else "", "muted"))
        room = width - width_of(purse)
        rows = 1 if len(spells) * _MIN_SLOT_WIDTH <= room else 2
        self.resize_to(height=rows)
        across = max(-(-len(spells) // rows), 1)
        lines: list[list[Span]] = [[] for _ in range(rows)]
        for slot, key in enumerate(spells):
            size = min(room // across, 24)
            size = min(size, measured(self.model.spell_name(key))[1] + 9) if rows == 1 else size
            lines[slot // across] += self._slot(me, slot, key, size)
            self._ends.append((slot // across, width_of(lines[slot // across])))
        first = lines[0] or [(f" {me.name} has no spells.", "muted")]
        return [spread(first, purse, width), *lines[1:]]

    def _slot(self, me: ActorView, slot: int, key: str, width: int) -> list[Span]:
        model = self.model
        spell = model.content.spells.get(key)
        left_ms = me.cooldowns.get(key, 0) - model.now_ms
        whole_ms = spell.cooldown_ms if spell else 0
        poor = spell is not None and spell.mana > me.mana and not (me.npc and not me.max_mana)
        tail = f" {seconds(left_ms)}" if left_ms > 0 else " mana" if poor else ""
        if spell and spell.gcd and me.gcd_ends_ms - model.now_ms > max(left_ms, 0):
            left_ms, whole_ms = me.gcd_ends_ms - model.now_ms, model.content.rules.gcd_ms
        label = " " + fit(model.spell_name(key), width - 4 - len(tail)) + tail + " "
        number = f"{(slot + 1) % _SLOTS}"
        if key in (model.aiming, me.repeating, me.cast.spell if me.cast else None):
            return [(" ", ""), (number + label, "bold reverse accent")]
        if left_ms <= 0 and me.alive and not poor:
            return [(" ", ""), (number, "bold accent on text/14"), (label, "on text/14")]
        done = round(len(label) * (1 - min(left_ms / max(whole_ms, 1), 1))) if left_ms > 0 else 0
        ready, waiting = (
            (number + label[:done], "muted on text/14"),
            (label[done:], "muted on text/4"),
        )
        return [(" ", ""), ready, waiting]

    def on_click(self, event: events.Click) -> None:
        """Cast the spell that was clicked."""
        for slot, (row, end) in enumerate(self._ends):
            if row == event.y and event.x < end:
                self._press(slot)
                return


def _suggestions(prompt: Prompt, width: int) -> list[Span]:
    """Return the usage, then the options, scrolled so that the chosen one shows."""
    _, options, usage, summary = prompt.suggestions
    line = [(f" {usage} " if usage else "", "bold primary")]
    if not options:
        return [*line, (f" {summary}" if usage else " enter to finish · esc to cancel", "muted")]
    options = tuple(_LEAD.sub("", each) for each in options)
    first, chosen = 0, prompt.chosen or 0
    room = width - width_of(line) - 6
    while first < chosen and sum(len(each) + 2 for each in options[first : chosen + 1]) > room:
        first += 1
    line.append((" tab", "bold accent"))
    for index, option in enumerate(options[first : first + width // 3], first):
        line += [
            (" ", ""),
            (option, "bold reverse" if index == prompt.chosen else "muted"),
            (" ", ""),
        ]
    return line
