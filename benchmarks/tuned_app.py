"""The baseline: the Lab's own survey and first screen, in a well-tuned ordinary Panel app.

It has four stock sliders and persistent figures, and sets only the data that changed, in one
`hold`. Run it with `python -m benchmarks.tuned_app PORT`.
"""

import inspect
import sys
from functools import partial
from typing import Any

import numpy as np
import panel as pn

from occurrence.survey import SurveyResult, SurveySettings, run_survey
from occurrence_app.plots.figure import build_figure
from occurrence_app.plots.planet_map import PLANET_MAP
from occurrence_app.plots.plot import Drawing
from occurrence_app.plots.posterior import POSTERIOR
from occurrence_app.plots.window import WINDOW
from occurrence_app.session.sliders import value_at

from .moves import SLIDERS

SIZES = {"window": (245, 60), "map": (500, 420), "posterior": (500, 380)}  # as in the Lab


class PersistentFigure:
    def __init__(self, drawing: Drawing, width: int, height: int) -> None:
        self.figure = build_figure(drawing.plot)
        self.figure.update(sizing_mode="fixed", width=width, height=height)
        self.renderers = {each.name: each for each in self.figure.renderers}
        self.tickers = {name: self.figure.select_one({"name": f"{name}-ticks"}) for name in "xy"}
        self.layers: dict[str, dict[str, np.ndarray]] = {name: {} for name in self.renderers}
        self.limits: dict[str, tuple[float, float]] = {}
        self.drawing: Drawing | None = None
        self.update(drawing)

    def update(self, drawing: Drawing) -> None:
        if drawing is self.drawing:
            return
        self.drawing = drawing
        for name, old in self.layers.items():
            new = {key: _array(values) for key, values in drawing.layers.get(name, {}).items()}
            if new.keys() != old.keys() or any(new[k].tobytes() != old[k].tobytes() for k in new):
                source = self.renderers[name].data_source
                source.data = new or {key: [] for key in source.data}
                self.layers[name] = new
        for name, ticker in self.tickers.items():
            limits = getattr(drawing, name)
            if limits != self.limits.get(name):
                getattr(self.figure, f"{name}_range").update(start=limits[0], end=limits[1])
                if ticker:
                    ticker.ticks = getattr(drawing.plot, name).ticks(limits)
                self.limits[name] = limits


def _array(values: object) -> np.ndarray:
    array = np.asarray(values)
    return array if array.dtype.kind in "UO" else array.astype(np.float32)


def drawings(result: SurveyResult, before: SurveyResult | None) -> list[Drawing]:
    return [
        WINDOW.update(result.settings.window),
        PLANET_MAP.update(result),
        POSTERIOR.for_survey(result, ghost=before),
    ]


def app() -> pn.Column:
    result = run_survey(SurveySettings(seed=int(pn.state.session_args.get("seed", [1])[0])))
    first = result  # its posterior stays as the faint curve, which so is sent only once
    figures = [
        PersistentFigure(drawing, *size)
        for drawing, size in zip(drawings(first, None), SIZES.values(), strict=True)
    ]
    headline = pn.pane.Str(f"You found {first.detected}.")

    def redraw(key: str, event: Any) -> None:
        nonlocal result
        value = value_at(SurveySettings.setting(key), f"{event.new:g}")
        result = run_survey(result.settings.but(**{key: value}))
        with pn.io.hold():
            for figure, drawing in zip(figures, drawings(result, first), strict=True):
                figure.update(drawing)
            headline.object = f"You found {result.detected} with {key} at {event.new:g}."

    sliders = []
    for key, track in SLIDERS.items():
        ends = {"start": track.low, "end": track.high, "step": track.step}
        sliders.append(pn.widgets.FloatSlider(value=track.position, width=225, **ends))
        sliders[-1].param.watch(partial(redraw, key), "value")
    strip, planets, posterior = (pn.pane.Bokeh(each.figure) for each in figures)
    return pn.Column(*sliders, headline, pn.Row(strip, planets, posterior))


if __name__ == "__main__":
    port = int(sys.argv[1])
    has_nodelay = "websocket_nodelay" in inspect.signature(pn.io.server.get_server).parameters
    pn.serve(
        app,
        port=port,
        address="127.0.0.1",
        websocket_origin=f"127.0.0.1:{port}",
        show=False,
        **({"websocket_nodelay": True} if has_nodelay else {}),
    )
