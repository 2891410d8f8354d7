import json

import pytest

from occurrence_app.cli import main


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
