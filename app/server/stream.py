"""A connection that sends each of Bokeh's messages in one piece."""

import asyncio
from contextlib import suppress
from typing import Any

from tornado.iostream import IOStream, StreamClosedError

_SMALL = 200  # bytes
_LONGEST_HOLD = 0.002  # seconds


class GatheringStream(IOStream):
    """Bokeh writes a message as three frames, of which the first two are tiny.

    Every packet costs both ends a wake-up, so a tiny write waits briefly for the next one. Nagle's
    algorithm would instead wait for the browser's acknowledgement, which can take 40 ms.
    """

    _held = b""

    def set_nodelay(self, value: bool) -> None:
        super().set_nodelay(True)

    def write(self, data: bytes | memoryview) -> "asyncio.Future[None]":
        if len(self._held) + len(data) > _SMALL or self.closed():
            data, self._held = self._held + data, b""
            return super().write(data)
        loop = asyncio.get_running_loop()
        if not self._held:
            loop.call_later(_LONGEST_HOLD, self._send_held)
        self._held += data
        accepted: asyncio.Future[None] = loop.create_future()
        accepted.set_result(None)
        return accepted

    def close(self, exc_info: Any = False) -> None:
        self._send_held()
        super().close(exc_info)

    def _send_held(self) -> None:
        if held := self._held:
            self._held = b""
            with suppress(StreamClosedError):
                super().write(held)
