import json

import pytest

from occurrence.survey import SurveySettings, run_survey
from occurrence_app.cli import main


def test_json_holds_the_surveys_numbers(capsys):
    words = (
        "survey --preset quieter-detector --seed 3 --set gap_fraction=30% --set stars=2,000 --json"
    )
    assert main(words.split()) == 0
    keys = json.loads(capsys.readouterr().out)
    result = run_survey(SurveySettings(noise_ppm=209, seed=3, gap_fraction=0.3, stars=2000))
    assert SurveySettings(**keys["settings"]) == result.settings
    assert (keys["stars"], keys["exposure"]) == (2000, result.exposure)
    assert keys["detected"] == keys["fates"]["detected"] == result.detected
    assert keys["generated"] == sum(keys["fates"].values()) == result.generated
    assert (keys["median"], *keys["interval"]) == (
        result.posterior.median,
        *result.posterior.interval,
    )


def test_a_preset_file_gives_a_readable_result(tmp_path, capsys):
    path = tmp_path / "short.toml"
    path.write_text("format = 1\n[settings]\nseason_days = 3\nperiod_max = 10")
    assert main(["survey", "--preset", str(path)]) == 0
    text = capsys.readouterr().out
    for part in ("Region: 2–10 d", "5,000 stars hold", " 0 detected", "exactly the prior"):
        assert part in text


def test_the_help_lists_every_setting(capsys):
    with pytest.raises(SystemExit):
        main(["survey", "--help"])
    text = capsys.readouterr().out
    assert all(f"  {key} " in text for key in SurveySettings.declared())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--preset absent", "The presets are"),
        ("--seed -1", "from 0 to 999,999,999"),
        ("--set noise_ppm", "KEY=VALUE"),
        ("--set noise=30", "Did you mean noise_ppm"),
        ("--set stars=1e9", "from 100 to 300,000"),
    ],
)
def test_bad_input_gets_one_line_and_exit_code_2(words, cause, capsys):
    assert main(["survey", *words.split()]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err
