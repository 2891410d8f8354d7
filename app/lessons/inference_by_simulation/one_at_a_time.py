"""Simulate a catalogue, compare it with the real one, and keep or reject its rate."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from occurrence.digits import format_count, format_exposure, format_number
from occurrence.errors import InputError
from occurrence.lesson_models.by_hand import rough_rate
from occurrence.lesson_models.kept_rates import KeptRates, StepSettings, first_draws

from ...exercises import Number, Placement, Question, Slip, exercise
from ...plots.axes import PERIOD, RADIUS, RATE, Axis, padded, round_up
from ...plots.marks import Boxes, Line, Points
from ...plots.palette import Colour
from ...plots.planet_map import MOST_PLANETS
from ...plots.plot import Columns, Drawing, Plot
from ...session.actions import action
from ..lesson import Figure, OnPaper, Part
from .kept import kept_snippet

_ALL_DRAWS = 500
_HIGHEST_RATE = 2.0
_NEAR = 0.15


class CataloguePlot(Plot):
    title = "The real and the latest catalogue"
    x, y = PERIOD, RADIUS

    def __init__(self) -> None:
        self.marks = {
            "observed": Points(Colour.BLUE, size=6, alpha=0.8),
            "simulated": Points(Colour.ORANGE, marker="diamond", size=8, alpha=0.8),
        }

    def update(self, result: KeptRates) -> Drawing:
        survey, (periods, radii) = result.survey, result.latest_catalogue()
        found, region = survey.planets[survey.catalogue], survey.settings.region
        layers = {
            "observed": {"x": found.period, "y": found.radius},
            "simulated": {"x": periods[:MOST_PLANETS], "y": radii[:MOST_PLANETS]},
        }
        labels = {
            "observed": f"Observed: {format_count(len(found), 'planet')}",
            "simulated": f"Simulated: {format_count(len(periods), 'planet')}",
        }
        summary = ". ".join(labels.values()) + "."
        return Drawing(self, layers, padded(region.period), padded(region.radius), summary, labels)


class TriesPlot(Plot):
    title = "Every rate tried so far"
    x, y = RATE, Axis("Simulated count m", whole=True)

    def __init__(self) -> None:
        self.marks = {
            "band": Boxes(Colour.BLUE, "Within ε of the observed count", alpha=0.16),
            "observed": Line(Colour.BLUE, width=1),
            "rejected": Points(Colour.FAINT, "Rejected", size=5, alpha=0.8),
            "kept": Points(Colour.GREEN, "Kept", marker="square", size=7),
            "latest": Points(Colour.ORANGE, "Latest", size=15, hollow=True),
        }

    def update(self, result: KeptRates) -> Drawing:
        rates, counts, found = result.abc.rates, result.abc.simulated_counts, result.abc.count
        tolerance, kept = result.settings.tolerance, result.kept
        band = {"bottom": [found - tolerance], "top": [found + tolerance]}
        layers: dict[str, Columns] = {
            "band": {"left": [0], "right": [_HIGHEST_RATE], **band},
            "observed": {"x": [0, _HIGHEST_RATE], "y": [found, found]},
            "rejected": {"x": rates[~kept], "y": counts[~kept]},
            "kept": {"x": rates[kept], "y": counts[kept]},
            "latest": {"x": rates[-1:], "y": counts[-1:]},
        }
        top = round_up(_HIGHEST_RATE * result.survey.exposure, (1, 1.5, 2, 2.5, 3, 5))
        beyond = int(((rates > _HIGHEST_RATE) | (counts > top)).sum())
        return Drawing(
            self,
            layers,
            (-0.02, _HIGHEST_RATE),
            (-0.03 * top, top),
            f"Kept: {kept.sum():,} of {len(kept):,}.",
            note=f"{beyond:,} off the plot" if beyond else "",
        )


CATALOGUES, TRIES = CataloguePlot(), TriesPlot()


@exercise("where-kept", "Where do the survivors gather?")
def where_kept(result: KeptRates) -> Question | None:
    survey, settings = result.survey, result.settings
    centre = rough_rate(survey.detected, survey.exposure)
    # A wide tolerance lets the prior pull the kept rates away from n/E.
    if len(result.kept) == _ALL_DRAWS or 3 * settings.tolerance > survey.detected:
        return None
    if not 0 < centre < _HIGHEST_RATE:
        return None
    exposure = format_exposure(survey.exposure)

    def outcome() -> str:
        after = first_draws(StepSettings(**settings.values() | {"draws": _ALL_DRAWS}))
        if not len(after.rates):
            return f"ABC keeps none of the {_ALL_DRAWS}. Raise the tolerance."
        unlucky = abs(after.median / centre - 1) > _NEAR
        luck = f" This draw was unlucky: on average it is near {format_number(centre, 2)}."
        return (
            f"Of {_ALL_DRAWS} rates, ABC keeps {len(after.rates)}, with a median of "
            f"{format_number(after.median, 2)}.{luck if unlucky else ''}"
        )

    return Question(
        prompt=f"The real survey found **{survey.detected:,}** planets, and its exposure is "
        f"**{exposure} stars**. The prior's mean is "
        f"**{settings.prior.mean:g}**. After {_ALL_DRAWS} tries, around "
        "which rate will the kept ones gather?",
        answer=Number(
            centre,
            "per star",
            tolerance=_NEAR,
            slips=[
                Slip(
                    settings.prior.mean,
                    "That is the mean of all the rates that are *tried*. Only those that "
                    "reproduce the data are kept.",
                ),
                Slip(
                    survey.naive_rate,
                    "That divides by the number of stars. The simulator misses planets just as "
                    "the real survey does, so such a rate would give almost no detections.",
                ),
                Slip(
                    1 / centre,
                    "That is the exposure over the count. A rate is planets per star, so the "
                    "count goes on top.",
                ),
            ],
            placement=Placement("tries", 0, _HIGHEST_RATE),
        ),
        hint="On average, how many detections does a rate $f$ give?",
        solution=f"A rate $f$ gives $fE$ detections on average, so it is likely to be kept only if "
        f"$fE$ is near {survey.detected:,}. The kept rates gather around {survey.detected:,} / "
        f"{exposure} ≈ {format_number(centre, 2)}. ABC finds that without doing the division.",
        change={"draws": _ALL_DRAWS},
        outcome=outcome,
    )


class OneAtATime(Part[KeptRates]):
    key, title = "one-at-a-time", "Simulate, compare, keep"
    start = StepSettings()
    control_keys = ("draws", "tolerance")
    exercise = where_kept
    on_paper = OnPaper(
        "ABC draws a rate from the prior, simulates a count, and keeps the rate if that count "
        "is within ε of the real one.",
        figures=("tries",),
        ranges={"rate": (0.3, 1.6)},
        tolerance=0.08,
    )
    buttons: ClassVar[Mapping[str, str]] = {
        "simulate_another": "Simulate another",
        "simulate_until_kept": "Until one is kept",
    }

    def compute(self, settings: StepSettings) -> KeptRates:
        return first_draws(settings)

    def figures(self) -> Sequence[Figure]:
        return [
            Figure("catalogues", CATALOGUES.update(self.result)),
            Figure("tries", TRIES.update(self.result)),
        ]

    def readout(self) -> str:
        result, abc = self.result, self.result.abc
        count = int(abc.simulated_counts[-1])
        return (
            f"Try {len(result.kept)}: a rate of {format_number(abc.rates[-1], 2)} gave "
            f"{format_count(count, 'detection')}, which is {abs(count - abc.count):,} from the "
            f"observed {abc.count:,}. **{'Keep' if result.kept[-1] else 'Reject'} it.** "
            f"Kept so far: {len(result.rates)}."
        )

    def snippet(self) -> str:
        return kept_snippet(
            "first_draws",
            self.controls.settings,
            "rate, count = result.abc.rates[-1], result.abc.simulated_counts[-1]",
            'print("latest rate", rate, "count", count, "distance", abs(count - result.abc.count))',
        )

    @action
    def simulate_another(self) -> None:
        self._go_on_to(self.controls.settings.draws + 1)

    @action
    def simulate_until_kept(self) -> None:
        settings = self.controls.settings
        to_come = first_draws(settings.but(draws=_ALL_DRAWS)).kept[settings.draws :]
        self._go_on_to(settings.draws + int(to_come.argmax()) + 1 if to_come.any() else _ALL_DRAWS)

    def _go_on_to(self, draws: int) -> None:
        if self.controls.settings.draws == _ALL_DRAWS:
            raise InputError(
                f"This part stops at {_ALL_DRAWS} catalogues. Press Reset to start again, or go on "
                "to the next part, which simulates many more."
            )
        self.controls.change({"draws": draws})
