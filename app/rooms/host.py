"""The lecturer's side of a room: whatever this tab presents, the phones follow."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from occurrence.errors import InputError

from ..exercises import Card, Choices, Stage
from ..session.actions import action
from ..session.rooms import Pending, Watch
from ..session.sharing import SharedLink, shared_link
from ..session.visit import Download, Visit
from .ballot import Ballot
from .experiment import Experiment
from .hands import Hands
from .results import results_csv
from .room import (
    IDLE_HOURS,
    KEPT_DAYS,
    PastRoom,
    Poll,
    Room,
    Step,
    Topic,
    code_for,
    digest,
    new_secret,
)
from .tally import Tally

if TYPE_CHECKING:
    from .store import Store

DIALOG = "room"
_KEY, _PRESENTED = "room/key", "room/presented"
_PAST, _BY_HANDS = "room/past/", "room/by-hands"
_PACE = 0.2  # seconds between redraws of the projector, while votes pour in


class Host:
    """The browser's storage holds the room's key, which is in no link and on no page.

    Only a tab in presenter mode leads the room, so the lecturer can look ahead in another. It
    updates the room only when its own topic changes, so reloading an old tab does not change what
    the phones show. While it votes `by_hands`, it keeps its questions off the phones.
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
        self.about_to_end = False
        """Whether the dialog is asking if the room should really end."""
        self._hands: Hands | None = None
        self._listed: set[str] = set()
        self._past: list[PastRoom] = []

    @property
    def possible(self) -> bool:
        """Whether this site has rooms at all."""
        return self._visit.site.rooms is not None

    @property
    def live(self) -> bool:
        return self.room is not None and not self.room.ended

    @property
    def by_hands(self) -> bool:
        return self._visit.presenting and _BY_HANDS in self._visit.tab

    @property
    def has_question(self) -> bool:
        return self._card is not None

    @property
    def unasked(self) -> bool:
        """Whether the card has a question that came up by itself, which the class is not asked."""
        voting = self.by_hands or (self.live and self._visit.presenting)
        if not voting or self._card is None:
            return False
        return self._card.question is not None and not self._card.chosen

    @property
    def past(self) -> list[PastRoom]:
        """This browser's earlier rooms that still have results, the latest first."""
        return sorted(self._past, key=lambda room: -room.touched)

    @property
    def busy(self) -> bool:
        loading = self._watch is not None and not self._watch.loaded
        return loading or bool(self._tasks)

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

    def finish_tasks(self) -> None:
        """Take what the store has done so far. Whatever it does later brings another redraw."""
        while self._tasks and self._tasks[0][0].done():
            future, then = self._tasks.pop(0)
            with self._visit.noting_errors():
                result = future.result()
                if then:
                    then(result)

    def follow(self, subject: Card | Experiment | None, link: Callable[[], str]) -> None:
        """Call this before each redraw. Without a room it costs next to nothing."""
        visit = self._visit
        self.can_ask = subject is not None
        self._keep_watch(bool(self._key) and (visit.presenting or visit.dialog == DIALOG))
        self.about_to_end = self.about_to_end and self.live and visit.dialog == DIALOG
        if self._card:
            self._card.tally = None
        self._card = subject if isinstance(subject, Card) else None
        self._topic = self.poll = self._hands = None
        asked = None if self.unasked else subject
        if self._card and self.by_hands:
            topic = _topic(asked, link) if asked else None
            self._hands, asked = Hands(visit.tab, topic) if topic else None, None
        if self.room and self.live and visit.presenting:
            self._topic = _topic(asked, link) if asked else None
            self._announce()
            self._find_poll(self.room)
        if self._card:
            self._show_votes_on(self._card)
        self._list_past_rooms()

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
                if self._key:
                    self._visit.device[_PAST + code_for(self._key)] = self._key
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
        self._visit.tab.pop(_BY_HANDS, None)
        self.ask_the_class()

    @action
    def ask_the_class(self) -> None:
        if self._card and not self._card.chosen:
            self._card.draft(self._card.response)

    @action
    def toggle_hands(self) -> None:
        visit = self._visit
        if self.by_hands:
            del visit.tab[_BY_HANDS]
        else:
            visit.tab[_BY_HANDS], visit.presenting = "yes", True
            self.ask_the_class()
        visit.dialog = ""

    @action
    def count_hands(self, box: str, value: str) -> None:
        if self._hands:
            self._hands.enter(box, value)

    @action
    def hide_invitation(self) -> None:
        self._visit.dialog = ""

    @action
    def ask_to_end_room(self) -> None:
        self.about_to_end = True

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
    def download_votes(self, code: str = "") -> None:
        """`code` names an earlier room."""
        visit = self._visit
        key = visit.device.get(_PAST + code) if code else self._key
        if key is None:
            raise InputError("This browser has no such room. It may have expired.")
        name = f"votes-{code_for(key)}.csv"

        def save(polls: list[Poll]) -> None:
            visit.download = Download(
                name, results_csv(polls, visit.site.room_url or visit.address)
            )

        self._submit(lambda store, _: store.results(key), then=save)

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
            phones_follow = same is not None and same.topic.stage == topic.stage
            self.elsewhere = not phones_follow and not self._tasks  # a task may yet move them

    def _show_votes_on(self, card: Card) -> None:
        if self._hands:
            self.poll, self.elsewhere = self._hands.poll, False
        poll = self.poll
        card.tally = Tally(poll, code_for(self._key), self.elsewhere, self._hands) if poll else None
        card.hold(bool(poll and any(poll.rounds)))

    def _list_past_rooms(self) -> None:
        """Look them up each time that the dialog opens, and forget those that are gone."""
        device = self._visit.device
        if self._visit.dialog != DIALOG:
            self._listed = set()
            return
        keys = {name: key for name, key in device.items() if name.startswith(_PAST)}

        def keep(found: dict[str, PastRoom | None]) -> None:
            self._past = [room for room in found.values() if room]
            for name, room in found.items():
                if room is None:
                    device.pop(name, None)

        if keys.keys() - self._listed:
            self._listed = set(keys)
            self._submit(lambda store, _: {n: store.past_room(k) for n, k in keys.items()}, keep)

    def _go_to(self, step: Step) -> None:
        if self._hands:
            self._hands.go_to(step)
        elif topic := self._topic:
            self._submit(lambda store, key: store.go_to(key, topic.name, step))

    def _submit(
        self, task: Callable[["Store", str], Any], then: Callable[[Any], None] | None = None
    ) -> None:
        if self._watch:
            key = self._key
            self._tasks.append((self._watch.submit(lambda store: task(store, key)), then))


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
    if (poll := room.poll) is None:
        return room.ended
    return room.ended, poll.number, poll.step, poll.topic.stage, any(poll.rounds)
