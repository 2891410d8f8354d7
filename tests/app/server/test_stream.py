import asyncio
import socket

import pytest
from support.visits import run
from tornado.iostream import StreamClosedError

from occurrence_app.server.stream import GatheringStream


def packets(write):
    """What `write` sends, over a socket that keeps each packet apart."""

    async def written():
        ours, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
        with theirs:
            stream = GatheringStream(ours)
            await write(stream)
            theirs.setblocking(False)
            received = []
            try:
                while True:
                    received.append(theirs.recv(10_000))
            except BlockingIOError:
                stream.close()
                return received

    return run(written())


def test_small_frames_leave_with_the_large_one_that_follows():
    async def write(stream):
        for frame in (b"header", b"{}", b"x" * 1000):
            await stream.write(frame)

    assert packets(write) == [b"header{}" + b"x" * 1000]


def test_small_frames_that_nothing_follows_leave_by_themselves():
    async def write(stream):
        for frame in (b"OK", b"{}", b"{}"):
            stream.write(frame)
        await asyncio.sleep(0.05)

    assert packets(write) == [b"OK{}{}"]


def test_closing_sends_what_is_held_and_refuses_more():
    async def write(stream):
        await stream.write(b"goodbye")
        stream.close()
        with pytest.raises(StreamClosedError):
            stream.write(b"more")

    assert packets(write) == [b"goodbye"]
