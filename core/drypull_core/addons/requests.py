"""Answers what the Lua half asks for, besides the getters. Each request is an `on_` method."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from drypull_core.addons import journal, stock, table
from drypull_core.addons.feed import Watcher
from drypull_core.addons.getters import world
from drypull_core.addons.getters.registry import NIL, Answer, flag
from drypull_core.addons.loading import lua_source, steps

_MAX_CVARS = 1000


class Requests:
    """Holds what the addons have asked for so far."""

    def __init__(self, client: Watcher, plan: steps.Plan) -> None:
        self.client = client
        self.log = journal.Journal(plan.files)
        self.registered: set[str] = set()
        self.wants_updates = False
        self._begun: set[int] = set()
        self._loaded: set[int] = set()
        self._plan = plan
        self._strange_events: dict[str, tuple[str, bool]] = {}

    def on_chat(self, file: int, text: str) -> None:
        """Log a line of chat under its addon's name."""
        self.log.chat(self.client.view.ms, self._owner(file), text)

    def on_error(self, file: int, line: int, text: str, last: bool) -> None:
        """Log an error."""
        self.log.error(self.client.view.ms, file, line, text, last)

    def on_note(self, file: int, line: int, text: str, is_typo: bool = False) -> None:
        """Log a note."""
        self.log.note(self.client.view.ms, file, line, text, is_typo)

    def on_unmodelled(self, file: int, line: int, name: str) -> None:
        """Take the first call of a function that only answers."""
        self.log.list_once(journal.UNMODELLED, name, file, line)

    def on_newer_lua(self, file: int, line: int, what: str) -> None:
        """Take the first use of a function that Lua 5.0 lacks."""
        if what not in self._plan.probed:
            self.on_note(file, line, steps.newer_lua(what))

    def on_no_command(self, line: str) -> None:
        """Take a slash command that nobody has registered."""
        self.on_note(0, 0, f"no addon has registered {line.split()[0][:80]}")

    def on_updates(self) -> None:
        """Start to run OnUpdate."""
        self.wants_updates = True

    def on_set_cvar(self, file: int, line: int, name: str, value: str, is_new: bool) -> None:
        """Take `SetCVar` or, with `is_new`, `RegisterCVar`."""
        cvars = self.client.cvars
        if name.lower() in cvars:
            if not is_new:
                cvars[name.lower()] = value
        elif len(cvars) < _MAX_CVARS:
            cvars[name.lower()] = value
            if not is_new and (error := stock.misspelt_cvar(name)):
                hint = f"; did you mean {error.suggestion!r}?" if error.suggestion else ""
                self.on_note(file, line, f"the client has no cvar {name}{hint}", bool(hint))

    def on_register(self, file: int, line: int, event: str) -> None:
        """Take `RegisterEvent`, which turns the event's switch on."""
        if declared := table.EVENTS.get(event) or table.LOGIN_EVENTS.get(event):
            self.registered.add(event)
            # The target may change with a cast, which is detail.
            self.client.detail |= declared.detail or event == "PLAYER_TARGET_CHANGED"
            if declared.switch:
                self.client.cvars[declared.switch.lower()] = "1"
        elif event in stock.events():
            self.log.list_once(journal.NEVER_FIRED, event, file, line)
        elif event in self._strange_events or len(self._strange_events) < journal.MAX_NOTES:
            if event not in self._strange_events:
                self._strange_events[event] = _about_strange_event(event)
            self.on_note(file, line, *self._strange_events[event])

    def on_register_all(self) -> Answer:
        """Take `RegisterAllEvents`, which turns no switch on. Return the events."""
        self.client.detail = True
        self.registered |= {*table.EVENTS, *table.LOGIN_EVENTS}
        return ([*table.EVENTS, *table.LOGIN_EVENTS],)

    def on_translate(self, source: bytes, only_50: bool) -> Answer:
        """Return the source for `loadstring`, or nil and why Lua 5.0 refuses it."""
        translation = lua_source.translate(source)
        if only_50 and translation.newer:
            line, what = translation.newer[0]
            return None, f"[string]:{line}: Lua 5.0 does not have {what}"
        return (translation.source,)

    def on_units(self) -> Answer:
        """Return whether there is a target, and the nameplates."""
        client = self.client
        return client.target_of(client.player) is not None, world.nameplates(client)

    def on_tooltip(self, method: str, first: str, second: str) -> Answer:
        """Return a tooltip's lines."""
        return (world.tooltip_lines(self.client, method, first, second),)

    def on_owner(self, file: int) -> Answer:
        """Return the number of the addon that a file belongs to."""
        return (self._owner(file),)

    def on_client_path(self, file: int) -> Answer:
        """Return a file's path as the client would write it."""
        addon, path = self._plan.addons[self._owner(file) - 1], self._plan.files[file - 1]
        folder = addon.path.parent
        inside = path.relative_to(folder) if path.is_relative_to(folder) else Path(path.name)
        return ("\\".join(("Interface", "AddOns", addon.name, *inside.parts)),)

    def on_addon_number(self, which: str) -> tuple[int | None]:
        """Return the number of an addon that is given by name or by number."""
        addons = enumerate(self._plan.addons, 1)
        return (next((n for n, a in addons if which.lower() in (a.name.lower(), str(n))), None),)

    def on_steps(self, number: int) -> Answer:
        """Return the steps that load an addon and its dependencies, unless they have been given."""
        return (list(self._steps(number)),)

    def on_loaded(self, number: int) -> Answer:
        """Take an addon's last step. Return its name."""
        self._loaded.add(number)
        return (self._plan.addons[number - 1].name,)

    def on_about_addon(self, function: str, which: str, key: str) -> Answer:
        """Answer one of the functions that describe addons."""
        if function == "GetNumAddOns":
            return (len(self._plan.addons),)
        (number,) = self.on_addon_number(which)
        if number is None:
            return (which, *[None] * 4, "MISSING") if function == "GetAddOnInfo" else NIL
        addon = self._plan.addons[number - 1]
        about = addon.metadata
        title = about.get("title", addon.name)
        answers: dict[str, Answer] = {
            "GetAddOnInfo": (addon.name, title, about.get("notes"), 1, 1, None, "INSECURE"),
            "GetAddOnMetadata": (about.get(key.lower()),),
            "GetAddOnDependencies": tuple(addon.required),
            "IsAddOnLoadOnDemand": flag(addon.loads_on_demand),
        }
        return answers.get(function, flag(number in self._loaded))

    def _steps(self, number: int) -> Iterator[dict[str, object]]:
        if number in self._begun:
            return
        self._begun.add(number)
        for name in self._plan.addons[number - 1].required:
            if needed := self.on_addon_number(name)[0]:
                yield from self._steps(needed)
        for step in self._plan.steps[number - 1]:
            fields = {"addon": number, **step._asdict()}
            if isinstance(step, steps.RunLua):
                fields["file_name"] = self._plan.files[step.file - 1].name
            yield fields
        yield {"addon": number}

    def _owner(self, file: int) -> int:
        if file <= len(self._plan.addons):
            return file
        path, addons = self._plan.files[file - 1], enumerate(self._plan.addons, 1)
        homes = (n for n, a in addons if not a.is_lone_file and a.path.parent in path.parents)
        return next(homes, 1)


def _about_strange_event(event: str) -> tuple[str, bool]:
    """Return the note for an event that the client lacks, and whether it looks like a typo."""
    error = stock.misspelt_event(event)
    if error and error.suggestion:
        return f"{event} never fires in drypull; did you mean {error.suggestion!r}?", True
    return f"{event} never fires in drypull, and is not an event of the 1.12 client", False
