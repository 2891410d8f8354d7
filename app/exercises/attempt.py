"""How far a student has got with one question, in the form that a browser stores."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Self

from occurrence.errors import InputError
from occurrence.settings import Settings

from .arithmetic import LONGEST_RESPONSE

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Stage(IntEnum):
    PREDICT = 0
    COMMITTED = 1
    OBSERVED = 2
    EXPLAINED = 3


@dataclass(frozen=True)
class Marked:
    """An answer and its verdict, in the words that the student saw."""

    prompt: str
    response: str
    correct: bool

    def same_words(self, other: "Marked") -> bool:
        return (self.prompt, self.response) == (other.prompt, other.response)

    def same_substance(self, other: "Marked") -> bool:
        """Whether the verdicts and the questions' numbers agree, however they are worded."""
        return self.correct == other.correct and self.answers(other.prompt)

    def answers(self, prompt: str) -> bool:
        """Whether this was given to a question with the same numbers as `prompt`."""
        return set(_NUMBER.findall(self.prompt)) == set(_NUMBER.findall(prompt))


@dataclass(frozen=True)
class Attempt:
    """A response and its stage, with the `settings` of the question, needed to mark it."""

    settings: Settings
    stage: Stage = Stage.PREDICT
    response: str = ""

    @classmethod
    def from_record(cls, record: object, start: Settings) -> Self:
        """The inverse of `record`. Settings that the record lacks are taken from `start`."""
        match record:
            case {"stage": str(name), "response": str(response), "settings": dict(values)} if (
                name.upper() in Stage.__members__
            ):
                return cls(start.but(**values), Stage[name.upper()], response[:LONGEST_RESPONSE])
        raise InputError("The stored answer is damaged.")

    def record(self) -> dict[str, Any]:
        stage = self.stage.name.lower()
        return {"stage": stage, "response": self.response, "settings": self.settings.values()}

    @property
    def begun(self) -> bool:
        """Whether anything has been typed, chosen or shown."""
        return bool(self.response) or self.stage > Stage.PREDICT

    @property
    def answered(self) -> bool:
        return bool(self.response) and self.stage >= Stage.COMMITTED

    @property
    def revealed(self) -> bool:
        return self.stage >= Stage.OBSERVED
