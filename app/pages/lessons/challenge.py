"""The final challenge: design a survey, run it once, report a rate, and only then see the truth."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import replace

from occurrence.digits import format_beside, format_exposure
from occurrence.errors import InputError
from occurrence.lesson_models import challenge
from occurrence.lesson_models.challenge import Design
from occurrence.settings.common import LARGEST_SEED
from occurrence.survey import SurveySettings, expectation

from ...components.snippets import challenge_snippet
from ...exercises.arithmetic import LONGEST_RESPONSE
from ...exercises.rate_report import (
    BLANK,
    RateReport,
    fields_for,
    hint,
    needs_a_limit,
    worked_solution,
)
from ...lessons.progress import Answer, Progress
from ...plots.axes import padded
from ...plots.contours import contour_layers
from ...plots.planet_map import PLANET_MAP
from ...plots.plot import Drawing, outline
from ...plots.posterior import POSTERIOR
from ...sentences import region_in_words
from ...session.actions import action
from ...session.controls import Controls
from ...session.links import href
from ...session.visit import Visit
from ..page import Page
from .attempt import Attempt
from .progress_copy import ProgressCopy

_KEY = "challenge"
_CHANCES = (0.001, 0.003, 0.01, 0.03, 0.1)


class ChallengePage(Page):
    name, title, template = "lessons", "The final challenge", "lessons/challenge.html"
    rules, blank = challenge, BLANK

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.progress, self.copy = Progress(visit.device), ProgressCopy(visit)
        self.controls = Controls(Design(), lambda design: design)
        self.controls.watchers.append(self._redesign)
        self.problem = ""
        self._attempt = Attempt()
        self._stored: object = None
        if self.progress.is_damaged(_KEY):
            visit.notices.append(
                "Your stored challenge cannot be read, so it is left untouched and this one is not "
                "kept. The list of lessons lets you save or discard it."
            )
        self._follow_store()

    @property
    def attempt(self) -> Attempt:
        self._follow_store()
        return self._attempt

    @property
    def target_in_words(self) -> str:
        return region_in_words(self.attempt.target)

    @property
    def limit_only(self) -> bool:
        return needs_a_limit(self.attempt.result)

    @property
    def fields(self) -> Mapping[str, str]:
        return fields_for(self.attempt.result)

    @property
    def hint(self) -> str:
        return hint(self.attempt.result)

    @property
    def solution(self) -> str:
        return worked_solution(self.attempt.result)

    @property
    def cost(self) -> str:
        """With enough digits to tell a design that is just over the budget from one on it."""
        design = self.attempt.design
        exact = format_beside(design.cost, challenge.BUDGET)
        return f"{design.cost:.1f}" if design.affordable else exact

    @property
    def as_marked(self) -> Answer | None:
        """The published report's stored mark, if it would get another today."""
        attempt, answers = self.attempt, self.progress[_KEY].answers
        if not (attempt.report and answers and answers[-1].answers(self._prompt())):
            return None
        right = attempt.report.is_right(attempt.result)
        return None if answers[-1].correct == right else answers[-1]

    @property
    def unlucky(self) -> bool:
        """Whether even the exact interval misses the true rate."""
        result = self.attempt.result
        return not RateReport.exact(result).holds(result.true_rate)

    @property
    def lab_link(self) -> str:
        return href(page="lab", **self.attempt.result.settings.differences(SurveySettings()))

    def link(self) -> Mapping[str, object]:
        return {"view": _KEY}

    def handlers(self) -> Iterable[object]:
        return (self, self.controls) if self.attempt.seed is None else (self, self.copy)

    def snippet(self) -> str | None:
        attempt = self.attempt
        if attempt.hidden or attempt.seed is None:
            return None
        return challenge_snippet(attempt.design, attempt.target, attempt.seed)

    def planet_map(self) -> Drawing:
        attempt, universe = self.attempt, challenge.UNIVERSE
        if not attempt.hidden.exposure:
            return PLANET_MAP.update(attempt.result, attempt.hidden)
        # The contours are for one star, so they guide the design without giving its exposure.
        reference = attempt.design.survey(attempt.target).but(stars=Design().stars)
        layers = contour_layers(
            expectation(reference).universe_selection, reference.stars, _CHANCES
        )
        labels = layers.get("contour labels")
        reached = ", ".join(labels["text"]) if labels else "no contour"
        return Drawing(
            PLANET_MAP,
            {**layers, "region": outline(attempt.target.period, attempt.target.radius)},
            padded(universe.period),
            padded(universe.radius),
            f"The target is {self.target_in_words}. The chance of detection reaches {reached}.",
            labels={"region": "Your target"},
        )

    def posterior(self) -> Drawing:
        attempt = self.attempt
        result, report = attempt.result, attempt.report
        assert report
        drawing = POSTERIOR.update(
            result.posterior,
            truth=result.true_rate,
            ghost=attempt.best_result.posterior,
            ghost_label="Best design",
            reach=min(max(1.5 * result.true_rate, 1.05 * report.high), 5 * result.true_rate),
        )
        reported = [report.high] if self.limit_only else [report.low, report.high]
        ends = {"x": [end for end in reported if end <= drawing.x[1]]}
        labels = {**drawing.labels, "guess": "Your limit" if self.limit_only else "Your interval"}
        return replace(drawing, layers={**drawing.layers, "guess": ends}, labels=labels)

    @action
    def fill_with_stars(self) -> None:
        if self.attempt.seed is None:
            self.controls.change(self.attempt.design.with_the_rest_on_stars().values())

    @action
    def run(self) -> None:
        if self.attempt.seed is None:
            drawn = replace(self.attempt, seed=secrets.randbelow(LARGEST_SEED + 1))
            self._keep(Attempt.from_record(drawn.record()))

    @action
    def draft_report(self, field: str, value: str) -> None:
        attempt = self.attempt
        if attempt.seed is not None and not attempt.report and field in self.fields:
            self._keep(replace(attempt, draft={**attempt.draft, field: value[:LONGEST_RESPONSE]}))

    @action
    def hand_in(self, high: str, rate: str = "", low: str = "") -> None:
        attempt = self.attempt
        if attempt.seed is None or attempt.report:
            return
        given = {"rate": rate, "low": low, "high": high}
        typed = {key: text[:LONGEST_RESPONSE] for key, text in given.items()}
        result = attempt.result
        try:
            report = RateReport.read(typed, result)
        except InputError as error:
            self._keep(replace(attempt, draft=typed))
            self.problem = str(error)
            return
        answer = Answer(self._prompt(), report.describe(result), report.is_right(result))
        self._keep(replace(attempt, typed=typed, draft={}), answer)

    @action
    def new_challenge(self) -> None:
        if self.attempt.report:
            self._keep(Attempt(self.attempt.number + 1))

    def _prompt(self) -> str:
        attempt, result = self.attempt, self.attempt.result
        share = attempt.design.share_of_best(attempt.target)
        return (
            f"For {self.target_in_words}, your design reached {share:.0%} of the best exposure: "
            f"n = {result.detected:,} and E = {format_exposure(result.exposure)}. What is the rate?"
        )

    def _redesign(self, before: Design) -> None:
        self._keep(replace(self._attempt, design=self.controls.settings))

    def _keep(self, attempt: Attempt, *answers: Answer) -> None:
        entry = self.progress[_KEY].with_answers(*answers)
        done = entry.done or bool(answers)
        self.progress[_KEY] = replace(entry.with_attempt(attempt.record()), done=done)
        self._stored = self.progress[_KEY].attempt
        self._show(attempt)

    def _follow_store(self) -> None:
        """Load any change made by another tab, so that the survey cannot be run twice."""
        stored = self.progress[_KEY].attempt
        if stored == self._stored:
            return
        self._stored = stored
        try:
            self._show(Attempt() if stored is None else Attempt.from_record(stored))
        except InputError as error:
            self.visit.notices.append(
                f"Your last challenge cannot be restored, and a new one will replace it. {error}"
            )

    def _show(self, attempt: Attempt) -> None:
        self._attempt, self.problem = attempt, ""
        self.controls.show(attempt.design)
