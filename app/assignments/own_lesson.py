"""A preset's own questions as a lesson, with one part for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from markupsafe import Markup

from occurrence.digits import format_count, format_exposure
from occurrence.errors import InputError
from occurrence.presets import Preset
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ..exercises.own import own_exercises
from ..lessons import Figure, Lesson, Part
from ..lessons.progress import OWN_FOLDER
from ..plots.planet_map import PLANET_MAP
from ..plots.posterior import POSTERIOR
from ..text.own_text import as_markdown, one_line
from ..text.prose import blocks

_MOST_CONTROLS = 3


class _OwnPart(Part[SurveyResult]):
    def compute(self, settings: SurveySettings) -> SurveyResult:
        return run_survey(settings)

    def figures(self) -> Sequence[Figure]:
        posterior = POSTERIOR.for_survey(self.result, self.hidden, ghost=self.before)
        return Figure("map", PLANET_MAP.update(self.result, self.hidden)), Figure(
            "posterior", posterior
        )

    def readout(self) -> str:
        result, stars = self.result, self.result.settings.stars
        found = f"A search of {stars:,} stars finds **{format_count(result.detected, 'planet')}**."
        worth = f" It is worth **{format_exposure(result.exposure)}** stars."
        return found if self.hidden.exposure else found + worth

    def snippet(self) -> str:
        return ""


@dataclass(frozen=True)
class OwnLesson(Lesson):
    preset: Preset

    @classmethod
    def of(cls, preset: Preset) -> Self:
        if not preset.questions:
            raise InputError(f"The preset “{preset.title}” has no questions to set.")
        return cls(0, one_line(preset.title), "Questions from your teacher.", OWN_FOLDER, preset)

    @cached_property
    def parts(self) -> Sequence[type[Part[Any]]]:
        questions = [*zip(self.preset.questions, own_exercises(self.preset), strict=True)]
        return [
            type(
                "OwnPart",
                (_OwnPart,),
                {
                    "key": exercise.key,
                    "title": f"Question {number} of {len(questions)}",
                    "start": self.preset.settings,
                    "control_keys": [*dict(own.change)][:_MOST_CONTROLS],
                    "exercise": exercise,
                },
            )
            for number, (own, exercise) in enumerate(questions, 1)
        ]

    @property
    def heading(self) -> str:
        return self.title

    def prose(self, step: str, **context: Any) -> tuple[Markup, Markup]:
        is_question = any(part.key == step for part in self.parts)
        words = as_markdown(self.preset.note) if is_question else "That was the last question."
        return blocks(words), Markup()
