"""Live editing: a saved file plays the run so far again under the new content."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

from drypull_core.engine.scenario import Scenario
from drypull_core.loading import loader, world_database
from drypull_core.support.errors import BadInput
from drypull_replays.format.writer import CannotRecord
from drypull_sessions.server.opening import plugin_files
from drypull_sessions.server.session import Session
from drypull_sessions.server.timekeeper import Cancelled
from drypull_sessions.server.watcher import Watcher

_LOOK_EVERY_S = 0.1
_ASK_DATABASE_EVERY_S = 0.5
_SETTLE_S = 0.02
_FEW_FILES = 16
"""So few cost next to nothing to look at, so they are looked at every `_SETTLE_S`."""
_MAX_FOLDERS = 50


async def follow_edits(session: Session) -> None:
    """Apply each save to the session, for as long as it lasts."""
    editor = Editor(session)
    if world_database.is_open() and not session.plan.as_recorded:
        session.spawn(_follow_database(session, editor))
    while editor.has_files:
        soon = editor.watcher.unsettled or editor.watcher.count <= _FEW_FILES
        await asyncio.sleep(_SETTLE_S if soon else _LOOK_EVERY_S)
        editor.look()


async def _follow_database(session: Session, editor: Editor) -> None:
    """Apply each change to the rows in play, as a save is applied. The server may come and go."""
    fault = ""
    while True:
        await asyncio.sleep(_ASK_DATABASE_EVERY_S)
        try:
            tables = await _in_background(world_database.changed_tables)
        except BadInput as error:
            if not fault:
                session.notify("error", f"{error}\nThe game goes on with the rows that it has.")
            fault = str(error)
            continue
        if fault:
            editor.reload("The database is back")
        elif tables:
            editor.reload(f"The database changed in {', '.join(tables)}")
        fault = ""


def _in_background(ask: Callable[[], list[str]]) -> asyncio.Future[list[str]]:
    """Like `asyncio.to_thread`, but a server that hangs cannot keep the process from ending."""
    answer: Future[list[str]] = Future()
    answer.set_running_or_notify_cancel()

    def run() -> None:
        try:
            answer.set_result(ask())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(answer)


class Editor:
    """Follows the scenario's own files, its plugin files and its addons."""

    def __init__(self, session: Session) -> None:
        self.watcher = Watcher()
        self._session = session
        self._error: str | None = None
        self._files = self._files_of(session.run.scenario)
        self.watcher.watch(self._files)
        self.has_files = bool(self._files) and not session.plan.as_recorded

    def look(self) -> None:
        """Apply whatever has been saved since the last look."""
        if not (changed := self.watcher.changed()):
            return
        saved = [path for path in changed if not path.is_dir()]
        try:
            scenario = self._load()
        except BadInput as error:
            self._watch_for_cure(error)
            if saved or str(error) != self._error:
                self._stay(error)
            return
        self._files = self._files_of(scenario)
        self.watcher.watch(self._files)
        self._apply(scenario, saved)

    def reload(self, opening: str) -> None:
        """Apply a change that is in no file. `opening` says what it was."""
        try:
            scenario = self._load()
        except BadInput as error:
            self._stay(error)
            return
        self._take(scenario, opening)

    def _apply(self, scenario: Scenario, saved: list[Path]) -> None:
        latest = self._session.goal.scenario
        # With no file saved, a folder has gained or lost one.
        added = [path for path in scenario.files if path not in latest.files]
        gone = [path for path in latest.files if path not in scenario.files]
        what = ", ".join(path.name for path in saved or added or gone)
        if not what and self._error is None and _same(scenario, latest):
            return
        addon_saved = not set(saved).isdisjoint(_addon_files(scenario))
        self._take(scenario, f"Saved {what or 'the missing file'}", addon_saved)

    def _take(self, scenario: Scenario, opening: str, addon_saved: bool = False) -> None:
        session, self._error = self._session, None
        if addon_saved or not _same(scenario, session.goal.scenario):
            session.spawn(self._play_again(scenario, opening))
        else:
            session.notify("info", f"{opening}: the content is the same as in this run.")
            session.note_sql(scenario)

    async def _play_again(self, scenario: Scenario, opening: str) -> None:
        # Not needed before the first save, and the core should start quickly.
        from drypull_sessions.server.changes import describe_changes

        session, old = self._session, self._session.run
        goal = session.goal._replace(scenario=scenario)
        try:
            await session.start_over(goal)
        except Cancelled:
            if session.goal.scenario is scenario:  # A rewind or restart has taken the edit along.
                session.note_sql(scenario)
            return
        except CannotRecord:
            raise
        except BadInput as error:
            self._stay(error)
            return
        new, words = session.run, f"{opening}."
        if goal.until_ms is None:
            words = await describe_changes(opening, old, new)
        if session.goal.scenario is scenario:
            session.notify("warning" if new.broken else "info", words)
            session.note_sql(scenario)

    def _load(self) -> Scenario:
        source = self._session.run.scenario.source
        try:
            return loader.load(source, plugin_files(self._session.plan))
        except BadInput:
            raise
        except Exception as error:
            # A plugin that is being edited can fail in any way while it derives content.
            raise BadInput(f"loading failed: {error!r}") from error

    def _stay(self, error: BadInput) -> None:
        self._error = str(error)
        self._session.notify("error", f"{error}\nThe game goes on with the last good save.")

    def _watch_for_cure(self, error: BadInput) -> None:
        """Follow the files that a broken save blames, and the folders where a new one may come."""
        blamed = [Path(each.file) for each in getattr(error, "errors", [error]) if each.file]
        self._files = list(dict.fromkeys([*self._files, *filter(Path.is_absolute, blamed)]))
        self.watcher.watch([*self._files, *_folders_near(self._files)])

    def _files_of(self, scenario: Scenario) -> list[Path]:
        return [*scenario.files, *plugin_files(self._session.plan), *_addon_files(scenario)]


def _addon_files(scenario: Scenario) -> list[Path]:
    if not scenario.source.addons:
        return []
    # Imported here, because the core should start quickly.
    from drypull_core.addons.loading.bundle import watched_files

    return watched_files(scenario.source.addons)


def _same(one: Scenario, other: Scenario) -> bool:
    # As text, because the order of a table's keys settles ties, and `==` ignores it.
    return one.plugins == other.plugins and repr(one.data) == repr(other.data)


def _folders_near(files: list[Path]) -> list[Path]:
    """Return where a file that is included, but not written yet, is likely to appear."""
    folders = list(dict.fromkeys(path.parent for path in files))
    for folder in list(folders):
        with suppress(OSError):
            folders += (each for each in folder.iterdir() if each.is_dir())
    return folders[:_MAX_FOLDERS]
