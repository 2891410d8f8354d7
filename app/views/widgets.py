"""Panel widgets around the browser's own inputs.

Panel's sliders wait 20 to 50 ms before they report a move, and have no accessible name. These
report at once, and screen readers know them.
"""

from collections.abc import Callable
from typing import Any

import param
from panel.custom import JSComponent
from panel.widgets import WidgetBase

from ..bundle import widget_script

Receiver = Callable[["InputWidget", str], None]


class InputWidget(JSComponent, WidgetBase):
    """Passes each entry to `receiver`, as a message with the action `enter`.

    `look` holds what seldom changes, such as a slider's ends. `problem` says why the last entry
    was refused.
    """

    value = param.Parameter(allow_None=True)
    key = param.String(doc="The widget's name on its page.")
    look = param.Dict(default={})
    disabled = param.Boolean(default=False)
    problem = param.String()

    def __init__(self, receiver: Receiver, **params: Any) -> None:
        super().__init__(**params)
        self._receiver = receiver

    def _handle_msg(self, data: Any) -> None:
        if isinstance(data, str):
            self._receiver(self, data)

    def acknowledge(self) -> None:
        """Tell a widget that stands outside its page that its entry has been dealt with."""
        self._send_msg("done")


class Slider(InputWidget):
    """A slider, a box in which to type its number, or both."""

    position = param.Parameter(
        allow_refs=False, doc="The stop at which a logarithmic slider's handle is, or `None`."
    )
    _esm = widget_script("slider")


class TextBox(InputWidget):
    """A box for a value that has no slider, such as a list of edges."""

    _esm = widget_script("text-box")


class Select(InputWidget):
    """A menu of choices."""

    _esm = widget_script("select")


class ButtonPicker(InputWidget):
    """A button for each choice. None is pressed while `value` is `None`."""

    _esm = widget_script("picker")


KINDS: dict[str, type[InputWidget]] = {
    "slider": Slider,
    "text-box": TextBox,
    "select": Select,
    "picker": ButtonPicker,
}
