"""An unknown recovery gives an envelope, which is not a 95% interval."""

from collections.abc import Sequence

from occurrence.digits import format_exposure, format_interval, format_percent
from occurrence.lesson_models.strip import Strip, StripSettings, leave_uncalibrated

from ...exercises import Choices, Option, Question, exercise
from ...hidden import Hidden
from ..lesson import Figure, OnPaper, Part
from .plots import ENVELOPE, RECOVERY


@exercise("read-the-envelope", "What the envelope holds")
def read_the_envelope(strip: Strip) -> Question | None:
    span = strip.envelope
    if strip.settings.strip < 0.05:
        return None
    blind, supposed, perfect = (
        format_percent(strip.inside(rate), 3)
        for rate in (span.at_exposure_min, strip.supposed, span.at_exposure_max)
    )
    return Question(
        prompt=f"The envelope is **{format_interval((span.low, span.high))}** per star. Suppose "
        "that someone measures the recovery in the strip, and works out the posterior. How much of "
        "it will lie inside the envelope?",
        answer=Choices(
            [
                Option(
                    "exactly",
                    "Exactly 95%: it is a 95% interval",
                    "Its two ends come from two different posteriors. No single posterior has "
                    "2.5% beyond each of them.",
                ),
                Option(
                    "less",
                    "It could be well under 95%",
                    "The ends were taken from the two extremes. No recovery in between puts more "
                    "than 2.5% of its posterior beyond either end.",
                ),
                Option("more", "Over 95%, but not all", ""),
                Option(
                    "all",
                    "All of it",
                    "The envelope covers every recovery, but not every Poisson fluctuation. Each "
                    "posterior still has tails that reach past it.",
                ),
            ],
            "more",
        ),
        hint="Take the blue curve. How much of it is beyond the left end? And beyond the right?",
        solution=f"It holds {blind} if the strip is blind, {perfect} if it is fully recovered, and "
        f"{supposed} at a recovery of {strip.settings.recovery:g}. The envelope contains every 95% "
        "interval that the strip allows, but the probability inside it depends on the unknown "
        "recovery.",
        hides=Hidden.OUTCOME,
        outcome=lambda: f"At a recovery of {strip.settings.recovery:g}, it holds {supposed}.",
    )


class Uncalibrated(Part[Strip]):
    key, title = "uncalibrated", "Where nobody has checked"
    start = StripSettings()
    control_keys = ("strip", "recovery")
    exercise = read_the_envelope
    on_paper = OnPaper(
        "Nobody knows what share of the transits in one strip is recovered. The envelope's lower "
        "end is the posterior's 2.5% point if all of them are recovered. Its upper end is the "
        "97.5% point if none is.",
        figures=("envelope",),
    )

    def compute(self, settings: StripSettings) -> Strip:
        return leave_uncalibrated(settings)

    def figures(self) -> Sequence[Figure]:
        return [
            Figure("strip", RECOVERY.update(self.result.settings)),
            Figure("envelope", ENVELOPE.for_strip(self.result)),
        ]

    def readout(self) -> str:
        span = self.result.envelope
        if not self.result.settings.strip:
            return (
                f"With no strip the exposure is known to be **{format_exposure(span.exposure_min)}"
                f"** stars, so **{format_interval((span.low, span.high))}** is an ordinary 95% "
                "interval."
            )
        words = (
            f"The exposure is between **{format_exposure(span.exposure_min)}** and "
            f"**{format_exposure(span.exposure_max)}** stars, and the envelope is "
            f"**{format_interval((span.low, span.high))}**."
        )
        if span.prior_sets_upper_end:
            words += " The prior sets its upper end."
        if not self.hidden.outcome:
            inside = format_percent(self.result.inside(self.result.supposed), 3)
            words += f" It holds **{inside}** of the blue curve."
        return words

    def snippet(self) -> str:
        return (
            "from occurrence.lesson_models.strip import StripSettings, leave_uncalibrated\n\n"
            f"strip = leave_uncalibrated({self.controls.settings!r})\n"
            'print("exposure", strip.envelope.exposure_min, strip.envelope.exposure_max)\n'
            'print("envelope", strip.envelope.low, strip.envelope.high)\n'
            'print("inside it", strip.inside(strip.supposed))\n'
        )
