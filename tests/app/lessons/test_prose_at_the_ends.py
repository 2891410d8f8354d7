"""Sentences that describe a figure, checked against what is drawn at the ends of its controls."""

import pytest
from support.corners import corners
from support.tab import Tab, opened


def draws(plot, layer):
    return lambda tab: layer in tab.drawings[plot].layers


@pytest.mark.parametrize(
    ("lesson", "part", "words", "holds"),
    [
        (5, "false-events", "which the upper plot shows", lambda tab: "level ridge" in tab.words),
        (8, "beyond", "The band widens", lambda tab: "Extrapolated to" in tab.text("readout")),
        (9, "one-at-a-time", "Look at the kept", lambda tab: len(tab.page.part.result.rates) > 1),
        (10, "stellar-radii", "The grey curve shows", draws("posterior", "half done")),
        (10, "eta-earth", "An envelope so wide says", draws("rate", "envelope")),
    ],
)
def test_a_lesson_points_only_at_what_is_drawn(lesson, part, words, holds):
    tab, said = opened(lesson, part).do("skip"), set()
    for corner in [{}, *corners(tab.page.part), tab.page.part.start.values()]:
        tab.page.part.controls.change(corner)
        said.add(says := words in tab.do("refresh").words)
        assert says == holds(tab), corner
    assert said == {True, False}


def test_the_tour_calls_a_planet_earth_sized_and_hidden_only_if_it_is():
    tab = Tab("page=tour&scene=2&step=3").set(guess=10)
    assert "Earth-sized" in tab.text("tour-words")
    assert "Earth-sized" not in tab.set(radius=11).text("tour-words")
    assert "stands out" in tab.do("tour_on").text("tour-words")
    assert "only noise" in tab.set(radius=1).text("tour-words")
    assert "only noise" not in tab.set(noise=0).text("tour-words")
