"""A session on a websocket: who gets in, and what is done with their frames."""

from __future__ import annotations

import asyncio
import hmac
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_sessions import wire
from drypull_sessions.plan import Plan
from drypull_sessions.server.editing import follow_edits
from drypull_sessions.server.opening import open_session
from drypull_sessions.server.outbox import Outbox
from drypull_sessions.server.pace import Allowance
from drypull_sessions.server.requests import answer
from drypull_sessions.server.seats import Seat
from drypull_sessions.server.session import Session

HELLO_TIMEOUT_S = 10
FLOOD_REQUESTS = 1000
"""How many requests may be refused for their rate, or be waiting, before a client is dropped."""

_TOO_FAST = f"over the limit of {limits.COMMANDS_PER_SECOND} commands a second"

# websockets logs a traceback for every bad handshake; the client is told, which is enough.
_QUIET = logging.getLogger(__name__)
_QUIET.addHandler(logging.NullHandler())
_QUIET.propagate = False


@dataclass(frozen=True)
class Server:
    """A session that is listening."""

    session: Session
    url: str
    """For players and spectators."""
    host_url: str


@asynccontextmanager
async def serving(plan: Plan, port: int = 0) -> AsyncIterator[Server]:
    """Run a session on the loopback address until the block ends. Raises `BadInput`."""
    gatekeeper = _Gatekeeper()
    try:
        listener = await serve(
            gatekeeper.attend,
            "127.0.0.1",
            port,
            process_request=gatekeeper.check,
            compression=None,
            max_size=limits.CLIENT_FRAME_BYTES,
            open_timeout=HELLO_TIMEOUT_S,
            close_timeout=1,
            server_header=None,
            logger=_QUIET,
        )
    except OSError as error:
        raise BadInput(f"cannot listen on port {port}: {error.strerror or error}") from None
    try:
        gatekeeper.session = session = await open_session(plan)
        base = f"ws://127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}/"
        session.invite = base + gatekeeper.guest_token
        session.spawn(session.time.keep_time())
        session.spawn(follow_edits(session))
        try:
            yield Server(session, session.invite, base + gatekeeper.host_token)
        finally:
            session.end()
    finally:
        listener.close(close_connections=False)
        # A connection that never finished its handshake must not hold up the exit.
        with suppress(TimeoutError):
            await asyncio.wait_for(listener.wait_closed(), 2)


class _Gatekeeper:
    session: Session

    def __init__(self) -> None:
        self.guest_token = secrets.token_hex(16)
        self.host_token = secrets.token_hex(16)

    def check(self, socket: ServerConnection, request: Request) -> Response | None:
        """Turn a connection away before it becomes a websocket."""
        if "Origin" in request.headers:
            return socket.respond(HTTPStatus.FORBIDDEN, "a request with an Origin is refused\n")
        if not (_carries(request, self.guest_token) or _carries(request, self.host_token)):
            return socket.respond(HTTPStatus.FORBIDDEN, "the token is wrong; copy the whole URL\n")
        return None

    async def attend(self, socket: ServerConnection) -> None:
        """Serve one connection until it or the session ends."""
        outbox = Outbox(socket)
        visit = self.session.spawn(self._visit(socket, outbox))
        await asyncio.wait([visit])
        if (goodbye := self.session.goodbye) is not None:
            outbox.put(wire.encode(goodbye))
        await outbox.close()

    async def _visit(self, socket: ServerConnection, outbox: Outbox) -> None:
        try:
            hello = await _hello(socket)
            is_host = socket.request is not None and _carries(socket.request, self.host_token)
            seat = self.session.join(is_host, hello.actor, outbox.put)
            try:
                await _take_requests(self.session, seat, socket)
            finally:
                self.session.leave(seat)
        except BadInput as error:
            outbox.put(wire.encode(wire.Goodbye("refused", str(error))))
        except ConnectionClosed:
            pass


def _carries(request: Request, token: str) -> bool:
    given = request.path.removeprefix("/")
    return hmac.compare_digest(given.encode(errors="replace"), token.encode())


async def _hello(socket: ServerConnection) -> wire.Hello:
    try:
        async with asyncio.timeout(HELLO_TIMEOUT_S):
            hello = wire.from_client(await socket.recv())
    except TimeoutError:
        raise BadInput(f"no hello came within {HELLO_TIMEOUT_S}s") from None
    if not isinstance(hello, wire.Hello):
        raise BadInput("the first frame must be a hello")
    if hello.protocol != wire.PROTOCOL:
        raise BadInput(f"this server speaks protocol {wire.PROTOCOL}, not {hello.protocol}")
    return hello


async def _take_requests(session: Session, seat: Seat, socket: ServerConnection) -> None:
    """Read ahead of the answers, so that a pause or a hang-up is noticed during a long wait."""
    allowed = Allowance(limits.COMMANDS_PER_SECOND, limits.COMMANDS_PER_SECOND)
    forgiven = Allowance(FLOOD_REQUESTS, limits.COMMANDS_PER_SECOND)
    waiting: asyncio.Queue[wire.Request] = asyncio.Queue(FLOOD_REQUESTS)

    async def answer_in_order() -> None:
        while True:
            seat.send(await answer(session, seat, await waiting.get()))

    answering = session.spawn(answer_in_order())
    try:
        async for frame in socket:
            request = wire.from_client(frame)
            if isinstance(request, wire.Hello):
                raise BadInput("a hello comes only once")
            if allowed.take() and not waiting.full():
                if isinstance(request, wire.Pause) and request.paused and seat.role == "host":
                    session.time.cancel_wait()
                waiting.put_nowait(request)
            elif forgiven.take():
                seat.send(wire.Reply(request.id, "too_fast", _TOO_FAST))
            else:
                raise BadInput(f"dropped for staying {_TOO_FAST}")
            # Frames that have already arrived are read without a pause, which would starve others.
            await asyncio.sleep(0)
    finally:
        answering.cancel()
