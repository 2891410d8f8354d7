"""A vote by show of hands, which the lecturer types in. It needs no room and no network."""

import json
from dataclasses import dataclass
from typing import NamedTuple

from occurrence.errors import InputError

from ..exercises import Choices
from ..session.messages import json_object, only_texts
from .ballot import Ballot, letter
from .room import Poll, Step, Topic, Vote

MOST_HANDS = 1000  # in one round
GUESSES = 6
_LONGEST_ENTRY = 60
_PREFIX = "hands/"


class Box(NamedTuple):
    name: str
    text: str


class Row(NamedTuple):
    """The hands for one choice, or for one `guess` that was called out."""

    hands: Box
    guess: Box | None


@dataclass
class Hands:
    """The counts for one topic. They are kept as typed, in the storage of the `tab`."""

    tab: dict[str, str]
    topic: Topic

    def __post_init__(self) -> None:
        self._key, self._ballot = _PREFIX + self.topic.name, Ballot.from_content(self.topic.content)
        self._typed = only_texts(json_object(self.tab.get(self._key))) or {}
        self._read()

    @property
    def rows(self) -> list[Row]:
        """The boxes of the latest round."""
        return self._rows(self.poll.round)

    def enter(self, box: str, text: str) -> None:
        boxes = {each.name for row in self.rows for each in row if each}
        if self.poll.is_open and box in boxes:
            self._keep(box, text[:_LONGEST_ENTRY])

    def go_to(self, step: Step) -> None:
        if self.problem and step > self.poll.step:
            raise InputError(self.problem)
        self._keep("step", step.name)

    def _keep(self, name: str, text: str) -> None:
        self._typed[name] = text
        self.tab[self._key] = json.dumps(self._typed)
        self._read()

    def _read(self) -> None:
        """Set `poll` to what can be counted, and `problem` to why anything else cannot."""
        step = Step.__members__.get(self._typed.get("step", ""), Step.FIRST_VOTE)
        self.poll, self.problem = Poll(0, self.topic, step), ""
        for round_, votes in enumerate(self.poll.rounds[: self.poll.round + 1]):
            for index, row in enumerate(self._rows(round_)):
                try:
                    if count := _count(row.hands.text, MOST_HANDS - len(votes)):
                        vote = Vote(
                            self._ballot.read(row.guess.text if row.guess else str(index)), 0
                        )
                        votes.update({f"{index}-{hand}": vote for hand in range(count)})
                except InputError as error:
                    name = f"Guess {index + 1}" if row.guess else letter(index)
                    self.problem = self.problem or f"{name}: {error}"

    def _rows(self, round_: int) -> list[Row]:
        def box(name: str, otherwise: str = "") -> Box:
            return Box(name, self._typed.get(name, otherwise))

        answer = self._ballot.answer
        if isinstance(answer, Choices):
            return [Row(box(f"hands-{round_}-{n}"), None) for n in range(len(answer.options))]
        # The second round starts from the first one's guesses.
        return [
            Row(box(f"hands-{round_}-{n}"), box(f"guess-{round_}-{n}", box(f"guess-0-{n}").text))
            for n in range(GUESSES)
        ]


def _count(text: str, most: int) -> int:
    digits = text[:_LONGEST_ENTRY].strip() or "0"
    if not digits.isdecimal():
        raise InputError("The number of hands must be a whole number, such as 12.")
    if int(digits) > most:
        raise InputError(f"A round can hold {MOST_HANDS:,} hands in all.")
    return int(digits)
