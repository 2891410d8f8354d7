"""The Lab's card, which picks its own exercise to suit the settings."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from occurrence.errors import InputError
from occurrence.settings import Settings

from ..session.actions import action
from ..session.controls import Controls
from .attempt import Attempt, Stage
from .card import Card
from .lab.redraw import other_universes
from .question import Exercise

_MOST_STEPS_BACK = 20


class Deck(Card):
    """Shows the first of `exercises` that applies to the settings and has not been `passed`.

    An exercise that hides part of the page is offered only when the student asks for another
    question. An exercise that was asked for or begun is `chosen`, and stays for as long as it
    applies. If its answer has just been on the screen, it is asked of a new universe, and `redrawn`
    names the setting that was changed.
    """

    def __init__(
        self,
        controls: Controls[Any, Any],
        exercises: Sequence[Exercise[Any]],
        on_progress: Callable[[], None],
    ) -> None:
        self.exercises = {exercise.key: exercise for exercise in exercises}
        self.passed: list[str] = []
        self.chosen = False
        self._left: deque[tuple[Exercise[Any], Attempt, Settings]] = deque(maxlen=_MOST_STEPS_BACK)
        super().__init__(controls, exercises[0], on_progress)
        self.deal()

    def begin(self, exercise: Exercise[Any]) -> None:
        super().begin(exercise)
        self.redrawn = ""

    @property
    def outcome(self) -> str:
        """The outcome of a change gives its own numbers, so it stays when the sliders move on."""
        if self.attempt.revealed and self.question and self.question.change:
            return self._outcome
        return super().outcome

    @property
    def untouched(self) -> bool:
        """Whether the settings alone would bring up this question."""
        return not (self.chosen or self.passed)

    def deal(self, *, asked_for: bool = False, unseen: bool = False) -> None:
        self.chosen = asked_for
        fresh = [key for key in self.exercises if key not in self.passed]
        for key in [*fresh, *self.passed]:
            self.begin(self.exercises[key])
            question = self.question
            if question is None or (question.hides and not asked_for):
                continue
            answer_was_on_screen = unseen and question.redraw
            if not answer_was_on_screen or self._redraw(question.redraw):
                return

    def restock(self, exercises: Sequence[Exercise[Any]]) -> bool:
        """Offer `exercises` from now on, and return whether the present one must be replaced."""
        stock = {exercise.key: exercise for exercise in exercises}
        if stock != self.exercises:
            self.exercises = stock
            self.passed = [key for key in self.passed if key in stock]
            self._left.clear()
        return self.exercise not in exercises

    def turn_to(self, key: str) -> None:
        self.begin(self.exercises[key])
        self.chosen = True

    @action
    def draft(self, value: str) -> None:
        self.chosen = True
        super().draft(value)

    @action
    def next_question(self) -> None:
        self.next_question_at(self.controls.settings)

    def next_question_at(self, settings: Settings) -> None:
        self._left.append((self.exercise, self.attempt, self.controls.settings))
        if settings != self.controls.settings:
            self.controls.show(settings)
        self._pass()
        self.deal(asked_for=True, unseen=True)
        self.on_progress()

    @action
    def step_back(self) -> None:
        """From the start of a question, go back to the one before as it was left."""
        if self.attempt.revealed or not self._left:
            super().step_back()
            return
        exercise, attempt, settings = self._left.pop()
        self.controls.show(settings)
        self.turn_to(exercise.key)
        self.take_up(attempt)
        self.passed = [key for key in self.passed if key != exercise.key]
        self.on_progress()

    def link(self) -> dict[str, object]:
        if self.untouched:
            return {}
        keys = {"question": self.exercise.key, **super().link()}
        if not self.attempt.revealed:
            del keys["stage"]
        return keys

    def _redraw(self, key: str) -> bool:
        """Move to another universe in which the exercise applies, if one is found."""
        for settings in other_universes(self.controls.settings, key):
            with suppress(InputError):
                if self.exercise.pose(self.controls.compute(settings)):
                    self.controls.show(settings)
                    self.begin(self.exercise)
                    self.redrawn = key
                    return True
        return False

    def _pass(self) -> None:
        self.passed = [*(key for key in self.passed if key != self.exercise.key), self.exercise.key]

    def _reach(self, stage: Stage) -> None:
        self.chosen = True
        super()._reach(stage)

    def _follow(self, before: object) -> None:
        if self.attempt.begun:
            super()._follow(before)
        elif self._share_of_change_made() > 0:
            # The student made the change before answering and has seen the result: count a skip.
            self._pass()
            self.deal()
        else:
            if self.chosen:
                self.begin(self.exercise)
            if not (self.chosen and self.question):
                self.deal()
        self.on_progress()
