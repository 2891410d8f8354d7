import re
import sys
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import occurrence
from occurrence.errors import InputError
from occurrence.fitting import fit_abc, fit_broken_power_law, fit_likelihood, observe_kepler
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.kepler.valley import kepler_valley
from occurrence.survey import SurveySettings, repeat_survey, run_survey
from occurrence_app import Lab, Lesson, plot
from occurrence_app.plots.catalogue import PLOTS
from occurrence_app.plots.palette import Colour


@cache
def results():
    kepler, survey = analyse_kepler(), run_survey(SurveySettings())
    wide = analyse_kepler(KeplerSettings(period_min=2, radius_min=1, radius_max=6))
    return [
        survey,
        survey.posterior,
        occurrence.envelope([0.9, 0.6], exposure_min=10, exposure_max=25),
        list(repeat_survey(survey.settings, 50))[-1],
        kepler,
        kepler_valley(kepler.survey),
        fit_likelihood(observe_kepler(kepler)),
        fit_broken_power_law(observe_kepler(wide)),
        list(fit_abc(observe_kepler(kepler), runs=1)),
    ]


def drawing_of(view):
    return view._session.render()[1]["plot"]


@pytest.mark.parametrize("kind", PLOTS, ids=lambda kind: kind.__name__)
def test_every_plot_of_a_result_is_drawn_saved_and_documented(kind, tmp_path):
    [result] = [each for each in results() if isinstance(each, kind)]
    manual = (Path(__file__).parents[3] / "docs/notebooks.md").read_text("utf-8")
    for name in PLOTS[kind]:
        view = plot(name, result)
        view.save(tmp_path / "plot.svg")
        saved = ElementTree.parse(tmp_path / "plot.svg")
        assert {each.get("id") for each in saved.findall(".//{*}g/{*}g")} == {
            key for key, columns in drawing_of(view).layers.items() if columns
        }
        assert drawing_of(view).layers
        assert re.search(rf"^\|.*`{name}`", manual, re.MULTILINE)


def test_a_plot_follows_a_reactive_result():
    lab = Lab()
    planets = plot("map", lab.param.result)
    lab.state.noise_ppm = 100
    found = run_survey(SurveySettings(noise_ppm=100)).detected
    assert len(drawing_of(planets).layers["DETECTED"]["x"]) == found


def test_a_lessons_own_figure_can_stand_alone():
    drawings = Lesson(5).drawings
    name = next(iter(drawings))
    assert drawing_of(plot(name, drawings)) is drawings[name]


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(InputError, match="It has map, posterior"):
        plot("corner", run_survey(SurveySettings()))


def test_a_png_has_its_size_its_words_and_the_present_result(tmp_path):
    lab, path = Lab(), tmp_path / "rate.PNG"
    view = plot("posterior", lab.param.result)

    def pixels():
        view.save(path, width=480, dpi=192)
        return np.asarray(Image.open(path).convert("RGB"))

    before = pixels()
    lab.state.noise_ppm = 100
    after = pixels()
    ink = list(bytes.fromhex(Colour.INK.light[1:]))
    assert after.shape[1] == 960
    assert (after[:44] == ink).all(axis=-1).sum() > 500  # the title
    assert not np.array_equal(before, after)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.pdf", {}, "neither"),
        ("a.svg", {"width": 0}, "width must be"),
        ("a.png", {"width": 2000, "height": 2000, "dpi": 1200}, "million pixels"),
        ("a.png", {}, "pip install resvg-py"),
    ],
)
def test_a_picture_that_cannot_be_made_says_why_and_spares_the_file(
    name, options, cause, tmp_path, monkeypatch
):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    (path := tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=cause):
        plot("map", run_survey(SurveySettings())).save(path, **options)
    assert path.read_text() == "mine"
