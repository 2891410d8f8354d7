"""A plain web host on loopback: no compression, no caching rules, and few known types."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from support.waiting import until

SUBFOLDER = "~lecturer/astro 101/lab/"
KEPT_FOR_OFFLINE = "async () => Boolean(await caches.match(new URL('.', location)))"
OWN_PRESET = Path(__file__).parents[1] / "occurrence/fixtures/format-2.toml"
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):
        host = self.server
        if host.unreachable:
            self.close_connection = True
            return
        if any(name in self.path for name in host.held):
            host.released.wait(120)
        super().do_GET()

    def copyfile(self, source, outputfile):
        content = source.read()
        self.server.sent.append((self.path, len(content)))
        for start in range(0, len(content), self.server.piece):
            piece = content[start : start + self.server.piece]
            self.server.pace(len(piece))
            outputfile.write(piece)

    def log_message(self, *arguments):
        pass


class Host(ThreadingHTTPServer):
    """`sent` lists each file's path and size. A path that has a name in `held` must wait."""

    request_queue_size = 64
    types, piece = _TYPES, 2**24

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent, self.held, self.released, self.unreachable = [], (), threading.Event(), False

    def pace(self, size):
        """A slow network would wait here."""

    def handle_error(self, request, client_address):
        """A tab that closes may leave a download unfinished."""


def site_built_once(root):
    """Build into `root` with the real command, unless another process has begun to."""
    outcome = root / "outcome.txt"
    try:
        (root / "presets").mkdir(parents=True)
    except FileExistsError:
        until(outcome.exists, seconds=900)
    else:
        (root / "presets/week-3.toml").write_bytes(OWN_PRESET.read_bytes())
        command = [sys.executable, "-m", "occurrence_app", "site", root / SUBFOLDER]
        done = subprocess.run([*command, "--presets", root / "presets"], capture_output=True)
        outcome.with_suffix(".new").write_bytes(done.stdout + done.stderr)
        outcome.with_suffix(".new").rename(outcome)
    assert "Wrote" in outcome.read_text(), outcome.read_text()
    return root


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.released.set()
            host.shutdown()
