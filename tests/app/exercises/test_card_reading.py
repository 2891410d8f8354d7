"""The card shows how it reads an entry, and stored answers keep the marks that they got."""

import json

import pytest
from support.tab import Tab, opened

HOW_MANY = "page=lessons&lesson=2&part=how-many"
KEY = "progress/stars_to_exposure/how-many"


def test_the_reading_follows_the_typing_and_is_what_is_committed():
    tab = opened(1, "region").do("draft", value="1,248/3,")
    assert tab.do("draft", value="1,248/3,042").text("answer-reading") == "= 0.41 planets per star"
    assert "You predict: 0.410 per star" in tab.do("commit", value="1,248/3,042").words


def test_two_readings_are_offered_and_neither_is_committed_until_one_is_chosen():
    tab = Tab("question=more-stars").do("commit", value="1/2")
    half, literal = tab.page.card.question.answer.blank.readings("1/2")
    assert (tab.page.card.stage, literal.value) == (0, 0.5)
    assert f'data-action="draft" data-value="{half.value:g}"' in tab.html
    assert tab.do("commit", value=half.value).do("observe").text("feedback").startswith("Right")


@pytest.mark.parametrize(
    ("question", "typed"),
    [("more-stars", "half"), ("double-the-rate", "the same"), ("blur-the-radii", "the same")],
)
def test_a_question_about_a_change_takes_words(question, typed):
    tab = Tab(f"question={question}").do("commit", value=typed).do("observe")
    assert tab.text("feedback").startswith("Right")


def stored_earlier(typed, response, correct, stage):
    """A browser in which an earlier release read `typed` as `response`."""
    entry = json.loads(Tab(HOW_MANY).do("commit", value="1").stores["device"][KEY])
    entry["attempt"] |= {"response": typed, "stage": stage}
    entry["answers"][0] |= {"response": response, "correct": correct}
    return entry | {"done": stage != "committed"}


@pytest.mark.parametrize("stage", ["committed", "observed"])
@pytest.mark.parametrize(
    ("typed", "response", "correct"),
    [("2.379", "2,379 planets", True), ("5%", "5.0%", False), ("2379", "2,379 planets", False)],
)
def test_a_stored_answer_keeps_its_mark_however_it_would_be_read_today(
    typed, response, correct, stage
):
    entry = stored_earlier(typed, response, correct, stage)
    tab = Tab(HOW_MANY, device={KEY: json.dumps(entry)})
    assert tab.notices == ""
    assert response in tab.words
    for each in (tab.do("observe"), tab.reloaded()):
        assert each.text("feedback") == f"{'Right' if correct else 'You said'}: {response}."
        assert "marking has changed" in each.text("superseded")
    assert json.loads(tab.stores["device"][KEY])["answers"] == entry["answers"]


def test_an_ambiguous_prediction_that_was_never_marked_goes_back_into_the_box():
    entry = stored_earlier("2.379", "", True, "committed") | {"answers": []}
    del entry["changed"]
    tab = Tab(HOW_MANY, device={KEY: json.dumps(entry)})
    assert (tab.notices, tab.page.part.card.response) == ("", "2.379")
    assert "Which do you mean?" in tab.text("answer-reading")


def test_an_answer_with_more_digits_than_the_solution_is_said_to_be_the_same_number():
    def feedback(typed):
        tab = opened(1, "region").do("commit", value=typed).do("observe").do("explain")
        assert "1,248 / 5,000 = 0.250" in tab.text("solution")
        return tab.text("feedback")

    assert feedback("0.2496") == "Right: 0.2496 per star. That rounds to 0.250 per star."
    assert feedback("0.25") == "Right: 0.250 per star."
    assert feedback("0.2512") == "Right: 0.2512 per star."
