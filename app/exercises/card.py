"""One student's progress through one exercise: predict, commit, observe and explain."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from occurrence.errors import InputError
from occurrence.settings import Settings, read_number

from ..hidden import Hidden
from ..plots.plot import Drawing
from ..session.actions import action
from ..session.controls import Controls
from ..session.linked_settings import prefixed, take_prefixed
from ..session.links import one_of
from ..text.prose import plain
from .answers import Number, Placement, Verdict
from .arithmetic import LONGEST_RESPONSE
from .attempt import Attempt, Marked, Stage
from .question import Exercise, Question

# A committed answer is private to the student, so links have no COMMITTED stage.
_LINKED_STAGES = {"predict": Stage.PREDICT, "reveal": Stage.OBSERVED, "explain": Stage.EXPLAINED}


class Votes(Protocol):
    """A class's votes on a card's question."""

    def piled_on(self, drawing: Drawing) -> Drawing: ...


class Card:
    """The question follows `controls` until the student commits, and then it freezes.

    Where the exercise does not apply to the settings, the last question that did apply stays, and
    so does what it hides. `question` is `None` only if there was none. `on_progress` is called
    whenever there is something new to store, and `on_answer` just before that when an answer is
    committed. While a room votes on the question, `tally` holds the votes. If the response was
    given to an earlier version of the question, `as_marked` holds the verdict that it got then.
    `was_marked` says whether there is such a verdict for a response that can no longer be read.
    """

    chosen = True
    """Whether the question was asked for. One that came up by itself is not put to a class."""

    def __init__(
        self,
        controls: Controls[Any, Any],
        exercise: Exercise[Any],
        on_progress: Callable[[], None] = lambda: None,
    ) -> None:
        self.controls, self.on_progress = controls, on_progress
        self.on_answer: Callable[[], None] = lambda: None
        self.was_marked: Callable[[], bool] = lambda: False
        self.tally: Votes | None = None
        self.begin(exercise)
        controls.watchers.append(self._on_move)

    def begin(self, exercise: Exercise[Any]) -> None:
        self.exercise, self.stage = exercise, Stage.PREDICT
        self.response = self.problem = self._outcome = ""
        self._held = False
        self.as_marked: Marked | None = None
        self.asked_with: Settings = self.controls.settings
        self.asked_about = self.controls.result
        self.question = exercise.pose(self.asked_about)

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.asked_with, self.stage, self.response)

    @property
    def hidden(self) -> Hidden:
        waiting = self.question and self.stage < Stage.OBSERVED
        return self.question.hides if self.question and waiting else Hidden.NOTHING

    @property
    def before(self) -> Any:
        """The result from before the question's change, while the changed settings are shown."""
        if self.question and self.question.change and self.stage >= Stage.OBSERVED:
            return self.asked_about if self.controls.settings == self._changed() else None
        return None

    @property
    def its_settings(self) -> Settings:
        """The settings that the card's text refers to at its present stage."""
        return self._changed() if self.stage >= Stage.OBSERVED else self.asked_with

    @property
    def departures(self) -> dict[str, Any]:
        """The settings in which the page differs from the card, with the card's value of each."""
        if self.question is None:
            return {}
        return self.its_settings.differences(self.controls.settings)

    @property
    def outcome(self) -> str:
        """The sentence that describes the outcome. Empty while the page shows other settings."""
        return "" if self.stage < Stage.OBSERVED or self.departures else self._outcome

    @property
    def verdict(self) -> Verdict | None:
        """`None` until the student has seen the outcome, or if they never answered."""
        if self.question and self.response and self.stage >= Stage.OBSERVED:
            if self.as_marked:
                return Verdict(self.as_marked.correct, "")
            return self.question.answer.judge(self.response)
        return None

    @property
    def only_remarked(self) -> bool:
        """Whether `as_marked` was given to this very question, under earlier rules of marking."""
        marked, question = self.as_marked, self.question
        return bool(marked and question and marked.answers(plain(question.prompt)))

    @property
    def placement(self) -> Placement | None:
        answer = self.question.answer if self.question else None
        return answer.placement if isinstance(answer, Number) else None

    @property
    def guess(self) -> float | None:
        with suppress(InputError):
            if self.question and isinstance(self.question.answer, Number) and self.placement:
                return self.question.answer.blank.read(self.response)
        return None

    def places_on(self, element: str) -> bool:
        return self.placement is not None and self.placement.plot == element

    def with_guess(self, element: str, drawing: Drawing) -> Drawing:
        """`drawing` with the student's guess added, if `element` is the plot on which it is placed.

        The x axis is widened to cover every possible guess.
        """
        if self.placement is None or not self.places_on(element):
            return drawing
        room = min(drawing.x[0], self.placement.low), max(drawing.x[1], self.placement.high)
        guess = {} if self.guess is None else {"guess": {"x": [self.guess]}}
        drawing = replace(drawing, x=room, layers={**drawing.layers, **guess})
        return self.tally.piled_on(drawing) if self.tally else drawing

    def hold(self, held: bool) -> None:
        """A question that a class has begun to answer is frozen, like one that is committed."""
        if held and not self._held:
            self.draft(self.response)
        self._held = held

    @action
    def draft(self, value: str) -> None:
        if self.stage == Stage.PREDICT:
            self.response, self.problem = value[:LONGEST_RESPONSE], ""
            self.on_progress()

    @action
    def place_guess(self, x: str, **_elsewhere: str) -> None:
        self.draft(f"{read_number(x):.3g}")

    @action
    def commit(self, value: str = "") -> None:
        if self.question is None or self.stage != Stage.PREDICT:
            return
        self.draft(value)
        try:
            self.question.answer.judge(self.response)
        except InputError as error:
            self.problem = str(error)
            return
        self.as_marked = None
        self.on_answer()
        self._reach(Stage.COMMITTED if self.question.predict_first else Stage.OBSERVED)

    @action
    def observe(self) -> None:
        """Apply the change, or show what was hidden. An uncommitted answer is dropped."""
        if self.question is None or self.stage >= Stage.OBSERVED:
            return
        self._set_controls(self.question.change)
        if self.stage == Stage.PREDICT:
            self.response = ""
        self._reach(Stage.OBSERVED)

    @action
    def explain(self) -> None:
        if self.stage == Stage.OBSERVED:
            self._reach(Stage.EXPLAINED)

    @action
    def step_back(self) -> None:
        """Undo the presenter's last step. A committed answer stays committed."""
        if self.stage == Stage.EXPLAINED:
            self._reach(Stage.OBSERVED)
        elif self.stage == Stage.OBSERVED and self.question:
            self._undo_change()
            committed = self.response and self.question.predict_first
            self._reach(Stage.COMMITTED if committed else Stage.PREDICT)

    @action
    def show_its_settings(self) -> None:
        self.controls.show(self.its_settings)
        self.on_progress()

    @action
    def retry(self) -> None:
        self._undo_change()
        if self.exercise.pose(self.controls.result) is None:
            self.controls.show(self.asked_with)
        self.begin(self.exercise)
        self.on_progress()

    def link(self) -> dict[str, object]:
        """The link's keys for the question and its stage. The page adds its own settings."""
        stage = [name for name, each in _LINKED_STAGES.items() if each <= self.stage][-1]
        return {"stage": stage, **prefixed("asked", self.asked_with, self.controls.settings)}

    @staticmethod
    def keys_in(query: dict[str, str]) -> dict[str, str]:
        """Remove from `query` the keys that `link` writes, and return them."""
        ours = [key for key in query if key == "stage" or key.startswith("asked.")]
        return {key: query.pop(key) for key in ours}

    def follow_link(self, keys: dict[str, str], stored: Iterable[Attempt]) -> list[str]:
        """Show the link's question, and return a sentence for each fault in the link.

        The link decides the question and whether it is revealed. If one of the `stored` attempts
        matches it in both respects, the student's answer is restored from the first such attempt.
        """
        asked, problems = take_prefixed("asked", keys, self.controls.settings)
        try:
            stage = _LINKED_STAGES[one_of(_LINKED_STAGES, keys.get("stage", "predict"), "stage")]
            linked = Attempt(asked or self.controls.settings, stage)
            self.take_up(linked)
            for own in stored:
                if own.settings == linked.settings and own.revealed == linked.revealed:
                    self.take_up(replace(own, stage=stage) if own.revealed else own)
                    break
        except InputError as error:
            problems.append(str(error))
        return problems

    def follow_controls(self) -> None:
        """Ask about the page's settings, if the exercise applies to them."""
        if question := self.exercise.pose(self.controls.result):
            self.question = question
            self.asked_with, self.asked_about = self.controls.settings, self.controls.result
        else:
            self._keep_question()

    def fall_back_on(self, settings: Settings) -> None:
        """If no question applies to the page's settings, ask the one for `settings`."""
        if self.question is None:
            with suppress(InputError):
                self.take_up(Attempt(settings))
                self._keep_question()

    def take_up(self, attempt: Attempt) -> None:
        """Restore `attempt` without moving the controls. On an `InputError`, nothing changes."""
        result, question = self.pose_for(attempt)
        self.asked_with, self.asked_about, self.question = attempt.settings, result, question
        self.stage, self.response, self.problem = attempt.stage, attempt.response, ""
        if question and self.stage == Stage.COMMITTED and not self._can_mark(question, attempt):
            self.stage = Stage.PREDICT  # nothing was shown, so they may say what they meant
        self.as_marked = None
        self._outcome = question.outcome() if question and attempt.revealed else ""

    def pose_for(self, attempt: Attempt) -> tuple[Any, Question | None]:
        """The result and the question of `attempt`, or an `InputError` if it does not fit them."""
        if attempt.settings == self.asked_with:
            result, question = self.asked_about, self.question
        else:
            result = self.controls.compute(attempt.settings)
            question = self.exercise.pose(result)
        if question is None and attempt != Attempt(self.controls.settings):
            raise InputError("This question makes no sense at the settings that it names.")
        if question and self._needs_checking(question, attempt):
            question.answer.judge(attempt.response)
        return result, question

    def _needs_checking(self, question: Question, attempt: Attempt) -> bool:
        """Whether the response must be one that `question` takes today."""
        committed = attempt.stage == Stage.COMMITTED
        if isinstance(question.answer, Number) and attempt.response:
            # One that cannot be read any more is asked for again, or keeps the mark that it got.
            return attempt.revealed and not self.was_marked()
        return committed or attempt.answered

    def _can_mark(self, question: Question, attempt: Attempt) -> bool:
        try:
            question.answer.judge(attempt.response)
        except InputError:
            return self.was_marked()
        return True

    def _changed(self) -> Settings:
        assert self.question
        change = self.question.change
        return self.asked_with.but(**change) if change else self.asked_with

    def _undo_change(self) -> None:
        keys = self.question.change if self.question else ()
        self._set_controls({key: getattr(self.asked_with, key) for key in keys})

    def _set_controls(self, values: Mapping[str, object]) -> None:
        """Apply `values`, keeping the student's other settings.

        If those make the values invalid, nothing changes, and `departures` reports the difference.
        """
        if values:
            with suppress(InputError):
                self.controls.show(self.controls.settings.but(**values))

    def _reach(self, stage: Stage) -> None:
        assert self.question
        self.stage, self.problem = stage, ""
        if stage == Stage.OBSERVED:
            self._outcome = self.question.outcome()
        self.on_progress()

    def _on_move(self, before: object) -> None:
        if not (self._held and self.stage == Stage.PREDICT):
            self._follow(before)
        elif self._share_of_change_made() >= 1:
            self.response = ""
            self._reach(Stage.OBSERVED)
        else:
            self.on_progress()

    def _follow(self, before: object) -> None:
        if self.stage == Stage.PREDICT:
            self.follow_controls()
            if self.response:
                self.on_progress()
        elif self.stage == Stage.COMMITTED and self._share_of_change_made() >= 1:
            self._reach(Stage.OBSERVED)

    def _keep_question(self) -> None:
        """The page has left the question behind. If it shows the outcome, that counts as a skip."""
        if self.question and self._share_of_change_made() >= 1:
            self.response = ""
            self._reach(Stage.OBSERVED)

    def _share_of_change_made(self) -> float:
        """How much of the question's change the student has made by hand: 0 is none, 1 is all."""
        shares = []
        for key, target in (self.question.change if self.question else {}).items():
            start, now = getattr(self.asked_with, key), getattr(self.controls.settings, key)
            if isinstance(target, str):
                shares.append(float(now == target))
            elif target == start or key == "seed":
                shares.append(float(now != start))
            else:
                shares.append((now - start) / (target - start))
        return min(shares, default=0)
