"""One completeness map, saved in each of the ways that people save it."""

import io
import subprocess
import sys

import numpy as np
import openpyxl
import pandas as pd
import pytest
from astropy import constants
from astropy import units as u
from astropy.io import fits
from astropy.table import Table
from support.own_files import csv, planets

from occurrence import InputError
from occurrence.analysis import analyse
from occurrence.own_survey import Question, load_survey

PERIODS, MASSES = np.geomspace(1, 128, 8), np.geomspace(1, 64, 7)
FOUND = planets(size="mass_earth")


def chance(period, mass):
    return np.round(0.1 + 0.8 * mass / (mass + 3 * period**0.5), 4)


def rows(periods=PERIODS, masses=MASSES):
    period, mass = (each.ravel() for each in np.meshgrid(periods, masses))
    return pd.DataFrame({"period": period, "mass": mass, "completeness": chance(period, mass)})


MATRIX = rows().pivot(index="mass", columns="period", values="completeness")
SQUARE = chance(PERIODS[:, None], np.geomspace(1, 64, 8))


def load(completeness=None, found=FOUND, stars=200, **answers):
    return load_survey(found, completeness=completeness, stars=stars, method="rv", **answers)


def assert_same(survey, expected, rel=1e-6):
    assert survey.plane.period == pytest.approx(expected.plane.period, rel=rel)
    assert survey.plane.radius == pytest.approx(expected.plane.radius, rel=rel)
    assert survey.resampled((23, 19)) == pytest.approx(expected.resampled((23, 19)), rel=rel)


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def npz(**arrays):
    return saved(lambda file: np.savez(file, **arrays))


def xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, frame in sheets.items():
        sheet = book.create_sheet(name)
        for row in [["My survey"], [], list(frame.columns), *frame.to_numpy().tolist()]:
            sheet.append(row)
    return saved(book.save)


def fits_images():
    parts = {"COMPLETENESS": MATRIX.to_numpy(), "PERIOD": PERIODS, "MASS": MASSES}
    images = [fits.ImageHDU(data, name=name) for name, data in parts.items()]
    return saved(fits.HDUList([fits.PrimaryHDU(), *images]).writeto)


def text(frame, **options):
    return frame.to_csv(**options).encode()


LAYOUTS = {
    "matrix": lambda: text(MATRIX.rename_axis(index=None)),
    "matrix, turned": lambda: text(MATRIX.T.rename_axis(index=None)),
    "matrix, upside down": lambda: text(MATRIX[::-1]),
    "matrix with a corner": lambda: text(MATRIX.rename_axis(index="P/M")),
    "matrix in years": lambda: text(
        MATRIX.rename(columns=lambda x: x / 365.25).rename_axis(index="Msini \\ period (yr)")
    ),
    "matrix with no corner": lambda: text(MATRIX, sep=" ", index_label=False),
    "matrix in German": lambda: (
        b"Titel;;;;;;;;\n" + text(MATRIX.round(9), sep=";").replace(b".", b",")
    ),
    "matrix from Excel": lambda: b"sep=,\n" + text(MATRIX).replace(b"\n", b",\r\n"),
    "no header, but a title": lambda: b"My map,,\n" + text(rows(), index=False, header=False),
    "no header": lambda: text(rows(), sep=" ", index=False, header=False),
    "no header, reordered": lambda: text(rows().iloc[:, ::-1], index=False, header=False),
    "xlsx": lambda: xlsx(Sheet1=rows()),
    "xlsx with other sheets": lambda: xlsx(Planets=FOUND, Completeness=MATRIX.reset_index()),
    "npz of columns": lambda: npz(**rows()),
    "npz with axes": lambda: npz(periods=PERIODS, mass_grid=MASSES, completeness=MATRIX),
    "npz from meshgrid": lambda: npz(**{k: v.to_numpy().reshape(7, 8) for k, v in rows().items()}),
    "npy": lambda: saved(lambda file: np.save(file, rows().to_numpy())),
    "FITS table": lambda: saved(lambda file: Table.from_pandas(rows()).write(file, format="fits")),
    "FITS images": fits_images,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_map(layout):
    assert_same(load(LAYOUTS[layout]()), load(rows()))


def test_a_fits_image_may_have_its_axes_in_its_header():
    expected, image = rows(np.arange(1, 130, 16), np.arange(1, 65, 9)), fits.PrimaryHDU()
    image.data = expected.completeness.to_numpy().reshape(8, 9)
    image.header.update(CTYPE1="PERIOD", CRVAL1=1, CRPIX1=1, CDELT1=16)
    image.header.update(CTYPE2="MSINI", CRVAL2=10, CRPIX2=2, CDELT2=9)
    survey = load(saved(image.writeto), columns={"completeness": "PRIMARY"})
    assert_same(survey, load(expected))


def test_which_way_round_is_seen_from_the_values_or_asked():
    masses = np.geomspace(1, 64, 8)
    for square in (SQUARE, SQUARE.T):
        given = npz(period=PERIODS, mass=masses, completeness=square)
        assert_same(load(given), load(rows(masses=masses)))
    flat = text((MATRIX * 0 + 0.5).rename_axis(index=None))
    with pytest.raises(Question, match="first column, top row, cells"):
        load(flat)
    survey = load(flat, columns={"period": "top row", "completeness:mass": "first column"})
    assert_same(survey, load(rows().assign(completeness=0.5)))


def bins():
    table = rows(PERIODS[:-1], MASSES[:-1])
    return table.assign(P_min=table.period, P_max=2 * table.period, M_lo=table.mass).assign(
        M_hi=2 * table.mass
    )


def intervals(form):
    ends = {"period": ("P_min", "P_max"), "mass": ("M_lo", "M_hi")}
    return bins().assign(
        **{k: list(map(form.format, bins()[a], bins()[b])) for k, (a, b) in ends.items()}
    )[["period", "mass", "completeness"]]


@pytest.mark.parametrize(
    "given",
    [
        lambda: bins().drop(columns=["period", "mass"]),
        lambda: bins().assign(P_max=lambda x: x.P_max * (1 + 2e-3 * (x.P_max < 100))),
        lambda: csv(intervals("({:g}, {:g}]")),
        lambda: text(
            intervals("{:03.0f}–{:03.0f}").set_index(["mass", "period"]).completeness.unstack()
        ),
        lambda: npz(period_edges=PERIODS, mass_edges=MASSES, completeness=MATRIX.iloc[:-1, :-1]),
    ],
)
def test_the_completeness_has_the_given_mean_in_each_bin(given):
    survey = load(given())
    assert not survey.unknown.values.any()
    assert analyse(survey).exposure == pytest.approx(200 * bins().completeness.mean(), rel=1e-3)
    one = analyse(survey, period=(4, 8), mass=(2, 4))
    assert one.exposure == pytest.approx(200 * chance(4, 2), rel=2e-3)
    assert analyse(survey, period=(4, 8), mass=(2, 2.5)).exposure < 0.95 * one.exposure


def test_a_missing_bin_is_unknown_and_overlapping_ones_are_refused():
    assert analyse(load(bins()[1:]), period=(1, 2), mass=(1, 2)).reaches_uncalibrated
    assert load(bins().replace({"P_min": {1: 0}})).plane.period == pytest.approx((2, 128))
    with pytest.raises(InputError, match="overlaps"):
        load(bins().assign(P_max=lambda x: 2 * x.P_max))


def test_points_and_limits_that_differ_only_by_rounding_are_equal():
    exact = rows(PERIODS * 1.0123456)
    mixed = exact.assign(period=exact.period.where(exact.mass < 20, exact.period.round(3)))
    assert_same(load(mixed), load(exact))
    survey = load(bins().assign(P_max=lambda x: x.P_max * 0.9999))
    assert analyse(survey, period=(1, 128)).settings.region == survey.plane


def axis(period, mass):
    cube = constants.G * mass * u.solMass * (np.asarray(period) * u.day / 2 / np.pi) ** 2
    return np.cbrt(cube).to_value("au")


def test_a_grid_in_au_needs_the_stars_mass():
    in_au = rows().assign(a=axis(rows().period, 0.3)).drop(columns="period")
    with pytest.raises(Question, match=r"star's mass.*star_mass=1"):
        load(in_au)
    stars = pd.DataFrame({"mass": np.linspace(0.2, 0.4, 200)})
    for answer in ({"star_mass": 0.3}, {"stars": stars}, {"found": FOUND.assign(M_star=0.3)}):
        assert_same(load(in_au, **answer), load(rows()))
    # A planet of a heavier star lies on the map where its orbit's size puts it.
    for column in ({"st_mass": 1.2}, {"sma": axis(FOUND.period, 1.2)}):
        survey = load(in_au, FOUND[:20].join(FOUND.assign(**column)[list(column)]), star_mass=0.3)
        assert survey.catalogue.period == pytest.approx(2 * FOUND.period[:20].to_numpy())
    unnamed = text(MATRIX.rename(columns=lambda x: axis(x, 0.3)))
    with pytest.raises(Question, match="days or in au"):
        load(unnamed)
    assert_same(load(unnamed, units={"completeness:period": "au"}, star_mass=0.3), load(rows()))


def injections(count=3000):
    random = np.random.default_rng(0)
    period, mass = 128 ** random.random(count), 64 ** random.random(count)
    recovered = random.random(count) < chance(period, mass)
    return pd.DataFrame({"inj_period": period, "inj_msini": mass, "recovered": recovered})


def test_several_files_of_injections_are_joined(tmp_path):
    whole, paths = injections(), [tmp_path / f"{n}.csv" for n in range(3)]
    for n, path in enumerate(paths):
        path.write_bytes(csv(whole[1000 * n : 1000 * n + 1000].iloc[:, :: 1 if n else -1]))
    assert_same(load(injections=paths), load(injections=whole))
    with pytest.raises(InputError, match=r"0\.csv is given twice"):
        load(injections=[*paths, paths[0]])
    paths[1].write_bytes(csv(whole[:5].assign(inj_msini=-1)))
    with pytest.raises(InputError, match=r"Line 2 of .*1\.csv, column inj_msini"):
        load(injections=paths)


def test_rvsearchs_amplitudes_become_masses_by_each_files_star(tmp_path):
    whole, stars = injections(), pd.DataFrame({"name": ["HD 1", "HD 2"], "mass": [0.5, 1.1]})
    whole["star"] = np.repeat(stars.name, 1500).to_numpy()
    for name, mass in stars.to_numpy():
        own = whole[whole.star == name]
        # Cumming et al. 1999: Jupiter gives the Sun 28.43 m/s in an orbit of a year.
        k = 28.4329 * own.inj_msini / 317.828 * (own.inj_period / 365.25 * mass**2) ** (-1 / 3)
        (tmp_path / name).mkdir()
        table = own.drop(columns=["inj_msini", "star"]).assign(inj_e=0.6, inj_k=k / 0.8)
        (tmp_path / name / "recoveries.csv").write_bytes(csv(table))
    paths = sorted(tmp_path.glob("*/*.csv"))
    survey, expected = (load(injections=each, stars=stars) for each in (paths, whole))
    assert analyse(survey).exposure == pytest.approx(analyse(expected).exposure, rel=2e-3)
    with pytest.raises(Question, match="K gives a planet's mass only with the star's mass"):
        load(injections=paths)


@pytest.mark.parametrize(("unit", "size"), [("Mjup", 317.83), ("Mgeo", 1), ("0.1Mjup", 31.783)])
def test_the_units_of_cds(unit, size):
    rule = "-" * 80
    mrt = (
        f"Title: T\n{'=' * 80}\nByte-by-byte Description of file: t.txt\n{rule}\n"
        f"   Bytes Format Units   Label  Explanations\n{rule}\n"
        f"   1-  4 F4.1   d       Per    Period\n   6- 11 F6.3   {unit} Msini  Mass\n{rule}\n"
        f"12.3 {20 / size:6.3f}\n"
    )
    assert load(rows(), mrt.encode()).catalogue.radius == pytest.approx([20], rel=0.01)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (lambda: text(MATRIX, index=False, header=False), "does not say where its cells are"),
        (lambda: npz(period=PERIODS, completeness=MATRIX), r"period \(8\), completeness \(7×8\)"),
        (lambda: npz(period=np.array([{}])), "Python objects"),
        (lambda: xlsx(A=rows(), B=rows()), r"several sheets \(A, B\)"),
        (lambda: xlsx(A=rows())[:-30], "damaged"),
        (lambda: fits_images()[:3000], "FITS|arrays"),
    ],
)
def test_what_cannot_be_read_gets_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        load(given())


WITHOUT_ASTROPY = """
import sys
sys.modules.update(astropy=None, pandas=None)
from occurrence import InputError
from occurrence.own_survey import load_survey
from occurrence.survey import SurveySettings, run_survey
from occurrence.survey.export import survey_files

for name in sys.argv[1:]:
    try:
        print(load_survey("planets", completeness=name, stars=200, method="rv").stars)
    except InputError as error:
        print(error)
files = survey_files(run_survey(SurveySettings()))
print(load_survey(**files, method="transit", geometry="missing").stars)
"""


def test_a_browser_reads_the_common_formats_without_astropy(tmp_path):
    names = ["matrix", "xlsx", "npz with axes", "FITS table"]
    for name in names:
        (tmp_path / name).write_bytes(LAYOUTS[name]())
    (tmp_path / "planets").write_bytes(csv(FOUND))
    command = [sys.executable, "-c", WITHOUT_ASTROPY, *names]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).splitlines() == [
        *["200"] * 3,
        "FITS table: This is a FITS file, which needs the installed app: open it there, or save "
        "it as CSV.",
        "5000",
    ]
