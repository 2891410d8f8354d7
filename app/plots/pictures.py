"""A drawing as a file. Its PNG is made from its SVG, so the two cannot differ."""

from functools import cache
from pathlib import Path

from occurrence.errors import InputError

from .marks import TEXT_FONT
from .plot import Drawing
from .svg import svg_text

_SIDES = {"width": (320, 2000), "height": (60, 2000), "dpi": (48, 1200)}
_PIXELS_PER_INCH = 96  # of SVG
_MOST_PIXELS = 50_000_000
# The renderer knows no "system-ui", and leaves out words for which it finds no font.
_FONTS = "Inter, Arial, Helvetica, Liberation Sans, Noto Sans, DejaVu Sans, sans-serif"


def save_picture(drawing: Drawing, path: Path, *, width: int, height: int, dpi: int) -> None:
    kind = path.suffix.lower()
    if kind not in (".svg", ".png"):
        raise InputError(f"A plot is saved as .svg or .png, and {path.name} is neither.")
    for name, value in {"width": width, "height": height, "dpi": dpi}.items():
        low, high = _SIDES[name]
        if not low <= value <= high:
            raise InputError(f"A picture's {name} must be from {low} to {high:,}, not {value}.")
    svg = svg_text(drawing, height, width).replace(TEXT_FONT, _FONTS, 1)
    if kind == ".svg":
        path.write_text(svg, encoding="utf-8")
        return
    zoom = dpi / _PIXELS_PER_INCH
    if width * height * zoom**2 > _MOST_PIXELS:
        raise InputError("That PNG would have over 50 million pixels. Lower its size or its dpi.")
    if not _has_a_font():
        raise InputError(f"A PNG needs one of these fonts on this computer: {_FONTS}.")
    path.write_bytes(_rendered(svg, zoom))


def _rendered(svg: str, zoom: float = 1) -> bytes:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise InputError(
            "Saving as PNG needs one more package: pip install resvg-py. SVG needs none."
        ) from None
    return bytes(svg_to_bytes(svg, zoom=zoom))


@cache
def _has_a_font() -> bool:
    sample = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{}</svg>'
    letter = f'<text y="15" font-family="{_FONTS}">A</text>'
    return _rendered(sample.format(letter)) != _rendered(sample.format(""))
