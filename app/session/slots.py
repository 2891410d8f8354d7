"""The places that a template leaves for widgets. `occurrence_app.views` fills them."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol, runtime_checkable


class Picker(Protocol):
    """A choice that is not one setting, such as the Lab's presets or the side of a map."""

    @property
    def label(self) -> str: ...

    @property
    def options(self) -> Mapping[str, str]:
        """The title of each name."""

    @property
    def chosen(self) -> str | None:
        """`None` once the settings have moved away from all of them."""

    def choose(self, name: str) -> None: ...


@runtime_checkable
class Grouped(Protocol):
    """A `Picker` that shows one group of its options at a time."""

    def groups(self) -> list[str]:
        """The title of each option's group."""

    def first_group(self) -> str:
        """The group that is on show at first."""


class SettingSlot(NamedTuple):
    """For a setting. `style` is "slider", "typed" (no slider) or "bare" (no label either)."""

    style: str = "slider"
    locked: bool = False
    folded: bool = False  # its widget is made only when the student opens the fold that holds it


class PickerSlot(NamedTuple):
    """For one of the page's `pickers`: a grid of "presets", a row of "tabs" or a "menu".

    A `Field` is always a box.
    """

    style: str = "presets"


class RangeSlot(NamedTuple):
    """For a slider that is not a setting, such as a guess. Its value goes to `action`."""

    action: str
    label: str
    low: float
    high: float
    step: float
    value: float
    spoken: str = ""


Slot = SettingSlot | PickerSlot | RangeSlot
