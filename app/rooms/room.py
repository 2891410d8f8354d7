"""A room at one moment, and the names by which browsers know it."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

from ..exercises import Stage
from .ballot import Ballot

IDLE_HOURS = 6
KEPT_DAYS = 7
MOST_VOTERS = 500
TOO_LATE = "Your last vote arrived after the voting had closed, so it is not counted."
CODE_LENGTH = 6
# Consonants only, so that no code spells a word; none looks like a digit.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"


class Step(IntEnum):
    """How far the voting on one question has got. Showing a round closes it."""

    FIRST_VOTE = 0
    FIRST_SHOWN = 1
    SECOND_VOTE = 2
    BOTH_SHOWN = 3


class Vote(NamedTuple):
    """`serial` counts a browser's votes, so that one that is sent again cannot undo a later one."""

    value: Any
    serial: int


@dataclass(frozen=True)
class Topic:
    """What a lecturer's page puts to the class: a question, or the experiment.

    `name` is the same for every link to it, at whatever stage. `content` holds the answer.
    """

    name: str
    link: str
    content: Mapping[str, Any]
    stage: Stage


@dataclass(frozen=True)
class Poll:
    """A topic in a room. Each of the two `rounds` holds the votes by voter, in order of arrival."""

    number: int
    topic: Topic
    step: Step = Step.FIRST_VOTE
    rounds: tuple[dict[str, Vote], dict[str, Vote]] = field(default_factory=lambda: ({}, {}))

    @cached_property
    def ballot(self) -> Ballot | None:
        """`None` for the experiment."""
        return Ballot.from_content(self.topic.content) if self.topic.content else None

    @property
    def round(self) -> int:
        """The index of the latest round."""
        return int(self.step >= Step.SECOND_VOTE)

    @property
    def votes(self) -> Mapping[str, Vote]:
        return self.rounds[self.round]

    @property
    def revealed(self) -> bool:
        return self.topic.stage >= Stage.OBSERVED

    @property
    def is_open(self) -> bool:
        """Whether votes are accepted. The experiment accepts them at any stage."""
        voting = self.step in (Step.FIRST_VOTE, Step.SECOND_VOTE) and not self.revealed
        return voting or not self.topic.content


@dataclass(frozen=True)
class Room:
    """`owner` is the digest of the lecturer's key. `poll` is what the phones show, if anything."""

    code: str
    owner: str
    version: int
    ended: bool
    poll: Poll | None


class PastRoom(NamedTuple):
    """An earlier room of this lecturer's, last used at the time `touched` [s since 1970]."""

    code: str
    touched: float
    questions: int

    @property
    def when(self) -> str:
        return f"{datetime.fromtimestamp(self.touched, UTC):%a %d %b, %H:%M} UTC"


def new_secret() -> str:
    return secrets.token_hex(16)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def code_for(key: str) -> str:
    """The code that students type. The key cannot be worked out from it."""
    number = int(digest("code", key), 16)
    return "".join(
        _LETTERS[number // len(_LETTERS) ** n % len(_LETTERS)] for n in range(CODE_LENGTH)
    )


def is_code(text: str) -> bool:
    return len(text) == CODE_LENGTH and set(text) <= set(_LETTERS)
