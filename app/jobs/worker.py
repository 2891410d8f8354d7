"""A worker process, which exchanges pickled messages over its standard input and output.

It receives a call (bytes), or None to stop the current one. It sends the call's updates (bytes),
and then a sentence that says why it failed, which is empty if it did not.
"""

import os
import pickle
import sys
import threading
import traceback
from importlib import import_module
from queue import SimpleQueue
from typing import BinaryIO

from occurrence.errors import InputError

from .ticket import UNEXPLAINED

_NICENESS = 10

Calls = SimpleQueue[tuple[bytes, threading.Event]]


def main() -> None:
    # Move the pipes off stdin and stdout, so that a job that prints or reads cannot disturb them.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    calls: Calls = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, calls), daemon=True).start()
    import_module(sys.argv[1])  # now, so that the first job need not wait for it
    while True:
        _send(_perform(*calls.get(), outgoing), outgoing)


def _listen(incoming: BinaryIO, calls: Calls) -> None:
    stop = threading.Event()
    try:
        while True:
            if (call := pickle.load(incoming)) is None:
                stop.set()
            else:
                calls.put((call, stop := threading.Event()))
    finally:
        os._exit(0)  # the pipe closes however the server ends


def _perform(call: bytes, stop: threading.Event, outgoing: BinaryIO) -> str:
    try:
        work, arguments = pickle.loads(call)
        _give_way()
        for update in work(*arguments):
            if stop.is_set():
                break
            _send(pickle.dumps(update), outgoing)
    except InputError as error:
        return str(error)
    except Exception:
        traceback.print_exc()
        return UNEXPLAINED
    return ""


def _give_way() -> None:
    """Lower this process's priority below the server's. On Windows it starts with a low one."""
    if sys.platform != "win32":
        os.nice(max(0, _NICENESS - os.nice(0)))


def _send(message: bytes | str, outgoing: BinaryIO) -> None:
    try:
        pickle.dump(message, outgoing)
        outgoing.flush()
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main()
