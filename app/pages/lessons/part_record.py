"""Keeping a part's exercise in the browser, and restoring it."""

import json
from collections.abc import Callable
from dataclasses import asdict, replace

from occurrence.errors import InputError
from occurrence.settings import Settings

from ...exercises import Attempt, Card, Stage
from ...exercises.attempt import Marked
from ...lessons.progress import Answer, Progress
from ...session.messages import json_object
from ...session.visit import Visit
from ...text.prose import plain

_IN_TAB = "attempt/"


class PartRecord:
    """Stores an attempt twice: in the tab, to survive a reload, and in the saved progress.

    A tab replaces the saved attempt only if it was showing that attempt, or has got further. So a
    tab left open, or a link from someone else, never undoes an answer.
    """

    def __init__(
        self, visit: Visit, key: str, card: Card, start: Settings, on_store: Callable[[], None]
    ) -> None:
        self._on_store = on_store
        self._visit, self._key, self._card, self._start = visit, key, card, start
        self._progress = Progress(visit.device)
        self._tab_key = _IN_TAB + key
        self._shown: Attempt | None = None
        self._withdrawn: Answer | None = None
        card.on_progress, card.on_answer = self._store, self._add_answer
        card.was_marked = self._was_marked

    @staticmethod
    def forget_all(visit: Visit) -> None:
        """Drop this tab's own attempts."""
        for key in [key for key in visit.tab if key.startswith(_IN_TAB)]:
            del visit.tab[key]

    @property
    def answered_elsewhere(self) -> bool:
        """Whether the progress holds an answer that is not the one on the card."""
        kept, shown = self._kept, self._card.attempt
        return bool(kept and kept.answered and not shown.answered)

    @property
    def withdrawn(self) -> Answer | None:
        """The stored answer, if its question is no longer asked and none has been given since."""
        return self._withdrawn if self.answered_elsewhere else None

    def resume(self) -> None:
        """Go back to the stored attempt, with the settings that belong to it."""
        card, record = self._card, self._progress[self._key].attempt
        own = self._own if self._visit.presenting else None
        problem = ""
        try:
            attempt = own or (None if record is None else Attempt.from_record(record, self._start))
            if attempt and attempt.begun:
                card.take_up(attempt)
                card.controls.show(card.its_settings)
        except InputError as error:
            problem = f"Your last attempt here cannot be restored. {error}"
        self._opened()
        if problem and not self.withdrawn:
            self._visit.notices.append(problem)

    def follow_link(self, keys: dict[str, str]) -> None:
        own = self._own
        if own and not own.begun:
            # A question that this tab has not begun follows the controls, wherever they are.
            own = Attempt(self._card.controls.settings)
        stored = [attempt for attempt in (own, self._kept) if attempt]
        self._visit.notices += self._card.follow_link(keys, stored)
        self._opened()

    @property
    def _kept(self) -> Attempt | None:
        return self._read(self._progress[self._key].attempt)

    @property
    def _own(self) -> Attempt | None:
        return self._read(json_object(self._visit.tab.get(self._tab_key)))

    def _read(self, record: object) -> Attempt | None:
        try:
            return Attempt.from_record(record, self._start)
        except InputError:
            return None

    def _opened(self) -> None:
        self._card.fall_back_on(self._start)
        attempt = self._shown = self._card.attempt
        if attempt.answered:
            self._find_mark()
        elif self.answered_elsewhere:
            self._find_withdrawn()
        if attempt.revealed:
            self._progress[self._key] = replace(self._progress[self._key], done=True)
        self._visit.tab[self._tab_key] = json.dumps(attempt.record())

    def _was_marked(self) -> bool:
        entry = self._progress[self._key]
        # The first release, which has no `changed`, recorded an answer only with its outcome.
        revealed = self._kept is not None and self._kept.revealed
        recorded = bool(entry.changed) or revealed
        return recorded and bool(entry.answers)

    def _find_mark(self) -> None:
        """Give the card the verdict that its answer got, if it would get another today."""
        entry = self._progress[self._key]
        try:
            today = self._marked_today()
        except InputError:
            self._card.as_marked = entry.answers[-1]
            return
        recorded = any(answer.same_words(today) for answer in entry.answers)
        if not recorded and self._card.stage == Stage.COMMITTED and not self._was_marked():
            self._add_answer()
        elif entry.answers and entry.answers[-1].prompt:  # a course system keeps no words
            given = entry.answer_most_like(today)
            self._card.as_marked = None if given.same_substance(today) else given

    def _find_withdrawn(self) -> None:
        kept, answers = self._kept, self._progress[self._key].answers
        assert kept
        try:
            self._card.pose_for(kept)
        except InputError:
            self._withdrawn = answers[-1] if answers else None

    def _marked_today(self) -> Marked:
        question, response = self._card.question, self._card.response
        assert question
        correct = question.answer.judge(response).correct
        return Marked(plain(question.prompt), question.answer.describe(response), correct)

    def _add_answer(self) -> None:
        entry = self._progress[self._key]
        answer = Answer(**asdict(self._marked_today()), after_reveal=entry.done)
        self._progress[self._key] = entry.with_answers(answer)

    def _store(self) -> None:
        attempt, kept, entry = self._card.attempt, self._kept, self._progress[self._key]
        self._visit.tab[self._tab_key] = json.dumps(attempt.record())
        if kept is None or kept == self._shown or _rank(attempt) >= _rank(kept):
            entry = entry.with_attempt(attempt.record())
        self._progress[self._key] = replace(entry, done=entry.done or attempt.revealed)
        self._shown = attempt
        self._on_store()


def _rank(attempt: Attempt) -> tuple[bool, bool, bool]:
    return attempt.answered, attempt.revealed, bool(attempt.response)
