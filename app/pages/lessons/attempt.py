"""How far a student has got with the final challenge, as their browser keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from occurrence.errors import InputError
from occurrence.lesson_models.challenge import TARGETS, Design, HiddenUniverse, best_design
from occurrence.population import Region
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ...exercises.rate_report import BLANK, RateReport, fields_for
from ...hidden import Hidden
from ...session.messages import only_texts


@dataclass(frozen=True)
class Attempt:
    """`seed` is drawn when the survey is run, and `typed` is the report once it is handed in.

    Until then, `draft` holds what has been typed of it.
    """

    number: int = 0
    design: Design = field(default_factory=Design)
    seed: int | None = None
    typed: Mapping[str, str] | None = None
    draft: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def from_record(cls, record: object) -> Self:
        """The inverse of `record`. Raises an `InputError` if the record is invalid."""
        match record:
            case {
                "number": int(number),
                "design": dict(design),
                "seed": int() | None as seed,
                "typed": dict() | None as typed,
                **optional,
            } if 0 <= number < 10**6 and _report_is_sound(typed, seed):
                draft = only_texts(optional.get("draft")) or {}
                attempt = cls(number, Design(**design), seed, typed, draft)
            case _:
                raise InputError("The stored attempt is damaged.")
        if seed is not None:
            SurveySettings.setting("seed").read(seed)
            attempt.result, attempt.report  # noqa: B018 (each refuses what it cannot use)
        return attempt

    def record(self) -> dict[str, Any]:
        design = self.design.values()
        record = {"number": self.number, "design": design, "seed": self.seed, "typed": self.typed}
        return record | ({"draft": self.draft} if self.draft else {})

    @property
    def target(self) -> Region:
        return TARGETS[self.number % len(TARGETS)]

    @property
    def hidden(self) -> Hidden:
        if self.typed is not None:
            return Hidden.NOTHING
        unreported = Hidden.TRUTH | Hidden.POSTERIOR
        return unreported | Hidden.EXPOSURE if self.seed is None else unreported

    @cached_property
    def result(self) -> SurveyResult:
        return self._survey(self.design)

    @cached_property
    def report(self) -> RateReport | None:
        if self.typed is None:
            return None
        # A report that was published before the page offered a choice took the smaller reading.
        settled = {
            key: min(BLANK.readings(text), key=lambda reading: abs(reading.value)).text
            for key, text in self.typed.items()
            if key in fields_for(self.result)
        }
        return RateReport.read(settled, self.result)

    @property
    def best(self) -> Design:
        return best_design(self.target)

    @cached_property
    def best_result(self) -> SurveyResult:
        """What the best design would have found in the same universe."""
        return self._survey(self.best)

    def _survey(self, design: Design) -> SurveyResult:
        assert self.seed is not None
        return run_survey(HiddenUniverse(self.seed).survey(design, self.target))


def _report_is_sound(typed: object, seed: int | None) -> bool:
    """A report holds only texts, and there is none before the survey has run."""
    if typed is None:
        return True
    return seed is not None and bool(only_texts(typed))
