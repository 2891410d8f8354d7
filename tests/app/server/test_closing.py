"""What becomes of a session when its tab closes. The server runs inside the test's process."""

import asyncio
import gc
import weakref
from contextlib import suppress

import panel as pn
from support.live_client import LiveClient
from support.sample_jobs import wait_for
from support.visits import run
from tornado.httpserver import HTTPServer

from occurrence_app.installed import installed_site
from occurrence_app.jobs import State
from occurrence_app.server import application
from occurrence_app.server.addresses import Addresses
from occurrence_app.server.listening import listen
from occurrence_app.views import view


async def nothing(site):
    pass


def test_a_closed_tabs_job_ends_and_its_session_and_document_are_freed(monkeypatch, tmp_path):
    sessions, documents = weakref.WeakSet(), weakref.WeakSet()

    class Watched(view.Session):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            sessions.add(self)
            documents.add(pn.state.curdoc)

    monkeypatch.setattr(view, "Session", Watched)
    monkeypatch.setattr(application, "warm_the_lab", lambda site: None)
    monkeypatch.setattr(application, "warm_the_rest", nothing)
    monkeypatch.setattr(application, "_LINGER", 500)

    def start_an_endless_job():
        [session] = sessions
        ticket = session.visit.submit(wait_for, tmp_path / "never")
        session.page.repeats.ticket = ticket
        return weakref.ref(ticket), installed_site().jobs.submit(wait_for, tmp_path)

    async def visit(listener):
        serving = asyncio.ensure_future(
            application._serve(installed_site(), Addresses(()), [listener])
        )
        client = await LiveClient(f"http://127.0.0.1:{listener.getsockname()[1]}/").start()
        endless, following = start_an_endless_job()
        await client.next_reply()
        assert (len(sessions), len(documents), following.state) == (1, 1, State.QUEUED)
        client.close()
        while following.active or sessions or documents or endless():
            await asyncio.sleep(0.5)
            gc.collect()
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving
        return following.state

    [listener] = listen("127.0.0.1", 0)
    try:
        assert run(visit(listener)) is State.DONE
    finally:
        listener.close()
        HTTPServer.configure(None)
