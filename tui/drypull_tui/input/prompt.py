"""The one-line editor at the foot of the screen, with completion and history."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from drypull_core.support import text as core_text
from drypull_tui.render.lines import Span, measured

_MOST_CHARACTERS = 2000
_LAST_WORD = re.compile(r"\S*\s*$")


class Suggestions(NamedTuple):
    """What could stand at the cursor."""

    start: int = 0
    """Where the part that each option replaces begins."""
    options: tuple[str, ...] = ()
    usage: str = ""
    summary: str = ""


@dataclass
class Prompt:
    """One question, and the answer so far."""

    label: str
    on_answer: Callable[[str], None]
    text: str = ""
    complete: Callable[[str], Suggestions] = lambda text: Suggestions()
    history: list[str] = field(default_factory=list)
    """Earlier answers, oldest first."""

    def __post_init__(self) -> None:
        self.chosen: int | None = None
        """The option that Tab has put in."""
        self._recalled = len(self.history)
        self._draft = self.text
        self._set(self.text)

    def key(self, key: str) -> None:
        """Edit the line. Enter and Escape are the screen's."""
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "tab" | "shift+tab":
                self._cycle(1 if key == "tab" else -1)
            case "up" | "down":
                self._recall(-1 if key == "up" else 1)
            case "left":
                self._set(before[:-1], before[-1:] + after)
            case "right":
                self._set(before + after[:1], after[1:])
            case "home" | "ctrl+a":
                self._set("", self.text)
            case "end" | "ctrl+e":
                self._set(self.text)
            case "backspace":
                self._set(before[:-1], after)
            case "delete" | "ctrl+d":
                self._set(before, after[1:])
            case "ctrl+w" | "ctrl+backspace":
                self._set(_LAST_WORD.sub("", before, count=1), after)
            case "ctrl+u":
                self._set("", after)
            case "ctrl+k":
                self._set(before)
            case "space":
                self.insert(" ")
            case _ if len(key) == 1:
                self.insert(key)

    def insert(self, text: str) -> None:
        """Type or paste at the cursor."""
        text = core_text.one_line(text)[: _MOST_CHARACTERS - len(self.text)]
        self._set(self.text[: self.cursor] + text, self.text[self.cursor :])

    def line(self, width: int) -> list[Span]:
        """Return the label and the part of the text around the cursor."""
        label = f" {self.label} "
        room = max(width - measured(label)[1] - 2, 1)
        before = self.text[: self.cursor][-room:]
        while measured(before)[1] > room:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 :]
        return [(label, "bold accent"), (before, ""), (under or " ", "reverse"), (after, "")]

    def _set(self, before: str, after: str = "") -> None:
        self.text, self.cursor, self.chosen = before + after, len(before), None
        self.suggestions = self.complete(before)

    def _cycle(self, by: int) -> None:
        start, options = self.suggestions[:2]
        kept, after = self.text[:start], self.text[self.cursor :]
        if len(options) == 1:
            self._set(kept + options[0] + ("" if options[0][-1] in "=." else " "), after)
        elif options:
            self.chosen = (min(by, 0) if self.chosen is None else self.chosen + by) % len(options)
            before = kept + options[self.chosen]
            self.text, self.cursor = before + after, len(before)

    def _recall(self, by: int) -> None:
        if self._recalled == len(self.history):
            self._draft = self.text
        self._recalled = min(max(self._recalled + by, 0), len(self.history))
        self._set([*self.history, self._draft][self._recalled])
