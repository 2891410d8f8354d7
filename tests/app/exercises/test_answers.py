import pytest
from support.printed import numbers_in

from occurrence.errors import InputError
from occurrence_app.exercises import Choices, Number, Option, Slip

RATE = Number(0.65, "per star", slips=[Slip(0.016, "naive"), Slip(0.66, "too near to tell")])


@pytest.mark.parametrize("typed", ["0.65", "0,65", ".65", "65%", "2/3", "6.5e-1", " 0.65 "])
def test_numbers_are_read_as_people_type_them(typed):
    assert RATE.judge(typed).correct


def test_a_slip_gets_its_own_reply_and_other_errors_a_direction():
    assert RATE.judge("0.016").reply == "naive"
    assert RATE.judge("3").reply == "That is too high."
    assert RATE.judge("0.3").reply == "That is too low."


def test_a_slip_that_lands_on_the_answer_is_dropped():
    assert [slip.reply for slip in RATE.distinct_slips] == ["naive"]


@pytest.mark.parametrize(
    ("typed", "question"), [("9,038", "9038 or 9.038"), ("", "number first"), ("lots", "not a num")]
)
def test_an_unclear_entry_gets_a_question_and_no_mark(typed, question):
    with pytest.raises(InputError, match=question):
        Number(3038).judge(typed)


def test_a_number_may_be_typed_with_its_unit():
    assert RATE.judge("0.65 per star").correct
    assert Number(121, "stars").judge("121 Stars").correct


@pytest.mark.parametrize(
    ("answer", "typed", "echo"),
    [
        (Number(1592, "planets"), "3,038", "3,038 planets"),
        (Number(1, "stars"), "E = 1 star", "1 star"),
        (Number(0.25, "per star"), "1/4", "0.250 per star"),
        (Number(0.25, "per star"), "0.26251", "0.26251 per star"),
        (Number(0.5, share=True), "52.4", "52.4%"),
    ],
)
def test_an_answer_is_echoed_with_every_digit_that_was_marked(answer, typed, echo):
    assert answer.describe(typed) == echo


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [
        (0.1049, ["0.10", "0.105"], ["0.11", "0.099"]),
        (0.125, ["0.12", "0.13"], ["0.14", "0.11"]),
        (1249, ["1200", "1.2k", "1250"], ["1000", "1300"]),
        (0.0996, ["0.10"], ["0.099"]),
    ],
)
def test_an_answer_that_is_right_to_two_or_more_digits_is_right(value, right, wrong):
    answer = Number(value, tolerance=0.001)
    assert [typed for typed in (*right, *wrong) if answer.judge(typed).correct] == right


def test_an_exact_count_may_not_be_rounded():
    answer = Number(124, "planets", tolerance=0, margin=0.5, exact=True)
    assert [answer.judge(typed).correct for typed in ("124", "120")] == [True, False]


@pytest.mark.parametrize("share", [False, True])
def test_a_printed_answer_lies_within_its_printed_range(share):
    for value in range(1005, 9999, 37):
        answer = Number(value / 1e4, tolerance=0.002, share=share)
        low, high = numbers_in(answer.tolerance_in_words)
        assert low <= numbers_in(answer.right_answer)[0] <= high, answer


def test_a_shortcut_by_hand_widens_the_range_on_its_own_side():
    answer = Number(0.52, tolerance=0, margin=0.05, by_hand=[0.5], slips=[Slip(0.46, "inside")])
    marks = [answer.judge(typed).correct for typed in ("0.44", "0.45", "0.57", "0.58")]
    assert (marks, answer.distinct_slips) == ([False, True, True, False], [])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Number(0.65, "per star", tolerance=0.12), "Accept 0.58 to 0.72 per star."),
        (Number(2763, "planets", tolerance=0.12), "Accept 2,440 to 3,090 planets."),
        (Number(5, "intervals", margin=1), "Accept 4 to 6 intervals."),
        (Number(0.99, share=True, tolerance=0, margin=0.025), "Accept 96.5% to 100%."),
        (Number(67, "planets", tolerance=0, margin=0.5, exact=True), "Accept only this number."),
    ],
)
def test_an_answer_states_its_tolerance(answer, words):
    assert answer.tolerance_in_words == words


def test_a_share_may_be_typed_in_per_cent():
    assert all(Number(0.45, share=True).judge(typed).correct for typed in ("45", "45%", "0.45"))


def test_only_a_listed_choice_is_marked():
    choices = Choices([Option("a", "A", "not a"), Option("b", "B", "not b")], "b")
    assert (choices.judge("a").reply, choices.judge("b").correct) == ("not a", True)
    with pytest.raises(InputError):
        choices.judge("c")


def test_a_huge_negative_answer_is_echoed_briefly():
    assert Number(1).describe("-1e300") == "−1.00 × 10³⁰⁰"
