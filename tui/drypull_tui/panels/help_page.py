"""The help page, made from the screen's keys and the scenario's commands."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from drypull_tui.input.keys import Key
from drypull_tui.render.lines import Line, Span, cut, fit, wrap
from drypull_tui.render.panel import Panel
from drypull_tui.state.model import Model

_COLUMN = 38
_KEYS_WIDTH = 11
_FORM_WIDTH = 32
Symbol = tuple[str, str, str]
"""A mark, its ink, and what it means."""

MAP_SYMBOLS = (
    ("██", "faint", "wall"),
    ("≈", "frost/55", "blocks feet, not sight"),
    ("+", "good/55", "safezone"),
    ("◇◇", "accent", "open gate"),
    ("╫╫", "bad", "closed gate"),
    ("Ta", "bold reverse party", "you"),
    ("[Ha]", "bold enemy", "your target"),
    ("T³", "bold party", "three on one field"),
    ("TH", "bold enemy", "friend and foe on one field"),
    ("†T", "muted", "a corpse"),
    ("! ?", "bold gold", "a quest to take, or hand in"),
)
SCRIPT_SYMBOLS = (
    ("▶", "bold good", "has just fired"),
    ("●", "primary", "its timer runs"),
    ("→", "primary", "next in the action list"),
    ("○", "muted", "waits for its event"),
    ("‖", "muted", "paused, or in another phase"),
    ("!", "warn", "due, and held back"),
    ("✓", "muted", "has fired, or is spent"),
    ("✗", "bold bad", "the server drops it"),
    ("?", "shadow", "drypull cannot run it"),
    ("*", "bold warn", "has an error or a warning"),
    ("P2", "accent", "runs only in phase 2"),
)


class HelpPage(Panel):
    """Keys, symbols and commands, in a page that scrolls."""

    title = "Help"
    place = "overlay"
    order = 0
    open = False

    def __init__(
        self,
        model: Model,
        keys: Sequence[Key],
        symbols: Mapping[str, Sequence[Symbol]],
        commands: Sequence[tuple[str, str]],
    ) -> None:
        super().__init__(model)
        self._keys, self._symbols, self._commands = keys, symbols, commands
        self._top, self._height = 0, 1

    def draw(self, width: int, height: int) -> Sequence[Line]:
        columns = min(max(width // _COLUMN, 1), 3)
        width = min(width, columns * _COLUMN)
        lines = _in_columns(self._groups(), columns, width // columns)
        if self._commands:
            lines += [[], [("Commands, typed after  :  or written in a script", "bold primary")]]
        previous = ""
        for form, summary in self._commands:
            line = [
                (f"{form} ".ljust(_FORM_WIDTH), "accent"),
                ("" if summary == previous else summary, ""),
            ]
            lines += wrap(line, width, min(_FORM_WIDTH, width // 2))
            previous = summary
        self._top, self._height = max(min(self._top, len(lines) - height), 0), height
        self.note = ("↓ more · " if self._top + height < len(lines) else "") + "esc close"
        return [cut(line, width) for line in lines[self._top : self._top + height]]

    def _groups(self) -> list[list[list[Span]]]:
        groups: dict[str, list[list[Span]]] = {}
        for key in self._keys:
            if key.help:
                line = [(fit(key.label, _KEYS_WIDTH) + " ", "bold accent"), (key.help, "")]
                groups.setdefault(key.group, []).append(line)
        for heading, symbols in self._symbols.items():
            groups[heading] = [
                [(mark, ink), (" " * (6 - len(mark)) + words, "")] for mark, ink, words in symbols
            ]
        return [[[(name, "bold primary")], *lines] for name, lines in groups.items()]

    def key(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -self._height, "pagedown": self._height}
        self.scroll(steps.get("pagedown" if key == "space" else key, 0))
        self.open = key not in ("escape", "?", "enter", "q")
        return True

    def scroll(self, rows: int) -> None:
        self._top += rows


def _in_columns(groups: list[list[list[Span]]], count: int, width: int) -> list[list[Span]]:
    """Add each group to the shortest column."""
    columns: list[list[list[Span]]] = [[] for _ in range(count)]
    for group in groups:
        shortest = min(columns, key=len)
        shortest += [[], *group] if shortest else group
    return [
        [span for column in columns for span in cut(column[y] if y < len(column) else [], width)]
        for y in range(max(map(len, columns)))
    ]
