"""The responses with which a test answers a question."""

from occurrence_app.exercises import Number


def right_response(answer):
    return typed(answer, answer.value) if isinstance(answer, Number) else answer.correct


def wrong_responses(answer):
    """Each expected wrong answer, with the reply that is meant for it."""
    if isinstance(answer, Number):
        return {typed(answer, slip.value): slip.reply for slip in answer.distinct_slips}
    return {option.key: option.reply for option in answer.options if option.key != answer.correct}


def typed(answer, value):
    """With its unit, so that it has one reading."""
    return answer.blank.reading(float(f"{value:.6g}")).text
