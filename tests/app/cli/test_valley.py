import json

import pytest

from occurrence.presets import load_preset
from occurrence.survey import run_survey
from occurrence.survey.export import survey_files
from occurrence_app.cli import main
from occurrence_app.text.tables import csv_pieces


def keys(capsys, *words):
    assert main(["valley", "--json", *words]) == 0
    return json.loads(capsys.readouterr().out)


def test_kepler_s_hosts_give_numbers_or_nulls(capsys):
    cool, hot = keys(capsys, "--hosts", "K"), keys(capsys, "--hosts", "F")
    for measured in (cool["floor"], cool["slope"]):
        assert measured["interval"][0] < measured["median"] < measured["interval"][1]
    assert hot["floor"] is hot["slope"] is None and hot["why_none"]


def test_a_preset_takes_a_seed_and_changes(capsys):
    words = ["--preset", "deep-valley-survey", "--set", "valley_slope=0.2", "--seed"]
    first, second = (keys(capsys, *words, seed)["slope"]["median"] for seed in "12")
    assert first != second and [first, second] == pytest.approx([0.2, 0.2], abs=0.04)
    assert keys(capsys, "--preset", "quieter-detector")["floor"] is None


def test_the_lines_judge_the_theories(capsys):
    assert main(["valley", "--radii", "depth"]) == 0
    assert "Born rocky (about +0.11): does not fit" in capsys.readouterr().out


def test_kepler_s_options_and_a_preset_do_not_mix(capsys):
    assert main(["valley", "--hosts", "K", "--seed", "3"]) == 2
    assert "--hosts is for Kepler" in capsys.readouterr().err


def test_analyse_finds_the_valley_in_the_lab_s_exported_files(capsys, tmp_path):
    words = ["analyse", "--json", "--valley", "--method", "transit", "--geometry", "missing"]
    for name, columns in survey_files(run_survey(load_preset("valley-starlight").settings)).items():
        (tmp_path / name).write_text("".join(csv_pieces(columns)))
        words += [f"--{name}", str(tmp_path / name)]
    assert main(words) == 0
    slope = json.loads(capsys.readouterr().out)["valley"]["slope"]
    assert slope["median"] == pytest.approx(-0.2, abs=0.05)
