"""Mirrors a page in Panel widgets and a reactive state.

    browser → widget → the action `enter` → page → state and widgets

The page holds every value. One that Python gives to the state or to a widget is passed on to the
page, and the mirror then shows what the page made of it.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import param

from ..conversation import Session
from ..session.choices import Field
from .state import state_class
from .widgets import KINDS, InputWidget, Receiver


class Binding(Mapping[str, InputWidget]):
    """The widgets of a session's page by name, each made when it is first needed.

    `changing` wraps every change from Python, so that its owner can redraw.
    """

    def __init__(self, session: Session, receiver: Receiver, changing: Callable[[], Any]) -> None:
        self._session, self._receiver, self._changing = session, receiver, changing
        self.state: param.Parameterized | None = None
        self._widgets: dict[str, InputWidget] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._session.widgets.keys)

    def __len__(self) -> int:
        return len(self._session.widgets.keys)

    def __getitem__(self, key: str) -> InputWidget:
        if key not in self._widgets:
            if key not in self._session.widgets.keys:
                raise KeyError(f"There is no widget “{key}”. This page has {', '.join(self)}.")
            kind, shown = self._session.widgets.appearance(key)
            self._widgets[key] = KINDS[kind](self._receiver, key=key, **shown)
            self._widgets[key].param.watch(self._widget_changed, "value")
        return self._widgets[key]

    def holds(self, widget: InputWidget) -> bool:
        """False for a widget of a page that has since been left."""
        return self._widgets.get(widget.key) is widget

    def show(self) -> None:
        """Bring the state and the widgets up to date with the page."""
        self._follow_page()
        page = self._session.widgets
        if self.state is not None and page.controls:
            for name, picker in page.pickers.items():
                selector = self.state.param[name]
                if not isinstance(picker, Field) and list(selector.objects) != list(picker.options):
                    selector.objects = list(picker.options)
            values = page.controls.values() | {key: page.value(key) for key in page.pickers}
            _update(self.state, values)
        for key, widget in list(self._widgets.items()):
            _update(widget, page.appearance(key).shown)

    def _follow_page(self) -> None:
        """Another page with the same settings keeps the state and its widgets."""
        page = self._session.widgets
        wanted = state_class(type(page.controls.settings), page.pickers) if page.controls else None
        if wanted is None:
            if self.state is not None:
                self.state, self._widgets = None, {}
        elif type(self.state) is not wanted:
            self.state, self._widgets = wanted(), {}
            keys = [key for key in self.state.param if key != "name"]
            self.state.param.watch(self._state_changed, keys)
        for key in self._widgets.keys() - page.keys:
            del self._widgets[key]

    def _widget_changed(self, event: Any) -> None:
        if self.holds(event.obj):
            self._pass_on({event.obj.key: event.new})

    def _state_changed(self, *events: Any) -> None:
        if events[0].obj is self.state:
            self._pass_on({event.name: getattr(self.state, event.name) for event in events})

    def _pass_on(self, values: Mapping[str, Any]) -> None:
        """Values that the page already has are only the mirror's own doing."""
        page = self._session.widgets
        if news := {key: value for key, value in values.items() if value != page.value(key)}:
            with self._changing():
                page.assign(news)


def _update(mirror: param.Parameterized, values: Mapping[str, Any]) -> None:
    if changed := {key: value for key, value in values.items() if getattr(mirror, key) != value}:
        mirror.param.update(changed)
