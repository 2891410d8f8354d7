"""A drawing as an SVG file, for question banks and worksheets."""

import base64
import io
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import png
from markupsafe import escape

from occurrence.arrays import Floats
from occurrence.digits import format_exactly, rounded

from . import marks
from .axes import Axis, Limits
from .palette import Colour
from .plot import Columns, Drawing

_TOP, _ROW = 32, 18
_LETTER = 6.6  # the width of an average letter, since no font can be measured here
_HATCHES = {"/": "M0 10L10 0", "x": "M0 10L10 0M0 0L10 10"}
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_BASELINES = {"top": 0.85, "middle": 0.35, "bottom": -0.2}  # in font sizes, downwards


@dataclass(frozen=True)
class _Scale:
    axis: Axis | None
    limits: Limits
    pixels: Limits

    def __call__(self, values: Any) -> Floats:
        data, ends = np.asarray(values, dtype=float), np.asarray(self.limits, dtype=float)
        if self.axis and self.axis.log:
            data, ends = np.log(np.maximum(data, 1e-300)), np.log(ends)
        share = np.clip((data - ends[0]) / (ends[1] - ends[0]), -100, 100)
        return np.asarray(self.pixels[0] + share * (self.pixels[1] - self.pixels[0])).round(1)


def svg_text(drawing: Drawing, height: int = 280, width: int = 560) -> str:
    """The plot in the light theme, with its title and legend. `height` is that of its frame."""
    plot, bottom = drawing.plot, _TOP + height
    left, right = 62 if plot.y else 16, width - (26 if plot.y and plot.y.landmarks else 16)
    x, y = _Scale(plot.x, drawing.x, (left, right)), _Scale(plot.y, drawing.y, (bottom, _TOP))
    layers = [
        _tag("g", "".join(_layer(mark, drawing.layers[name], x, y)), id=name)
        for name, mark in plot.layers.items()
        if drawing.layers.get(name)
    ]
    legend, end = _legend(drawing, bottom + (58 if plot.x else 22), width)
    frame = _tag("rect", x=left, y=_TOP - 6, width=right + 8 - left, height=height + 6)
    content = [
        _tag("title", escape(plot.title)),
        _tag("clipPath", frame, id="frame"),
        _tag("rect", width=width, height=end, fill=Colour.PAPER.light),
        _words(plot.title, 8, 18, font_size=14, font_weight="bold"),
        *_axes(x, y),
        _tag("g", "".join(layers), clip_path="url(#frame)"),
        *_landmarks(x, y),
        *legend,
    ]
    size = {"width": width, "height": end, "viewBox": f"0 0 {width} {end}"}
    font = {"font_family": marks.TEXT_FONT, "font_size": 12}
    return _tag("svg", "\n".join(content), xmlns="http://www.w3.org/2000/svg", **size, **font)


def _axes(x: _Scale, y: _Scale) -> Iterator[str]:
    (left, right), (bottom, top) = x.pixels, y.pixels
    grid, muted = Colour.GRID.light, Colour.MUTED
    if x.axis:
        for tick in x.axis.ticks(x.limits):
            yield _tag("path", d=f"M{x(tick)} {top}V{bottom + 4}", stroke=grid)
            yield _words(_tick(tick), x(tick), bottom + 17, muted, text_anchor="middle")
        yield _tag("path", d=f"M{left} {bottom}H{right}", stroke=Colour.FAINT.light)
        yield _words(x.axis.label, (left + right) / 2, bottom + 35, text_anchor="middle")
    if y.axis:
        for tick in y.axis.ticks(y.limits):
            yield _tag("path", d=f"M{left - 4} {y(tick)}H{right}", stroke=grid)
            yield _words(_tick(tick), left - 7, y(tick) + 4, muted, text_anchor="end")
        yield _tag("path", d=f"M{left} {top}V{bottom}", stroke=Colour.FAINT.light)
        middle = -(top + bottom) / 2
        yield _words(y.axis.label, middle, 15, text_anchor="middle", transform="rotate(-90)")


def _landmarks(x: _Scale, y: _Scale) -> Iterator[str]:
    """A line over the data for each of the y axis's landmarks, with its name in the margin."""
    (left, right), (low, high) = x.pixels, y.limits
    for value, name in y.axis.landmarks if y.axis else ():
        if low <= value <= high:
            at, ink = y(value), Colour.INK.light
            yield _tag("path", d=f"M{left} {at}H{right}", stroke=ink, stroke_opacity=0.3)
            yield _words(
                name, -at, right + 18, font_size=10, text_anchor="middle", transform="rotate(-90)"
            )


def _tick(value: float) -> str:
    return format_exactly(rounded(value, 12))


def _legend(drawing: Drawing, top: int, room: int) -> tuple[list[str], int]:
    """The keys and the note, and where they end."""
    pieces, left = [], 8.0
    for name, label in drawing.legend:
        mark = drawing.plot.layers[name]
        width = 40 + _LETTER * len(label)
        if left > 8 and left + width > room:
            left, top = 8, top + _ROW
        place = f"translate({left:.0f} {top - 11})"
        pieces.append(_tag("path", **mark.swatch(), color=mark.colour.light, transform=place))
        pieces.append(_words(label, round(left) + 26, top, Colour.MUTED))
        left += width
    top += _ROW * bool(pieces)
    for line in textwrap.wrap(drawing.note, int(room / _LETTER)):
        pieces.append(_words(line, 8, top, Colour.MUTED))
        top += _ROW
    return pieces, top - 8


def _layer(mark: marks.Mark, data: Columns, x: _Scale, y: _Scale) -> Iterator[str]:
    fill = {"fill": mark.colour.light, "fill_opacity": mark.alpha}
    match mark:
        case marks.Line():
            yield _tag(
                "path",
                d=_line(mark, data, x, y),
                fill="none",
                stroke=mark.colour.light,
                stroke_opacity=mark.alpha,
                stroke_width=mark.width,
                stroke_linejoin="round",
                stroke_dasharray="6 4" if mark.dashed else None,
            )
        case marks.Area():
            along, edges = x(data["x"]), np.r_[y(data["y1"]), y(data["y2"])[::-1]]
            yield _tag("path", d=_path(np.r_[along, along[::-1]], edges), **fill)
        case marks.Polygons():
            yield _tag("path", d=_path(x(data["x"]), y(data["y"])), **fill)
        case marks.Boxes():
            sides = _rows(x(data["left"]), x(data["right"]), y(data["bottom"]), y(data["top"]))
            boxes = "".join(f"M{a} {c}H{b}V{d}H{a}z" for a, b, c, d in sides)
            yield _tag("path", d=boxes, **fill)
            if mark.hatch:
                name = f"hatch-{mark.colour.name}-{ord(mark.hatch)}"
                lines = _tag("path", d=_HATCHES[mark.hatch], stroke=mark.colour.light, opacity=0.5)
                tile = {"width": 10, "height": 10, "patternUnits": "userSpaceOnUse"}
                yield _tag("pattern", lines, id=name, **tile)
                yield _tag("path", d=boxes, fill=f"url(#{name})")
        case marks.Points():
            yield from _points(mark, data, x, y)
        case marks.Labels():
            yield from _labels(mark, data, x, y)
        case marks.Shading():
            yield _shading(mark, data, x, y)
        case _:
            raise NotImplementedError(f"{type(mark).__name__} has no SVG form.")


def _line(mark: marks.Line, data: Columns, x: _Scale, y: _Scale) -> str:
    if isinstance(mark, marks.Rule):
        return "".join(f"M{at} {y.pixels[0]}V{y.pixels[1]}" for (at,) in _rows(x(data["x"])))
    if isinstance(mark, marks.Segments):
        ends = _rows(x(data["x0"]), y(data["y0"]), x(data["x1"]), y(data["y1"]))
        return "".join("M{} {}L{} {}".format(*each) for each in ends)
    return _path(x(data["x"]), y(data["y"]))


def _points(mark: marks.Points, data: Columns, x: _Scale, y: _Scale) -> Iterator[str]:
    r, colour = mark.size / 2, mark.colour.light
    # A map has thousands of plain circles, and a round line end is the shortest way to write one.
    dots = mark.marker == "circle" and not mark.hollow
    outline = {
        "dot": "h0",
        "circle": f"m{-r:g} 0a{r:g} {r:g} 0 1 0 {2 * r:g} 0a{r:g} {r:g} 0 1 0 {-2 * r:g} 0",
        "square": f"m{-r:g} {-r:g}h{2 * r:g}v{2 * r:g}h{-2 * r:g}z",
        "triangle": f"m0 {-1.15 * r:g}l{r:g} {1.73 * r:g}h{-2 * r:g}z",
        "diamond": f"m0 {-r:g}l{0.7 * r:g} {r:g}l{-0.7 * r:g} {r:g}l{-0.7 * r:g} {-r:g}z",
    }["dot" if dots else mark.marker]
    alphas = np.round(data["alpha"], 1) if mark.shaded else np.full(len(data["x"]), mark.alpha)
    for alpha in np.unique(alphas):
        chosen = _rows(x(data["x"])[alphas == alpha], y(data["y"])[alphas == alpha])
        style: dict[str, Any] = {"fill": colour, "fill_opacity": f"{alpha:g}"}
        if dots:
            style = {"stroke": colour, "stroke_opacity": f"{alpha:g}", "stroke_width": mark.size}
            style |= {"stroke_linecap": "round"}
        elif mark.hollow:
            style = {"fill": "none", "stroke": colour, "stroke_width": 1.6}
        yield _tag("path", d="".join(f"M{a} {b}{outline}" for a, b in chosen), **style)


def _labels(mark: marks.Labels, data: Columns, x: _Scale, y: _Scale) -> Iterator[str]:
    style = {"font_size": mark.size, "text_anchor": _ANCHORS[mark.align]}
    style |= {"font_weight": "bold"} if mark.bold else {}
    if mark.backed:
        style |= {"stroke": Colour.PAPER.light, "stroke_width": 4, "paint_order": "stroke"}
    drop = _BASELINES.get(mark.baseline, 0)
    for a, b, text in zip(x(data["x"]), y(data["y"]), data["text"], strict=True):
        lines = str(text).split("\n") if np.isfinite(a + b) else []
        first = drop - 1.2 * (len(lines) - 1) * {"top": 0, "middle": 0.5}.get(mark.baseline, 1)
        for row, line in enumerate(lines):
            down = b + mark.offset[1] + (first + 1.2 * row) * mark.size
            yield _words(line, round(a + mark.offset[0], 1), round(down, 1), mark.colour, **style)


def _shading(mark: marks.Shading, data: Columns, x: _Scale, y: _Scale) -> str:
    opacity = np.nan_to_num(data["image"]).clip(0, 1)[::-1] * mark.alpha
    colour = tuple(bytes.fromhex(mark.colour.light.removeprefix("#")))
    shades = [(*colour, alpha) for alpha in range(256)]
    writer = png.Writer(opacity.shape[1], opacity.shape[0], palette=shades)
    writer.write(picture := io.BytesIO(), (255 * opacity).round().astype(np.uint8).tolist())
    (left,), (bottom,), (wide,), (high,) = (data[key] for key in ("x", "y", "dw", "dh"))
    return _tag(
        "image",
        x=x(left),
        y=y(bottom + high),
        width=x(left + wide) - x(left),
        height=y(bottom) - y(bottom + high),
        preserveAspectRatio="none",
        style="image-rendering: pixelated",  # show the cells sharp, without smoothing
        href=f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}",
    )


def _rows(*columns: Floats) -> list[list[float]]:
    table = np.column_stack(columns)
    return list(table[np.isfinite(table).all(axis=1)].tolist())


def _path(x: Floats, y: Floats) -> str:
    """Straight lines from point to point. NaN lifts the pen."""
    good = np.isfinite(x + y)
    commands = np.where(np.r_[False, good][:-1], "L", "M")
    return "".join(map("{}{} {}".format, commands[good], x[good], y[good]))


def _words(text: str, x: Any, y: Any, colour: Colour = Colour.INK, **style: Any) -> str:
    return _tag("text", escape(text), x=x, y=y, fill=colour.light, **style)


def _tag(name: str, content: str = "", /, **attributes: Any) -> str:
    given = {key.replace("_", "-"): each for key, each in attributes.items() if each is not None}
    listed = "".join(f' {key}="{escape(value)}"' for key, value in given.items())
    return f"<{name}{listed}>{content}</{name}>"
