"""Runs users' Lua addons beside the game. An addon only watches.

The Lua half is in `lua/`. Only numbers and byte strings cross between the two, so an addon
never holds a Python object.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal

from drypull_core.addons import table
from drypull_core.addons.feed import Watcher
from drypull_core.addons.getters import GETTERS, Answer
from drypull_core.addons.lines import AddonLine
from drypull_core.feed.events.base import Event
from drypull_core.feed.view import View
from drypull_core.schema import Content
from drypull_core.support import files
from drypull_core.support.errors import BadInput, unknown
from drypull_core.support.limits import TICK_MS

INSTRUCTIONS = 10_000_000
"""For loading one file, or for all the handlers of one event or frame."""
CPU_SECONDS = 2
"""The same, for work that few instructions set off, such as joining huge strings."""
MEMORY_BYTES = 64 * 2**20
_MOST_CVARS = 1000
_MOST_REPORTS = 100
_LUA_DIR = Path(__file__).parent / "lua"


def check(paths: Iterable[str | Path]) -> None:
    """Raise `BadInput` unless these addons can be run: lupa is there, and each file is text."""
    for path in paths:
        _runtime_class()
        files.read_text(Path(path))


class AddonHost:
    """One Lua state for all the addons, as in the game, with its own watcher.

    Each tick runs OnUpdate and then that tick's events, however the events are batched, so an
    addon does the same live, headless and in the viewer.
    """

    def __init__(
        self,
        content: Content,
        paths: Sequence[str | Path],
        player: str | None = None,
        view: View | None = None,
    ) -> None:
        self._paths = [str(path) for path in paths]
        self._sources = [files.read_text(Path(path)) for path in paths]
        self._client = Watcher(content, player, view, switches_on=False)
        self._lines: list[AddonLine] = []
        self._reported: set[tuple[int, int, str]] = set()
        self._registered: set[str] = set()
        self._updates = False
        self._lua = _runtime_class()(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_no_attributes,
            max_memory=0,
        )
        self._load, self._fire, self._update = self._boot()

    def start(self) -> list[AddonLine]:
        """Load each addon, in order. Return what they put in the log."""
        for number, (path, source) in enumerate(zip(self._paths, self._sources, strict=True), 1):
            self._load(self._client.view.ms, number, _to_lua(Path(path).name), _to_lua(source))
        return self._take_lines()

    def feed(self, events: Iterable[Event], now_ms: int) -> list[AddonLine]:
        """Take the events up to `now_ms`. Return what the addons put in the log."""
        for event in events:
            self._advance(event.ms)
            for fired in self._client.feed((event,)):
                if fired.event in self._registered:
                    self._fire(event.ms, fired.event.encode(), *map(_to_lua, fired.args))
        self._advance(now_ms)
        return self._take_lines()

    def _advance(self, to_ms: int) -> None:
        view = self._client.view
        while self._updates and view.ms + TICK_MS <= to_ms:
            view.ms += TICK_MS
            self._update(view.ms, TICK_MS / 1000)
        view.ms = max(view.ms, to_ms - to_ms % TICK_MS)

    def _take_lines(self) -> list[AddonLine]:
        lines, self._lines = self._lines, []
        return lines

    def _boot(self) -> Any:
        def run(name: str, *args: Any) -> Any:
            source = (_LUA_DIR / f"{name}.lua").read_bytes()
            return self._lua.execute(source, *args, name="=drypull")

        limits = MEMORY_BYTES, INSTRUCTIONS, CPU_SECONDS
        guard = run("guard", self._answer, self._lua.set_max_memory, *limits)
        run("patterns", guard)
        run("library", guard, MEMORY_BYTES)
        return run("frames", guard)

    def _answer(self, question: bytes, *args: Any) -> tuple[Any, ...]:
        name = question.decode()
        values = [a.decode("utf-8", "replace") if isinstance(a, bytes) else a for a in args]
        if name in GETTERS:
            answer: Answer = GETTERS[name](self._client, *values)
        else:
            answer = (getattr(self, f"_on_{name}")(*values),)
        return tuple(map(_to_lua, answer))

    def _on_chat(self, addon: int, text: str) -> None:
        self._lines.append(AddonLine(self._client.view.ms, "chat", text, self._paths[addon - 1]))

    def _on_error(self, addon: int, line: int, text: str, last: bool) -> None:
        self._report("error", addon, line, text, last)

    def _on_updates(self) -> None:
        self._updates = True

    def _on_set_cvar(self, name: str, value: str) -> None:
        cvars = self._client.cvars
        if name.lower() in cvars or len(cvars) < _MOST_CVARS:
            cvars[name.lower()] = value

    def _on_register(self, addon: int, line: int, event: str) -> None:
        if event not in table.EVENTS:
            _, asks, nearest = unknown("event", event, table.EVENTS).cause.partition("; did you")
            self._report("note", addon, line, f"{event} never fires in drypull{asks}{nearest}")
            return
        self._registered.add(event)
        if switch := table.EVENTS[event].switch:
            self._on_set_cvar(switch, "1")

    def _report(
        self, kind: Literal["error", "note"], addon: int, line: int, text: str, last: bool = False
    ) -> None:
        """Log once for each line of an addon, since a broken OnUpdate fails on every tick."""
        place = addon, line, "error" if kind == "error" else text
        full = kind == "note" and len(self._reported) >= _MOST_REPORTS
        if last or not (full or place in self._reported):
            self._reported.add(place)
            now_ms, path = self._client.view.ms, self._paths[addon - 1]
            self._lines.append(AddonLine(now_ms, kind, text, path, line or None))


def _runtime_class() -> Any:
    try:
        from lupa.lua51 import LuaRuntime
    except ImportError:
        raise BadInput(
            'running an addon needs lupa; in drypull\'s source folder, run: pip install ".[lua]"'
        ) from None
    return LuaRuntime


def _to_lua(value: Any) -> Any:
    return value.encode("utf-8", "replace") if isinstance(value, str) else value


def _no_attributes(*_: object) -> str:
    raise AttributeError("an addon cannot reach Python")
