"""Pages as Panel components, driven from Python."""

import panel as pn
import param
import pytest

from occurrence.errors import InputError
from occurrence.kepler import NAMED_REGIONS
from occurrence.presets import load_preset
from occurrence.settings import Quantity
from occurrence.survey import SurveySettings, run_survey
from occurrence_app import App, Kepler, Lab, Lesson
from occurrence_app.lessons import course
from occurrence_app.session.links import read_query

QUIETER = load_preset("quieter-detector").settings.but(seed=3)


@pytest.fixture
def lab():
    return Lab(preset="quieter-detector", seed=3)


def test_a_widget_the_state_and_the_result_move_together(lab):
    noise, season = lab.widgets["noise_ppm"], lab.widgets["season_days"]
    assert isinstance(noise, pn.widgets.WidgetBase)
    assert (noise.value, lab.state.preset) == (QUIETER.noise_ppm, "quieter-detector")
    noise.value = 150
    lab.state.season_days = 200
    assert (lab.state.noise_ppm, season.value, lab.state.preset) == (150, 200, None)
    assert lab.result.detected == run_survey(QUIETER.but(noise_ppm=150, season_days=200)).detected


def test_stock_widgets_are_live_both_ways(lab):
    pane = pn.Param(lab.state)
    [noise] = [each for each in pane.layout if getattr(each, "label", "").startswith("Detector")]
    noise.value = 400
    assert lab.result.settings == QUIETER.but(noise_ppm=400)
    lab.widgets["preset"].value = "longer-season"
    assert noise.value == load_preset("longer-season").settings.noise_ppm


def test_the_state_has_the_declarations_of_the_settings(lab):
    for key, setting in SurveySettings.declared().items():
        parameter = lab.state.param[key]
        if isinstance(setting, Quantity):
            assert parameter.bounds == setting.bounds
            assert isinstance(parameter, param.Integer) == setting.whole
        else:
            assert list(parameter.objects) == list(setting.options)


def test_several_changes_at_once_give_one_result(lab):
    seen = []
    lab.param.watch(lambda event: seen.append(event.new.settings.region.period), "result")
    lab.state.param.update(period_min=5, period_max=10)
    lab.state.param.update(period_min=20, period_max=40)
    assert seen == [(5, 10), (20, 40)]


@pytest.mark.parametrize("through", ["state", "widget"])
@pytest.mark.parametrize(
    ("key", "value"),
    [("noise_ppm", 1e9), ("noise_ppm", float("nan")), ("period_min", 500), ("architecture", "x")],
)
def test_a_refused_value_raises_and_is_taken_back(lab, through, key, value):
    widget, before = lab.widgets[key], lab.widgets[key].value
    with pytest.raises(ValueError):
        if through == "state":
            setattr(lab.state, key, value)
        else:
            widget.value = value
    assert widget.value == getattr(lab.state, key) == before
    assert lab.result.settings == QUIETER
    lab.state.seed = 4
    assert lab.result.settings == QUIETER.but(seed=4)


def test_a_value_refused_in_python_is_not_applied_later():
    kepler = Kepler(period_min=1, period_max=10)
    with pytest.raises(InputError):
        kepler.state.period_min = 20
    kepler.state.period_max = 50
    assert kepler.result.settings.region.period == (1, 50)


def test_two_labs_share_nothing(lab):
    other = Lab(preset="quieter-detector", seed=3)
    lab.state.stars = 800
    assert (other.state.stars, other.result.settings) == (QUIETER.stars, QUIETER)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Lab(nosie_ppm=3), "Did you mean noise_ppm"),
        (lambda: Lab(preset="none"), "no preset"),
        (lambda: Kepler(mes_scale=9), "MES scale must be"),
        (lambda: Lesson(99), "no lesson"),
        (lambda: Lesson(4, part="none"), "no part"),
    ],
)
def test_a_bad_keyword_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_keplers_region_picker_is_part_of_its_state():
    kepler = Kepler(region="sub-neptunes")
    kepler.state.region = "super-earths"
    assert kepler.result.settings.region == NAMED_REGIONS["super-earths"].region
    assert kepler.widgets["period_max"].value == 10


@pytest.mark.parametrize(
    ("view", "key", "value"),
    [
        ("map", "side", "found"),
        ("table", "period_edges", "2 4 8"),
        ("table", "radius_edges", "1 2"),
        ("valley", "radii", "depth"),
        ("valley", "counting", "tilted"),
        ("valley", "compare", "K"),
        ("valley", "published", "hidden"),
        ("fit", "model", "broken-power-law"),
        ("fit", "seed", 0),
    ],
)
def test_each_choice_of_keplers_views_is_a_widget_bound_to_its_state(view, key, value):
    by_state, by_widget = Kepler(view=view), Kepler(view=view)
    assert by_state.widgets[key].value != value
    setattr(by_state.state, key, value)
    by_widget.widgets[key].value = value
    assert by_state.widgets[key].value == getattr(by_widget.state, key) == value
    for page in (by_state, by_widget, Kepler(view=view, **{key: value})):
        assert read_query(page._session.link())[key] == str(value)
        assert key in page._session.render()[2], "the page has a place for the widget"


@pytest.mark.parametrize(("key", "value"), [("period_edges", "4 2"), ("seed", -1), ("side", "x")])
def test_a_refused_choice_raises_and_is_taken_back(key, value):
    kepler = Kepler()
    before = kepler.widgets[key].value
    with pytest.raises(ValueError):
        kepler.widgets[key].value = value
    assert kepler.widgets[key].value == getattr(kepler.state, key) == before


def test_the_valley_is_not_compared_with_the_pages_own_hosts():
    kepler = Kepler(view="valley", compare="K")
    kepler.state.hosts = "K"
    assert kepler.state.compare == "none" and "K" not in kepler.state.param.compare.objects
    kepler.state.hosts = "G"
    assert kepler.widgets["compare"].value == "K"


def test_the_seed_of_a_lessons_abc_run_is_part_of_its_state():
    lesson = Lesson(9, "generations")
    lesson.state.abc_seed = 7
    assert lesson.widgets["abc_seed"].value == 7 and "abc.seed=7" in lesson._session.link()


@pytest.mark.parametrize("number", course())
def test_a_lesson_has_the_state_and_result_of_its_part(number):
    lesson, part = Lesson(number), course()[number].parts[0]
    assert set(part.control_keys) <= set(lesson.widgets)
    assert set(part.start.declared()) <= set(lesson.state.param)
    assert lesson.result is not None


def test_the_app_starts_in_the_lab():
    app = App()
    app.state.seed = 9
    assert app.result.settings == SurveySettings(seed=9)
