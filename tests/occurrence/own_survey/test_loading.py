import json

import numpy as np
import pandas as pd
import pytest
from astropy import units as u
from astropy.table import QTable
from scipy import stats
from support.own_files import csv, grid, planets

from occurrence import Envelope, InputError
from occurrence.analysis import analyse, rate_table
from occurrence.fitting import fit_likelihood, observe
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.own_survey import Question, load_survey
from occurrence.own_survey.storing import survey_from_text, survey_text

BOX = {"period": (1, 100), "radius": (1, 16)}
SUNS = pd.DataFrame({"radius": np.ones(4000), "mass": 1.0})


def load(found=None, **changes):
    usual = {"stars": 200, "method": "transit", "geometry": "included"}
    usual |= {} if "injections" in changes else {"completeness": grid()}
    return load_survey(planets() if found is None else found, **usual | changes)


def injections(chance, count=40_000):
    random = np.random.default_rng(0)
    period, radius = 100 ** random.random(count), 16 ** random.random(count)
    recovered = random.random(count) < chance(period, radius)
    return pd.DataFrame({"period": period, "radius": radius, "recovered": recovered})


def test_an_even_map_gives_the_textbook_posterior():
    result = analyse(load(), shape="log-uniform")
    assert (result.candidates, result.exposure) == (40, pytest.approx(100))
    assert result.estimate.median == pytest.approx(stats.gamma.median(40.5) / 100.5)
    low, high = result.learned.interval
    assert low < 0.4 < high


def test_the_chance_to_transit_comes_from_the_stars():
    # The Sun's radius is 0.00465047 au, and an orbit of a year has a radius of 1 au.
    periods = np.geomspace(1, 100, 2001)
    chance = np.mean(0.00465047 * (periods / 365.257) ** (-2 / 3))
    assert analyse(load(stars=SUNS, geometry="missing")).exposure == pytest.approx(
        4000 * 0.5 * chance, rel=3e-3
    )
    giants = QTable({"R_star": np.full(4000, 2 * 695_700) * u.km, "M_star": np.full(4000, 1 / 8)})
    assert analyse(load(stars=giants, geometry="missing")).exposure == pytest.approx(
        4 * 4000 * 0.5 * chance, rel=3e-3
    )


def dwarfs(**blanks):
    """Forty stars whose mass goes with their radius, with blanks in the given rows."""
    stars = pd.DataFrame({"radius": np.linspace(1.3, 0.2, 40)}).assign(mass=lambda s: s.radius**1.2)
    for column, rows in blanks.items():
        stars.loc[rows, column] = np.nan
    return stars


@pytest.mark.parametrize("row", [0, 30, 39])
def test_a_blank_stellar_mass_is_estimated_and_its_star_still_counts(row):
    whole, survey = (load(stars=each, geometry="missing") for each in (dwarfs(), dwarfs(mass=row)))
    assert analyse(survey).exposure == pytest.approx(analyse(whole).exposure, rel=1e-3)
    assert whole.cautions == ()
    assert f"blank for 1 star (row {row + 1})" in survey.cautions[0]


@pytest.mark.parametrize(
    ("stars", "cause"),
    [
        (dwarfs(mass=[2, 3, 4]), "Row 3, column mass: .* 3 of the 40 stars"),
        (dwarfs(radius=6), "Row 7, column radius: .* 1 of the 40 stars"),
        (dwarfs(mass=0).replace({"radius": {1.3: 12}}), "Row 1, column mass"),  # one giant
    ],
)
def test_a_blank_that_could_move_the_rate_is_refused_with_its_row_and_remedy(stars, cause):
    with pytest.raises(InputError, match=f"{cause}.*Fill in an estimate, or remove the star"):
        load(stars=stars, geometry="missing")


def test_injections_give_the_exposure_of_the_map_that_they_were_drawn_from():
    survey = load(injections=injections(lambda period, radius: (radius / 16) / period**0.5))
    mean = (15 / 16 / np.log(16)) * (0.9 / np.log(10))
    assert survey.plane.period == (1, 100)
    assert analyse(survey).exposure == pytest.approx(200 * mean, rel=0.03)


def test_paths_frames_and_astropy_tables_in_their_own_units_agree(tmp_path):
    found = planets()
    (tmp_path / "planets.csv").write_bytes(csv(found))
    hours, jupiters = (
        found.period.to_numpy() * 24,
        (found.radius.to_numpy() * u.earthRad).to("Rjup"),
    )
    QTable({"Per": hours * u.hour, "Rp": jupiters}).write(tmp_path / "planets.ecsv")
    for given in (
        tmp_path / "planets.csv",
        str(tmp_path / "planets.ecsv"),
        QTable.read(tmp_path / "planets.ecsv"),
        pd.DataFrame({"period_hours": hours, "pl_radj": jupiters.value}),
        pd.DataFrame({"Period (h)": hours, "Radius [R_Jup]": jupiters.value}),
    ):
        catalogue = load(given).catalogue
        assert catalogue.period == pytest.approx(found.period.to_numpy())
        assert catalogue.radius == pytest.approx(found.radius.to_numpy())


@pytest.mark.parametrize(
    ("changes", "cause", "answer"),
    [
        ({"geometry": None}, "chance to transit", {"geometry": "included"}),
        ({"completeness": grid(50)}, "reaches 50.*percent", {"percent": True}),
        (
            {"found": planets().assign(radius=lambda x: x.radius / 11.209)},
            "Earth radii or Jupiter radii",
            {"units": {"planets:radius": "jupiter"}},
        ),
        (
            {"completeness": grid(sizes=(1 / 11.209, 16 / 11.209))},
            "Earth radii or Jupiter radii",
            {"units": {"completeness:radius": u.jupiterRad}},
        ),
        (
            {"found": planets().assign(probability=100)},
            "percent",
            {"units": {"probability": "percent"}},
        ),
        (
            {"found": planets().rename(columns={"period": "T"})},
            "No column is called period among T, radius",
            {"columns": {"period": "T"}},
        ),
        (
            {"found": planets().rename(columns={"radius": "Rp"}).assign(radius=1)},
            "Both Rp and radius",
            {"columns": {"planets:radius": "Rp"}},
        ),
    ],
)
def test_what_would_be_a_guess_is_asked(changes, cause, answer):
    with pytest.raises(Question, match=cause):
        load(**changes)
    result = analyse(load(**changes | answer), **BOX)
    assert (result.expected_planets, result.exposure) == pytest.approx((40, 100))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"geometry": "missing"}, "each star's radius and mass"),
        ({"geometry": "missing", "stars": SUNS.assign(mass=np.nan)}, "Row 1, column mass: a blank"),
        ({"method": "rv", "geometry": None}, "No column is called mass"),
        ({"found": {"name": ["b", "Total"], "period": [5, 5], "radius": [4, 4]}}, "Row 2 sums up"),
        ({"stars": 0}, "number of stars"),
        ({"stars": 2.5}, "whole number"),
        ({"found": "no-such-file.csv"}, "no-such-file.csv: No such file"),
        ({"found": planets().assign(period=-1)}, "positive number"),
        ({"found": planets().assign(period=1e4)}, "None of its planets"),
        ({"found": planets().assign(probability=np.nan)}, "a blank is not a probability"),
        ({"columns": {"probability": "p"}}, "No table has a column called p"),
        ({"columns": {"mass": "radius"}}, "not a role in this survey"),
        ({"completeness": pd.concat([grid(0.5), grid(0.4)])}, "two different values"),
        ({"completeness": planets().assign(completeness=1)}, "do not form a grid"),
        ({"completeness": grid(0)}, "0 or blank everywhere"),
        ({"completeness": grid(150), "percent": True}, "“150” is not a completeness"),
        ({"injections": injections(lambda *_: 1, 200)}, "missed ones too"),
        ({"injections": injections(lambda *_: 1, 200).assign(recovered=2)}, "neither 1 nor 0"),
    ],
)
def test_a_bad_survey_gets_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        load(**changes)


def test_an_unlikely_answer_is_followed_with_a_caution():
    assert "much too low" in load().cautions[0]
    assert (
        "much too high" in load(completeness=grid(0.02), stars=SUNS, geometry="missing").cautions[0]
    )
    assert not load(completeness=grid(0.01)).cautions


def test_the_chance_to_transit_is_not_applied_twice():
    included = grid(lambda period, _: 0.9 * 0.00465047 * (period / 365.257) ** (-2 / 3))
    with pytest.raises(Question, match="geometry='included'"):
        load(completeness=included, stars=SUNS, geometry="missing")
    for level in (0.01, 0.015, 0.1, 0.2, 1):
        assert load(completeness=grid(level), stars=SUNS, geometry="missing").stars == 4000


def test_planets_that_cannot_be_counted_are_listed():
    found = pd.DataFrame(
        {"name": list("abcd"), "period": [5, 900, 5, 5], "radius": [8, 8, 1.1, None]}
    )
    survey = load(found, completeness=grid(lambda _, radius: 0.5 * (radius > 2)))
    assert survey.catalogue.name.tolist() == ["a"]
    assert [(each.name, each.reason) for each in survey.left_out] == [
        ("b", "outside the map"),
        ("c", "where the map says that nothing can be found"),
        ("d", "with no period or no radius"),
    ]


@pytest.mark.parametrize("kind", ["completeness", "injections"])
def test_a_place_without_data_is_unknown_and_not_zero(kind):
    table = grid() if kind == "completeness" else injections(lambda *_: 0.5)
    survey = load(**{kind: table[(table.period < 9) | (table.period > 35)]})
    whole, hole = analyse(survey), analyse(survey, period=(12, 25))
    assert isinstance(whole.estimate, Envelope) and whole.exposure < 80 < 120 < whole.exposure_max
    assert not hole.measured and (hole.exposure, hole.exposure_max) == pytest.approx((0, 200))
    assert not survey.left_out and all(8 < each.period < 40 for each in survey.listed())
    assert len(survey.listed()) >= 10
    assert analyse(survey, period=(1, 7)).estimate.median > 0
    with pytest.raises(InputError, match="not known in part"):
        observe(whole)
    with pytest.raises(InputError, match="known only from"):
        analyse(survey, period=(1, 500))


def test_a_region_that_the_search_could_hardly_see_is_not_measured():
    survey = load(completeness=grid(lambda _, radius: np.where(radius > 3, 0.5, 0.001)))
    assert analyse(survey, radius=(1, 2.5)).estimate.median is None
    assert analyse(survey, radius=(4, 16)).measured


def test_a_survey_that_found_nothing_gives_an_upper_limit():
    result = analyse(load(planets(0)), shape="log-uniform")
    assert result.estimate.upper_limit == pytest.approx(stats.gamma.ppf(0.95, 0.5) / 100.5)
    assert result.learned.nothing_found


def test_masses_are_called_masses():
    survey = load(planets(size="mass"), completeness=grid(size="mass", sizes=(1, 64)), method="rv")
    result = analyse(survey, mass=(1 * u.earthMass, (16 * u.earthMass).to(u.kg)))
    fit = fit_likelihood(observe(result))
    assert fit.labels["radius_slope"] == "Mass slope α" and fit.eta_earth is None
    assert fit.radius_slope.low < -1 < fit.radius_slope.high
    assert sum(cell.candidates for cell in rate_table(result).cells) == 40
    with pytest.raises(InputError, match="mass, and not its radius"):
        analyse(survey, radius=(1, 2))


def test_kepler_is_a_survey_like_any_other():
    kepler = analyse_kepler(KeplerSettings(period_min=10, period_max=100, hosts="K"))
    assert analyse(kepler.survey, period=(10, 100), radius=(0.75, 2.5)).estimate.interval == (
        kepler.estimate.interval
    )


def test_a_survey_survives_as_text_and_damaged_text_is_refused():
    survey = load(pd.concat([planets(), planets(1) * 1000]), completeness=grid().iloc[5:])
    record = json.loads(survey_text(survey))
    assert survey_from_text(survey_text(survey)) == survey != load()
    for key in record:
        for damage in (None, [[1]], "x"):
            if key != "cautions":
                with pytest.raises(InputError, match="damaged"):
                    survey_from_text(json.dumps(record | {key: damage}))


def test_carmenes_loads_as_its_authors_saved_it(request):
    folder = request.config.rootpath.parent / "shared/reference/carmenes"
    if not folder.is_dir():
        pytest.skip("The CARMENES files are not in ../shared.")
    survey = load_survey(
        folder / "CARMENES_planets.csv",
        completeness=folder / "all_stars.dat",
        stars=238,
        method="rv",
        percent=True,
        columns={"completeness": "probability"},
    )
    result = analyse(survey, period=(1, 1000), mass=(1, 1000))
    points = pd.read_csv(folder / "all_stars.dat", sep="\t").query("period < 1000")
    assert (result.candidates, survey.left_out) == (53, ())
    assert result.exposure == pytest.approx(2.38 * points.probability.mean(), rel=0.02)
    low, high = result.estimate.interval
    assert result.log_uniform.interval[1] < low < 1.44 < high  # the rate quoted for the authors
