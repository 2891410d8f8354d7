"""Figures and drawings as the browser receives them."""

import base64
import json
from functools import cache
from typing import Any

import numpy as np
from bokeh.embed import json_item

from .figure import build_figure
from .palette import Colour
from .plot import Drawing, Plot

_DARK = {colour.light: colour.dark for colour in Colour}


class PlotFeed:
    """Remembers what one browser has been sent, and sends only what it lacks."""

    def __init__(self) -> None:
        self._figures: set[str] = set()
        self._drawn: dict[str, tuple[Drawing, dict[str, Any]]] = {}

    def changes(self, drawings: dict[str, Drawing]) -> dict[str, Any]:
        """`figures` that are new to the browser, and the changed parts of `plots`, by element."""
        figures, plots = {}, {}
        drawn: dict[str, tuple[Drawing, dict[str, Any]]] = {}
        for element, drawing in drawings.items():
            last, before = self._drawn.get(element, (None, {}))
            if drawing.svg:
                drawn[element] = drawing, {}
                if drawing is not last:
                    plots[element] = {"svg": drawing.svg}
                continue
            now = before if drawing is last else _parts(drawing)
            drawn[element] = drawing, now
            if before.get("figure") != now["figure"]:
                before = {}
            if changed := [part for part in now if now[part] != before.get(part)]:
                plots[element] = {part: _encoded(drawing.plot, part, now[part]) for part in changed}
            if now["figure"] not in self._figures:
                self._figures.add(now["figure"])
                figures[now["figure"]] = figure_text(drawing.plot)
        self._drawn = drawn
        # Figures are built in the light theme, and the browser swaps their colours.
        return {"figures": figures, "plots": plots} | ({"dark": _DARK} if figures else {})


@cache
def figure_text(plot: Plot) -> str:
    """The figure as Bokeh's JSON. Plots are module constants, so this cache is bounded."""
    return json.dumps(json_item(build_figure(plot))["doc"], separators=(",", ":"))


def _parts(drawing: Drawing) -> dict[str, Any]:
    """The drawing in a form that is quick to compare. Most parts do not change with a move."""
    parts: dict[str, Any] = {"figure": str(id(drawing.plot))}
    parts |= {"x": tuple(map(float, drawing.x)), "y": tuple(map(float, drawing.y))}
    for name in drawing.plot.layers:
        columns = drawing.layers.get(name, {})
        parts[f"layer:{name}"] = {key: _packed(values) for key, values in columns.items()}
    return parts


def _packed(values: Any) -> list[Any] | tuple[bytes, tuple[int, ...]]:
    array = np.asarray(values)
    if array.dtype.kind in "UO":
        return list(array.tolist())
    return array.astype("<f4", copy=False).tobytes(), array.shape


def _encoded(plot: Plot, part: str, content: Any) -> Any:
    if part in ("x", "y"):
        axis = getattr(plot, part)
        return {
            "start": content[0],
            "end": content[1],
            "ticks": axis.ticks(content) if axis else [],
        }
    if part == "figure":
        return content
    return {
        key: column
        if isinstance(column, list)
        else {"float32": base64.b64encode(column[0]).decode("ascii"), "shape": column[1]}
        for key, column in content.items()
    }
