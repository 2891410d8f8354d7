"""One question, held against its entry in the answer key."""

import math

from answer_key.entries import Numeric
from support.marking import typed, wrong_responses
from support.printed import NUMBER, SLOPPY, words_of, wrong_sums
from support.tab import NONSENSE

from occurrence_app.text.prose import plain


def check(case, expected):
    question, answer = case.question, case.question.answer
    (_check_number if isinstance(expected, Numeric) else _check_choice)(answer, expected)
    replies = wrong_responses(answer)
    assert len(set(replies.values())) == len(replies), "two wrong answers share a reply"
    for response, reply in replies.items():
        verdict = answer.judge(response)
        assert (verdict.correct, verdict.reply) == (False, reply), f"{response} gets another reply"
    case.settings.but(**question.change)
    outcome = [question.outcome()] if question.predict_first else []
    for text in (question.prompt, question.hint, question.solution, *replies.values(), *outcome):
        assert text.strip(), "a text is empty"
        assert not NONSENSE.search(plain(text)), text
        assert not SLOPPY.search(words_of(text)), text
        assert not wrong_sums(text), wrong_sums(text)
        for phrase, true in expected.claims.items():
            assert true or phrase not in text, f"“{phrase}” is false here: {text}"


def _check_number(answer, expected):
    def near(value, target):
        return math.isclose(value, target, rel_tol=expected.within, abs_tol=1e-9)

    def accepted(number):
        return answer.judge(typed(answer, number)).correct

    assert expected.within < 0.2, "the key is too loose to notice a wrong answer"
    assert near(answer.value, expected.value), f"{answer.value} should be {expected.value}"
    assert expected.recipes, "the key gives no recipe"
    for number in (expected.value, *expected.recipes):
        assert accepted(number), f"{number} is refused for {answer.value}"
    for number in expected.refused:
        assert not accepted(number), f"{number} is accepted for {answer.value}"
    for printed in (answer.right_answer, *NUMBER.findall(answer.tolerance_in_words)):
        assert answer.judge(printed).correct, f"the printed “{printed}” is refused"
    for slip in answer.distinct_slips:
        known = [value for phrase, value in expected.slips.items() if phrase in slip.reply]
        assert len(known) == 1, f"the key needs one phrase for “{slip.reply}”"
        assert near(slip.value, known[0]), f"“{slip.reply}” is for {known[0]}, not {slip.value}"
    if answer.placement:
        assert answer.placement.low <= answer.value <= answer.placement.high, "it is off the plot"


def _check_choice(answer, expected):
    labels = [option.label for option in answer.options]
    assert sorted(labels) == sorted(expected.holds), f"the key does not have the labels {labels}"
    true = [label for label, holds in expected.holds.items() if holds]
    assert true == [answer.right_answer], f"“{answer.right_answer}” is marked right; true: {true}"
    for reply in wrong_responses(answer).values():
        assert any(phrase in reply for phrase in expected.claims), f"the key lacks “{reply}”"
