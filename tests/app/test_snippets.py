"""Export's Python "prints the page's numbers": every one that is not itself a setting."""

import re
from contextlib import redirect_stdout
from importlib.resources import files
from io import StringIO

import pytest
from support.corners import ends
from support.printed import NUMBER, last_place, value_of
from support.tab import Tab, opened

from occurrence.lesson_models.challenge import Design
from occurrence_app.lessons import course
from occurrence_app.lessons.progress import Entry, Progress
from occurrence_app.pages.lessons.attempt import Attempt

PARTS = {f"{n}-{part.key}": (n, part) for n, lesson in course().items() for part in lesson.parts}
CONVENTIONS = {"0", "1", "3", "7.1", "68%", "95%"}
"""Numbers that name a rule or a level, and are no result."""


def not_printed(snippet, words, given=()):
    """The numbers in `words` that are not `given`, and that `snippet` neither prints nor holds."""
    assert "occurrence_app" not in snippet
    with redirect_stdout(StringIO()) as output:
        exec(snippet, {})
    figures = re.findall(r"(?<![\w.])\d+\.?\d*(?:e[+-]?\d+)?", output.getvalue() + snippet)
    known = [*map(float, figures), *(abs(each) for each in given if not isinstance(each, str))]
    return [
        shown
        for shown in dict.fromkeys(NUMBER.findall(words))
        if shown not in CONVENTIONS
        and not any(abs(abs(value_of(shown)) - each) <= 0.51 * last_place(shown) for each in known)
    ]


def results_in_the_prose(tab):
    """The numbers that the page has filled in, as opposed to those that the author wrote."""
    page = tab.page
    source = (files("occurrence_app.lessons") / page.lesson.folder / f"{page.step}.md").read_text()
    written = set(NUMBER.findall(source))
    text = re.sub(r"<math.*?</math>|<[^>]*>", " ", " ".join(page.prose()), flags=re.S)
    return " ".join(each for each in NUMBER.findall(text) if each not in written)


@pytest.mark.parametrize("name", PARTS)
def test_a_part_s_snippet_prints_every_number_of_its_readout_and_prose(name):
    number, kind = PARTS[name]
    tab = opened(number, kind.key).do("skip")
    controls = tab.page.part.controls
    for change in ({}, *({key: ends(controls, key)[-1]} for key in kind.control_keys[:1])):
        words = f"{tab.set(**change).text('readout') or ''} {results_in_the_prose(tab)}"
        assert not not_printed(tab.page.snippet(), words, controls.settings.values().values())


@pytest.mark.parametrize("link", ["", "preset=repeated-gaps&period_min=10", "rate=0"])
def test_the_lab_s_snippet_prints_its_headline_its_fates_and_its_posterior(link):
    tab = Tab(f"{link}&view=fates")
    words = [tab.text(name) or "" for name in ("detected", "exposure", "median", "upper-limit")]
    words += [tab.page.drawing(name).summary for name in ("map", "posterior", "fates")]
    assert not not_printed(tab.page.snippet(), " ".join(words))


def test_the_lab_s_snippet_prints_the_coverage():
    tab = Tab("stars=300&view=repeats").do("repeat")
    tab.wait_for(lambda: not tab.page.repeats.ticket.active)
    assert not not_printed(tab.page.snippet(), tab.text("coverage"))


@pytest.mark.parametrize("pin", ["noise_ppm=90", "rate=0"])
def test_the_lab_s_snippet_prints_the_pin_and_repeats_of_earlier_settings(pin):
    tab = Tab(f"stars=300&view=repeats&{pin}").do("pin").set(rate=1.7)
    assert "repeat" not in tab.page.snippet()
    tab.do("repeat").wait_for(lambda: not tab.page.repeats.ticket.active)
    tab.set(stars=4000, noise_ppm=500)
    assert "For earlier settings" in tab.text("coverage")
    assert not not_printed(tab.page.snippet(), f"{tab.text('coverage')} {tab.text('pinned')}")


def test_the_challenge_s_snippet_prints_the_truth_the_score_and_both_surveys():
    device, design = {}, Design(stars=18_000, noise_ppm=160, season_days=220)
    Progress(device)["challenge"] = Entry(attempt=Attempt(design=design, seed=7).record())
    tab = Tab("page=lessons&view=challenge", device=device).do("hand_in", rate=0, low=0, high=1)
    comparison = re.search("Your design reached(.*)An interval's width", tab.words)[1]
    assert not not_printed(tab.page.snippet(), f"{tab.text('truth')} {comparison}")


def test_a_number_that_is_not_printed_is_noticed():
    assert not_printed("print(2 / 3)", "0.667, 67%, 0.66 and 121") == ["0.66", "121"]
