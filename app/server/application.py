"""Panel's server, as one worker process runs it."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import panel as pn
from bokeh.document.events import DocumentPatchedEvent, MessageSentEvent, RootRemovedEvent
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback

from ..memory import MemoryCleanup
from ..session.visit import Site
from ..views import App
from .addresses import Addresses
from .gate import Gate
from .listening import admit
from .warm_up import warm_the_lab, warm_the_rest

LARGEST_MESSAGE = 30 * 2**20  # a browser's whole storage, with every character escaped
# Seconds between pings, and to wait for each answer. A laptop that goes to sleep does not close its
# connection.
_SILENCE = 60
_IDLE = 15  # seconds for which a browser's spare connections are kept
_LINGER = 2000  # milliseconds; a page never returns to a closed session


def serve(site: Site, addresses: Addresses, sockets: list[socket.socket]) -> None:
    """Serve `site` until the process ends."""
    # Missing files, and replies to a tab that has just closed, are not the lecturer's concern.
    # Nor is Bokeh's warning that it accepts any origin, since the gate does not.
    for name in ("tornado.access", "bokeh.server", "panel.io.document"):
        logging.getLogger(name).setLevel(logging.ERROR)
    logging.getLogger("panel").setLevel(logging.WARNING)  # otherwise it logs every event
    asyncio.run(_serve(site, addresses, sockets))


class _WithoutThreads(ThreadPoolExecutor):
    """Bokeh 3.10 passes each message to a thread, and switching threads slows every slider move.

    This handles them on the event loop, as Bokeh 3.9 does. `Pacer` moves the slow ones off it.
    """

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        outcome = asyncio.get_running_loop().create_future()
        try:
            outcome.set_result(work(*arguments, **keywords))
        except Exception as error:
            outcome.set_exception(error)
        return outcome


async def _serve(site: Site, addresses: Addresses, sockets: list[socket.socket]) -> None:
    gates: list[Gate] = []
    asyncio.get_running_loop().set_default_executor(_WithoutThreads())
    pn.config.browser_info = False
    HTTPServer.configure(Gate, addresses=addresses, when_ready=gates.append)
    on_ctrl_c = signal.getsignal(signal.SIGINT)
    server: Any = pn.serve(
        {"live": lambda: _new_page(site, gates[0])},
        address="127.0.0.1",
        prefix=addresses.prefix,
        websocket_origin="*",  # the gate checks origins, including numeric addresses
        location=False,
        show=False,
        start=False,
        verbose=False,
        check_unused_sessions_milliseconds=_LINGER // 4,
        unused_session_lifetime_milliseconds=_LINGER,
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_ping_interval=_SILENCE,
        websocket_ping_timeout=_SILENCE,
        # No request has a body: uploads come over the websocket.
        http_server_kwargs={"max_body_size": 1024, "idle_connection_timeout": _IDLE},
    )
    if signal.getsignal(signal.SIGINT) != on_ctrl_c:  # Panel 1.9 takes it over
        signal.signal(signal.SIGINT, on_ctrl_c)
    gates[0].stop()  # closes Panel's own port; visitors come through the one that workers share
    server.start()
    warm_the_lab(site)
    PeriodicCallback(MemoryCleanup(), 1000).start()
    for listener in sockets:
        admit(listener, gates[0])
    await warm_the_rest(site)
    await asyncio.Event().wait()


def _new_page(site: Site, gate: Gate) -> pn.viewable.Viewable:
    document: Any = pn.state.curdoc
    # Panel's own page sets this. Without it, components take their style sheets from a CDN.
    document.template_variables["dist_url"] = "static/extensions/panel/"
    app, frame = App.in_shell(site)
    # The page reloads itself after a drop, which restores everything. Bokeh's retry would not.
    document.config.update(reconnect_session=False, notify_connection_status=False)
    document.config.notifications = None
    document.on_event("connection_lost", lambda event: app.close())
    document.on_change(partial(_refuse_edits, gate, document.session_context.id))
    return frame


def _refuse_edits(gate: Gate, session: str, event: Any) -> None:
    """Disconnect a browser that edits its Bokeh document.

    Our pages only send messages, and edits could make the document grow without limit.
    """
    edit = isinstance(event, DocumentPatchedEvent) and not isinstance(event, MessageSentEvent)
    if isinstance(event, RootRemovedEvent) or (edit and event.setter is not None):
        gate.disconnect(session)
