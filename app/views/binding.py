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
from ..session.widgets import Widgets
from .state import state_class
from .widgets import KINDS, InputWidget, Receiver


class Binding(Mapping[str, InputWidget]):
    """The widgets of a session's page by name, each made when it is first needed.

    `changing` wraps every change from Python, so that its owner can redraw.
    """

    def __init__(self, session: Session, receiver: Receiver, changing: Callable[[], Any]) -> None:
        self._session, self._receiver, self._changing = session, receiver, changing
        self._state_class: type[param.Parameterized] | None = None
        self._state: param.Parameterized | None = None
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

    @property
    def state(self) -> param.Parameterized | None:
        """Like a widget, it is made when it is first needed. A page without settings has none."""
        if self._state is None and self._state_class:
            self._state = self._state_class()
            self._show_state(self._session.widgets)
            keys = [key for key in self._state.param if key != "name"]
            self._state.param.watch(self._state_changed, keys)
        return self._state

    def holds(self, widget: InputWidget) -> bool:
        """False for a widget of a page that has since been left."""
        return self._widgets.get(widget.key) is widget

    def show(self) -> None:
        """Bring the state and the widgets up to date with the page."""
        page = self._session.widgets
        self._follow(page)
        self._show_state(page)
        for key, widget in list(self._widgets.items()):
            _update(widget, page.appearance(key).shown)

    def _show_state(self, page: Widgets) -> None:
        if self._state is not None and page.controls:
            for name, picker in page.pickers.items():
                selector = self._state.param[name]
                if not isinstance(picker, Field) and list(selector.objects) != list(picker.options):
                    selector.objects = list(picker.options)
            values = page.controls.values() | {key: page.value(key) for key in page.pickers}
            _update(self._state, values)

    def _follow(self, page: Widgets) -> None:
        """Another page with the same settings keeps the state and its widgets."""
        wanted = state_class(type(page.controls.settings), page.pickers) if page.controls else None
        if wanted is not self._state_class:
            self._state_class, self._state, self._widgets = wanted, None, {}
        for key in self._widgets.keys() - page.keys:
            del self._widgets[key]

    def _widget_changed(self, event: Any) -> None:
        if self.holds(event.obj):
            self._pass_on({event.obj.key: event.new})

    def _state_changed(self, *events: Any) -> None:
        if events[0].obj is self._state:
            self._pass_on({event.name: getattr(self._state, event.name) for event in events})

    def _pass_on(self, values: Mapping[str, Any]) -> None:
        """Values that the page already has are only the mirror's own doing."""
        page = self._session.widgets
        if news := {key: value for key, value in values.items() if value != page.value(key)}:
            with self._changing():
                page.assign(news)


def _update(mirror: param.Parameterized, values: Mapping[str, Any]) -> None:
    if changed := {key: value for key, value in values.items() if getattr(mirror, key) != value}:
        mirror.param.update(changed)
