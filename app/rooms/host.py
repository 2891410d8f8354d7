"""The lecturer's side of a room: whatever this tab presents, the phones follow."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..exercises import Card, Choices, Stage
from ..session.actions import action
from ..session.rooms import Pending, Watch
from ..session.sharing import SharedLink, shared_link
from ..session.visit import Download, Visit
from .ballot import Ballot
from .experiment import Experiment
from .results import results_csv
from .room import IDLE_HOURS, KEPT_DAYS, Poll, Room, Step, Topic, code_for, digest, new_secret
from .tally import Tally

if TYPE_CHECKING:
    from .store import Store

DIALOG = "room"
_KEY, _PRESENTED = "room/key", "room/presented"
_PACE = 0.2  # seconds between redraws of the projector, while votes pour in


class Host:
    """The browser's storage holds the room's key, which is in no link and on no page.

    Only a tab in presenter mode leads the room, so the lecturer can look ahead in another. It
    updates the room only when its own topic changes, so reloading an old tab does not change what
    the phones show.
    """

    idle_hours, kept_days = IDLE_HOURS, KEPT_DAYS

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._watch: Watch | None = None
        self._tasks: list[tuple[Pending[Any], Callable[[Any], None] | None]] = []
        self._card: Card | None = None
        self._topic: Topic | None = None
        self._invitation = lru_cache(1)(lambda code: shared_link(visit, f"?room={code}"))
        self.room: Room | None = None
        self.poll: Poll | None = None
        """This tab's topic with its votes, while the room is live."""
        self.elsewhere = self.can_ask = False

    @property
    def possible(self) -> bool:
        """Whether this site has rooms at all."""
        return self._visit.site.rooms is not None

    @property
    def live(self) -> bool:
        return self.room is not None and not self.room.ended

    @property
    def busy(self) -> bool:
        return bool(self._tasks or (self._watch and not self._watch.loaded))

    @property
    def waiting(self) -> bool:
        """Whether the room is still being loaded or opened."""
        return self.room is None and self.busy

    @property
    def problem(self) -> str:
        return self._watch.problem if self._watch else ""

    @property
    def invitation(self) -> SharedLink:
        return self._invitation(code_for(self._key))

    def follow(self, subject: Card | Experiment | None, link: Callable[[], str]) -> None:
        """Call this before each redraw. Without a room it costs next to nothing."""
        visit = self._visit
        self.can_ask = subject is not None
        self._finish_tasks()
        self._keep_watch(bool(self._key) and (visit.presenting or visit.dialog == DIALOG))
        if self._card:
            self._card.tally = None
        self._card = subject if isinstance(subject, Card) else None
        self._topic = self.poll = None
        if self.room and self.live and visit.presenting:
            self._topic = _topic(subject, link) if subject else None
            self._announce()
            self._find_poll(self.room)
        if self._card:
            poll = self.poll
            self._card.tally = poll and Tally(poll, code_for(self._key), self.elsewhere)
            self._card.hold(bool(poll and any(poll.rounds)))

    def close(self) -> None:
        self._tasks.clear()
        self._keep_watch(False)

    @action
    def open_room(self) -> None:
        just_ended = self.room and self.room.ended and self._visit.dialog != DIALOG
        if just_ended or not self.possible:
            self._visit.dialog = DIALOG  # it offers the last room's results first, or says why not
            return
        if not (self.live or self.waiting):
            if not self.problem:  # the key may belong to a room that cannot be read just now
                self._visit.device[_KEY] = new_secret()
            self._keep_watch(True)
            self._submit(lambda store, key: store.open_room(key))
            if self._card and self._card.stage > Stage.PREDICT:
                self._card.retry()
        self._visit.dialog = DIALOG
        self.lead_room()

    @action
    def lead_room(self) -> None:
        self._visit.presenting = True
        self._visit.tab.pop(_PRESENTED, None)

    @action
    def hide_invitation(self) -> None:
        self._visit.dialog = ""

    @action
    def end_room(self) -> None:
        self._submit(lambda store, key: store.end_room(key))

    @action
    def show_votes(self) -> None:
        if self.poll:
            self._go_to(Step.BOTH_SHOWN if self.poll.round else Step.FIRST_SHOWN)

    @action
    def vote_again(self) -> None:
        self._go_to(Step.SECOND_VOTE)

    @action
    def undo_vote_step(self) -> None:
        if self.poll and self.poll.step:
            self._go_to(Step(self.poll.step - 1))

    @action
    def download_votes(self) -> None:
        visit, name = self._visit, f"votes-{code_for(self._key)}.csv"

        def save(polls: list[Poll]) -> None:
            visit.download = Download(
                name, results_csv(polls, visit.site.room_url or visit.address)
            )

        self._submit(lambda store, key: store.results(key), then=save)

    @property
    def _key(self) -> str:
        return self._visit.device.get(_KEY, "")

    def _keep_watch(self, wanted: bool) -> None:
        code = code_for(self._key) if wanted or self._tasks else None
        if self._watch and self._watch.code != code:
            self._watch.close()
            self._watch = None
        if code and not self._watch and (rooms := self._visit.site.rooms):
            self._watch = rooms.watch(code, self._visit.refresh, _apart_from_votes, _PACE)
        room = self._watch.room if self._watch else None
        self.room = room if room and room.owner == digest(self._key) else None

    def _announce(self) -> None:
        topic, tab = self._topic, self._visit.tab
        before, now = tab.get(_PRESENTED, ""), f"{topic.name} {topic.stage}" if topic else ""
        if now != before:
            tab[_PRESENTED] = now
            if topic:
                self._submit(lambda store, key: store.present(key, topic))
            else:
                self._submit(lambda store, key: store.withdraw(key, before.partition(" ")[0]))

    def _find_poll(self, room: Room) -> None:
        if topic := self._topic:
            same = room.poll if room.poll and room.poll.topic.name == topic.name else None
            self.poll = replace(same, topic=topic) if same else Poll(0, topic)
            self.elsewhere = not (self._tasks or (same and same.topic.stage == topic.stage))

    def _go_to(self, step: Step) -> None:
        if topic := self._topic:
            self._submit(lambda store, key: store.go_to(key, topic.name, step))

    def _submit(
        self, task: Callable[["Store", str], Any], then: Callable[[Any], None] | None = None
    ) -> None:
        if self._watch:
            key = self._key
            self._tasks.append((self._watch.submit(lambda store: task(store, key)), then))

    def _finish_tasks(self) -> None:
        while self._tasks and self._tasks[0][0].done():
            future, then = self._tasks.pop(0)
            with self._visit.noting_errors():
                result = future.result()
                if then:
                    then(result)


def _topic(subject: Card | Experiment, link: Callable[[], str]) -> Topic | None:
    if isinstance(subject, Experiment):
        stage = Stage.OBSERVED if subject.wrong_shape else Stage.PREDICT
        return Topic(f"experiment-{subject.run}", link(), {}, stage)
    if (question := subject.question) is None:
        return None
    # The part of the link that fixes the question. Its view and its stage may change under a vote.
    choices = question.answer.options if isinstance(question.answer, Choices) else ()
    labels = [option.label for option in choices]
    name = digest(subject.exercise.key, subject.asked_with, question.prompt, labels)
    return Topic(name, link(), Ballot.content_of(subject), subject.stage)


def _apart_from_votes(room: Room) -> object:
    poll = room.poll
    return room.ended, poll and (poll.number, poll.step, poll.topic.stage, any(poll.rounds))
