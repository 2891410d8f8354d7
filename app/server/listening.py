"""Opening the port. It is done first, so an early visitor waits and is not turned away."""

import errno
import random
import socket
import sys
import threading
import time
from contextlib import suppress

from tornado.ioloop import IOLoop
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.tcpserver import TCPServer

from occurrence.errors import InputError

USUAL_PORT = 5006
_SPARE_PORTS = 20
_BACKLOG = 1024  # a class that arrives at once opens six connections each
_OPEN_FILES = 8192
_LONGEST_PAUSE = 0.001  # seconds
# On Windows, Tornado's `select` fails for good beyond 512 sockets.
MOST_SOCKETS = 480 if sys.platform == "win32" else _OPEN_FILES - 500
_room = threading.Semaphore(MOST_SOCKETS)
open_streams: set[IOStream] = set()


def listen(address: str, port: int | None) -> list[socket.socket]:
    """Listen on `port`, or without one on the first free port from the usual one upwards."""
    _allow_many_connections()
    ports = range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]
    for candidate in ports:
        try:
            return bind_sockets(candidate, address, backlog=_BACKLOG)
        except (OSError, UnicodeError) as error:
            code = getattr(error, "errno", None)
            if code == errno.EADDRINUSE:
                problem = f"Port {candidate} is already in use, perhaps by another Occurrence Lab"
            elif code == errno.EACCES:  # Windows also reserves whole ranges of high ports
                problem = f"This computer does not allow listening on port {candidate}"
            else:
                raise InputError(
                    f"Cannot listen on “{address}” ({error}); "
                    "--address must be one of this computer's own addresses."
                ) from None
    raise InputError(f"{problem}; choose another with --port.")


def admit(listener: socket.socket, server: TCPServer) -> None:
    """Pass connections to `server` while it has room. The others wait in the listener's backlog.

    A thread does the accepting. On Windows `accept` can block when processes share a listener,
    and in its own thread that delays no other request.
    """
    loop = IOLoop.current()

    def accept() -> None:
        while listener.fileno() >= 0:
            with suppress(OSError):  # a visitor gave up
                connection, address = listener.accept()
                _room.acquire()
                loop.add_callback(serve, connection, address)
            # Without a pause, the order of the workers could give one of them every websocket.
            time.sleep(random.uniform(0, _LONGEST_PAUSE))

    def serve(connection: socket.socket, address: tuple[str, int]) -> None:
        open_streams.add(stream := _Stream(connection))
        server.handle_stream(stream, address)

    listener.setblocking(True)
    threading.Thread(target=accept, name="accepting", daemon=True).start()


def is_crowded() -> bool:
    """Whether a browser should close a connection as soon as it has its file."""
    return len(open_streams) > MOST_SOCKETS // 2


class _Stream(IOStream):
    def set_nodelay(self, value: bool) -> None:
        # Bokeh writes a message in three parts, and Nagle's algorithm would hold two of them back.
        super().set_nodelay(True)

    def close_fd(self) -> None:
        super().close_fd()
        open_streams.remove(self)
        _room.release()


def _allow_many_connections() -> None:
    """macOS starts a process with room for 256, which is too few for a class."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _OPEN_FILES)
        if now != resource.RLIM_INFINITY and now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
