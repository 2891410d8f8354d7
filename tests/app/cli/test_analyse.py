import json

import pytest
from scipy import stats
from support.own_files import csv, grid, planets

from occurrence_app.cli import main

RV = "analyse --planets p.csv --completeness c.csv --stars 200 --method rv"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = planets(size="M").assign(name=[f"\x1b[31m{n}" for n in range(40)], mass=0.3)
    found.loc[39, "period"] = 5000
    (tmp_path / "p.csv").write_bytes(csv(found))
    percent = grid(50, "mass", sizes=(1, 64)).rename(columns={"completeness": "probability"})
    (tmp_path / "c.csv").write_bytes(csv(percent))


def keys_of(command, capsys):
    assert main([*command.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("mass", ["mass=M", "planets:mass=M", "p.csv:mass=M"])
def test_it_gives_the_keys_of_kepler(mass, capsys):
    options = f"--percent --column completeness=probability --column {mass} --mass 1 16"
    keys = keys_of(f"{RV} {options}", capsys)
    assert keys.keys() >= keys_of("kepler", capsys).keys()
    assert (keys["candidates"], keys["exposure"]) == (39, pytest.approx(100))
    assert keys["log_uniform"]["median"] == pytest.approx(stats.gamma.median(39.5) / 100.5)
    assert [each["period"] for each in keys["left_out"]] == [5000]
    assert keys["settings"]["mass_max"] == 16


def test_it_says_what_it_took_and_left_out_and_can_tabulate_and_fit(capsys):
    options = "--percent --column completeness=probability --column mass=M --table --fit power-law"
    assert main(f"{RV} {options} --mass 1 16".split()) == 0
    text = capsys.readouterr().out
    assert "planets: mass from “M” (Earth masses, by default)" in text
    assert "1 row outside the map" in text and "planets: p.csv" in text and "\x1b" not in text
    assert "Mass slope α" in text and "Mass [Earth]" in text and "Earth radii" not in text
    keys = keys_of(f"{RV} {options} --size-edges 1 4 16 --period-edges 1 100", capsys)
    assert [cell["mass"] for cell in keys["cells"]] == [[1, 4], [4, 16]] and "f0" in keys["fit"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "as in --column completeness:completeness=NAME"),
        ("--column completeness=probability", "as in --percent."),
        ("--method transit", "as in --geometry missing"),
        ("--column mass", "takes ROLE=NAME"),
        ("--stars 2.5", "whole number"),
        ("--stars nowhere.csv", "nowhere.csv: No such file"),
        ("--injections c.csv", "not allowed with"),
    ],
)
def test_a_refusal_names_the_option_that_settles_it(options, cause, capsys):
    assert main(f"{RV} {options}".split()) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out


def test_it_asks_which_rows_to_keep_and_is_brief_about_the_rest(tmp_path, capsys):
    found = planets(2000, "mass_earth").assign(status=["ok", "not, sure", "bad", "bad"] * 500)
    (tmp_path / "p.csv").write_bytes(csv(found.assign(period=found.period * 10)))
    command = f"{RV} --percent --column completeness=probability --stars 20000".split()
    assert main(command) == 2 and "as in --keep status=A,B" in capsys.readouterr().err
    assert main([*command, "--keep", 'status=ok,"not, sure"']) == 0
    text = capsys.readouterr().out
    assert "1,000 rows where status is bad" in text and "rows outside the map" in text
    assert len(text.splitlines()) < 40


def test_a_map_that_is_mostly_blind_also_gives_its_largest_measured_region(tmp_path, capsys):
    blind = grid(lambda period, _: 0.5 * (period < 5), "mass", sizes=(1, 64))
    (tmp_path / "c.csv").write_bytes(csv(blind))
    keys = keys_of(f"{RV} --column mass=M", capsys)
    assert keys["median"] is None and keys["largest_measured"]["median"] > 0
    assert keys["files"] == {"planets": "p.csv", "completeness": "c.csv"}


def test_carmenes_gets_its_power_law_even_if_no_broken_one_can_be_compared(request, capsys):
    folder = request.config.rootpath.parent / "shared/reference/carmenes"
    if not folder.is_dir():
        pytest.skip("The CARMENES files are not in ../shared.")
    files = [
        "--planets",
        folder / "CARMENES_planets.csv",
        "--completeness",
        folder / "all_stars.dat",
    ]
    options = "--stars 238 --method rv --percent --column completeness=probability --period 1 1000"
    assert (
        main(["analyse", *map(str, files), *options.split(), "--fit", "power-law", "--json"]) == 0
    )
    assert json.loads(capsys.readouterr().out)["fit"]["radius_slope"][2] < -1
