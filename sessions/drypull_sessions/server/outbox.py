"""The frames on their way to one client."""

from __future__ import annotations

import asyncio
from collections import deque
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

BACKLOG_BYTES = 8 * 2**20
_CLOSE_TIMEOUT_S = 1


class Outbox:
    """A bounded queue, so that a client that stops reading costs the others nothing."""

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._frames: deque[bytes] = deque()
        self._backlog_bytes = 0
        self._closing = False
        self._filled = asyncio.Event()
        self._writer = asyncio.create_task(self._write())

    def put(self, frame: bytes) -> None:
        """Queue a frame, or cut the connection if the client is too far behind."""
        if self._closing:
            return
        if self._backlog_bytes > BACKLOG_BYTES:
            self._cut()
            return
        self._frames.append(frame)
        self._backlog_bytes += len(frame)
        self._filled.set()

    async def close(self) -> None:
        """Send what is queued, if the client takes it soon, and close the connection."""
        self._closing = True
        self._filled.set()
        await asyncio.wait([self._writer], timeout=_CLOSE_TIMEOUT_S)
        self._cut()

    def _cut(self) -> None:
        self._closing = True
        self._frames.clear()
        self._writer.cancel()
        self._socket.transport.abort()

    async def _write(self) -> None:
        with suppress(ConnectionClosed):
            while self._frames or not self._closing:
                if not self._frames:
                    self._filled.clear()
                    await self._filled.wait()
                    continue
                frame = self._frames.popleft()
                self._backlog_bytes -= len(frame)
                await self._socket.send(frame)
            await self._socket.close()
