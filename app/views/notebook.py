"""What a notebook needs beyond a server."""

import base64
import sys
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import panel as pn
from bokeh.document.events import DocumentChangedEvent, MessageSentEvent

from ..bundle import folder
from ..plots.plot import Drawing
from ..session.rendering import templates


def in_notebook() -> bool:
    return "ipykernel" in sys.modules


def prepare_notebook() -> None:
    """Have Panel put its scripts into the notebook, where they need no address.

    It would otherwise ask a CDN, or ask Jupyter for them without JupyterHub's prefix.
    """
    options = {"notebook_resources": "cdn"} if hasattr(pn.config, "notebook_resources") else {}
    pn.extension(inline=True, **options)
    from IPython.display import Javascript, display

    display(Javascript(folder("components")["echoes.js"].decode()))


@contextmanager
def answering_a_cell() -> Iterator[None]:
    """Wraps the answer to a request from a notebook's output, which is a Bokeh document."""
    document = pn.state.curdoc
    if not (document and in_notebook()) or document.session_context:
        yield
        return
    document.on_change(_forward)
    # Panel 1.9 would put this document's style sheets into every other copy of the view, and fail.
    pn.state.curdoc = None  # type: ignore[assignment]
    try:
        yield
    finally:
        pn.state.curdoc = document


def _forward(event: DocumentChangedEvent) -> None:
    """In VS Code, jupyter_bokeh moves a view to a new document, while Panel sends to the old."""
    if isinstance(event, MessageSentEvent):
        model = getattr(event.msg_data, "model", None)
        if model and model.document and model.document is not event.document:
            model.document.callbacks.send_event(event.msg_data)


class Still:
    """Pictures of a view's plots, which a saved notebook shows until Python answers."""

    def __init__(self) -> None:
        self._name = f"still-{uuid.uuid4().hex}"
        self._svgs: list[str] = []
        self._html = ""

    def take(self, drawings: Collection[Drawing]) -> dict[str, str]:
        """Draw the pictures afresh. Returns what the frame needs to show them."""
        from ..plots.svg import svg_text  # the site with no server starts sooner without it

        self._svgs = [svg_text(drawing) for drawing in drawings]
        sources = (base64.b64encode(svg.encode()).decode() for svg in self._svgs)
        pictures = zip(sources, drawings, strict=True)
        template = templates.get_template("still.html")
        self._html = template.render(pictures=pictures) if drawings else ""
        return {"name": self._name, "html": self._html}

    def add_to(self, output: dict[str, Any]) -> None:
        """Put the pictures into a cell's output too, for readers that run no script."""
        if len(self._svgs) == 1:
            output["image/svg+xml"] = self._svgs[0]
        if self._html:
            box = f'<div class="{self._name}">{self._html}</div>'
            output["text/html"] = output.get("text/html", "") + box
