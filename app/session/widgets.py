"""A page's widgets, apart from Panel: what each one shows, and what an entry in it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from occurrence.errors import InputError
from occurrence.settings import Choice, Quantity, read_number

from .choices import Field
from .controls import Controls
from .sliders import slider, value_at
from .slots import Grouped, Picker, PickerSlot, RangeSlot, SettingSlot, Slot

Kind = Literal["slider", "select", "picker", "text-box"]


class Appearance(NamedTuple):
    """`kind` names the widget's script, and `shown` holds the values that the script reads."""

    kind: Kind
    shown: dict[str, Any]


@dataclass(frozen=True)
class Widgets:
    """One for each of a page's settings, pickers and range slots, whether or not it is on show."""

    controls: Controls[Any, Any] | None
    pickers: Mapping[str, Picker | Field[Any]]
    slots: Mapping[str, Slot]
    perform: Callable[[str, Mapping[str, str]], None]

    @property
    def keys(self) -> list[str]:
        settings = self.controls.settings.declared() if self.controls else ()
        return list(dict.fromkeys([*self.pickers, *settings, *self.slots]))

    def value(self, key: str) -> Any:
        if isinstance(slot := self.slots.get(key), RangeSlot):
            return slot.value
        if key in self.pickers:
            return self.pickers[key].chosen
        assert self.controls
        return self.controls.value(key)

    def enter(self, key: str, text: str, *, slid: bool = False) -> None:
        """Apply what a student typed, slid or chose. A refusal is shown beside the widget.

        An entry for a widget that is locked or gone is dropped, since it may have been on its way.
        """
        slot, picker, controls = self.slots.get(key), self.pickers.get(key), self.controls
        if isinstance(slot, RangeSlot):
            self.assign({key: read_number(text)})
        elif isinstance(picker, Field):
            if (typed := picker.check(text)) is not None:
                picker.choose(typed)
        elif picker:
            if text not in picker.options:
                raise InputError(f"“{text[:60]}” is not among the choices.")
            if text != picker.chosen:
                picker.choose(text)
        elif controls and (setting := controls.settings.declared().get(key)):
            if isinstance(slot, SettingSlot) and slot.locked:
                return
            if slid and isinstance(setting, Quantity):
                text = str(value_at(setting, text))
            if (value := controls.read(key, text)) is not None:
                controls.problems.pop(key, None)
                if value != controls.value(key):
                    controls.enter({key: value})

    def assign(self, values: Mapping[str, Any]) -> None:
        """Apply values from Python, the settings all at once. A refusal raises an `InputError`."""
        changes = {}
        for key, value in values.items():
            if isinstance(slot := self.slots.get(key), RangeSlot):
                self.perform(slot.action, {"value": f"{value:.10g}"})
            elif key not in self.pickers:
                changes[key] = value
            elif value is not None:
                self.pickers[key].choose(value)
        if changes and self.controls:
            self.controls.enter(changes)
            if refused := changes.keys() & self.controls.problems.keys():
                raise InputError(self.controls.problems.pop(refused.pop()))

    def appearance(self, key: str) -> Appearance:
        slot = self.slots.get(key)
        if isinstance(slot, RangeSlot):
            look = {"style": "range", "track": slot[2:5], "spoken": slot.spoken}
            return Appearance("slider", {"label": slot.label, "value": slot.value, "look": look})
        if key in self.pickers:
            return _of_picker(self.pickers[key], slot if isinstance(slot, PickerSlot) else None)
        assert self.controls
        return _of_setting(self.controls, key, slot if isinstance(slot, SettingSlot) else None)


def _of_picker(picker: Picker | Field[Any], slot: PickerSlot | None) -> Appearance:
    shown: dict[str, Any] = {"label": picker.label, "value": picker.chosen}
    if isinstance(picker, Field):
        shown |= {"problem": picker.problem, "look": {"refused": picker.refused}}
        return Appearance("text-box", shown)
    (style,) = slot or PickerSlot()
    shown["look"] = {"style": style, "options": list(picker.options.items())}
    if isinstance(picker, Grouped):
        shown["look"] |= {"groups": picker.groups(), "first": picker.first_group()}
    return Appearance("select" if style == "menu" else "picker", shown)


def _of_setting(controls: Controls[Any, Any], key: str, slot: SettingSlot | None) -> Appearance:
    setting, value = controls.settings.setting(key), controls.value(key)
    style, locked, _ = slot or SettingSlot()
    look: dict[str, Any] = {"help": setting.doc}
    shown = {
        "label": setting.label,
        "value": value,
        "disabled": locked,
        "problem": controls.problems.get(key, ""),
        "look": look,
    }
    if isinstance(setting, Choice):
        look["options"] = list(setting.options.items())
        return Appearance("select", shown)
    assert isinstance(setting, Quantity)
    track = slider(setting, float(value), controls.bounds(key))
    look |= {"style": style, "unit": setting.unit, "signed": setting.bounds[0] < 0}
    look["track"] = (track.low, track.high, track.step)
    return Appearance("slider", shown if setting.step else shown | {"position": track.position})
