"""A session from the other end of its socket: the View, kept up to date, and the requests."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException

from drypull_core.feed.codec import EventCodec
from drypull_core.feed.events.base import Event
from drypull_core.feed.fold import fold_all
from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_replays.format import forward_compat
from drypull_sessions import wire
from drypull_sessions.seeds import new_seed

_MAX_FRAME_BYTES = 128 * 2**20
_OPEN_TIMEOUT_S = 30
_RETRY_DELAYS_S = (0, 0.1, 0.4, 1.5)


@dataclass(frozen=True)
class Batch:
    """Events that have just been folded into the view. A quiet tick has none."""

    ms: int
    events: list[Event]


Update = (
    wire.Welcome
    | Batch
    | wire.Clock
    | wire.Seat
    | wire.ContentChanged
    | wire.Notice
    | wire.Progress
    | wire.SqlNotes
)
Answer = asyncio.Future[wire.Reply]


class Client:
    """One seat in a session. Make it with `join`, and keep `listen` running.

    A request is sent in the order made, whether or not its answer is awaited, and never raises.
    """

    def __init__(self, url: str, socket: ClientConnection, welcome: wire.Welcome) -> None:
        self._url = url
        self._socket = socket
        self._ids = itertools.count(1)
        self._asked: dict[int, Answer] = {}
        self._sending: set[asyncio.Task[None]] = set()
        self._leaving = False
        self._start_over(welcome)

    @classmethod
    async def join(cls, url: str, actor: str | None = None) -> Client:
        """Connect and take a seat. Raises `BadInput` with the reason when there is none."""
        return cls(url, *await _greet(url, actor))

    async def listen(
        self,
        on_update: Callable[[Update], object] = id,
        on_drop: Callable[[], object] = lambda: None,
    ) -> wire.Goodbye:
        """Apply each update and then pass it on, until the session is over. Return why it is.

        When the connection drops it calls `on_drop` and joins again: a `Welcome` then comes next.
        """
        try:
            while (goodbye := await self._read(on_update)) is None:
                self._abandon_requests()
                if self._leaving:
                    return wire.Goodbye("ended", "you left the session")
                on_drop()
                if not await self._rejoin():
                    return wire.Goodbye("lost", "the connection to the session was lost")
                on_update(self.welcome)
            return goodbye
        finally:
            self._abandon_requests()

    async def close(self) -> None:
        """Leave the session."""
        self._leaving = True
        await self._socket.close()

    def run(self, line: str) -> Answer:
        """Run one line of script."""
        return self.ask(wire.RunLine(line))

    def pause(self, paused: bool = True) -> Answer:
        """Stop the clock, or start it again."""
        return self.ask(wire.Pause(paused))

    def step(self) -> Answer:
        """Pause, and let one tick pass."""
        return self.ask(wire.Step())

    def set_speed(self, speed: float) -> Answer:
        """Set how many game seconds pass in a second."""
        return self.ask(wire.SetSpeed(speed))

    def control(self, actor: str | None) -> Answer:
        """Release this seat's actor, and command another."""
        return self.ask(wire.Control(actor))

    def restart(self, reseed: bool = False) -> Answer:
        """Start again, with the same seed or a new one."""
        return self.ask(wire.Restart(new_seed(self.welcome.seed) if reseed else None))

    def rewind(self, ms: int) -> Answer:
        """Go back to a moment, and carry on from there."""
        return self.ask(wire.Rewind(max(ms, 0)))

    def keep(self, name: str, force: bool = False) -> Answer:
        """Save the run so far as a test."""
        return self.ask(wire.Keep(name, force))

    def ask(self, request: wire.Request) -> Answer:
        """Send any request."""
        number = next(self._ids)
        answer = self._asked[number] = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(self._send(msgspec.structs.replace(request, id=number)))
        self._sending.add(task)
        task.add_done_callback(self._sending.discard)
        return answer

    async def _send(self, request: wire.Request) -> None:
        try:
            frame = wire.encode(request)
            if len(frame) > limits.CLIENT_FRAME_BYTES:
                raise ValueError(f"it is over the limit of {limits.CLIENT_FRAME_BYTES >> 10} KiB")
            await self._socket.send(frame)
        except (ValueError, OverflowError) as error:
            self._answer(wire.Reply(request.id, "bad_input", f"that cannot be sent: {error}"))
        except ConnectionClosed:
            self._answer(wire.Reply(request.id, "cancelled", "the session is not connected"))

    async def _read(self, on_update: Callable[[Update], object]) -> wire.Goodbye | None:
        with suppress(ConnectionClosed):
            async for frame in self._socket:
                message = wire.from_server(frame)
                if isinstance(message, wire.Goodbye):
                    return message
                if isinstance(message, wire.Reply):
                    self._answer(message)
                elif isinstance(message, wire.Events):
                    on_update(self._fold(message))
                elif message is not None:
                    self._apply(message)
                    on_update(message)
        return None

    def _fold(self, message: wire.Events) -> Batch:
        events = forward_compat.events(self._codec, message.events)
        fold_all(self.view, events).ms = message.ms
        return Batch(message.ms, events)

    def _apply(self, message: wire.Message) -> None:
        match message:
            case wire.Welcome():
                self._start_over(message)
            case wire.Clock():
                self.clock = message
            case wire.Seat(actor):
                self.actor = actor
            case wire.ContentChanged(content):
                self.content = content

    def _start_over(self, welcome: wire.Welcome) -> None:
        self._codec = EventCodec(welcome.catalog)
        self.welcome = welcome
        self.view = welcome.view
        self.content = welcome.content
        self.clock = welcome.clock
        self.actor = welcome.actor
        self.recent = forward_compat.events(self._codec, welcome.recent)
        """The events that came with the latest welcome."""

    async def _rejoin(self) -> bool:
        for delay_s in _RETRY_DELAYS_S:
            await asyncio.sleep(delay_s)
            try:
                self._socket, welcome = await _greet(self._url, self.actor)
            except BadInput as error:
                # A refused connection means that the server is gone. Retry after anything else.
                if isinstance(error.__cause__, ConnectionRefusedError):
                    return False
            else:
                self._start_over(welcome)
                if self._leaving:
                    await self._socket.close()
                return True
        return False

    def _answer(self, reply: wire.Reply) -> None:
        answer = self._asked.pop(reply.id, None)
        if answer is not None and not answer.done():
            answer.set_result(reply)

    def _abandon_requests(self) -> None:
        for number in list(self._asked):
            self._answer(wire.Reply(number, "cancelled", "the connection closed before an answer"))


async def check_url(url: str) -> None:
    """Raise `BadInput` unless a session answers there. This takes no seat."""
    await (await _open(url)).close()


async def _greet(url: str, actor: str | None) -> tuple[ClientConnection, wire.Welcome]:
    socket = await _open(url)
    try:
        await socket.send(wire.encode(wire.Hello(wire.PROTOCOL, actor)))
        first = wire.from_server(await asyncio.wait_for(socket.recv(), _OPEN_TIMEOUT_S))
        if not isinstance(first, wire.Welcome):
            raise BadInput(first.text if isinstance(first, wire.Goodbye) else "no welcome came")
    except (BadInput, ConnectionClosed, TimeoutError, UnicodeError) as error:
        await socket.close()
        raise BadInput(f"cannot join: {str(error) or 'no welcome came'}") from error
    return socket, first


async def _open(url: str) -> ClientConnection:
    try:
        # Without `proxy=None`, even a loopback address goes through the environment's proxy.
        return await connect(
            url,
            proxy=None,
            compression=None,
            max_size=_MAX_FRAME_BYTES,
            open_timeout=_OPEN_TIMEOUT_S,
            close_timeout=1,
            ping_timeout=None,
        )
    except InvalidStatus as error:
        said = bytes(error.response.body or b"")[:200].decode(errors="replace").strip()
        raise BadInput(f"cannot join: {said or error}") from error
    except (InvalidURI, ValueError) as error:
        raise BadInput("that is not a session's URL; `drypull serve` prints one") from error
    except (OSError, WebSocketException) as error:
        place = "/".join(url.split("/")[:3])
        raise BadInput(f"no session answers at {place}; is `drypull serve` running?") from error
