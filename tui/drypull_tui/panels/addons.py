"""The user's Lua addons, run on the client's side from the events that the screen is fed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from drypull_core.addons.host import AddonHost
from drypull_core.addons.lines import AddonLine
from drypull_core.feed.events.base import Event
from drypull_core.support.errors import BadInput
from drypull_tui.render.panel import Panel, panel

_INK_OF_LINE = {"chat": "primary", "note": "warn", "error": "bold bad"}


@panel
class RunningAddons(Panel):
    """Runs the user's addons, and shows nothing but what they put in the log."""

    open = False

    _host: AddonHost | None = None
    _player: str | None = None

    def on_reset(self) -> None:
        """Load the files again, as the game does on entering the world."""
        model = self.model
        self._host, self._player = None, model.me
        if not (model.addons and model.view.actors):
            return
        try:
            self._host = AddonHost(model.content, model.addons, model.me, model.view)
        except BadInput as error:
            model.log.note(f"addon error: {error}", model.view.ms, _INK_OF_LINE["error"])
        else:
            self._log(self._host.start())

    def on_events(self, events: Sequence[Event]) -> None:
        if self._host is not None:
            self._log(self._host.feed(events, self.model.view.ms))
        if self._player != self.model.me:
            self.on_reset()

    def _log(self, lines: Iterable[AddonLine]) -> None:
        for line in lines:
            self.model.log.note(line.words, line.ms, _INK_OF_LINE[line.kind])
