"""The component that holds a page's HTML, plots and widgets in the browser."""

import json
import warnings
from collections.abc import Callable
from typing import Any

import param
from panel.custom import Children, JSComponent  # type: ignore[attr-defined]

from ..bundle import frame_script

# For a widget added after the page loaded, BokehJS's first message describes the widget in full.
warnings.filterwarnings("ignore", "reference already known")
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Frame(JSComponent):
    """Each reply is one message, so the words and all the plots change together.

    A plot travels as its figure and its data, as in Panel's Vega pane, so the server keeps no
    Bokeh figure for a student.
    """

    widgets = Children()
    files = param.Dict(default={}, doc="Scripts and styles, if the web page does not have them.")
    still = param.Dict(default={}, doc="What a notebook shows until Python answers.")
    whole_window = param.Boolean(default=False, doc="Also take the address bar and the title.")
    _esm = frame_script()

    def __init__(self, receiver: Callable[[str], None], **params: Any) -> None:
        super().__init__(**params)
        self._receiver, self._turn = receiver, 0

    def send(self, reply: dict[str, Any]) -> None:
        """A reply holds only what has changed, so the browser shows replies in turn."""
        self._turn += 1
        self._send_msg(_as_json(reply | {"turn": self._turn}))

    def _handle_msg(self, data: Any) -> None:
        if isinstance(data, str):
            self._receiver(data)
