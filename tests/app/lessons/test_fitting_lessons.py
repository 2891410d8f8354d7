"""What is particular to lessons 8, 9 and 10."""

import re

import pytest
from support.corners import ends
from support.tab import NONSENSE, Tab, opened

from occurrence_app.lessons import course


@pytest.mark.parametrize(
    ("lesson", "part", "figure", "layers"),
    [
        (8, "raw-slope", "radius-slope", {"raw", "detected"}),
        (8, "raw-slope", "period-slope", {"raw", "detected"}),
        (8, "corner", "corner", {"likelihood", "likelihood 68%", "truth"}),
        (8, "beyond", "extrapolation", {"beyond", "truth"}),
        (9, "tolerance", "kept", {"exact", "ghost"}),
        (10, "valley", "radii", {"valley"}),
        (10, "reliability", "estimates", {"published", "published intervals"}),
        (10, "weights", "posterior", {"curve", "band"}),
        (10, "stellar-radii", "posterior", {"half done"}),
        (10, "eta-earth", "rate", {"envelope"}),
    ],
)
def test_an_outcome_is_drawn_only_after_the_prediction(lesson, part, figure, layers):
    tab = opened(lesson, part)
    assert not layers & set(tab.drawings[figure].layers)
    assert layers <= set(tab.do("skip").drawings[figure].layers)


@pytest.mark.parametrize(
    ("lesson", "part", "changes", "answer"),
    [
        (8, "raw-slope", "", "opposite"),
        (8, "raw-slope", "noise_ppm=20", "period"),
        (8, "corner", "", "higher"),
        (8, "beyond", "", "much"),
        (8, "beyond", "smallest_fitted=1", "some"),
        (9, "tolerance", "", "floor"),
        (10, "reliability", "", "reliability"),
        (10, "published", "", "rise"),
    ],
)
def test_the_right_choice(lesson, part, changes, answer):
    assert opened(lesson, part, changes).page.part.card.question.answer.correct == answer


def test_the_best_fit_is_offered_after_the_exercise_and_is_good():
    tab = opened(8, "by-hand")
    assert "go_to_best_fit" not in tab.html
    assert "good fit" not in tab.text("readout")
    assert "go_to_best_fit" in tab.do("skip").html
    assert "is 0.0 below" in tab.do("go_to_best_fit").text("readout")


def test_each_press_simulates_one_catalogue_and_judges_it():
    tab, verdicts = opened(9, "one-at-a-time"), set()
    assert not len(tab.drawings["tries"].layers["kept"]["x"]), "the first try gives the answer away"
    for press in ["simulate_another", "simulate_until_kept"] * 3:
        tries, kept = tab.page.part.controls.settings.draws, len(tab.page.part.result.rates)
        layers = tab.do(press).drawings["tries"].layers
        if press == "simulate_until_kept":
            assert len(layers["kept"]["x"]) == kept + 1 and "Keep it" in tab.text("readout")
        else:
            assert len(layers["kept"]["x"]) + len(layers["rejected"]["x"]) == tries + 1
        simulated, observed = (
            len(tab.drawings["catalogues"].layers[name]["x"]) for name in ("simulated", "observed")
        )
        close = abs(simulated - observed) <= 10
        assert ("Keep it" if close else "Reject it") in tab.text("readout")
        verdicts.add(close)
    assert verdicts == {True, False}


def test_the_last_catalogue_says_that_it_is_the_last():
    tab = opened(9, "one-at-a-time", "draws=499").do("simulate_another").do("simulate_another")
    assert "stops at 500" in tab.notices and "Try 500" in tab.text("readout")


@pytest.mark.parametrize("noise", [100, 800])
def test_a_wrong_simulators_rates_stay_on_the_plot(noise):
    drawing = opened(9, "simulator").do("skip").set(simulated_noise_ppm=noise).drawings["kept"]
    bars = drawing.layers["kept"]
    assert (bars["top"] * (bars["right"] - bars["left"])).sum() > 0.995
    assert bars["top"].max() <= drawing.y[1] and bars["right"].max() <= drawing.x[1]


def test_every_new_universe_of_a_tiny_survey_is_shown_and_none_quotes_the_prior():
    tab, counts = opened(8, "corner").do("skip").set(stars=100), set()
    for seed in range(2, 12):
        result = tab.do("new_universe").page.part.result
        counts.add(result.survey.detected)
        assert result.survey.settings.seed == seed
        assert "No rate is given" in tab.text("readout") and "slopes free, it is" not in tab.words
    assert 0 in counts


def test_a_fit_on_the_priors_limit_is_not_extrapolated():
    tab = opened(8, "beyond").do("skip").set(smallest_fitted=3, valley_strength=1)
    assert "prior's limit at −5" in tab.text("readout")
    assert "beyond" not in tab.drawings["extrapolation"].layers
    assert "Extrapolated to" not in tab.words


def test_the_valley_that_the_prose_suggests_passes_unnoticed_and_the_full_one_does_not():
    tab = opened(8, "beyond").do("skip").set(smallest_fitted=2, valley_strength=0.5)
    result = tab.page.part.result
    assert result.small_rate.low > 5 * result.small.true_rate
    assert "poor description" in tab.set(valley_strength=1).text("readout")


def test_generations_play_over_the_likelihood():
    tab = opened(9, "generations").do("run_abc")
    tab.wait_for(lambda: tab.page.part.abc.finished)
    assert {"likelihood", "abc"} <= set(tab.drawings["corner"].layers)
    tab.do("show_generation", value=0)
    assert {"likelihood", "particles"} <= set(tab.drawings["corner"].layers)


def test_the_published_table_gains_our_abc_until_the_settings_change():
    tab = opened(10, "published")
    tab.page.part.abc.runs = 1
    assert tab.text("published-abc-f0").startswith("0.421")
    tab.do("run_abc").wait_for(lambda: tab.page.part.abc.finished)
    assert float(tab.text("abc-f0").split()[0]) == pytest.approx(0.421, abs=0.086)
    assert len(tab.drawings["estimates"].layers["ours"]["x"]) == 2
    assert "generations" in tab.do("show_generation", value=2).drawings
    tab.do("show_generation", value=99).set(reliability="none")
    assert tab.text("published-abc-f0").startswith("0.596")
    assert len(tab.drawings["estimates"].layers["ours"]["x"]) == 1


@pytest.mark.parametrize(
    "part", ["learned-shape", "reliability", "weights", "stellar-radii", "eta-earth"]
)
@pytest.mark.parametrize("way", ["skip", "overshoot"])
def test_lesson_10_s_outcomes_quote_what_the_screen_shows(part, way):
    tab = opened(10, part)
    card, before = tab.page.part.card, tab.text("readout")
    if way == "overshoot" and card.question.change:
        tab.do("commit", value=card.question.answer.correct)
        for key in card.question.change:
            for end in ends(card.controls, key):
                if not tab.page.part.revealed:
                    tab.set(**{key: end})
    tab.do("skip")
    shown = " ".join([before, tab.text("readout"), *(d.summary for d in tab.drawings.values())])
    quoted = re.findall(r"\d[\d,]*\.?\d*(?![\d.]*%)(?<![.,])", card.outcome.replace("F_0", ""))
    assert quoted or (way == "overshoot" and card.departures)
    assert [number for number in quoted if number not in shown] == []


@pytest.mark.parametrize("typed", ["1.04", "1.041", "4%", "0.04"])
def test_the_ratio_that_the_hint_asks_for_is_offered_as_a_widening(typed):
    answer = opened(10, "weights").page.part.card.question.answer
    assert answer.judge(answer.blank.readings(typed)[0].text).correct


def test_the_stellar_radii_move_the_rate_by_about_a_factor_of_two():
    low, high = (
        opened(
            10, "stellar-radii", f"stellar_radius_shift={shift}"
        ).page.part.result.estimate.median
        for shift in (0.15, -0.15)
    )
    assert 1.7 < high / low < 2.3


def test_lesson_10_does_not_follow_a_link_to_a_fit_that_gives_no_rate():
    tab = opened(10, "published", "hosts=F&stellar_radius_shift=0.15&unconfirmed_fpp=1")
    assert "No rate is given" in tab.notices and tab.page.part.result.fit.rate


def test_a_fit_opens_as_a_fit_on_the_kepler_page():
    _, link = opened(10, "published").do("skip").page.part.workbench()
    page = Tab(link).page
    assert (page.view, page.controls.settings.mes_scale) == ("fit", 0.9)


@pytest.mark.parametrize(
    ("lesson", "changes"),
    [
        *((n, each) for n in (8, 9) for each in ("rate=0", "season_days=3", "valley_strength=1")),
        (10, "period_min=750&period_max=860"),
        (10, "radius_min=90&radius_max=100"),
        (10, "unconfirmed_fpp=1&radius_max=1"),
    ],
)
def test_an_awkward_link_still_gives_a_sensible_page(lesson, changes):
    for part in course()[lesson].parts:
        tab = opened(lesson, part.key, changes)
        assert not NONSENSE.search(tab.words + tab.do("skip").words), part.key
