"""One total cannot separate planets from false events. A control sample can."""

from collections.abc import Sequence
from dataclasses import replace

from occurrence.lesson_models.by_hand import rate_less_false_events
from occurrence.lesson_models.control_sample import (
    EXPOSURE,
    ControlledCount,
    ControlSettings,
    count_with_control,
)

from ...exercises import Number, Placement, Question, Slip, exercise
from ...plots.posterior import POSTERIOR
from ...sentences import rate_in_words
from ..lesson import Figure, OnPaper, Part
from .plots import RIDGE

_SCALE = 4


@exercise("close-the-ridge", "A control sample")
def close_the_ridge(result: ControlledCount) -> Question | None:
    if result.settings.control_scale:
        return None
    after = count_with_control(result.settings.but(control_scale=_SCALE))
    count, control = result.settings.count, after.control_count
    false = control / _SCALE
    by_hand = rate_less_false_events(count, false, EXPOSURE)
    return Question(
        prompt=f"The survey has **{count}** events and an exposure of **{EXPOSURE:g}** stars. A "
        f"control sample **{_SCALE}** times as large turns up **{control}** events. Where will the "
        "rate settle?",
        answer=Number(
            after.rate.median,
            "per star",
            margin=min(0.05, 0.2 * by_hand),
            by_hand=[by_hand],
            placement=Placement("rate", 0, RIDGE.most_rate),
            slips=[
                Slip(count / EXPOSURE, "That is n/E, which takes every event for a planet."),
                Slip(
                    (count - control) / EXPOSURE,
                    f"The control is {_SCALE} times as large as the survey. Scale its count down "
                    "before you subtract it.",
                ),
                Slip(
                    0,
                    "The survey's events are not all false. Remember that the control sample is "
                    f"{_SCALE} times as large as the survey.",
                ),
                Slip(
                    false / EXPOSURE, "That is the rate of false events. The planets are the rest."
                ),
                Slip(
                    (count + false) / EXPOSURE, "False events are in the count already: subtract."
                ),
            ],
        ),
        hint="How many false events should a sample of the survey's own size hold?",
        solution=f"The control gives η ≈ m/c = {control}/{_SCALE} = {false:g}. That leaves about "
        f"{count - false:g} planets, so f ≈ {count - false:g}/{EXPOSURE:g} = "
        f"{by_hand:g}. The full posterior, which allows for the "
        f"scatter of both counts, gives {rate_in_words(after.rate)}.",
        change={"control_scale": _SCALE},
        outcome=lambda: f"The ridge closes to a peak, and the rate is {rate_in_words(after.rate)}.",
    )


class FalseEvents(Part[ControlledCount]):
    key, title = "false-events", "Counting the false events"
    start = ControlSettings()
    control_keys = ("control_scale", "count")
    exercise = close_the_ridge
    on_paper = OnPaper(
        "The events are planets and false events together. A control sample holds only false ones.",
        figures=("ridge", "rate"),
        ranges={"count": (15, 40)},
        tolerance=0.04,
    )

    def compute(self, settings: ControlSettings) -> ControlledCount:
        return count_with_control(settings)

    def figures(self) -> Sequence[Figure]:
        ridge = RIDGE.update(self.result)
        ghost = self.before.rate if self.before else None
        rate = POSTERIOR.update(self.result.rate, ghost=ghost, ghost_label="Without a control")
        return [Figure("ridge", ridge), Figure("rate", replace(rate, x=ridge.x))]

    def readout(self) -> str:
        result, rate = self.result, rate_in_words(self.result.rate)
        if not result.settings.control_scale:
            return (
                f"With no control, the rate of **{rate}** per star rests on a prior that expects "
                "hardly any false events."
            )
        return (
            f"The survey holds **{result.settings.count}** events and the control "
            f"**{result.control_count}**. The rate is **{rate}** per star."
        )

    def snippet(self) -> str:
        result = self.result
        return (
            "from occurrence.inference import false_event_posterior\n\n"
            f"rate = false_event_posterior(\n    {result.settings.count}, {EXPOSURE:g}, "
            f"control_count={result.control_count}, "
            f"control_scale={result.settings.control_scale!r}\n)\n"
            'print("median", rate.median, "interval", *rate.interval)\n'
        )
