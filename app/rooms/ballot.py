"""A question as a room keeps it, so that a phone needs no survey of its own to show it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Self

from occurrence.errors import InputError

from ..exercises import Card, Choices, Number, Option, Placement, Slip, Verdict
from ..exercises.arithmetic import LONGEST_RESPONSE

_LARGEST_GUESS = 1e15


@dataclass(frozen=True)
class Ballot:
    """A vote's value is the index of a choice, or a number. The texts are Markdown."""

    title: str
    prompt: str
    answer: Choices | Number
    solution: str

    @staticmethod
    def content_of(card: Card) -> dict[str, Any]:
        question = card.question
        assert question
        return asdict(
            Ballot(card.exercise.title, question.prompt, question.answer, question.solution)
        )

    @classmethod
    def from_content(cls, content: Mapping[str, Any]) -> Self:
        values = dict(content["answer"])
        answer: Choices | Number
        if "options" in values:
            answer = Choices([Option(**each) for each in values["options"]], values["correct"])
        else:
            values["slips"] = [Slip(**each) for each in values["slips"]]
            if values["placement"]:
                values["placement"] = Placement(**values["placement"])
            # Votes that were cast before rounding was allowed keep their marks.
            values.setdefault("exact", True)
            answer = Number(**values)
        return cls(content["title"], content["prompt"], answer, content["solution"])

    def read(self, typed: str) -> float:
        """The value of a vote. Neither the value nor any error depends on the right answer."""
        if isinstance(self.answer, Choices):
            if typed not in map(str, range(len(self.answer.options))):
                raise InputError("Choose one of the answers.")
            return int(typed)
        number = self.answer.blank.read(typed[:LONGEST_RESPONSE])
        if not abs(number) < _LARGEST_GUESS:
            raise InputError("That number is too large.")
        return number

    def describe(self, value: float) -> str:
        if isinstance(self.answer, Choices):
            return f"{letter(int(value))}. {self.answer.options[int(value)].label}"
        return self.answer.echo(value)

    def mark(self, value: float) -> Verdict:
        if isinstance(self.answer, Choices):
            return self.answer.judge(self.answer.options[int(value)].key)
        return self.answer.mark(value)

    @property
    def right_value(self) -> float:
        if isinstance(self.answer, Choices):
            return [option.key for option in self.answer.options].index(self.answer.correct)
        return self.answer.value


def letter(index: int) -> str:
    return chr(ord("A") + index)
