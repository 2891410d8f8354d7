"""Any one of the app's plots, by itself."""

from os import PathLike
from pathlib import Path
from typing import Any

import param

from ..pages.one_plot import OnePlotPage
from ..plots.catalogue import draw
from ..plots.plot import Drawing
from .view import LAYOUT, View

_HEIGHT = 380


class PlotView(View):
    source = param.Parameter(allow_refs=True, doc="The result that is drawn.")

    def __init__(self, name: str, source: object, **keywords: Any) -> None:
        layout = {key: keywords.pop(key) for key in LAYOUT if key in keywords}
        super().__init__(None, **{"height": _HEIGHT} | layout)
        self._plot, self._options = name, keywords
        self.source = source
        self._draw()
        self.param.watch(self._draw, "source", onlychanged=False)

    def save(
        self, path: str | PathLike[str], *, width: int = 640, height: int = 320, dpi: int = 300
    ) -> None:
        """Write the plot as it now is to a `.svg` or `.png` file. No browser is needed.

        `width` is that of the picture and `height` that of its axes, in 96ths of an inch. `dpi`
        sets how many pixels a PNG has.
        """
        from ..plots.pictures import save_picture

        save_picture(self._drawing, Path(path), width=width, height=height, dpi=dpi)

    def _draw(self, *events: object) -> None:
        source = self.source
        if isinstance(source, dict) and isinstance(source.get(self._plot), Drawing):
            drawing = source[self._plot]
        else:
            drawing = draw(self._plot, source, **self._options)
        with self._changing():
            self._drawing = drawing
            self._session.page = OnePlotPage(self._session.visit, drawing)


def plot(name: str, result: object, **keywords: Any) -> PlotView:
    """The plot `name` of a result, as a Panel component: `plot("map", run_survey(settings))`.

    It follows a reactive result, such as `lab.param.result`. A lesson's own figures come from its
    `drawings`. The keywords are Panel's `width`, `height` and the like, and `planet` for a light
    curve.
    """
    return PlotView(name, result, **keywords)
