"""A screen's keys. One table runs them and writes the help page."""

from __future__ import annotations

from typing import Any, NamedTuple

from textual.actions import parse
from textual.events import Key as KeyEvent

_SHOWN = {
    "up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc",
    "pageup": "pgup", "pagedown": "pgdn", "comma": ",",
}  # fmt: skip


class Key(NamedTuple):
    """Keys that call a screen's `action_` method.

    They run at once, in the order typed. Textual's own bindings run later, so a line typed
    quickly after `:` would begin as game keys.
    """

    keys: str
    """Characters or Textual's names, set apart by spaces."""
    action: str
    """Such as `walk(1, 0)`."""
    help: str = ""
    """Left out of the help page when empty."""
    group: str = ""
    shown: str = ""
    """How the help page writes the keys, when that is not just their list."""

    @property
    def names(self) -> list[str]:
        """Each key as `name_of` gives it."""
        return ["," if name == "comma" else name for name in self.keys.split()]

    @property
    def label(self) -> str:
        """The keys as the help page writes them."""
        names = (_SHOWN.get(name, name).replace("ctrl+", "^") for name in self.names)
        return self.shown or " ".join(names)

    def run(self, owner: Any) -> None:
        """Call the action."""
        _, name, args = parse(self.action)
        getattr(owner, f"action_{name}")(*args)


def name_of(event: KeyEvent) -> str:
    """Return a printable key's character, and any other key's name."""
    printable = event.is_printable and event.character != " "
    return event.character if printable and event.character else event.key
