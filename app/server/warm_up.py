"""Running each page once at start-up, so that a student's first request is fast."""

import asyncio
import gc
import json

from ..conversation import Session
from ..jobs.imports import import_modules
from ..lessons import course
from ..pages import PAGES
from ..session.visit import Site
from .assets import assets, compressed
from .listening import open_streams

_HEAD_START = 2.0  # seconds, in which the browser that the command opened has the server to itself


def warm_the_lab(site: Site) -> None:
    for name in assets():
        compressed(name)
    _visit(site, "page=lab")
    # Otherwise every full collection walks all of the libraries' objects, and everyone waits.
    gc.freeze()


async def warm_the_rest(site: Site) -> None:
    await asyncio.sleep(_HEAD_START)
    parts = [
        f"page=lessons&lesson={number}&part={part.key}"
        for number, lesson in course().items()
        for part in lesson.parts
    ]
    kepler = [f"page=kepler&view={view}" for view in ("map", "table", "valley", "fit")]
    for query in (*(f"page={page}" for page in PAGES), *kepler, *parts):
        _visit(site, query)
        await asyncio.sleep(0.05)
    site.jobs.submit(import_modules, "occurrence.survey", "occurrence.kepler", "occurrence.fitting")
    while open_streams:  # a student's objects must not be frozen
        await asyncio.sleep(10)
    gc.collect()
    gc.freeze()


def _visit(site: Site, query: str) -> None:
    session = Session(site)
    session.reply(json.dumps({"action": "open", "arguments": {"query": query}}))
    session.close()
