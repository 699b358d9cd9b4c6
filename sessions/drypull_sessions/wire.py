"""The messages. Each is one binary frame, holding a msgpack map with a `type`."""

from __future__ import annotations

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from drypull_core.feed.catalog import Catalog
from drypull_core.feed.view import View
from drypull_core.schema import Content
from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_replays.format import forward_compat

PROTOCOL = 1
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
"""The steps that a screen offers. Any speed between the first and the last is taken."""

Role = Literal["host", "player", "spectator"]
Cause = Literal["joined", "restarted", "rewound", "edited"]
Outcome = Literal["ok", "failed", "bad_input", "forbidden", "too_fast", "cancelled"]
Level = Literal["info", "warning", "error"]
Reason = Literal["ended", "crashed", "refused", "lost"]
_Id = Annotated[int, Meta(ge=0, le=limits.SEED)]

_FALLBACKS = {
    "role": (Role, "spectator"),
    "cause": (Cause, "restarted"),
    "outcome": (Outcome, "failed"),
    "level": (Level, "info"),
    "reason": (Reason, "ended"),
}
"""For each field that is a choice of words: what to take a later release's new word for."""


class Message(Struct, frozen=True, tag_field="type"):
    """Anything on the wire. A reader ignores fields that it does not know."""


class Hello(Message, frozen=True, tag="hello"):
    """A client's first frame."""

    protocol: int
    actor: str | None = None
    """Whom to command. Without one, a guest watches and a host takes the scenario's player."""


class Request(Message, frozen=True, kw_only=True):
    """Something that a client asks for. Each gets one `Reply`, after all that it caused."""

    id: _Id = 0


class RunLine(Request, frozen=True, tag="line"):
    """Run one line of script. A play command with no `as` is the sender's actor's."""

    text: str


class Pause(Request, frozen=True, tag="pause"):
    """Stop the clock, or start it again."""

    paused: bool = True


class Step(Request, frozen=True, tag="step"):
    """Pause, and let one tick pass."""


class SetSpeed(Request, frozen=True, tag="speed"):
    """Set how many game seconds pass in a second."""

    speed: float


class Control(Request, frozen=True, tag="control"):
    """Release the sender's actor, and command another or none."""

    actor: str | None


class Restart(Request, frozen=True, tag="restart"):
    """Start again in a new recording, with this seed or else the same."""

    seed: int | None = None


class Rewind(Request, frozen=True, tag="rewind"):
    """Go back to a moment, and carry on from there in a new recording."""

    ms: int


class Keep(Request, frozen=True, tag="keep"):
    """Save the run so far as a test."""

    name: str
    force: bool = False


class Unknown(Request, frozen=True):
    """Stands for a request that a later release has added. It is never sent."""

    name: str


class Usage(Struct, frozen=True):
    """One way to write a line."""

    form: str
    kind: str
    summary: str


class Clock(Message, frozen=True, tag="clock"):
    """How time passes from now on."""

    paused: bool
    speed: float


class Welcome(Message, frozen=True, tag="welcome"):
    """All that a client needs. Each one replaces whatever it knew before."""

    protocol: int
    version: str
    cause: Cause
    role: Role
    actor: str | None
    seed: int
    clock: Clock
    content: Content
    catalog: Catalog
    usages: tuple[Usage, ...]
    view: View
    recent: msgspec.Raw
    """The latest events. `view` already holds them."""
    recording: str
    invite: str | None
    """For a host: the URL that guests join by."""


class Events(Message, frozen=True, tag="events"):
    """What has happened up to `ms`. On a quiet tick there is only the time."""

    ms: int
    events: msgspec.Raw


class Seat(Message, frozen=True, tag="seat"):
    """The receiver commands another actor now, or none."""

    actor: str | None


class ContentChanged(Message, frozen=True, tag="content"):
    """`gm config` has changed the content."""

    content: Content


class Notice(Message, frozen=True, tag="notice"):
    """Plain text for the user, from the session and not from the world."""

    level: Level
    text: str


class SqlFinding(Struct, frozen=True):
    """One thing that `drypull check` says of the SQL."""

    level: str
    message: str
    origin: str = ""
    """`FILE:LINE`."""
    script_row: str = ""
    """The key of the `smart_scripts` row that it is about, if it is about one."""


class SqlNotes(Message, frozen=True, tag="sql_notes"):
    """What is known of the SQL that is no part of the content. It follows joining and saving."""

    origins: dict[str, str] = msgspec.field(default_factory=dict)
    """The `FILE:LINE` of each `smart_scripts` row, by its key in the content."""
    findings: tuple[SqlFinding, ...] = ()


class Progress(Message, frozen=True, tag="progress"):
    """How far a slow rewind or edit has got in playing the run again."""

    cause: Cause
    done_ms: int
    total_ms: int | None
    """None once it is over, whether or not a `Welcome` follows."""


class Reply(Message, frozen=True, tag="reply"):
    """The answer to one request."""

    id: int
    outcome: Outcome
    text: str = ""

    @property
    def ok(self) -> bool:
        """Whether it was carried out. The game may still have said no, in a `refused` event."""
        return self.outcome == "ok"


class Goodbye(Message, frozen=True, tag="goodbye"):
    """The last frame."""

    reason: Reason
    text: str


FromClient = Hello | RunLine | Pause | Step | SetSpeed | Control | Restart | Rewind | Keep
FromServer = (
    Welcome
    | Events
    | Clock
    | Seat
    | ContentChanged
    | Notice
    | SqlNotes
    | Progress
    | Reply
    | Goodbye
)


class _Envelope(Struct):
    type: str


class _Numbered(Struct):
    id: _Id = 0


_ENVELOPE = msgspec.msgpack.Decoder(_Envelope)
_CLIENT_TYPES = {each.__struct_config__.tag: each for each in FromClient.__args__}
_SERVER_TYPES = {each.__struct_config__.tag: each for each in FromServer.__args__}
_DAMAGE = (msgspec.DecodeError, UnicodeError, RecursionError, OverflowError)


def encode(message: Message) -> bytes:
    """Return a message's frame."""
    return msgspec.msgpack.encode(message)


def from_client(frame: bytes | str) -> FromClient | Unknown:
    """Read a client's frame. Raises `BadInput`."""
    data = _binary(frame)
    try:
        name = _ENVELOPE.decode(data).type
        if name not in _CLIENT_TYPES:
            return Unknown(name[:80], id=msgspec.msgpack.decode(data, type=_Numbered).id)
        message: FromClient = msgspec.msgpack.decode(data, type=_CLIENT_TYPES[name])
    except _DAMAGE as error:
        raise BadInput(f"the frame is not a message: {str(error)[:200]}") from None
    return message


def from_server(frame: bytes | str) -> FromServer | None:
    """Read a server's frame, or return None for a type that a later release has added."""
    data = _binary(frame)
    try:
        if (kind := _SERVER_TYPES.get(_ENVELOPE.decode(data).type)) is None:
            return None
        message: FromServer = forward_compat.decode(data, kind)
    except _DAMAGE as error:
        raise BadInput(f"the server sent what this drypull cannot read: {error}") from None
    for name, (choice, fallback) in _FALLBACKS.items():
        if getattr(message, name, fallback) not in get_args(choice):
            message = msgspec.structs.replace(message, **{name: fallback})
    return message


def _binary(frame: bytes | str) -> bytes:
    if isinstance(frame, str):
        raise BadInput("a frame is binary msgpack, not text")
    return frame
