"""A page's reactive state, made from the same declarations as its frozen settings."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import param

from occurrence.settings import Choice, Quantity, Setting, Settings

from ..session.choices import Field
from ..session.slots import Picker

_SELECTOR = partial(param.Selector, allow_None=True, check_on_set=True)


def state_class(
    settings: type[Settings], pickers: Mapping[str, Picker | Field[Any]]
) -> type[param.Parameterized]:
    """A `Parameterized` class with a Parameter for each setting and each of the page's pickers."""
    return _state_class(settings, tuple((name, _kind(each)) for name, each in pickers.items()))


def _kind(picker: Picker | Field[Any]) -> Any:
    if not isinstance(picker, Field):
        return _SELECTOR
    return param.Integer if isinstance(picker.chosen, int) else param.String


@cache
def _state_class(
    settings: type[Settings], pickers: tuple[tuple[str, Any], ...]
) -> type[param.Parameterized]:
    parameters: dict[str, Any] = {name: kind() for name, kind in pickers}
    parameters |= {key: _changeable(setting) for key, setting in settings.declared().items()}
    name = settings.__name__.removesuffix("Settings") + "State"
    return type(name, (param.Parameterized,), parameters)


def _changeable(setting: Setting) -> Any:
    shared: dict[str, Any] = {"default": setting.default, "doc": setting.doc, "allow_refs": False}
    if isinstance(setting, Choice):
        return param.Selector(objects=dict(setting.names), label=setting.label, **shared)
    assert isinstance(setting, Quantity)
    label = f"{setting.label} ({setting.unit})" if setting.unit else setting.label
    kind: Any = param.Integer if setting.whole else param.Number
    return kind(bounds=setting.bounds, step=setting.step, label=label, **shared)
