"""The Bokeh figure of a plot.

It holds no data and never changes on the server, so it is built once for each process, and each
browser fills its own copy with drawings.
"""

import re
from typing import Any

from bokeh import models

from .axes import Axis
from .marks import TEXT_FONT, Mark, Points
from .palette import Colour
from .plot import Plot

# The page's styles do not reach into Bokeh's shadow DOM.
_TOOLTIP_STYLE = f"font: 13px/1.4 {TEXT_FONT}; max-width: 17em; padding: 3px; color: black"


def build_figure(plot: Plot) -> models.Plot:
    figure = models.Plot(
        x_range=models.Range1d(start=1, end=10),
        y_range=models.Range1d(start=1, end=10),
        x_scale=_scale(plot.x),
        y_scale=_scale(plot.y),
        title=None,
        toolbar_location=None,
        sizing_mode="stretch_both",
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        min_border_top=6,
        min_border_right=12,
        min_border_left=52 if plot.y else 6,
        min_border_bottom=2,
        lod_threshold=None,
        context_menu=None,
    )
    for dimension, axis in enumerate((plot.x, plot.y)):
        if axis:
            _add_axis(figure, axis, dimension)
    for name, mark in plot.layers.items():
        _add_layer(figure, name, mark, level="glyph" if name in plot.backdrop else "overlay")
    return figure


def _scale(axis: Axis | None) -> models.Scale:
    return models.LogScale() if axis and axis.log else models.LinearScale()


def _add_axis(figure: models.Plot, axis: Axis, dimension: Any) -> None:
    ticker = models.FixedTicker(ticks=[], name=f"{'xy'[dimension]}-ticks")
    style: dict[str, Any] = {
        "ticker": ticker,
        "formatter": models.NumeralTickFormatter(format="0,0.[00000000]"),
        "axis_label": axis.label,
        "axis_label_text_font": TEXT_FONT,
        "axis_label_text_font_size": "12px",
        "axis_label_text_font_style": "normal",
        "axis_label_text_color": Colour.INK.light,
        "axis_label_standoff": 4,
        "major_label_text_font": TEXT_FONT,
        "major_label_text_font_size": "11px",
        "major_label_text_color": Colour.MUTED.light,
        "major_label_standoff": 3,
        "major_label_policy": models.NoOverlap(min_distance=3),
        "axis_line_color": Colour.FAINT.light,
        "major_tick_line_color": Colour.FAINT.light,
        "major_tick_in": 0,
        "major_tick_out": 4,
        "minor_tick_line_color": None,
    }
    figure.add_layout(models.LinearAxis(**style), "left" if dimension else "below")
    figure.add_layout(
        models.Grid(dimension=dimension, ticker=ticker, grid_line_color=Colour.GRID.light)
    )
    if axis.landmarks:
        _add_landmarks(figure, dict(axis.landmarks), style)


def _add_landmarks(figure: models.Plot, names: dict[Any, Any], style: dict[str, Any]) -> None:
    ticker = models.FixedTicker(ticks=list(names))
    margin: dict[str, Any] = {
        "ticker": ticker,
        "major_label_overrides": names,
        "major_label_orientation": "parallel",
        "major_label_text_color": Colour.INK.light,
        "axis_label": None,
        "axis_line_color": None,
    }
    figure.add_layout(models.LinearAxis(name="landmarks", **style | margin), "right")
    line: dict[str, Any] = {"grid_line_color": Colour.INK.light, "grid_line_alpha": 0.3}
    figure.add_layout(models.Grid(dimension=1, ticker=ticker, level="glyph", **line))


def _add_layer(figure: models.Plot, name: str, mark: Mark, *, level: Any) -> None:
    columns = [*mark.columns, *re.findall(r"@(\w+)", mark.tooltip)]
    if isinstance(mark, Points) and mark.shaded:
        columns.append("alpha")
    source = models.ColumnDataSource(data={column: [] for column in columns})
    glyph = mark.glyph()
    # Nothing is ever selected or muted, so the browser need not make glyphs for that.
    spares = dict.fromkeys(("selection_glyph", "nonselection_glyph", "muted_glyph"), glyph)
    renderer = figure.add_glyph(source, glyph, name=name, level=level, **spares)
    if mark.tooltip:
        tooltip = f'<div style="{_TOOLTIP_STYLE}">{mark.tooltip}</div>'
        figure.add_tools(models.HoverTool(renderers=[renderer], tooltips=tooltip, limit=1))
