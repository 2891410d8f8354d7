"""A 95% interval should miss one time in twenty."""

from collections.abc import Mapping
from typing import ClassVar

from occurrence.digits import format_number
from occurrence.inference.distribution import TAIL
from occurrence.lesson_models.by_hand import binomial_count
from occurrence.lesson_models.promise import SoundModel, Trial, run_experiment
from occurrence.settings.common import next_seed

from ...exercises import Number, Question, Slip, exercise
from ...session.actions import action
from .experiment import ExperimentPart

_SURVEYS = 100


@exercise("how-many-miss", "A hundred universes")
def how_many_miss(trial: Trial) -> Question | None:
    if trial.coverage.done > 1:
        return None
    expected, scatter = binomial_count(2 * TAIL, _SURVEYS)
    first = "This one has already missed" if trial.misses else "One hit proves nothing"

    def outcome() -> str:
        misses = run_experiment(trial.settings.but(repeats=_SURVEYS)).misses
        luck = "an unlucky draw" if abs(misses - expected) > 2 * scatter else "ordinary scatter"
        aside = "" if misses == expected else f" The difference from {expected:g} is {luck}."
        return f"This time the number that miss is {misses}.{aside}"

    return Question(
        prompt=f"This 95% interval {'misses' if trial.misses else 'holds'} the truth, and the "
        f"model behind it is exactly right. You now survey **{_SURVEYS}** universes. How many of "
        "the intervals do you expect to *miss* the truth?",
        answer=Number(
            expected,
            "intervals",
            margin=1,
            out_of=_SURVEYS,
            slips=[
                Slip(
                    0,
                    f"{first}, and even with the right model the count varies by chance. An "
                    "interval that never missed would be needlessly wide.",
                ),
                Slip(
                    expected / 2, "That is one side only. An interval can be too high or too low."
                ),
                Slip(_SURVEYS - expected, "That is how many should hold the truth."),
                Slip(
                    _SURVEYS / 2,
                    "About half of the *medians* are too high, but most of their intervals still "
                    "reach the truth.",
                ),
            ],
        ),
        hint="How much of its probability does each posterior put outside the interval?",
        solution=f"Each interval leaves out {TAIL:.1%} on either side, so {expected:g} in "
        f"{_SURVEYS} should miss. That number is itself a count, and scatters by about "
        f"{format_number(scatter, 1)} from one batch to the next.",
        change={"repeats": _SURVEYS},
        outcome=outcome,
    )


class ThePromise(ExperimentPart):
    key, title = "promise", "What an interval promises"
    start = SoundModel()
    control_keys = ("repeats",)
    exercise = how_many_miss
    on_paper = None  # the later questions say that 95% of the intervals hold
    buttons: ClassVar[Mapping[str, str]] = {"draw_again": "Draw again"}

    @action
    def draw_again(self) -> None:
        seed = self.controls.settings.seed
        self.controls.change({"seed": next_seed(seed)})
