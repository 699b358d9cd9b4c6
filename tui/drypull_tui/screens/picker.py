"""The list that `drypull` opens with: scenarios to play, and replays to watch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from drypull_tui.render.lines import Line, fit, key_hints, measured, rule, spread, wrap
from drypull_tui.render.palette import palette_of

_LOGO = (
    "█▀▄ █▀█ █ █ █▀█ █ █ █   █  ",
    "█▄▀ █▀▄ ▀█▀ █▀▀ █▄█ █▄▄ █▄▄",
)
_TAGLINE = "Try a mechanic, see why it did that, and keep the run as a test."
_MAX_WIDTH = 96
_MIN_NAME_WIDTH = 18
_DETAIL_ROWS = 3
_LOGO_FROM_ROWS = 20


class Choice(NamedTuple):
    """One row of the picker."""

    group: str
    name: str
    title: str
    note: str
    description: str
    command: str
    """What to type to get there without the picker."""


class PickerScreen(Screen[None]):
    """Exits the app with the index of the choice, or with None."""

    DEFAULT_CSS = """
    PickerScreen { align-horizontal: center; }
    PickerScreen > * { width: 100%; max-width: 100; padding: 0 2; text-wrap: nowrap; }
    PickerScreen > OptionList, PickerScreen > OptionList:focus {
        height: 1fr; border: none; padding: 0 2; scrollbar-size: 0 0;
        background: $background; background-tint: transparent;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k,w", "move(-1)"),
        Binding("j,s,tab", "move(1)"),
        # OptionList's own paging fails while it has no room, or just after a prompt is replaced.
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("space", "open"),
        Binding("q,escape,ctrl+q,ctrl+c", "app.quit"),
    ]

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._choices = choices
        self._chosen = 0
        self._name_width = max(_MIN_NAME_WIDTH, *(measured(each.name)[1] for each in choices))
        self._logo, self._details = Static(), Static()
        self._list = OptionList(*self._options())

    def _options(self) -> Iterator[Option]:
        """Yield each choice with its index as the id, under its group's heading."""
        for group, members in groupby(enumerate(self._choices), lambda each: each[1].group):
            yield Option("", disabled=True)
            yield Option("", id=f"group {group}", disabled=True)
            yield from (Option("", id=str(index)) for index, _ in members)

    def compose(self) -> ComposeResult:
        yield from (self._logo, self._list, self._details)

    def on_mount(self) -> None:
        self._list.action_first()

    def on_resize(self) -> None:
        logo: list[Line] = [[], *([(row, "primary")] for row in _LOGO), [(_TAGLINE, "muted")]]
        self._logo.update(self._text(logo))
        self._logo.display = self.size.height >= _LOGO_FROM_ROWS
        for group in {choice.group for choice in self._choices}:
            heading = self._text([rule(self._width, group)])
            self._list.replace_option_prompt(f"group {group}", heading)
        for index in range(len(self._choices)):
            self._draw_choice(index)
        self._draw_details()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        before, self._chosen = self._chosen, int(event.option_id or 0)
        self._draw_choice(before)
        self._draw_choice(self._chosen)
        self._draw_details()
        if self._chosen == 0:
            self._list.scroll_home(animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.exit(int(event.option_id or 0))

    def action_move(self, step: int) -> None:
        if step > 0:
            self._list.action_cursor_down()
        else:
            self._list.action_cursor_up()

    def action_page(self, step: int) -> None:
        index = self._chosen + step * max(self._list.size.height - 2, 1)
        index = min(max(index, 0), len(self._choices) - 1)
        self._list.highlighted = self._list.get_option_index(str(index))

    def action_open(self) -> None:
        self._list.action_select()

    @property
    def _width(self) -> int:
        return max(min(self.size.width - 4, _MAX_WIDTH), 8)

    def _text(self, lines: Sequence[Line]) -> Text:
        return Text("\n").join(palette_of(self.app).text(line) for line in lines)

    def _draw_choice(self, index: int) -> None:
        choice, chosen = self._choices[index], index == self._chosen
        name = (
            f"{'▸' if chosen else ' '} {fit(choice.name, min(self._name_width, self._width // 2))} "
        )
        words = [(name, "bold accent"), (choice.title, "")]
        line = spread(words, [(f" {choice.note} ", "muted")], self._width)
        if chosen:
            line = [(text, "bold reverse primary") for text, _ in line]
        self._list.replace_option_prompt(str(index), self._text([line]))

    def _draw_details(self) -> None:
        choice, width = self._choices[self._chosen], self._width
        description = [*wrap([(choice.description, "")], width), [], [], []][:_DETAIL_ROWS]
        hints = key_hints((("↑↓", "choose"), ("enter", "open"), ("q", "quit")), width)
        self._details.update(self._text([rule(width, note=choice.command), *description, hints]))
