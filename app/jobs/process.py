"""The server's end of one worker process. `worker.py` is the other end.

This is a plain subprocess because `multiprocessing` would run the user's main script again in it.
"""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress

import psutil

from ..blas import ONE_THREAD

_GRACE = 1.0  # seconds that an abandoned job gets to stop, before its worker is killed


class WorkerProcess:
    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            # In its own group it does not see Ctrl-C. It ends when its input closes.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
            | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self._deadline: threading.Timer | None = None
        self.end = weakref.finalize(self, _end, self._process)
        self.end.atexit = False

    def run(self, request: bytes, receive: Callable[[object], None]) -> str:
        """Pass each of a job's updates to `receive`. Return why it failed, or ""."""
        assert self._process.stdout
        try:
            self._send(request)
            while isinstance(message := pickle.load(self._process.stdout), bytes):
                if self._deadline:
                    self._send(None)
                else:
                    receive(pickle.loads(message))
            return str(message)
        except Exception:
            self.end()
            if self._deadline:
                return ""
            raise

    def abandon(self) -> None:
        """Stop the running job: at its next yield, or else by force. This does not wait."""
        self._deadline = threading.Timer(_GRACE, self._process.kill)
        self._deadline.daemon = True
        self._deadline.start()

    def ready(self) -> bool:
        """Clean up after the last job, and return whether this process can take another."""
        if self._deadline:
            self._deadline.cancel()
            self._deadline.join()
            self._deadline = None
        return self._process.poll() is None

    def memory(self) -> int:
        """Its resident size [bytes]."""
        with suppress(psutil.Error):
            return int(psutil.Process(self._process.pid).memory_info().rss)
        return 0

    def _send(self, message: bytes | None) -> None:
        assert self._process.stdin
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:  # closes the pipes and collects the exit status
        pass
