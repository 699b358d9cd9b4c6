"""The Textual application that holds one screen and its theme."""

from __future__ import annotations

import gc
import os
from typing import Any

from textual.app import App
from textual.screen import Screen
from textual.theme import Theme

from drypull_tui.render.palette import Palette, palette_of
from drypull_tui.widgets.pane import Surface

THEMES = (
    Theme("drypull", "#7aa2f7", foreground="#dfe3ec", background="#14161d", dark=True),
    Theme("drypull-light", "#2f5fc4", foreground="#1f2328", background="#faf8f3", dark=False),
)


class DrypullApp(App[Any], inherit_bindings=False):
    """Shows one screen. `TEXTUAL_THEME` chooses the first theme."""

    TITLE = "drypull"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self, screen: Screen[None] | None = None) -> None:
        super().__init__()
        self._first_screen = screen
        for theme in THEMES:
            self.register_theme(theme)
        wanted = os.environ.get("TEXTUAL_THEME", "")
        wanted = wanted if wanted in self.available_themes else THEMES[0].name
        self.theme = "ansi-dark" if self.no_color else wanted

    @property
    def palette(self) -> Palette:
        """The inks of the current theme."""
        return palette_of(self)

    async def show(self) -> Any:
        """Run until the user leaves, and return the result. A crash ends the process."""
        result = await self.run_async()
        if self.return_code:
            raise SystemExit(self.return_code)
        return result

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen or super().get_default_screen()

    def on_ready(self) -> None:
        # Imported modules are never freed, and a collection that scans them stalls a frame.
        if not self.is_headless:
            gc.freeze()

    def next_theme(self) -> str:
        """Switch to the next theme, ours first, and return its name."""
        names = list(dict.fromkeys([*(theme.name for theme in THEMES), *self.available_themes]))
        self.theme = names[(names.index(self.theme) + 1) % len(names)]
        for surface in self.screen.query(Surface):
            surface.repaint()
        return self.theme
