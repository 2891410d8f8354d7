"""Keeps a page's widgets, its reactive state and its settings in step.

    browser → widget → state → Controls → frozen settings and result → state → widgets

A value that the settings refuse is undone, so the state always describes the result.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import param

from occurrence.errors import InputError
from occurrence.settings import Choice, Quantity, read_number

from ..session.choices import Field
from ..session.controls import Controls
from ..session.session import Session
from ..session.sliders import slider, value_at
from ..session.slots import Picker, PickerSlot, RangeSlot, SettingSlot
from .state import state_class
from .widgets import ButtonPicker, InputWidget, Receiver, Select, Slider, TextBox

_SET = ("value", "position")  # a student's entry sets these, even if it is then refused


class Binding(Mapping[str, InputWidget]):
    """The widgets of a session's page by name, each made when it is first needed.

    `changing` wraps every change that comes through the state, so that its owner can redraw.
    """

    def __init__(self, session: Session, receiver: Receiver, changing: Callable[[], Any]) -> None:
        self._session, self._receiver, self._changing = session, receiver, changing
        self._controls: Controls[Any, Any] | None = None
        self._pickers: Mapping[str, Picker | Field[Any]] = {}
        self.state: param.Parameterized | None = None
        self._widgets: dict[str, InputWidget] = {}
        self._shown: dict[str, dict[str, Any]] = {}
        self._shown_for: dict[str, object] = {}
        self._values: dict[str, Any] = {}  # what the state last showed
        self._touched: set[str] = set()  # keys set since then, perhaps to a refused value
        self._showing = self._from_student = False

    def __iter__(self) -> Iterator[str]:
        settings = self._controls.settings.declared() if self._controls else ()
        return iter(dict.fromkeys([*self._pickers, *settings, *self._session.slots]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, key: str) -> InputWidget:
        if key not in self._widgets:
            if key not in list(self):
                raise KeyError(f"There is no widget “{key}”. This page has {', '.join(self)}.")
            kind, self._shown[key] = self._describe(key)
            self._shown_for[key] = self._sources(key)
            self._widgets[key] = kind(self._receiver, key=key, **self._shown[key])
            self._widgets[key].param.watch(self._widget_changed, "value")
        return self._widgets[key]

    def show(self) -> None:
        """Bring the state and the widgets up to date with the page."""
        page = self._session.page
        assert page
        controls, self._pickers = page.open_controls(), page.pickers()
        if controls is not self._controls or self._widgets.keys() - self._session.slots.keys():
            self._controls = controls
            self._follow_page()
        with self._quietly():
            if self.state is not None and controls:
                self._show_state(self.state, controls)
            for key, widget in self._widgets.items():
                sources = self._sources(key)
                if sources != self._shown_for[key] or key in self._touched:
                    now = self._describe(key)[1]
                    before = self._shown[key] | {name: getattr(widget, name, None) for name in _SET}
                    self._shown[key], self._shown_for[key] = now, sources
                    if changed := [name for name in now if now[name] != before[name]]:
                        widget.param.update({name: now[name] for name in changed})
            self._touched.clear()

    def enter(self, widget: InputWidget, entry: Mapping[str, Any]) -> None:
        """Apply a value that a student typed or chose. A refusal is shown beside the widget."""
        key, text = widget.key, str(entry.get("value"))
        if self._widgets.get(key) is not widget or self._shown[key].get("disabled"):
            return
        if self._controls and (setting := self._controls.settings.declared().get(key)):
            if entry.get("slid") and isinstance(setting, Quantity):
                text = str(value_at(setting, text))
            if (value := self._controls.read(key, text)) is None:
                return
            self._controls.problems.pop(key, None)
            # Set together, the value and the handle's position cost Panel one update, not two.
            handle = {}
            if isinstance(setting, Quantity):
                handle["position"] = slider(setting, float(value), setting.bounds).position
            self._from_student = True
            try:
                widget.param.update(handle, value=value)
            finally:
                self._from_student = False
        elif isinstance(picker := self._pickers.get(key), Field):
            if (value := picker.check(text)) is not None:
                widget.value = value
        elif picker:
            if text not in picker.options:
                raise InputError(f"“{text[:60]}” is not among the choices.")
            widget.value = text
        else:
            widget.value = read_number(text)

    def _follow_page(self) -> None:
        """Another page with the same settings keeps the state and its widgets."""
        settings: Any = self._controls and type(self._controls.settings)
        kind: Any = settings and state_class(settings, self._pickers)
        if kind is not (self.state and type(self.state)):
            self.state, self._widgets, self._values = kind and kind(), {}, {}
            if self.state is not None:
                self.state.param.watch(self._state_changed, [*self.state.param][1:])
        names = set(self)
        self._widgets = {key: widget for key, widget in self._widgets.items() if key in names}

    def _show_state(self, state: param.Parameterized, controls: Controls[Any, Any]) -> None:
        values: dict[str, Any] = {key: controls.value(key) for key in controls.settings.declared()}
        for name, picker in self._pickers.items():
            values[name], selector = picker.chosen, state.param[name]
            if not isinstance(picker, Field) and list(selector.objects) != list(picker.options):
                selector.objects = list(picker.options)
        before, self._values = self._values, values
        stale = (key for key in values if key in self._touched or values[key] != before.get(key))
        if changed := {key: values[key] for key in stale if values[key] != getattr(state, key)}:
            state.param.update(changed)

    def _sources(self, key: str) -> object:
        """Everything that a widget's appearance depends on.

        It is updated only when this changes.
        """
        slot, controls = self._session.slots.get(key), self._controls
        if picker := self._pickers.get(key):
            if isinstance(picker, Field):
                return picker.chosen, picker.refused, picker.problem
            return slot, picker.options, picker.chosen
        if controls and key in self._values:
            return controls, slot, self._values[key], controls.problems.get(key)
        return slot

    def _describe(self, key: str) -> tuple[type[InputWidget], dict[str, Any]]:
        slot = self._session.slots.get(key)
        look: dict[str, Any]
        if isinstance(slot, RangeSlot):
            look = {"style": "range", "track": slot[2:5], "spoken": slot.spoken}
            return Slider, {
                "label": slot.label,
                "value": slot.value,
                "position": slot.value,
                "look": look,
            }
        if isinstance(picker := self._pickers.get(key), Field):
            shown = {"label": picker.label, "value": picker.chosen, "problem": picker.problem}
            return TextBox, shown | {"look": {"refused": picker.refused}}
        if picker:
            (style,) = slot if isinstance(slot, PickerSlot) else PickerSlot()
            look = {"style": style, "options": list(picker.options.items())}
            kind = Select if style == "menu" else ButtonPicker
            return kind, {"label": picker.label, "value": picker.chosen, "look": look}
        assert self._controls
        setting, value = self._controls.settings.setting(key), self._controls.value(key)
        style, locked, _ = slot if isinstance(slot, SettingSlot) else SettingSlot()
        problem = self._controls.problems.get(key, "")
        look = {"help": setting.doc}
        shown = {
            "label": setting.label,
            "value": value,
            "disabled": locked,
            "problem": problem,
            "look": look,
        }
        if isinstance(setting, Choice):
            look["options"] = list(setting.options.items())
            return Select, shown
        assert isinstance(setting, Quantity)
        track = slider(setting, float(value), self._controls.bounds(key))
        look |= {"style": style, "unit": setting.unit, "signed": setting.bounds[0] < 0}
        look["track"] = (track.low, track.high, track.step)
        return Slider, shown | {"position": track.position}

    def _widget_changed(self, event: Any) -> None:
        if self._showing or self._widgets.get(key := event.obj.key) is not event.obj:
            return
        with self._changing():
            self._touched.add(key)
            slot = self._session.slots.get(key)
            if isinstance(slot, RangeSlot):
                self._session.perform(slot.action, {"value": f"{event.new:.10g}"})
            else:
                setattr(self.state, key, event.new)

    def _state_changed(self, *events: Any) -> None:
        if self._showing or events[0].obj is not self.state or not self._controls:
            return
        changes = {event.name: event.new for event in events}
        with self._changing():
            self._touched.update(changes)
            for name, picker in self._pickers.items():
                if (chosen := changes.pop(name, None)) is not None:
                    picker.choose(chosen)
            if changes:
                self._controls.enter(changes)
            # A student's refused value is explained beside its widget. One set from Python raises.
            refused = changes.keys() & self._controls.problems.keys()
            if refused and not self._from_student:
                raise InputError(self._controls.problems.pop(refused.pop()))

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        before, self._showing = self._showing, True
        try:
            yield
        finally:
            self._showing = before
