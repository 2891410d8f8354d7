import json
import math
import re

import pytest
from support.tab import NONSENSE, Tab

from occurrence.digits import format_number
from occurrence.lesson_models.challenge import TARGETS, Design, HiddenUniverse, best_design
from occurrence.survey import run_survey
from occurrence_app.exercises.rate_report import RateReport
from occurrence_app.lessons.progress import Entry, Progress
from occurrence_app.pages.lessons.attempt import Attempt

LINK = "page=lessons&view=challenge"
GOOD = Design(stars=18_000, noise_ppm=160, season_days=220)


def stored(record):
    device = {}
    Progress(device)["challenge"] = Entry(attempt=record)
    return Tab(LINK, device=device)


def surveyed(design=GOOD, seed=7):
    return stored(Attempt(design=design, seed=seed).record())


def by_hand(result, steps=2, divisor=None):
    count, divisor = result.detected, divisor or result.exposure
    error = steps * math.sqrt(count)
    return {
        "rate": count / divisor,
        "low": (count - error) / divisor,
        "high": (count + error) / divisor,
    }


def test_the_design_survives_a_reload_and_shows_no_exposure():
    tab = Tab(LINK).set(noise_ppm=160, season_days=200).do("fill_with_stars").reloaded()
    assert tab.page.attempt.design == Design(stars=20_000, noise_ppm=160, season_days=200)
    assert "100.0 of your 100" in tab.text("spent")
    assert tab.text("exposure") is tab.text("detected") is None


def test_a_design_over_budget_cannot_be_run():
    tab = Tab(LINK).set(stars=40_000)
    assert "over budget" in tab.text("spent")
    assert "over the budget" in tab.do("run").notices
    assert tab.page.attempt.seed is None


@pytest.mark.parametrize("key", Design.declared())
def test_the_ends_of_the_sliders_make_sense(key):
    for end in Design.setting(key).bounds:
        assert not NONSENSE.search(Tab(LINK).set(**{key: end}).words)


def test_the_survey_runs_once_even_with_two_tabs():
    first = Tab(LINK)
    second = Tab(LINK, device=first.stores["device"])
    attempt = first.do("run").page.attempt
    second.do("stored", device=json.dumps(first.stores["device"]))
    for tab in (first, second, first.reloaded()):
        tab.set(stars=9000).do("fill_with_stars").do("run").do("new_challenge")
        assert tab.page.attempt == attempt


@pytest.mark.parametrize("seed", range(5))
def test_the_truth_is_nowhere_until_the_report_is_in(seed):
    tab = surveyed(seed=seed)
    result = tab.page.attempt.result
    assert tab.text("detected") == str(result.detected)
    sent = [tab.html, tab.words, tab.link, json.dumps(tab.stores)]
    sent += [tab.do("show_dialog", name=name).words for name in ("export", "share")]
    for number in (result.true_rate, result.settings.rate):
        assert not re.search(rf"\b{re.escape(format_number(number))}", " ".join(sent))
    assert f"{result.generated:,}" not in " ".join(sent)
    assert "seed" not in tab.link
    assert tab.text("median") is tab.page.snippet() is None
    rows = tab.download("download_data")[1].splitlines()
    assert not [row for row in rows if re.search("Truth|Never|Too |Lost", row)]
    assert list(tab.drawings) == ["map"]
    assert tab.do("hand_in", **by_hand(result)).text("truth") == format_number(result.true_rate)


@pytest.mark.parametrize(("low", "high", "word"), [(0.5, 2, "holds"), (0.2, 0.9, "misses")])
def test_the_review_says_whether_the_interval_holds_the_truth(low, high, word):
    tab = surveyed()
    truth = tab.page.attempt.result.true_rate
    tab.do("hand_in", rate=low * truth, low=low * truth, high=high * truth)
    assert f"which {word} the truth" in tab.words


def test_a_report_is_kept_shown_in_the_index_and_followed_by_a_new_truth(capsys):
    tab = surveyed()
    result = tab.page.attempt.result
    tab.do("hand_in", **by_hand(result))
    assert "does not follow" not in tab.words
    assert tab.do("hand_in", rate=1, low=1, high=1).reloaded().words == tab.words
    exec(tab.page.snippet(), {})
    assert f"detected {result.detected}" in capsys.readouterr().out
    assert Tab(tab.page.lab_link).text("detected") == tab.text("detected")

    tab.do("new_challenge").do("run")
    assert tab.page.attempt.result.settings.rate != result.settings.rate
    assert tab.page.attempt.target == TARGETS[1]
    entry = Progress(tab.stores["device"])["challenge"]
    assert [answer.correct for answer in entry.answers] == [True]
    assert Tab("page=lessons", **tab.stores).text("progress-challenge") == "Finished"
    assert "of the best exposure" in Tab("page=lessons&view=report", **tab.stores).words


def test_the_design_is_scored_against_the_best():
    for design, score in ((best_design(TARGETS[0]), "100%"), (Design(), "2%")):
        assert surveyed(design).do("hand_in", rate=0, low=0, high=1e300).text("score") == score


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (("", "1", "2"), "Rate: Give a number"),
        (("0.3", "<b>", "2"), "From: “<b>” is not a number"),
        (("0.3", "0.2", "12 stars"), "Answer in planets per star"),
        (("-0.3", "-0.4", "0.7"), "cannot be negative"),
        (("0.3", "0.4", "0.2"), "wrong way round"),
        (("0.3", "0.05", "0.05"), "not a ± error"),
    ],
)
def test_an_unreadable_report_gets_a_question_and_reveals_nothing(typed, problem):
    tab = surveyed().do("hand_in", **dict(zip(("rate", "low", "high"), typed, strict=True)))
    assert problem in tab.text("problem")
    assert tab.text("truth") is None
    assert f'value="{typed[2]}"' in tab.html


def test_each_field_shows_its_reading_and_an_ambiguous_one_must_be_settled():
    tab = surveyed().do("draft_report", field="rate", value="1,248/5000")
    choice = "Which do you mean? 0.25 planets per star 0.00025 planets per star"
    assert tab.text("report-rate-reading") == choice
    assert "Do you mean" in tab.do("hand_in", rate="1,248/5000", low=0, high=1).text("problem")
    tab.do("draft_report", field="rate", value="1,248/3,042")
    assert tab.text("report-rate-reading") == "= 0.41 planets per star"
    assert "reported 0.41 per star" in tab.do("hand_in", rate="1,248/3,042", low=0, high=1).words


def test_a_published_report_keeps_the_mark_that_it_got():
    tab = surveyed()
    tab.do("hand_in", **by_hand(tab.page.attempt.result))
    assert tab.text("superseded") is None
    device = tab.stores["device"]
    device["progress/challenge"] = device["progress/challenge"].replace(
        '"correct": true', '"correct": false'
    )
    back = Tab(LINK, device=device)
    assert "your mark stands: not right" in back.text("superseded")
    assert "follows from your data." not in back.words


def test_a_report_that_was_published_with_an_ambiguous_entry_still_opens():
    tab = stored(Attempt(seed=7, typed={"rate": "1,248/5000", "low": "0", "high": "1"}).record())
    assert (tab.notices, tab.page.attempt.report) == ("", RateReport(0.00025, 0, 1))


def test_a_design_just_over_the_budget_is_not_said_to_cost_all_of_it():
    tab = Tab(LINK).set(noise_ppm=160, season_days=200, stars=20_008)
    assert "costs 100.02 of your 100 credits. That is over budget." in tab.text("spent")


def test_numbers_are_read_as_people_type_them():
    tab = surveyed().do("hand_in", rate="1/4", low="0,2", high=" 3e-1 per star")
    assert tab.page.attempt.report == RateReport(0.25, 0.2, 0.3)


@pytest.mark.parametrize("target", TARGETS)
def test_the_hint_is_accepted_and_each_slip_gets_its_reply(target):
    for seed in range(12):
        design = Design(stars=(500, 1500, 5000)[seed % 3], noise_ppm=130, season_days=300)
        result = run_survey(HiddenUniverse(seed).survey(design, target))
        count, exposure = result.detected, result.exposure
        reports = [RateReport.exact(result)]
        if count:
            ends = [(math.sqrt(count) + sign) ** 2 / exposure for sign in (-1, 1)]
            reports.append(RateReport(count / exposure, *ends))
        for report in reports:
            assert all(verdict.correct for verdict in report.judge(result).values()), (seed, count)
        if count >= 5:
            slips = {
                "68%": by_hand(result, steps=1),
                "no width": by_hand(result, steps=0),
                "too wide": by_hand(result, steps=4),
                "number of stars": by_hand(result, divisor=design.stars),
                "for the count": by_hand(result, divisor=1),
            }
            for reply, numbers in slips.items():
                assert reply in RateReport(**numbers).judge(result)["interval"].reply
            assert "n/N" in RateReport(**slips["number of stars"]).judge(result)["rate"].reply


@pytest.mark.parametrize(
    ("season", "limit", "words"),
    [(25, 0, "0 ± 0"), (10, 3.8, "Your limit follows"), (10, 3.8, "exactly the prior")],
)
def test_a_survey_that_finds_nothing_is_asked_for_a_limit(season, limit, words):
    tab = surveyed(Design(stars=500, season_days=season))
    assert list(tab.page.fields) == ["high"]
    assert words in tab.do("hand_in", high=limit).words
    assert not NONSENSE.search(tab.words)


@pytest.mark.parametrize(
    "damage",
    [
        {"seed": -1},
        {"seed": "7"},
        {"design": {"stars": 40_000}},
        {"typed": {"rate": 1}},
        {"number": -1},
    ],
)
def test_a_damaged_attempt_is_reported_and_not_overwritten_by_opening(damage):
    record = Attempt(seed=7).record() | damage
    tab = stored(record)
    assert "cannot be restored" in tab.notices
    assert Progress(tab.stores["device"])["challenge"].attempt == record


def test_a_damaged_entry_is_left_alone_and_the_challenge_still_works():
    tab = Tab(LINK, device={"progress/challenge": "{"})
    assert "left untouched" in tab.notices
    assert tab.do("run").do("hand_in", rate=0, low=0, high=1).text("truth")
    assert tab.stores["device"] == {"progress/challenge": "{"}
