import csv
import io
import re

import numpy as np
import pytest
from support.tab import NONSENSE, Tab

from occurrence.kepler import NAMED_REGIONS, PLANE, KeplerSettings, analyse_kepler
from occurrence_app.sentences import rate_in_words

EVERYTHING = "period_min=0.2&period_max=2000&radius_min=0.2&radius_max=100"
GRADES = ("secure", "likely", "doubtful")


def kepler(query=""):
    return Tab(f"page=kepler&{query}")


def drawn_candidates(tab, column):
    layers = tab.drawings["map"].layers
    return np.concatenate([layers[grade][column] for grade in GRADES if grade in layers])


def test_the_paper_box_opens_with_full_reliability():
    tab, expected = kepler(), analyse_kepler(KeplerSettings(reliability="full"))
    assert (tab.link, tab.text("candidates"), tab.text("exposure")) == (
        "?page=kepler",
        "103",
        "136",
    )
    assert float(tab.text("median")) == pytest.approx(expected.estimate.median, abs=0.005)
    assert "modular" in tab.text("probability-note")
    assert "0.16" in tab.text("probability-note")


def test_the_map_shades_every_candidate_by_its_reliability():
    tab = kepler()
    chances, catalogue = drawn_candidates(tab, "chance"), tab.page.result.catalogue
    assert sorted(chances) == sorted(catalogue.probability)
    assert (np.diff(drawn_candidates(tab, "alpha")[chances.argsort()]) >= 0).all()
    assert tab.drawings["map"].layers["doubtful"]["chance"].max() < 0.5
    assert (drawn_candidates(tab.set(reliability="none"), "chance") == 1).all()


def test_the_map_marks_the_uncalibrated_and_known_zero_periods():
    layers = kepler().drawings["map"].layers
    assert list(layers["uncalibrated"]["left"]) == [0.2, 500]
    assert list(layers["uncalibrated"]["right"]) == [0.5, 715.5]
    assert list(layers["known zero"]["left"]) == [715.5]


def test_a_drag_sets_the_region_and_sends_only_the_maps_outline():
    tab = kepler().do("drag_region", left=10, right=100, bottom=1.75, top=3.5)
    assert tab.page.controls.settings.region == NAMED_REGIONS["sub-neptunes"].region
    assert list(tab.reply["plots"]["map"]) == ["layer:region"]
    assert tab.reloaded().words == tab.words
    tab.do("drag_region", left=0.1, right=3000, bottom=0.1, top=200)
    assert (tab.page.controls.settings.region, tab.text("candidates")) == (PLANE, "1,984")


def test_a_bad_limit_is_refused_beside_its_box():
    tab = kepler().set(period_min=900)
    assert tab.page.controls.problems["period_min"] in tab.words
    assert tab.text("candidates") == "103"


@pytest.mark.parametrize(
    ("bad", "named"),
    [
        ("view=nowhere", "nowhere"),
        ("detail=map", "“map”"),
        ("region=mars", "habitable-zone"),
        ("seed=-1", "Seed"),
        ("stellar_radius_shift=2", "Stellar radius shift"),
        ("reliability=<b>", "<b>"),
    ],
)
def test_a_bad_value_in_a_link_is_named_and_the_good_ones_are_kept(bad, named):
    tab = kepler(f"{bad}&mes_scale=0.9")
    assert named in tab.notices
    assert "“<b>" not in tab.html
    assert tab.link == "?page=kepler&mes_scale=0.9"


@pytest.mark.parametrize(
    "query", ["region=habitable-zone", f"{EVERYTHING}&stellar_radius_shift=.1"]
)
def test_an_uncalibrated_region_gets_an_envelope_and_no_interval_or_median(query):
    tab = kepler(query)
    envelope, drawing = tab.page.result.estimate, tab.drawings["posterior"]
    ends = [float(end) for end in tab.text("envelope").split("–")]
    assert ends == pytest.approx([envelope.low, envelope.high], rel=0.04)
    assert set(drawing.layers["envelope"]["x"]) == {envelope.low, envelope.high}
    assert not {"band", "curve"} & drawing.layers.keys()
    assert tab.text("median") is None
    for text in (tab.text("verdict"), tab.text("shape-note"), tab.page.snippet()):
        assert "interval" not in text
        assert "median" not in text


def test_an_envelope_follows_the_learned_shape_too():
    tab = kepler("period_min=0.4&period_max=100&radius_min=1&radius_max=4")
    low, high = map(float, tab.text("envelope").split("–"))
    assert low < tab.page.result.cell_sum.rate < high


def test_the_page_says_when_the_prior_sets_the_envelopes_end():
    assert "prior sets" in kepler("period_min=510&period_max=700").text("shape-note")
    assert "prior sets" not in kepler("period_min=0.2&period_max=100").text("shape-note")


def test_the_other_shape_stays_in_view():
    tab = kepler("period_min=0.5&period_max=100&radius_min=1&radius_max=4")
    learned, even = tab.text("median"), tab.text("log-uniform").split()[0]
    assert float(learned) > 3 * float(even)
    layers = tab.drawings["posterior"].layers
    for name, shown in (("curve", learned), ("ghost", even)):
        peak = layers[name]["x"][layers[name]["y"].argmax()]
        assert peak == pytest.approx(float(shown), rel=0.03)
    tab.set(shape="log-uniform")
    assert (tab.text("median"), tab.text("learned").split()[0]) == (even, learned)
    assert tab.reloaded().words == tab.words


@pytest.mark.parametrize("shape", ["learned", "log-uniform"])
@pytest.mark.parametrize("view", ["rate", "map"])
@pytest.mark.parametrize(
    "region",
    [
        "period_min=400&period_max=500&radius_min=0.5&radius_max=0.75",
        "period_min=100&period_max=500&radius_min=0.2&radius_max=0.3",
        "period_min=800&period_max=2000",
    ],
)
def test_a_region_that_was_not_measured_gets_no_number(region, view, shape, capsys):
    tab = kepler(f"{region}&view={view}&shape={shape}")
    assert "not measured" in tab.text("verdict")
    assert not re.search(r"\d", tab.text("verdict"))
    assert tab.text("log-uniform") is tab.text("learned") is None
    if view == "rate":
        assert not {"curve", "band", "ghost"} & tab.drawings["posterior"].layers.keys()
    exec(tab.page.snippet(), {})
    assert not re.search("median|interval|upper", capsys.readouterr().out)


def test_a_prior_that_outweighs_the_search_gives_no_log_uniform_number():
    tab = kepler("prior_rate=200")
    assert tab.text("median") == kepler().text("median")
    assert tab.set(shape="log-uniform").text("median") is None
    assert "prior outweighs" in tab.text("shape-note")


def test_a_shift_shows_membership_only_beside_the_full_effect():
    tab = kepler("stellar_radius_shift=0.1")
    result = analyse_kepler(KeplerSettings(stellar_radius_shift=0.1))
    assert tab.text("membership-only") == rate_in_words(result.membership_only)
    assert tab.text("full-effect") == rate_in_words(result.estimate) != tab.text("membership-only")
    assert "New planet radii alone" in [label for *_, label in tab.drawings["posterior"].legend]
    assert "covariance" in tab.text("sensitivity-note")


def test_the_quoted_mes_sensitivity_is_what_the_slider_gives():
    loss = 1 - float(kepler("mes_scale=0.9").text("exposure")) / float(kepler().text("exposure"))
    assert float(kepler().text("weaker").rstrip("%")) == pytest.approx(100 * loss, abs=1)


def test_the_valley_is_found_and_moves_with_the_stars():
    floors = [
        kepler(f"detail=valley&stellar_radius_shift={shift}")
        .drawings["valley"]
        .layers["valley"]["x"][0]
        for shift in (-0.15, 0, 0.15)
    ]
    assert floors[0] < floors[1] < floors[2] and 1.6 < floors[1] < 2


def test_more_is_open_only_if_the_link_sets_what_is_in_it_and_counts_the_changes():
    plain, linked = kepler("hosts=K"), kepler("mes_scale=0.9&unconfirmed_fpp=0.3")
    assert (" open>" in plain.html, " open>" in linked.html) == (False, True)
    assert "More (2 changed)" in linked.words
    assert "More (1 changed)" in plain.set(stellar_radius_shift=0.1).words


def test_a_bin_that_knows_nothing_has_no_bar():
    tab = kepler("detail=radii")
    layers, histogram = tab.drawings["radii"].layers, tab.page.result.radius_histogram
    blind = histogram.knows_nothing
    assert blind.any()
    assert list(layers["blind"]["left"]) == list(histogram.edges[:-1][blind])
    assert sorted([*layers["rate"]["top"], *layers["vague"]["top"]]) == sorted(
        histogram.rate[~blind]
    )


@pytest.mark.parametrize(
    "region",
    [
        "period_min=800&period_max=2000",
        "period_min=0.2&period_max=0.4",
        "radius_min=0.2&radius_max=0.21",
        "radius_min=60&radius_max=100",
        "period_min=100&period_max=100.1",
        "period_min=0.5&period_max=500&radius_min=0.2&radius_max=100&unconfirmed_fpp=1",
    ],
)
@pytest.mark.parametrize("view", ["detail=radii&stellar_radius_shift=-0.15", "view=fit"])
def test_an_awkward_region_gives_words_and_exports_that_work(region, view):
    tab = kepler(f"{region}&{view}")
    assert tab.notices == ""
    assert not NONSENSE.search(tab.words.replace("Reliability None", ""))
    assert tab.download("download_data")[1].count("\n") > 5
    exec(tab.page.snippet(), {})


def test_the_csv_holds_the_candidates_behind_the_headline():
    tab = kepler("region=super-earths&stellar_radius_shift=0.05")
    rows = list(csv.DictReader(io.StringIO(tab.download("download_data")[1])))
    inside = [float(row["planet_probability"]) for row in rows if row["in_region"] == "True"]
    assert (len(rows), len(inside)) == (1984, int(tab.text("candidates")))
    assert sum(inside) == pytest.approx(float(tab.text("expected-planets")), abs=0.5)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("mes_scale=0.9&reliability=none", ["candidates", "exposure", "median"]),
        ("region=habitable-zone&prior_shape=2", ["exposure", "exposure_max", "envelope"]),
        ("radius_min=80&radius_max=100", ["candidates", "upper_limit"]),
        ("period_min=100&period_max=500&radius_min=0.3&radius_max=1.5", ["lower_limit"]),
    ],
)
def test_the_snippet_reproduces_the_page(query, names, capsys):
    tab = kepler(query)
    exec(tab.page.snippet(), {})
    printed = {name: rest for name, *rest in map(str.split, capsys.readouterr().out.splitlines())}
    for name in names:
        shown = tab.text(name.replace("_", "-")).split("–")
        for text, number in zip(shown, printed[name], strict=False):
            assert float(number) == pytest.approx(float(text), rel=0.05)


def test_reset_returns_to_the_paper_box():
    assert kepler(f"{EVERYTHING}&mes_scale=1.1").do("reset").link == "?page=kepler"
