"""A session as a Panel component: the base of every page and plot that can be shown."""

import json
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

import panel as pn
import param
from bokeh.document import Document

from ..bundle import portable_files
from ..conversation import Session
from ..session.messages import read_message
from ..session.visit import Site
from .binding import Binding
from .frame import Frame
from .notebook import Still, answering_a_cell, in_notebook
from .pacing import MANY_STARS, Pacer, opens_large_survey
from .widgets import InputWidget

Later = Callable[[Callable[[], None]], object]
"""Runs a function on a later turn of the event loop."""

_LARGE_MESSAGE = 200_000  # characters; a longer message is usually an upload
LAYOUT = ("width", "height", "min_width", "max_width", "sizing_mode", "margin", "align", "styles")


class View(pn.viewable.Viewer):
    """Every change, from the browser or from Python, ends in one reply that redraws the page."""

    result = param.Parameter(
        constant=True, precedence=-1, doc="The frozen result of the present settings, if any."
    )

    def __init__(self, site: Site | None = None, **layout: Any) -> None:
        super().__init__()
        self._session = Session(site or _installed_site(), self._redraw_soon)
        self._binding = Binding(self._session, self._widget_sent, self._changing)
        width = {} if "width" in layout else {"sizing_mode": "stretch_width"}
        self._frame = Frame(self._page_sent, **{"margin": 0} | width | layout)
        self._lock, self._pacer = threading.RLock(), Pacer()
        self._server_document: Document | None = None
        self._later: Later | None = None
        self._still, self._stars = Still(), 0
        self._unfolded: str | None = None  # the page on which the student has opened a fold
        self._on_show = self._in_change = self._redraw_waits = self._changed_again = False

    @property
    def state(self) -> Any:
        """The page's settings as `param` Parameters. Set one, and the page redraws."""
        self._open_if_closed()
        with self._lock:
            return self._binding.state

    @property
    def widgets(self) -> Mapping[str, InputWidget]:
        """The Panel widget of each setting, by its key."""
        self._open_if_closed()
        return self._binding

    def __panel__(self) -> Frame:
        self._frame.files = portable_files()
        if self._session.page and not self._on_show:
            # Widgets cost less as part of the first document than when they are added to it.
            self._session.slots = self._session.render()[2]
            self._place_widgets()
        if self._session.page and in_notebook():
            with self._lock:
                self._frame.still = self._still.take(self._session.render()[1].values())
        return self._frame

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        shown = super()._repr_mimebundle_(include, exclude)
        if shown:
            self._still.add_to(shown[0])
        return shown

    def close(self) -> None:
        """Cancel any running job. A server does this when the tab closes."""
        self._on_show = False
        self._pacer.run(self._close)

    def _close(self) -> None:
        with self._lock:
            self._session.close()

    def _open(self, query: str) -> None:
        self._session.open(query)
        self._show_state()

    def _open_if_closed(self) -> None:
        if self._session.page is None:
            self._open("")

    def _page_sent(self, text: str) -> None:
        number, action, arguments = read_message(text)
        if action == "start":
            self._begin_showing()
        elif action == "unfold" and self._session.page:
            self._unfolded, text = self._session.page.name, _as_refresh(number)
        link = arguments.get("query", "")
        large = len(text) > _LARGE_MESSAGE or opens_large_survey(link, self._session.visit.site)
        self._run(text, large=large)

    def _widget_sent(self, widget: InputWidget, text: str) -> None:
        number = read_message(text)[0]
        self._run(text if self._binding.holds(widget) else _as_refresh(number))
        if number is None:
            self._pacer.run(widget.acknowledge)

    def _begin_showing(self) -> None:
        self._on_show, document = True, pn.state.curdoc
        if not (document and document.session_context):
            # A notebook drops what Python changed before the output appeared, so send them anew.
            self._frame.widgets = []
        elif document is not self._server_document:
            self._server_document, self._later = document, document.add_next_tick_callback
            document.on_session_destroyed(lambda session_context: self.close())

    def _run(self, message: str, *, large: bool = False) -> None:
        request = partial(self._reply, message)
        if self._server_document is None:
            with answering_a_cell():
                request()
                while self._redraw_waits and not self._later:
                    self._redraw_waits = False
                    self._reply(_as_refresh(None))
        else:
            self._pacer.run(request, large=large or self._stars > MANY_STARS)

    def _reply(self, message: str) -> None:
        served = self._server_document
        if served and not self._on_show:
            return  # the tab closed while this waited
        # The widgets' new values and the reply then leave as one message.
        together = pn.io.hold() if served and served is pn.state.curdoc else nullcontext()
        with self._lock, together:
            self._in_change = True
            reply = self._session.reply(message)
            try:
                self._changed_again = False
                if "link" in reply:
                    self._place_widgets()
            finally:
                self._in_change = False
                self._frame.send(reply)  # or the browser would wait for ever
            if self._changed_again:  # by a user's watcher of the state
                self._redraw()

    def _place_widgets(self) -> None:
        self._show_state()
        page, slots = self._session.page, self._session.slots
        if not (page and page.name == self._unfolded):
            self._unfolded = None
            slots = {key: slot for key, slot in slots.items() if not getattr(slot, "folded", False)}
        placed = [self._binding[key] for key in slots]
        if placed != self._frame.widgets:
            self._frame.widgets = placed

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wraps a change to the state. If Python made it, outside a request, redraw afterwards."""
        with self._lock:
            outermost, self._in_change = not self._in_change, True
            try:
                yield
            finally:
                self._changed_again = True
                try:
                    self._show_state()
                finally:
                    self._in_change = not outermost
                if outermost:
                    self._redraw()

    def _show_state(self) -> None:
        self._binding.show()
        controls = self._session.page.open_controls() if self._session.page else None
        result = controls.result if controls else None
        # One lesson has the number of stars as a choice, which is text.
        self._stars = int(getattr(controls.settings, "stars", 0)) if controls else 0
        if result is not self.result:
            with param.edit_constant(self):
                self.result = result

    def _redraw(self) -> None:
        self._redraw_waits = False
        if self._on_show:
            self._run(_as_refresh(None))

    def _redraw_soon(self) -> None:
        """Schedule a redraw, from any thread, or from within a reply, which it then follows.

        At most one is pending, so a slow connection builds up no backlog.
        """
        if self._later is None:
            with self._lock:
                self._redraw_waits = True
                if not self._in_change:
                    self._redraw()
        elif self._on_show and not self._redraw_waits:
            self._redraw_waits = True
            self._later(self._redraw)


def _installed_site() -> Site:
    from ..installed import installed_site  # a browser has neither processes nor SQLite

    return installed_site()


def _as_refresh(number: int | None) -> str:
    return json.dumps({"id": number, "action": "refresh"})
