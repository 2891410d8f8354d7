"""The mixture on Kepler's own candidates, and where their probabilities come from."""

from collections.abc import Sequence

from occurrence.digits import format_number
from occurrence.inference import count_distribution
from occurrence.kepler import KeplerResult, KeplerSettings, analyse_kepler

from ...components.snippets import kepler_snippet
from ...plots.survey_rate import SURVEY_RATE
from ..lesson import Figure, Part
from .plots import COUNT_CHANCES


class RealCandidates(Part[KeplerResult]):
    key, title = "real-candidates", "Kepler's doubtful candidates"
    start = KeplerSettings(period_min=200, period_max=500, radius_min=1.5, radius_max=2.5)
    control_keys = ("reliability", "unconfirmed_fpp")

    def compute(self, settings: KeplerSettings) -> KeplerResult:
        return analyse_kepler(settings)

    def figures(self) -> Sequence[Figure]:
        return [
            Figure("counts", COUNT_CHANCES.update(count_distribution(self.result.probabilities))),
            Figure("rate", SURVEY_RATE.alone(self.result.estimate, reach=0.5)),
        ]

    def readout(self) -> str:
        return (
            f"Of **{self.result.candidates:,}** Kepler candidates, "
            f"**{format_number(self.result.expected_planets)}** are expected to be planets."
        )

    def snippet(self) -> str:
        return kepler_snippet(
            self.controls.settings,
            'print("candidates", result.candidates, "planets", result.expected_planets)',
            'print("stars", result.stars)',
            'print("probabilities", result.probabilities)',
            'print("exposure", result.exposure)',
        )
