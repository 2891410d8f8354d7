"""A browser that applies every reply ends up with exactly the drawings that the server has."""

import base64
import random

import numpy as np
from support.tab import Tab

from occurrence_app.plots.plot import Drawing
from occurrence_app.plots.posterior import POSTERIOR
from occurrence_app.plots.wire import PlotFeed


def apply(shown, reply):
    for element, parts in reply["plots"].items():
        before = {} if "figure" in parts else shown[element]
        for part, content in parts.items():
            if part.startswith("layer:"):
                content = {k: before[part][k] if v is None else v for k, v in content.items()}
            before[part] = content
        shown[element] = before


def assert_shows(shown, drawings):
    for element, drawing in drawings.items():
        assert (shown[element]["x"]["start"], shown[element]["x"]["end"]) == drawing.x
        for name in drawing.plot.layers:
            sent, wanted = shown[element][f"layer:{name}"], drawing.layers.get(name, {})
            assert sent.keys() == wanted.keys()
            for key, column in sent.items():
                if isinstance(column, list):
                    assert column == list(wanted[key])
                else:
                    numbers = np.frombuffer(base64.b64decode(column), "<f4")
                    np.testing.assert_array_equal(numbers, np.float32(wanted[key]))


def test_the_changes_add_up_to_the_drawings():
    ends = {"noise_ppm": (20, 2000), "season_days": (3, 1500), "gap_fraction": (0, 0.9)}
    ends |= {"valley_strength": (0, 1), "rate": (0, 5), "radius_error": (0, 0.3)}
    others = [("pin", {}), ("toggle", {"flag": "hide_truth"}), ("next_question", {}), ("reset", {})]
    others += [("show_view", {"view": view}) for view in ("fates", "light-curve")]
    chance, tab, shown = random.Random(1), Tab(), {}
    for _ in range(120):
        apply(shown, tab.reply)
        assert_shows(shown, tab.drawings)
        if chance.random() < 0.7:
            key = chance.choice(list(ends))
            tab.set(**{key: chance.choice([*ends[key], f"{chance.uniform(*ends[key]):.2f}"])})
        else:
            name, arguments = chance.choice(others)
            tab.do(name, **arguments)


def test_an_array_that_changes_in_place_is_sent_again():
    feed, shown, values = PlotFeed(), {}, np.zeros(3)
    for _ in range(2):
        values += 1
        drawing = Drawing(POSTERIOR, {"curve": {"x": values, "y": values}}, (0, 1), (0, 1), "")
        apply(shown, feed.changes({"plot": drawing}))
        assert_shows(shown, {"plot": drawing})
