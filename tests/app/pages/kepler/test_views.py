"""The map, the table and the valley."""

import csv
import io

import numpy as np
import pytest
from support.tab import NONSENSE, Tab

from occurrence_app.plots.occurrence_map import OCCURRENCE_MAP
from occurrence_app.plots.palette import Colour


def kepler(query=""):
    return Tab(f"page=kepler&{query}")


def rows_of(tab):
    return list(csv.DictReader(io.StringIO(tab.download("download_data")[1])))


def covers(layer, period, radius):
    """Whether a point is inside the polygons: a ray from it crosses an odd number of sides."""
    x, y = (np.asarray(layer[axis], dtype=float) for axis in "xy")
    (sides,) = np.nonzero(((y[:-1] > radius) != (y[1:] > radius)) & ~np.isnan(y[:-1] + y[1:]))
    share = (radius - y[sides]) / (y[sides + 1] - y[sides])
    return np.count_nonzero(x[sides] + share * (x[sides + 1] - x[sides]) > period) % 2 == 1


def level_at(tab, side, period, radius):
    layers = tab.drawings["occurrence"].layers
    bands = [name for name in layers if name.startswith(side)]
    (name,) = [name for name in bands if covers(layers[name], period, radius)]
    return float(OCCURRENCE_MAP.marks[name].label)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_step_of_the_scale_is_further_from_the_paper_than_the_last(theme):
    def brightness(colour):
        return np.dot(list(bytes.fromhex(getattr(colour, theme)[1:])), [0.21, 0.72, 0.07])

    bands = [mark for name, mark in OCCURRENCE_MAP.marks.items() if name.startswith("there")]
    apart = [band.alpha * abs(brightness(band.colour) - brightness(Colour.PAPER)) for band in bands]
    assert (np.diff(apart) > 10).all()


def test_the_map_flips_between_what_was_found_and_what_is_there():
    tab = kepler("view=map")
    assert level_at(tab, "there", 150, 2.4) > level_at(tab, "there", 4, 2.4)
    assert covers(tab.drawings["occurrence"].layers["unknown"], 365, 1)
    uncertain = tab.drawings["occurrence"].layers["uncertain"]
    assert covers(uncertain, 400, 17) and not covers(uncertain, 10, 2)
    assert not covers(uncertain, 0.6, 10), "it is known to be nearly empty"
    tab.set(side="found")
    assert level_at(tab, "found", 150, 2.4) < level_at(tab, "found", 4, 2.4)
    assert len(tab.drawings["occurrence"].layers["candidates"]["x"]) == 1984
    assert tab.reloaded().words == tab.words


def test_the_map_s_units_are_those_of_a_box_that_doubles_each_way():
    tab = kepler("view=map&period_min=28.3&period_max=56.6&radius_min=4.95&radius_max=9.9")
    level = level_at(tab, "there", 40, 7)
    assert level <= float(tab.text("median")) < 3.4 * level


def test_a_drag_on_the_map_sends_only_the_outline():
    tab = kepler("view=map").do("drag_region", left=10, right=100, bottom=2, top=4)
    assert list(tab.reply["plots"]["occurrence"]) == ["layer:region's edge", "layer:region"]


def test_the_map_s_csv_is_blank_where_kepler_was_blind():
    for row in rows_of(kepler("view=map")):
        period, radius = float(row["period_days"]), float(row["radius_earth"])
        assert (row["planets_per_star_per_doubling"] == "") == (row["measured"] == "False")
        assert row["measured"] == "False" or not (period > 300 and radius < 1)


@pytest.mark.parametrize("shape", ["learned", "log-uniform"])
def test_a_cell_of_the_table_is_the_rate_of_that_region(shape):
    tab = kepler(f"view=table&shape={shape}").set(period_edges="2, 4, 8")
    tab.set(radius_edges="1;2;4")
    alone = kepler(f"shape={shape}&period_min=4&period_max=8&radius_min=1&radius_max=2")
    assert tab.text("rates").split("1–2")[1].split()[4] == alone.text("median")
    row = rows_of(tab)[2]
    assert (row["period_low_days"], row["radius_high_earth"]) == ("4", "2")
    assert float(row["median"]) == pytest.approx(alone.page.result.estimate.median, rel=1e-5)
    assert tab.reloaded().words == tab.words


def test_the_table_gives_limits_and_blanks_where_it_must():
    tab = kepler("view=table&period_edges=1 2 400 500 600&radius_edges=0.5 0.7 60 100")
    rows = {(row["period_low_days"], row["radius_low_earth"]): row for row in rows_of(tab)}
    assert float(rows["1", "60"]["upper_limit"]) > 0
    assert rows["400", "0.5"]["median"] == rows["400", "0.5"]["upper_limit"] == ""
    assert rows["500", "0.7"]["median"] == "" != rows["500", "0.7"]["envelope_high"]
    for words in ("upper limit", "not measured", "uncalibrated"):
        assert words in tab.text("rates")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("5", "two or more"), ("4 2", "rising"), ("1 <b>", "numbers from 0.2"), ("1 9000", "to 2000")],
)
def test_bad_edges_are_refused_and_the_table_stays(typed, cause):
    tab = kepler("view=table")
    before = tab.text("rates")
    assert cause in tab.set(period_edges=typed).words
    assert tab.text("rates") == before and "1 <b>" not in tab.html
    assert cause not in tab.set(period_edges="1 2").words
    assert cause in kepler(f"view=table&period_edges={typed}").notices


def test_the_valley_s_switches_travel_in_the_link():
    tab = kepler("view=valley&hosts=G")
    assert len(tab.drawings["valley"].layers["published"]["x"]) == 12
    for key, value in (("radii", "depth"), ("compare", "K"), ("published", "hidden")):
        tab.do("set", key=key, value=value)
    layers = tab.drawings["valley"].layers
    assert "published" not in layers and tab.text("valley-K")
    alone = kepler("view=valley&hosts=K&radii=depth").drawings["valley"].layers
    np.testing.assert_array_equal(layers["second"]["y"], alone["first"]["y"])
    assert tab.reloaded().words == tab.words
    assert {row["hosts"] for row in rows_of(tab)} == {"G", "K"}
    assert tab.do("reset").link == "?page=kepler&view=valley"


@pytest.mark.parametrize("view", ["map", "table", "valley&compare=K&counting=tilted"])
@pytest.mark.parametrize(
    "settings",
    ["hosts=F&mes_scale=0.8&stellar_radius_shift=0.15&unconfirmed_fpp=1", "shape=log-uniform"],
)
def test_each_view_has_words_and_a_snippet_at_the_ends_of_the_controls(view, settings, capsys):
    tab = kepler(f"view={view}&{settings}")
    assert tab.notices == "" and not NONSENSE.search(tab.words)
    exec(tab.page.snippet(), {})
    assert capsys.readouterr().out.count("\n") > 5
