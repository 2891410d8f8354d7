"""A student's page in a room. It follows the lecturer, and has no action that reveals anything."""

from collections.abc import Mapping

from occurrence.errors import InputError
from occurrence.lesson_models.class_experiment import CLASS_SURVEY, OwnSurvey
from occurrence.settings import read_number

from ...exercises.arithmetic import LONGEST_RESPONSE
from ...plots.class_intervals import CLASS_INTERVALS
from ...plots.guesses import own_guess
from ...rooms.ballot import letter
from ...rooms.experiment import own_survey, surveys_in
from ...rooms.room import CODE_LENGTH, TOO_LATE, Poll, Room, Vote, digest, is_code, new_secret
from ...session.actions import action
from ...session.messages import json_object, only_texts
from ...session.rooms import Pending, Watch
from ...session.visit import Visit
from ..page import Page
from .experiment import ExperimentPage

_BROWSER = "room/browser"
_OUTBOX = "room/last-vote"  # the browser writes this itself, before it sends the vote
_CLASS_PACE = 4.0  # seconds between redraws of the others' intervals


class RoomPage(Page):
    """A vote is shown as counted only once it has been read back from the disk."""

    name, heading, template = "room", "Live vote", "room/join.html"
    has_results = False
    settings, intervals, outbox = CLASS_SURVEY, CLASS_INTERVALS, _OUTBOX
    letter, own_guess = staticmethod(letter), staticmethod(own_guess)

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.code = self.problem = self.typed = ""
        self.room: Room | None = None
        self.loaded = False
        self.sending: Pending[None] | None = None
        self._unsent = only_texts(json_object(visit.device.get(_OUTBOX)))
        self._voter, self._round_shown = "", ""
        self.watch: Watch | None = None
        if "room" in query and visit.site.rooms:
            with visit.noting_errors():
                self.join_room(query["room"])

    @classmethod
    def open(cls, visit: Visit, query: Mapping[str, str]) -> Page:
        return (ExperimentPage if query.get("view") == "experiment" else cls)(visit, query)

    def link(self) -> Mapping[str, object]:
        return {"room": self.code} if self.code else {}

    def close(self) -> None:
        if self.watch:
            self.watch.close()

    def catch_up(self) -> None:
        """Take a snapshot of the room, so that everything in one redraw is consistent."""
        assert self.watch
        if not self.visit.device.get(_BROWSER):
            self.visit.device[_BROWSER] = new_secret()
        # The voter's id depends on the room, so it differs from one room to the next.
        self._voter = digest(self.code, self.visit.device[_BROWSER])[:20]
        finished = self.sending if self.sending and self.sending.done() else None
        self.loaded = self.watch.loaded
        self.room = self.watch.room
        if self.round_name != self._round_shown:
            self._round_shown, self.problem, self.typed = self.round_name, "", ""
        if finished:
            self.sending, self.problem = None, str(finished.exception() or "")
        if self.loaded and self._unsent:
            self._send_again(self._unsent)
        self.watch.pace = (
            _CLASS_PACE if self.counted and self.poll and not self.poll.ballot else None
        )

    @property
    def poll(self) -> Poll | None:
        return self.room.poll if self.room else None

    @property
    def round_name(self) -> str:
        """Identifies the round on show. A vote carries it, so that it cannot count in another."""
        return f"{self.code}-{self.poll.number}-{self.poll.round}" if self.poll else ""

    @property
    def counted(self) -> Vote | None:
        return self.poll.votes.get(self._voter) if self.poll else None

    @property
    def own_votes(self) -> list[Vote]:
        rounds = self.poll.rounds[: self.poll.round + 1] if self.poll else ()
        return [votes[self._voter] for votes in rounds if self._voter in votes]

    @property
    def guess(self) -> float | None:
        """The number typed in the box, which the slider shows too."""
        try:
            return self.poll.ballot.read(self.typed) if self.poll and self.poll.ballot else None
        except InputError:
            return None

    def surveys(self) -> tuple[list[OwnSurvey], int]:
        """The class's surveys, and the index of this student's own."""
        assert self.poll
        return surveys_in(self.poll), list(self.poll.votes).index(self._voter)

    @action
    def join_room(self, code: str) -> None:
        code = code.strip().upper()
        if not is_code(code):
            raise InputError(
                f"“{code[:20]}” is not a room's code. A code has {CODE_LENGTH} consonants."
            )
        if not (rooms := self.visit.site.rooms):
            return
        self.close()
        self.code, self.template = code, "room/phone.html"
        self.watch = rooms.watch(code, self.visit.refresh, self._own_part)

    @action
    def draft(self, value: str) -> None:
        self.typed = value[:LONGEST_RESPONSE]

    @action
    def place_guess(self, x: str, **_elsewhere: str) -> None:
        self.draft(f"{read_number(x):.3g}")

    @action
    def vote(self, round: str, serial: str, value: str = "") -> None:
        poll, self.problem = self.poll, ""
        try:
            if poll is None or self.watch is None or round != self.round_name:
                raise InputError(TOO_LATE)
            self.draft(value)
            cast = poll.ballot.read(value) if poll.ballot else own_survey(poll, self._voter)
            vote = Vote(cast, _serial(serial))
        except InputError as error:
            self.problem = str(error)
            return
        place = self.code, poll.number, poll.round, self._voter
        self.sending = self.watch.submit(lambda store: store.cast(*place, vote))

    def _send_again(self, last: dict[str, str]) -> None:
        """Resubmit a stored vote, in case the connection dropped while it was being sent."""
        self._unsent, counted = None, self.counted
        serial = last.get("serial", "")
        arrived = counted is not None and serial == str(counted.serial)
        if last.get("round") == self.round_name and not arrived:
            self.vote(self.round_name, serial, last.get("value", ""))

    def _own_part(self, room: Room) -> object:
        if (poll := room.poll) is None:
            return room.ended
        return room.ended, poll.number, poll.step, poll.topic.stage, poll.votes.get(self._voter)


def _serial(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 16):
        raise InputError("That vote could not be read. Please vote again.")
    return int(text)
