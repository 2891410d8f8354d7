"""The app in a web worker. Its Bokeh document and the page's copy exchange JSON patches."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentPatchedEvent
from jinja2 import FileSystemBytecodeCache

from occurrence.errors import InputError
from occurrence.presets import presets_in, shipped_presets

from ..jobs.stepper import Stepper
from ..plots import wire
from ..session.rendering import templates
from ..session.visit import Site
from ..views import App

BUILT = Path("/built")
"""What the build has prepared: the teacher's presets, compiled templates and the plots' figures."""
_FROM_PAGE: Any = "page"


def browser_site(jobs: Stepper) -> Site:
    templates.bytecode_cache = FileSystemBytecodeCache(str(BUILT / "templates"))
    wire.FIGURES.update(json.loads((BUILT / "figures.json").read_bytes()))
    own = presets_in(BUILT / "presets")[0] if (BUILT / "presets").exists() else {}
    return Site({**shipped_presets(), **own}, jobs=jobs)


def _read_file(fetch: Any, path: str) -> bytes:
    if (content := fetch(path)) is None:
        raise InputError(f"The site's file {path} is out of reach. Check the connection.")
    return bytes(content.to_bytes())


class Worker:
    """`panel_files` is the address of Panel's style sheets, and `assignment` is JSON or empty.

    `fetch` returns one of the site's files as a JavaScript buffer, or nothing.
    """

    def __init__(self, panel_files: str, assignment: str = "", fetch: Any = None) -> None:
        self._jobs, self._document = Stepper(), Document()
        self._events: list[DocumentPatchedEvent] = []
        self._waiting: list[Callable[[], None]] = []
        self._document.template_variables["dist_url"] = panel_files
        self._document.config.notifications = None
        site = replace(browser_site(self._jobs), read_file=partial(_read_file, fetch))
        if assignment:
            # These load the lessons, which the Lab need not wait for.
            from ..assignments.assignment import Assignment
            from ..assignments.coursework import Coursework

            site = replace(site, coursework=partial(Coursework, Assignment.from_json(assignment)))
        self._app, frame = App.in_shell(site, self._waiting.append)
        self._document.add_root(frame.get_root(self._document))
        self._document.on_change(self._changed)

    @property
    def busy(self) -> bool:
        """Whether a job or a redraw is waiting for `step`."""
        return self._jobs.busy or bool(self._waiting)

    def document(self) -> str:
        return json.dumps(self._document.to_json(deferred=False))

    def receive(self, patch: str) -> str:
        """Apply the page's patch, and return the one that answers it, if any."""
        self._document.apply_json_patch(json.loads(patch), setter=_FROM_PAGE)
        return self._patch()

    def step(self) -> str:
        """Run a job a little further, redraw if asked to, and return the patch, if any."""
        self._jobs.step()
        if self._waiting:
            self._waiting.pop(0)()
        return self._patch()

    def _changed(self, event: Any) -> None:
        if isinstance(event, DocumentPatchedEvent) and event.setter != _FROM_PAGE:
            self._events.append(event)

    def _patch(self) -> str:
        if not self._events:
            return ""
        models, events, self._events = self._document.models, self._events, []
        serializer = Serializer(references=models.synced_references, deferred=False)
        patch = {"events": serializer.encode(events)}
        models.flush_synced(lambda model: not serializer.has_ref(model))
        return json.dumps(patch)
