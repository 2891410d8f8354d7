import base64
import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from occurrence_app.plots import marks
from occurrence_app.plots.axes import Axis
from occurrence_app.plots.landmarks import MAP_RADIUS
from occurrence_app.plots.palette import Colour
from occurrence_app.plots.plot import Drawing, Plot
from occurrence_app.plots.svg import svg_text

KINDS = [
    kind
    for kind in vars(marks).values()
    if isinstance(kind, type) and issubclass(kind, marks.Mark) and kind is not marks.Mark
]


def drawn(mark, **columns):
    plot = Plot()
    plot.title, plot.x, plot.y = "A < B", Axis("Period", log=True), Axis("Count")
    plot.marks = {"layer": mark}
    picture = ElementTree.fromstring(
        svg_text(Drawing(plot, {"layer": columns}, (1, 100), (0, 10), ""))
    )
    return picture, picture.find(".//*[@id='layer']")


def test_a_curve_passes_its_ticks_and_breaks_at_nan():
    picture, layer = drawn(marks.Line(Colour.BLUE), x=[1, 20, np.nan, 100], y=[0, 4, 4, 10])
    labels = {each.text: each for each in picture.findall("{*}text")}
    steps = re.findall(r"([ML])([\d.]+) ([\d.]+)", layer[0].get("d"))
    assert [step[0] for step in steps] == ["M", "L", "M"]
    (x0, y0), (x1, y1), (x2, y2) = ((float(x), float(y)) for _, x, y in steps)
    assert (x1 - x0) / (x2 - x0) == pytest.approx(np.log10(20) / 2, abs=0.001)
    assert (y0 - y1) / (y0 - y2) == pytest.approx(0.4, abs=0.001)
    assert y2 < y0
    assert float(labels["20"].get("x")) == x1
    assert "A < B" in labels


def test_ticks_are_written_as_round_numbers():
    plot = Plot()
    plot.title, plot.x, plot.y, plot.marks = "", Axis("Radius", log=True), None, {}
    assert ">0.7<" in svg_text(Drawing(plot, {}, (0.6, 4), (0, 1), ""))


@pytest.mark.parametrize(
    ("radii", "shown"), [((0.5, 6), {"Earth": 1, "Neptune": 3.87}), ((2, 6), {"Neptune": 3.87})]
)
def test_a_map_has_a_named_line_at_each_familiar_size_in_its_range(radii, shown):
    plot = Plot()
    plot.title, plot.x, plot.y, plot.marks = "", None, MAP_RADIUS, {}
    picture = ElementTree.fromstring(svg_text(Drawing(plot, {}, (1, 100), radii, "")))
    words = {each.text: each for each in picture.findall("{*}text")}
    assert words.keys() & {"Earth", "Neptune", "Jupiter"} == shown.keys()
    two, five = (float(words[tick].get("y")) - 4 for tick in ("2", "5"))
    lines = picture.findall("{*}path[@stroke-opacity]")
    for line, (name, radius) in zip(lines, shown.items(), strict=True):
        height = float(re.search(r" ([\d.]+)H", line.get("d"))[1])
        assert 2 * 2.5 ** ((height - two) / (five - two)) == pytest.approx(radius, rel=0.01)
        assert float(words[name].get("x")) == -height


def test_the_first_row_of_a_shading_is_at_the_bottom():
    grid = np.array([[1, 0], [0, 0]])
    _, layer = drawn(marks.Shading(Colour.BLUE), image=grid, x=[1], y=[0], dw=[99], dh=[10])
    picture = Image.open(io.BytesIO(base64.b64decode(layer[0].get("href").split(",")[1]))).convert(
        "RGBA"
    )
    assert np.asarray(picture)[..., 3].tolist() == [[0, 0], [255, 0]]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_mark_can_be_drawn_with_data_or_none(kind):
    data = {key: [2.0] for key in kind.columns} | {"image": np.ones((2, 2))}
    assert len(drawn(kind(Colour.BLUE, "Key"), **data)[1]) > 0
    if kind is not marks.Shading:
        drawn(kind(Colour.BLUE), **{key: [] for key in kind.columns})
