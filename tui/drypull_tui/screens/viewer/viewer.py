"""The replay viewer."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from drypull_core.script.parser import Parser
from drypull_core.support import text
from drypull_core.support.errors import BadInput, DrypullError, short_path
from drypull_core.support.text import counted
from drypull_replays.edit.excerpt import ChecksFailed, keep_excerpt
from drypull_replays.edit.keep import path_for_test
from drypull_replays.verify import rerun
from drypull_sessions import wire
from drypull_sessions.sql_notes import sql_notes
from drypull_tui.input.keys import Key
from drypull_tui.panels.script.panel import SELECTING_HINTS
from drypull_tui.render.lines import Span
from drypull_tui.render.panel import Panel
from drypull_tui.screens.viewer.inspector import Inspector
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.search import SearchScreen


class TakeControl(NamedTuple):
    """The app's result when the user wants to play on from a moment."""

    at_ms: int
    as_recorded: bool
    """Today's files cannot be used, so the branch must run on the replay's own content."""


class ViewerScreen(SearchScreen):
    """One replay, which can be made into a test or carried on."""

    KEYS = (
        *SearchScreen.KEYS,
        Key(":", "write_check", "Write an expect line", "Log"),
        Key("b", "branch", "Branch: take control here", "Time"),
    )

    def __init__(
        self, playhead: Playhead, at_ms: int | None = None, plugin_files: Sequence[Path] = ()
    ) -> None:
        super().__init__([playhead], at_ms or 0, paused=at_ms is not None)
        self._playhead, self._replay = playhead, playhead.replay
        self._plugin_files = plugin_files
        self._unsaved = False

    def on_mount(self) -> None:
        if self.model.content.azerothcore is not None:
            self.run_worker(self._read_sql_notes())

    async def _read_sql_notes(self) -> None:
        """A replay holds no line numbers, so they come from today's files, if those are there."""
        try:
            today = await asyncio.to_thread(rerun.scenario_of, self._replay, self._plugin_files)
        except DrypullError:
            return
        # Today's findings are left out: they may be of rows that this run never played.
        self.model.sql = wire.SqlNotes(sql_notes(today).origins)
        self.model.changed()

    def make_panels(self) -> list[Panel]:
        return [*super().make_panels(), Inspector(self.model)]

    def status(self) -> Sequence[Span]:
        return [("cut replay", "warn")] if self._replay.cut else [("replay", "muted")]

    def hints(self) -> Sequence[tuple[str, str]]:
        playing = ("space", "play" if self.model.paused else "pause")
        if self.script.selecting:
            return [*SELECTING_HINTS, playing, ("?", "help")]
        keeping = [("k", "keep")] if self._unsaved else []
        moving = [("←→", "seek"), ("/", "find"), ("i", "inspect"), ("b", "branch")]
        more = [("c", "cast"), ("d", "death"), (",", "back"), (".", "step"), ("g", "go to")]
        return [playing, *keeping, *moving, *more, ("?", "help"), ("q", "quit")]

    def action_write_check(self) -> None:
        self.ask_line("expect ")

    def ask_line(self, text: str = "") -> None:
        self.set_paused(True)
        super().ask_line(text)

    def send(self, line: str) -> None:
        """Add an expectation at this moment. It is judged when the run is kept."""
        if not line.lower().startswith("expect "):
            self.tell("A recording takes only `expect` lines. Press b to take control.", "warn")
            return
        with self.guarded():
            Parser(rerun.scenario_of(self._replay, self._plugin_files, as_recorded=True)).parse(
                line
            )
            self._playhead.added_checks.append((self.now_ms, line))
            self._unsaved = True
            self.model.log.selected = None
            self.model.log.note(line, self.now_ms, "accent")
            self.tell("Added. Press k to keep the run up to here as a test.", "good")

    def keep(self, name: str) -> None:
        self.set_paused(True)
        self.tell("Keeping…")
        self.run_worker(self._keeping(name))

    async def _keeping(self, name: str) -> None:
        checks = self._playhead.added_checks
        until_ms = max([self.now_ms, *(ms for ms, _ in checks)]) or self.end_ms
        try:
            arguments = (path_for_test(name), until_ms, tuple(checks), self._plugin_files)
            kept = await asyncio.to_thread(keep_excerpt, self._replay, *arguments)
        except ChecksFailed as error:
            failed = {(each.ms, each.text) for each in error.failures}
            checks[:] = [each for each in checks if each not in failed]
            self.report(error)
            self.tell(
                "Not kept: an expectation fails. Those that you added are dropped.", "bold bad"
            )
        except DrypullError as error:
            self.report(error)
        else:
            self._unsaved = False
            holds = f"up to {text.clock(until_ms)}, {counted(kept.checks, 'expectation')}"
            self.tell(f"Kept {short_path(kept.path)}: {holds}.", "good" if kept.checks else "warn")

    def action_branch(self) -> None:
        with self.guarded():
            try:
                rerun.scenario_of(self._replay, self._plugin_files)
            except BadInput:
                rerun.scenario_of(self._replay, self._plugin_files, as_recorded=True)
                self.app.exit(TakeControl(self.now_ms, as_recorded=True))
            else:
                self.app.exit(TakeControl(self.now_ms, as_recorded=False))

    def action_quit(self) -> None:
        if self._unsaved and self._playhead.added_checks:
            self._unsaved = False
            self.tell("Your expectations are not kept yet: k keeps them, q again quits.", "warn")
        else:
            super().action_quit()
