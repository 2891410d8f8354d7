"""ABC has no likelihood to assume, but it assumes everything that its simulator does."""

from collections.abc import Sequence

from occurrence.digits import format_exposure, format_number
from occurrence.lesson_models.kept_rates import (
    SIMULATED_NOISE,
    KeptRates,
    SimulatorSettings,
    with_simulator,
)
from occurrence.survey import expectation

from ...exercises import Choices, Option, Question, exercise
from ..lesson import Figure, OnPaper, Part
from .kept import KEPT, in_words, kept_snippet

_CLEAR_GAIN = 1.2


@exercise("hopeful-simulator", "A hopeful simulator")
def hopeful_simulator(result: KeptRates) -> Question | None:
    settings, count = result.settings, result.abc.count
    noise = round(settings.noise_ppm / 2)
    if not SIMULATED_NOISE[0] <= noise <= SIMULATED_NOISE[1]:
        return None
    now, after = result.abc.exact.exposure, expectation(settings.but(noise_ppm=noise)).exposure
    if not count or after < _CLEAR_GAIN * now:
        return None
    change = {"simulated_noise_ppm": noise}

    def outcome() -> str:
        wrong = with_simulator(SimulatorSettings(**settings.values() | change))
        return (
            f"The rate goes from {in_words(result)} to {in_words(wrong)}, and ABC keeps "
            f"{len(wrong.rates):,} rates where it kept {len(result.rates):,}."
        )

    return Question(
        prompt=f"The real detector's noise is **{settings.noise_ppm:g} ppm**. By mistake, you tell "
        f"the simulator that it is **{noise} ppm**. The real catalogue still has **{count:,}** "
        "planets. What does ABC report?",
        answer=Choices(
            [
                Option(
                    "same",
                    "The same rate: with no likelihood, it assumes nothing",
                    "The assumptions have only moved. Whatever a likelihood would have assumed "
                    "about the detector, the simulator now assumes.",
                ),
                Option(
                    "nothing",
                    "No rate: its catalogues can no longer match the real one",
                    f"Some rate always gives about {count:,} detections. The error is absorbed "
                    "by the answer, and nothing warns you.",
                ),
                Option(
                    "high",
                    "A rate that is too high",
                    "The quieter simulator does find more planets at each rate. But it has to "
                    "match the same count, so which rates survive?",
                ),
                Option(
                    "low",
                    "A rate that is too low",
                    "It needs fewer planets to reach the same count.",
                ),
            ],
            "low",
        ),
        hint="At any one rate, does the simulator now find more planets or fewer?",
        solution=f"The simulator's exposure grows from {format_exposure(now)} to "
        f"{format_exposure(after)} stars. It reaches {count:,} detections at a rate of {count:,} / "
        f"{format_exposure(after)} ≈ {format_number(count / after, 2)}, where it needed "
        f"{format_number(count / now, 2)}. A likelihood fit with the same wrong exposure would "
        "make the same error.",
        change=change,
        outcome=outcome,
    )


class WrongSimulator(Part[KeptRates]):
    key, title = "simulator", "Inside the simulator"
    start = SimulatorSettings(tolerance=3)
    control_keys = ("simulated_noise_ppm",)
    exercise = hopeful_simulator
    on_paper = OnPaper(
        "ABC again compares only the counts, with a tight tolerance.",
        fixed=("simulated_noise_ppm",),
    )

    def compute(self, settings: SimulatorSettings) -> KeptRates:
        return with_simulator(settings)

    def figures(self) -> Sequence[Figure]:
        return [Figure("kept", KEPT.update(self.result, self.before, exact=False, truth=True))]

    def readout(self) -> str:
        result = self.result
        return (
            f"ABC keeps {len(result.rates):,} of {len(result.kept):,} rates, and reports "
            f"**{in_words(result)}** per star. The truth is {result.survey.true_rate:.3g}."
        )

    def snippet(self) -> str:
        return kept_snippet(
            "with_simulator", self.controls.settings, 'print("truth", result.survey.true_rate)'
        )
