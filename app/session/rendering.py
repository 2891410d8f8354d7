"""From a page's state to its HTML and its drawings."""

from collections.abc import Callable, Hashable, MutableMapping
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from occurrence import digits

from .. import sentences
from ..plots.plot import Drawing
from ..text.own_text import as_markdown
from ..text.prose import inline
from .links import href
from .sliders import typed
from .slots import PickerSlot, RangeSlot, SettingSlot, Slot

_placed: ContextVar[tuple[dict[str, Drawing], dict[str, Slot]]] = ContextVar("placed")


def render(template: str, **context: Any) -> tuple[str, dict[str, Drawing], dict[str, Slot]]:
    """The HTML, the drawing that belongs in each of its plots, and its slots for widgets."""
    return _with_placements(templates.get_template(template).render, context)


def _with_placements(
    draw: Callable[..., str], *arguments: object
) -> tuple[str, dict[str, Drawing], dict[str, Slot]]:
    token = _placed.set(({}, {}))
    try:
        return draw(*arguments), *_placed.get()
    finally:
        _placed.reset(token)


_drawn_once = lru_cache(maxsize=1024, typed=True)(_with_placements)


def _remembered(macro: Callable[..., str], *values: Hashable) -> str:
    """Call an imported macro. Its HTML is cached by its arguments, and shared by all students.

    Such a macro sees only its arguments, so they must be values that never change.
    """
    html, _, slots = _drawn_once(macro, *values)
    _placed.get()[1].update(slots)
    return html


def _place(element: str, drawing: Drawing) -> str:
    _placed.get()[0][element] = drawing
    return element


def _widget(name: str, slot: Slot) -> Markup:
    _placed.get()[1][name] = slot
    return Markup(f'<div id="slot-{name}" data-slot="{name}"></div>')


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        # Jinja would copy its ChainMap of globals at each import. A plain dict copies faster.
        return {**self.globals, **(d or {})}


templates = _Templates(
    loader=PackageLoader(__name__.split(".")[0]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals.update(place=_place, widget=_widget, remembered=_remembered, href=href)
templates.globals.update(SettingSlot=SettingSlot, PickerSlot=PickerSlot, RangeSlot=RangeSlot)
templates.filters.update(
    inline=inline,
    own_text=lambda text: inline(as_markdown(text)),
    typed=typed,
    thousands="{:,}".format,
    number=digits.format_number,
    counted=digits.format_count,
    exposure=digits.format_exposure,
    rate=digits.format_rate,
    interval=digits.format_interval,
    percent=digits.format_percent,
    rate_in_words=sentences.rate_in_words,
    yield_in_words=sentences.yield_in_words,
    with_errors=sentences.with_errors,
    unseen_in_words=sentences.unseen_in_words,
    contrast_in_words=sentences.contrast_in_words,
    generation_in_words=sentences.generation_in_words,
)
