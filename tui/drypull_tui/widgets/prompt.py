"""The one-line editor at the foot of the screen: Textual's `Input`, with completion and history."""

from __future__ import annotations

from textual.binding import Binding
from textual.geometry import Region
from textual.widgets import Input

from drypull_core.support.text import one_line
from drypull_tui.input.keys import Key
from drypull_tui.input.question import Question, Suggestions
from drypull_tui.render.lines import measured

_MAX_CHARACTERS = 2000
_EDITING_KEYS = {
    binding.key: Key(binding.key, binding.action)
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action != "submit"
} | {"ctrl+backspace": Key("ctrl+backspace", "delete_left_word")}


class Prompt(Input, can_focus=False):
    """Lies over the footer, to the right of the question's label.

    The screen hands it each key. Moving the focus here would take a few messages, during which the
    start of a quickly typed line would act as game keys.
    """

    DEFAULT_CSS = """
    Prompt {
        layer: overlay; dock: bottom; display: none;
        height: 1; border: none; padding: 0; background: $background;
    }
    Prompt > .input--cursor { color: $foreground; background: $background; text-style: reverse; }
    """

    def __init__(self) -> None:
        super().__init__(compact=True)
        self.cursor_blink = False
        self.question: Question | None = None
        self.suggestions = Suggestions()
        self.chosen: int | None = None
        """The option that Tab has put in."""
        self._recalled = 0
        self._draft = ""

    @property
    def label(self) -> str:
        """What the footer shows before the answer."""
        return f" {self.question.label} " if self.question else ""

    def open(self, question: Question) -> None:
        """Ask a question."""
        if self.parent is None:
            # Not before it is needed: reading `Input`'s styles would delay the first frame.
            self.app.screen.mount(self)
        self.question, self._recalled = question, len(question.history)
        self.styles.margin = (0, 0, 0, measured(self.label)[1])
        self.display = self.has_focus = True
        self._set(question.text)
        self._suggest()

    def close(self, answered: bool) -> None:
        """Stop asking, and hand over the answer unless it was cancelled."""
        question, self.question = self.question, None
        self.display = self.has_focus = False
        if question is not None and answered:
            question.on_answer(self.value.strip())

    def press(self, key: str) -> None:
        """Edit the line, complete it, or recall another."""
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._recall(-1 if key == "up" else 1)
        elif key in _EDITING_KEYS:
            _EDITING_KEYS[key].run(self)
            self._suggest()
        elif key == "space":
            self.enter_text(" ")
        elif len(key) == 1:
            self.enter_text(key)

    def enter_text(self, text: str) -> None:
        """Type or paste at the cursor, in place of any selection."""
        room = _MAX_CHARACTERS - len(self.value)
        self.replace(one_line(text)[:room], *self.selection)
        self._suggest()

    def on_resize(self) -> None:
        """Keep the cursor in view: the first text is set while the prompt has no width yet."""
        column = measured(self.value[: self.cursor_position])[1]
        self.scroll_to_region(Region(column, 0, 1, 1), animate=False, force=True)

    def _set(self, before: str, after: str = "") -> None:
        self.value = before + after
        self.cursor_position = len(before)

    def _suggest(self) -> None:
        if self.question is not None:
            self.suggestions = self.question.complete(self.value[: self.cursor_position])
        self.chosen = None

    def _complete(self, step: int) -> None:
        """Put in the only option, or else the next of several."""
        start, options = self.suggestions[:2]
        kept, after = self.value[:start], self.value[self.cursor_position :]
        if len(options) == 1:
            ending = "" if options[0][-1] in "=." else " "
            self._set(kept + options[0] + ending, after)
            self._suggest()
        elif options:
            index = min(step, 0) if self.chosen is None else self.chosen + step
            self.chosen = index % len(options)
            self._set(kept + options[self.chosen], after)

    def _recall(self, step: int) -> None:
        history = self.question.history if self.question else ()
        if self._recalled == len(history):
            self._draft = self.value
        self._recalled = min(max(self._recalled + step, 0), len(history))
        self._set([*history, self._draft][self._recalled])
        self._suggest()
