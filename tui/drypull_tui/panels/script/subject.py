"""Whose script the panel shows, and its rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.feed.view import ActorView
from drypull_core.space.geometry import distance2
from drypull_tui.panels.script.entry import Entry
from drypull_tui.state.model import Model

if TYPE_CHECKING:
    from drypull_tui.panels.script.outline import Outlines


class Subject:
    """The target if it has rows, or else the last one shown, or else the nearest that has any."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._outlines: Outlines | None = None
        self._key: str | None = None
        self._listed_for: object = None
        self._entries: list[Entry] = []

    def actor(self) -> ActorView | None:
        """Return whose script to show."""
        model = self._model
        for actor in (model.targeted, model.view.actors.get(self._key or "")):
            if actor is not None and self._script_names(actor):
                self._key = actor.key
                return actor
        origin = model.focus.at if model.focus else (0, 0)
        scripted = (each for each in model.here() if self._script_names(each))
        nearest = min(scripted, key=lambda each: distance2(origin, each.at), default=None)
        self._key = nearest.key if nearest else None
        return nearest

    def entries(self, actor: ActorView) -> list[Entry]:
        """Return an actor's own rows, its action lists' and its timed events."""
        outlines, names = self._current_outlines(), self._script_names(actor)
        if self._listed_for != (outlines, names, actor.template):
            self._listed_for = outlines, names, actor.template
            template = self._model.content.templates.get(actor.template or "")
            speaker = (template.entry if template else 0) or 0
            own = outlines.entries([n for n in names if not n.startswith("list_")], speaker)
            # Another creature's script may have started a list on this one.
            others = [each for each in outlines.entries(names, speaker) if each not in own]
            self._entries = own + others
        return [*self._entries, *_timed_events(actor)]

    def _current_outlines(self) -> Outlines:
        if self._outlines is None or self._outlines.content is not self._model.content:
            # Imported here, so that content without SQL does not pay for the declarations.
            from drypull_tui.panels.script.outline import Outlines

            self._outlines = Outlines(self._model.content)
        return self._outlines

    def _script_names(self, actor: ActorView) -> list[str]:
        """Return an actor's scripts. One that runs none may still have rows, which is a mistake."""
        names = [actor.template or ""]
        if actor.script is not None:
            names = [*(actor.script.scripts or names), actor.script.action_list or ""]
        return [name for name in names if self._current_outlines().has(name)]


def _timed_events(actor: ActorView) -> list[Entry]:
    """Return the events that the script has created, and that are still counting down."""
    found = []
    for name, row in actor.script.rows.items() if actor.script else ():
        script, _, number = name.partition(":")
        if script == "timed" and number.isdecimal() and (row.due_ms or row.left_ms):
            what = f"set off timed event {number}"
            found.append(Entry(script, int(number), "when it runs out", what))
    return found
