"""Running the tuned Panel app, and being one of its students."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from browser.driver import free_port, wait_until_served
from support.live_client import BokehClient
from tornado.httpclient import AsyncHTTPClient

from occurrence_app.blas import ONE_THREAD

from .moves import SLIDERS

NAME = "the tuned Panel app"


@contextmanager
def running_tuned_app() -> Iterator[Any]:
    """Yields its process, with a `url`. Like our server, it has one BLAS thread."""
    port = free_port()
    command = [sys.executable, "-m", "benchmarks.tuned_app", str(port)]
    process: Any = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        env=os.environ | ONE_THREAD,
        cwd=Path(__file__).parents[1],
    )
    try:
        process.url = f"http://127.0.0.1:{port}/"
        wait_until_served(process.url, process)
        yield process
    finally:
        process.kill()
        process.wait()


class TunedClient(BokehClient):
    async def start(self, query: str) -> Self:
        page = await AsyncHTTPClient().fetch(f"{self.url}?{query}", request_timeout=600)
        [token] = re.findall(r'"token":\s*"([^"]+)"', page.body.decode())
        document = await self.open_socket("ws", token)
        children = document["roots"][0]["attributes"]["children"]
        self._sliders = {key: child["id"] for key, child in zip(SLIDERS, children, strict=False)}
        return self

    async def move(self, key: str, position: float) -> None:
        change = {"kind": "ModelChanged", "model": {"id": self._sliders[key]}, "attr": "value"}
        self.send("PATCH-DOC", {"events": [change | {"new": position}]})
        while True:
            events = (await self.receive("PATCH-DOC"))["events"]
            texts = [each["new"] for each in events if each.get("attr") == "text"]
            if any(f"{key} at {position:g}." in text for text in texts):
                return
