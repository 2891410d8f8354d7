"""The votes on a card's question, as the projector may show them."""

from dataclasses import dataclass
from typing import NamedTuple

from ..exercises import Choices, Number
from ..plots.guesses import guesses_alone, with_guesses
from ..plots.plot import Drawing
from .ballot import Ballot, letter
from .hands import Hands
from .room import MOST_VOTERS, Poll, Step


class Key(NamedTuple):
    """What the clicker's forward key does next."""

    label: str
    action: str


class Bar(NamedTuple):
    """One choice, with its count and its share in each round that is shown."""

    letter: str
    label: str
    right: bool
    rounds: list[tuple[int, float]]


@dataclass
class Tally:
    """`poll` is at the card's own stage. It is `elsewhere` if the phones show something else."""

    poll: Poll
    code: str
    elsewhere: bool = False
    hands: Hands | None = None
    """What the lecturer has typed, if the vote is by show of hands."""
    piled: bool = False
    """Whether the guesses are drawn on one of the page's plots."""

    @property
    def ballot(self) -> Ballot:
        assert self.poll.ballot
        return self.poll.ballot

    @property
    def problem(self) -> str:
        if self.hands:
            return self.hands.problem
        full = self.poll.is_open and len(self.poll.votes) >= MOST_VOTERS
        return f"The room is full: it counts {MOST_VOTERS} browsers." if full else ""

    @property
    def shown(self) -> list[list[float]]:
        """The values of each round on show. While the class votes, there are none."""
        poll = self.poll
        if poll.is_open:
            return []
        first, second = ([vote.value for vote in votes.values()] for votes in poll.rounds)
        if second and poll.round:
            return [first, second]
        return [first] if first else []

    @property
    def onward(self) -> Key | None:
        """What the forward key does, or `None` if the card decides.

        A round without votes is skipped.
        """
        if self.elsewhere:
            return Key("Ask the phones", "lead_room")
        if self.poll.is_open and (self.poll.votes or self.problem):
            return Key("Show both" if self.poll.round else "Show the votes", "show_votes")
        if self.poll.step == Step.FIRST_SHOWN and not self.poll.revealed:
            return Key("Vote again", "vote_again")
        return None

    @property
    def can_undo(self) -> bool:
        return self.poll.step > Step.FIRST_VOTE and not self.poll.revealed

    @property
    def bars(self) -> list[Bar]:
        answer, shown = self.ballot.answer, self.shown
        assert isinstance(answer, Choices)
        return [
            Bar(
                letter(index),
                option.label,
                self.poll.revealed and option.key == answer.correct,
                [(each.count(index), each.count(index) / max(len(each), 1)) for each in shown],
            )
            for index, option in enumerate(answer.options)
        ]

    @property
    def right(self) -> list[int]:
        """How many were right, in each round that is shown."""
        return [sum(self.ballot.mark(value).correct for value in each) for each in self.shown]

    def piled_on(self, drawing: Drawing) -> Drawing:
        self.piled = True
        return with_guesses(drawing, self.shown, self._answer) if self.shown else drawing

    def piled_alone(self) -> Drawing:
        """The guesses on an axis of their own, for when none of the page's plots can show them."""
        number = self.ballot.answer
        assert isinstance(number, Number)
        scale = 100 if number.share else 1
        rounds = [[scale * value for value in each] for each in self.shown]
        return guesses_alone(rounds, None if self._answer is None else scale * self._answer)

    @property
    def _answer(self) -> float | None:
        return self.ballot.right_value if self.poll.revealed else None
