"""Each message from the browser gets one reply, which brings the whole page up to date."""

import logging
from collections.abc import Callable, Mapping
from itertools import compress
from operator import ne
from typing import Any

from occurrence.errors import InputError

from .pages import PAGES
from .pages.page import Page
from .plots.plot import Drawing
from .plots.wire import PlotFeed
from .rooms.host import Host
from .session.actions import action, perform
from .session.links import href, is_on, read_query
from .session.messages import json_object, only_texts, read_message
from .session.rendering import render
from .session.sharing import shared_link
from .session.slots import Slot
from .session.visit import Download, OutOfReach, Site, Visit
from .session.widgets import Widgets
from .text.tables import drawn_data

_log = logging.getLogger(__name__)
_LARGEST_STORE = 6_000_000  # characters; browsers stop at about five million
_MOST_NOTICES = 8
_NAVIGATION = tuple((name, page.heading) for name, page in PAGES.items() if page.heading)
_FLAGS = {"present": "presenting", "hide_controls": "controls_hidden", "hide_truth": "truth_hidden"}
# The browser sends these by itself, so they do not clear the notices.
_UNPROMPTED = ("refresh", "stored")


class Session:
    """Data flows one way: an action changes the state, and the state is rendered afresh."""

    def __init__(self, site: Site, refresh: Callable[[], None] = lambda: None) -> None:
        self.visit = Visit(site, refresh)
        self.visit.coursework = site.coursework(self.visit) if site.coursework else None
        self.page: Page | None = None
        self.host = Host(self.visit)
        self._lines: list[str] = []
        self.drawings: dict[str, Drawing] = {}
        self.slots: dict[str, Slot] = {}
        self._feed = PlotFeed()
        self._in_browser: dict[str, dict[str, str]] = {"tab": {}, "device": {}}

    def reply(self, text: object) -> dict[str, Any]:
        """Answer the JSON message `{"id": …, "action": …, "arguments": {…}}`."""
        number, name, arguments = read_message(text)
        if name == "ping":
            return {"id": number}
        # Of several files chosen at once, a good one must not wipe away the notice of a bad one.
        prompted = name not in _UNPROMPTED and not arguments.pop("follows", "")
        # When hundreds of files arrive together, the browser asks for a redraw after only some.
        redraw = not arguments.pop("no_redraw", "")
        try:
            if prompted:
                self.visit.notices.clear()
            with self.visit.noting_errors():
                self.perform(name, arguments)
            if self.page is None:
                self.open("")
            del self.visit.notices[_MOST_NOTICES:]
            return {"id": number, **(self._changes() if redraw else {})}
        except Exception:
            _log.exception("A request failed")
            self._lines, self._feed = [], PlotFeed()  # the browser may have missed some changes
            return {"id": number, "failed": True}  # or it would wait for ever

    def render(self) -> tuple[str, dict[str, Drawing], dict[str, Slot]]:
        assert self.page
        return render(
            self.page.template,
            page=self.page,
            visit=self.visit,
            navigation=_NAVIGATION,
            room=self.host,
            dialog=self.visit.dialog,
            has_data=lambda: bool(self.drawings or (self.page and self.page.table())),
            share=lambda: shared_link(self.visit, self.link(for_others=True)),
        )

    @property
    def widgets(self) -> Widgets:
        page = self.page
        controls, pickers = (page.open_controls(), page.pickers()) if page else (None, {})
        return Widgets(controls, pickers, self.slots, self.perform)

    def handlers(self) -> list[object]:
        return [
            *(self.page.handlers() if self.page else ()),
            self,
            self.host,
            self.visit.coursework,
        ]

    def perform(self, name: str, arguments: Mapping[str, str]) -> None:
        perform(self.handlers(), name, arguments)

    def close(self) -> None:
        self.host.close()
        if self.page:
            self.page.close()

    def link(self, *, for_others: bool = False) -> str:
        """The link to the present state. One `for_others` leaves out presenter mode."""
        assert self.page
        keys = ["hide_truth"] if for_others else _FLAGS
        flags = {key: 1 for key in keys if getattr(self.visit, _FLAGS[key])}
        return href({"page": self.page.name, **self.page.link(), **flags})

    @action
    def start(self, address: str, device: str, tab: str = "{}", query: str = "") -> None:
        """A browser begins to show the page, and has none of it yet.

        If there is no `query` and Python has already opened a page, that page is kept, and the
        browser's stored progress is loaded into it.
        """
        self._lines, self._feed = [], PlotFeed()
        self.visit.address = address[:500]
        self._receive_store("device", device)
        if query or self.page is None:
            self._receive_store("tab", tab)
            self.open(query)
        elif self.page.name == "lessons":
            self.open(self.link())

    @action
    def stored(self, device: str) -> None:
        """Another tab has written to the browser's storage."""
        self._receive_store("device", device)

    @action
    def open(self, query: str) -> None:
        values: dict[str, str] = {}
        with self.visit.noting_errors():
            values = read_query(query)
        if self.visit.coursework:
            values = self.visit.coursework.permitted(values)
        for key, flag in _FLAGS.items():
            if key in values:
                setattr(self.visit, flag, is_on(values.pop(key)))
            elif not self.visit.presenting:
                # Only a presenter keeps these switches from page to page.
                setattr(self.visit, flag, False)
        name = values.pop("page", "room" if "room" in values else "lab").lower()
        if name not in PAGES:
            self.visit.notices.append(
                f"There is no page called “{name[:40]}”. The pages are {', '.join(PAGES)}."
            )
        page = PAGES.get(name, PAGES["lab"]).load().open(self.visit, values)
        if self.page:
            self.page.close()
        self.page, self.visit.dialog = page, ""

    @action
    def enter(self, key: str, value: str, slid: str = "") -> None:
        """A student has used the widget `key`. If it was `slid`, `value` is a position."""
        self.widgets.enter(key, value, slid=bool(slid))

    @action
    def refresh(self) -> None:
        """Every reply brings the page up to date. A page that waits for a job has its own."""

    @action
    def dismiss(self) -> None:
        self.visit.notices.clear()

    @action
    def toggle(self, flag: str) -> None:
        if flag in _FLAGS:
            setattr(self.visit, _FLAGS[flag], not getattr(self.visit, _FLAGS[flag]))
        if flag == "present" and not self.visit.presenting:
            self.visit.controls_hidden = self.visit.truth_hidden = False

    @action
    def show_dialog(self, name: str) -> None:
        self.visit.dialog = name

    @action
    def download_data(self) -> None:
        if self.page:
            pieces = self.page.table() or drawn_data(self.drawings)
            self.visit.download = Download(f"occurrence-lab-{self.page.name}.csv", pieces)

    @action
    def cancel_download(self) -> None:
        self.visit.download = None

    def _changes(self) -> dict[str, Any]:
        self.host.finish_tasks()  # one of them may start a download
        changes = self._next_piece()
        if work := self.visit.coursework:
            changes["report"] = work.report()
        try:
            page = self.page_changes()
        except OutOfReach as error:
            self.visit.notices[:] = [str(error)]
            self.open("")
            page = self.page_changes()
        return changes | page | {"store": self._store_changes()}

    def page_changes(self) -> dict[str, Any]:
        """What the browser still lacks of the page's words and plots."""
        assert self.page
        self.host.follow(self.page.subject(), lambda: self.link(for_others=True))
        changes: dict[str, Any] = {}
        html, self.drawings, self.slots = self.render()
        old, new = self._lines, html.split("\n")
        if len(old) == len(new):
            changes["lines"] = dict(compress(enumerate(new), map(ne, old, new)))
        else:
            changes["html"] = html
        self._lines = new
        changes |= {"link": self.link(), "title": f"{self.page.title} · Occurrence Lab"}
        return changes | self._feed.changes(self.drawings)

    def _next_piece(self) -> dict[str, Any]:
        download = self.visit.download
        if download is None:
            return {}
        piece = next(download.pieces, None)
        if piece is None:
            self.visit.download = None
        download.pieces_sent += 1
        sent = {"name": download.name, "first": download.pieces_sent == 1, "piece": piece}
        return {"download": sent}

    def _receive_store(self, name: str, text: str) -> None:
        entries = only_texts(json_object(text)) if len(text) <= _LARGEST_STORE else None
        if entries is None:
            raise InputError("This browser's stored data could not be read.")
        store: dict[str, str] = getattr(self.visit, name)
        store.clear()
        store.update(entries)
        self._in_browser[name] = entries

    def _store_changes(self) -> dict[str, dict[str, str | None]]:
        """Only the changed keys are written, so two tabs do not undo each other's work."""
        changes = {}
        for name, before in self._in_browser.items():
            now = getattr(self.visit, name)
            changes[name] = {key: now.get(key) for key, _ in now.items() ^ before.items()}
            self._in_browser[name] = dict(now)
        return changes
