"""The server's console: lines from stdin, carried out with a host's rights."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress

from drypull_core.feed.events.base import Event
from drypull_core.feed.words import Narrator
from drypull_core.script.arguments import whole_number
from drypull_core.support import text
from drypull_core.support.errors import BadInput, unknown
from drypull_sessions import wire
from drypull_sessions.server.requests import answer
from drypull_sessions.server.seats import Seat
from drypull_sessions.server.session import Session

_COMMANDS: dict[str, Callable[[str], wire.Request | None]] = {
    "/pause": lambda _: wire.Pause(True),
    "/resume": lambda _: wire.Pause(False),
    "/step": lambda _: wire.Step(),
    "/speed N": lambda word: wire.SetSpeed(float(word.rstrip("x×"))),
    "/restart [SEED]": lambda word: wire.Restart(whole_number(word) if word else None),
    "/rewind TIME": lambda word: wire.Rewind(text.parse_duration(word)),
    "/keep NAME": wire.Keep,
    "/quit": lambda _: None,
}
HELP = f"Type a script line, a dot command, or one of:\n  {'  '.join(_COMMANDS)}"


class Console:
    """Prints the session's notices, and what each typed line causes."""

    def __init__(self, session: Session, show: Callable[[str], object]) -> None:
        self._session, self._show = session, show
        self._seat = Seat("host", None, id)
        session.on_notice = lambda notice: show(text.safe(notice.text))
        for notice in session.greeting:
            session.on_notice(notice)

    def read(self, lines: Iterable[str]) -> None:
        """Take `lines` in a thread, since they may block. Their end does not end the session."""
        loop = asyncio.get_running_loop()

        async def take_in_session(line: str) -> None:
            await asyncio.wait([self._session.spawn(self.take(line))])

        def pump() -> None:
            with suppress(RuntimeError, CancelledError):  # The loop has closed.
                for line in lines:
                    if self._session.goodbye is not None:
                        return
                    asyncio.run_coroutine_threadsafe(take_in_session(line), loop).result()

        threading.Thread(target=pump, daemon=True).start()

    async def take(self, line: str) -> None:
        """Carry out one line."""
        session = self._session
        try:
            request = _request(line)
        except BadInput as error:
            self._show(text.safe(str(error)))
            return
        if request is None:
            session.end()
            return
        narrator = Narrator(session.run.world.content, session.run.scenario.catalog)
        narrator.meet(session.run.world.view())
        session.on_events = lambda events: self._narrate(narrator, events)
        try:
            reply = await answer(session, self._seat, request)
        finally:
            session.on_events = id
        if reply.text:
            self._show(text.safe("Failed: " * (reply.outcome == "failed") + reply.text))
        elif not isinstance(request, wire.RunLine):
            clock, run = session.time.clock, session.run
            pace = "paused" if clock.paused else f"running at {clock.speed:g}x"
            self._show(f"{text.clock(run.world.ms)}  seed {run.seed}, {pace}")

    def _narrate(self, narrator: Narrator, events: list[Event]) -> None:
        for event in events:
            narrator.learn(event)
            if narrator.topic(event) != "detail":
                self._show(narrator.line(event))


def _request(line: str) -> wire.Request | None:
    if not line.startswith("/"):
        return wire.RunLine(f"gm say {line}" if line.startswith(".") else line)
    name, _, word = line.partition(" ")
    forms = {form.split()[0]: form for form in _COMMANDS}
    if (form := forms.get(name.lower())) is None:
        raise unknown("console command", name, forms)
    try:
        return _COMMANDS[form](word.strip())
    except ValueError:
        raise BadInput(f"write it as `{form}`") from None
