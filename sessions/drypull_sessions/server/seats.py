"""Who is in a session, and what each may do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from drypull_core.engine.verbs import Command
from drypull_core.script.parser import DATA_MARK, Parser
from drypull_core.script.steps import Line
from drypull_core.support.errors import DrypullError
from drypull_sessions import wire


class Forbidden(DrypullError):
    """A request that the sender's role does not allow."""


@dataclass(eq=False)
class Seat:
    """One client's place."""

    role: wire.Role
    actor: str | None
    deliver: Callable[[bytes], object]

    def send(self, message: wire.Message) -> None:
        """Send to this client alone."""
        self.deliver(wire.encode(message))

    def check(self, request: wire.Request) -> None:
        """Raise `Forbidden` unless this seat may make that kind of request."""
        if self.role == "spectator":
            raise Forbidden("a spectator only watches; join with --as ACTOR to play")
        if self.role == "player" and not isinstance(request, wire.RunLine):
            raise Forbidden("only the host may do that")

    def read_line(self, text: str, parser: Parser, player: str | None) -> Line | None:
        """Parse a line as this seat means it. `player` is who acts in a line with no `as`."""
        kinds = {usage.form.split()[0]: usage.kind for usage in parser.usages()}
        first = "".join(text.lower().split()[:1])
        kind = kinds.get(first)
        if kind == "play" and first != "as" and self.actor not in (None, player):
            text = f"as {self.actor} {text.strip()}"
        if self.role == "host":
            return parser.parse(text)
        # Checked before parsing too, because parsing `gm config` builds the content again.
        if kind not in ("play", None):
            raise Forbidden(f"only the host may use `{first}`")
        # Look for the mark without its spaces, since recording a line normalises those.
        if DATA_MARK.strip() in text:
            raise Forbidden(f"only the host may send data after {DATA_MARK.strip()}")
        line = parser.parse(text)
        if line is not None and not self._is_own_play(line):
            raise Forbidden(f"you command only {self.actor}")
        return line

    def _is_own_play(self, line: Line) -> bool:
        step = line.step
        return isinstance(step, Command) and step.verb.kind == "play" and step.actor == self.actor
