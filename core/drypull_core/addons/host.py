"""Runs users' addons beside the game. An addon only watches.

The Lua half is in `lua/`. Only numbers, byte strings and Lua's own tables cross between the two,
so an addon never holds a Python object.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from drypull_core.addons import stock, table, widgets
from drypull_core.addons.feed import Watcher
from drypull_core.addons.getters import GETTERS, TIMED
from drypull_core.addons.lines import AddonLine
from drypull_core.addons.loading import steps, toc
from drypull_core.addons.loading.source_bytes import as_text
from drypull_core.addons.requests import Requests
from drypull_core.addons.stock import outline, strings
from drypull_core.feed.events import actors, combat, movement, talk
from drypull_core.feed.events.base import Event
from drypull_core.feed.view import View
from drypull_core.schema import Content
from drypull_core.support.errors import BadInput
from drypull_core.support.limits import TICK_MS

INSTRUCTIONS = 10_000_000
"""For all the handlers of one event or frame, or for loading a lone file."""
LOADING_FACTOR = 30
"""How many times as much a file of a .toc, a login event or a slash command may take."""
CPU_SECONDS = 30
"""The last resort, for work that few instructions set off, such as joining huge strings."""
MEMORY_BYTES = 256 * 2**20
_LUA_DIR = Path(__file__).parent / "lua"
_CHANGE_NAMEPLATES = (
    actors.Spawned,
    actors.Despawned,
    actors.Died,
    actors.Changed,
    combat.Damage,
    combat.Heal,
    movement.Teleported,
)


def check(paths: Iterable[str | Path]) -> None:
    """Raise `BadInput` unless these addons can be run: lupa is there, and each can be read."""
    if paths := list(paths):
        _runtime_class()
        toc.load_order(paths)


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
        self._plan = steps.plan(paths)
        self._client = Watcher(content, player, view, switches_on=False, detail=False)
        self._requests = Requests(self._client, self._plan)
        self._log = self._requests.log
        self._started = self._updated = False
        self._lua = _runtime_class()(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_no_attributes,
            max_memory=0,
        )
        self._entries = self._boot()

    def start(self) -> list[AddonLine]:
        """Load each addon in order, and log in. Return what they put in the log."""
        self._started = True
        self._call("follow_units")
        addons = list(enumerate(self._plan.addons, 1))
        for number, addon in addons:
            if not addon.loads_on_demand:
                self._call("load", number)
        for event in table.LOGIN_EVENTS:
            if event != "ADDON_LOADED":
                self._call("fire", True, event)
        # Naming an addon that loads on demand is a demand for it.
        for number, addon in addons:
            if addon.loads_on_demand and addon.was_named:
                self._call("load", number)
        self._log.close_lists(self._client.view.ms)
        return self._log.take()

    def feed(self, events: Iterable[Event], now_ms: int) -> list[AddonLine]:
        """Take the events up to `now_ms`. Return what the addons put in the log."""
        for event in events:
            self._advance(event.ms)
            self._take_event(event)
        self._advance(now_ms)
        return self._log.take()

    def visible(
        self,
        only_drawn: bool = False,
        name: str | None = None,
        kind: str | None = None,
        parent: str | None = None,
    ) -> list[widgets.Widget]:
        """Return the addons' visible widgets, oldest first. `only_drawn` keeps bars and texts."""
        names = [each.name for each in self._plan.addons]
        described = self._entries["visible"](only_drawn, *map(self._to_lua, (name, kind, parent)))
        return [widgets.from_lua(each, names) for each in described.values()]

    def has_made(self, name: str) -> bool:
        """Tell whether there is a widget of this name, visible or not."""
        return bool(self._entries["has_made"](self._to_lua(name)))

    def _take_event(self, event: Event) -> None:
        client = self._client
        client.follow(event)
        self._entries["forget_answers"]()
        if not self._started:
            client.skip_firing()
            return
        if _changes_nameplates(event) or client.target != client.target_of(client.player):
            self._call("follow_units")
        for fired in client.fire(event):
            if fired.event in self._requests.registered:
                self._call("fire", False, fired.event, *fired.args)
        if isinstance(event, talk.Said) and event.actor == client.player and event.text[:1] == "/":
            self._call("slash", event.text)
        self._log.close_lists(event.ms)

    def _advance(self, to_ms: int) -> None:
        view = self._client.view
        while self._started and self._requests.wants_updates and view.ms + TICK_MS <= to_ms:
            view.ms += TICK_MS
            # Addons put off heavy work until their first frame.
            self._call("update", TICK_MS / 1000, not self._updated)
            self._updated = True
            self._log.close_lists(view.ms)
        view.ms = max(view.ms, to_ms - to_ms % TICK_MS)

    def _call(self, entry: str, *args: object) -> None:
        self._entries[entry](self._client.view.ms, *map(self._to_lua, args))

    def _boot(self) -> dict[str, Any]:
        def run(name: str, *args: Any) -> Any:
            source = (_LUA_DIR / f"{name}.lua").read_bytes()
            return self._lua.execute(source, *map(self._to_lua, args), name="=drypull")

        addons = self._plan.addons
        guard = run("guard", self._answer, self._lua.set_max_memory, MEMORY_BYTES, CPU_SECONDS)
        guard[b"lone"] = self._to_lua([each.is_lone_file for each in addons])
        run("library", guard, MEMORY_BYTES)
        ui = run("widgets", guard, not all(each.is_lone_file for each in addons))
        for name in ("layout", "controls", "templates"):
            run(name, guard, ui)
        run("interface", guard, ui, _stock_names() | {"outline": self._outline()})
        run("units", guard, ui)
        getters = {name: name in TIMED for name in GETTERS}
        entries = run("client", guard, ui, getters, INSTRUCTIONS, INSTRUCTIONS * LOADING_FACTOR)
        # Last, so that the files above keep Lua 5.1's own functions.
        run("patterns", guard)
        run("lua50", guard)
        return {name.decode(): entry for name, entry in entries.items()}

    def _outline(self) -> bytes:
        """Return all the stock frames or, for lone files, those that they or our own Lua name."""
        if not all(each.is_lone_file for each in self._plan.addons):
            return stock.read("frames")
        theirs = [
            s.source for each in self._plan.steps for s in each if isinstance(s, steps.RunLua)
        ]
        ours = [(_LUA_DIR / name).read_bytes() for name in ("interface.lua", "units.lua")]
        return outline.reached_by(outline.words_in(b"\n".join((*ours, *theirs))))

    def _answer(self, question: bytes, *args: Any) -> tuple[Any, ...]:
        name = question.decode()
        if name != "translate":
            args = tuple([as_text(each) if isinstance(each, bytes) else each for each in args])
        if name in GETTERS:
            answer = GETTERS[name](self._client, *args)
        else:
            answer = getattr(self._requests, f"on_{name}")(*args) or (None,)
        return tuple(map(self._to_lua, answer))

    def _to_lua(self, value: Any) -> Any:
        if isinstance(value, str):
            return value.encode("utf-8", "replace")
        if isinstance(value, list):
            return self._lua.table_from([self._to_lua(each) for each in value])
        if isinstance(value, dict):
            return self._lua.table_from(
                {self._to_lua(k): self._to_lua(v) for k, v in value.items()}
            )
        return value


def _changes_nameplates(event: Event) -> bool:
    is_mana = isinstance(event, actors.Changed) and event.key == "mana"
    return isinstance(event, _CHANGE_NAMEPLATES) and not is_mana


def _stock_names() -> dict[str, object]:
    chat_kinds = (e.removeprefix("CHAT_MSG_") for e in stock.events() if e.startswith("CHAT_MSG_"))
    return {
        **{heading: " ".join(words) for heading, words in stock.sections("globals").items()},
        "unmodelled": {k: " ".join(words) for k, words in stock.sections("unmodelled").items()},
        "written": strings.written(),
        "chat_kinds": " ".join(sorted(chat_kinds)),
    }


def _runtime_class() -> Any:
    try:
        from lupa.lua51 import LuaRuntime
    except ImportError:
        raise BadInput(
            'running an addon needs lupa; in drypull\'s source folder, run: pip install ".[lua]"'
        ) from None
    return LuaRuntime


def _no_attributes(*_: object) -> str:
    raise AttributeError("an addon cannot reach Python")
