"""Prior times likelihood, with many detections and with few."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from occurrence.digits import format_count, format_number, format_percent
from occurrence.lesson_models.prior_and_data import SURVEYS, Update, updates
from occurrence.settings.common import PriorSettings

from ...exercises import Choices, Option, Question, exercise
from ...exercises.lab.changes import band
from ...hidden import Hidden
from ...plots.axes import RATE, round_up
from ...plots.marks import Area, Line
from ...plots.palette import Colour
from ...plots.plot import Columns, Drawing, Plot, under
from ...plots.posterior import DENSITY
from ...sentences import rate_in_words
from ...session.actions import action
from ..lesson import Figure, OnPaper, Part

Updates = Sequence[Update]

_MOVED = {"no": (0, 0.17), "yes": (0.23, np.inf)}


class Product(Plot):
    x, y = RATE, DENSITY

    def __init__(self, count: int, exposure: float) -> None:
        self.title = f"{count} planets, in an exposure of {exposure:g} stars"
        self.marks = {
            "band": Area(Colour.BLUE, alpha=0.22),
            "prior": Line(Colour.GREEN, "Prior", dashed=True),
            "likelihood": Line(Colour.ORANGE, "Likelihood (scaled)"),
            "posterior": Line(Colour.BLUE, "Posterior", width=2.5),
        }

    def update(self, update: Update, hidden: Hidden) -> Drawing:
        rate = update.posterior
        right = 2.0 if hidden.posterior else max(2.0, round_up(1.2 * rate.upper_limit))
        rates = np.linspace(right / 400, right, 250)
        heights = update.scaled_likelihood(rates)
        layers: dict[str, Columns] = {"likelihood": {"x": rates, "y": heights}}
        # A prior can have a pole at zero, so its bulk sets the scale.
        top = max(heights.max(), min(float(update.prior.density(update.prior.median)), 8))
        words = f"The likelihood peaks at {format_number(update.count / update.exposure, 2)}."
        x, y = update.prior.curve(120)
        layers["prior"] = {"x": rates, "y": update.prior.density(rates)}
        if x[-1] < right:
            layers["prior"] = {"x": x, "y": y}
        if not hidden.posterior:
            x, y = rate.curve(120)
            layers |= {"posterior": {"x": x, "y": y}, "band": under(x, y, rate.interval)}
            top = max(top, y.max())
            words += f" The posterior gives {rate_in_words(rate)}."
        return Drawing(self, layers, (0, right), (0, round_up(1.15 * top)), words)


PRODUCTS = [Product(*survey) for survey in SURVEYS]


@exercise("does-the-prior-matter", "Does the prior matter?")
def does_the_prior_matter(both: Updates) -> Question | None:
    large, small = both
    moved = [band(abs(each.shift), _MOVED) for each in both]
    if None in moved:
        return None
    prior, usual = large.prior.prior, _pair(large.usual.median, small.usual.median)
    return Question(
        prompt=f"With our usual weak prior the two medians are {usual}. A colleague prefers the "
        f"dashed prior, with a mean of **{format_number(large.prior.mean, 2)}**. Multiply the "
        "curves by eye. In which survey does it move the median by more than a fifth?",
        answer=Choices(
            [
                Option(
                    "yes-yes",
                    "In both surveys",
                    "A prior acts like an earlier survey with an exposure of $b$ stars. Compare "
                    "its $b$ with each exposure.",
                ),
                Option(
                    "no-no",
                    "In neither",
                    "Data outweigh a prior only if there are enough. When the likelihood is broad, "
                    "the prior decides the result.",
                ),
                Option(
                    "yes-no",
                    f"Only with {large.count} planets",
                    "A narrow likelihood is the harder one to move: it is nearly zero a short way "
                    "from its peak, whatever multiplies it.",
                ),
                Option(
                    "no-yes",
                    f"Only with {small.count} planets",
                    "That is the usual case. But this prior is strong enough to move both."
                    if moved[0] == "yes"
                    else "That is the usual case. But this prior is too weak, or agrees too well "
                    "with the data, to move even that median by a fifth.",
                ),
            ],
            "-".join(map(str, moved)),
        ),
        hint="The product is large only where *both* curves are well above zero.",
        solution="The posterior's mean is $(a + n)/(b + E)$. "
        + " ".join(
            f"With {each.count} planets it is ({prior.shape:g} + {each.count}) / ({prior.rate:g} + "
            f"{each.exposure:g}) = {format_number(each.posterior.mean, 2)}, and the median is "
            f"{format_number(each.posterior.median, 2)}."
            for each in both
        )
        + f" The prior weighs as much as {format_count(prior.rate, 'star')} of exposure.",
        hides=Hidden.POSTERIOR,
        outcome=lambda: " ".join(map(_movement, both)),
    )


def _movement(update: Update) -> str:
    way = f"{'rises' if update.shift > 0 else 'falls'} by {format_percent(abs(update.shift))}"
    return f"With {update.count} planets the median {way if update.shift else 'stays'}."


def _pair(*rates: float) -> str:
    return " and ".join(f"**{format_number(rate, 2)}**" for rate in rates)


class PriorTimesLikelihood(Part[Updates]):
    key, title = "prior-times-likelihood", "Prior times likelihood"
    start = PriorSettings(prior_shape=2, prior_rate=10)
    control_keys = ("prior_shape", "prior_rate")
    exercise = does_the_prior_matter
    on_paper = OnPaper(
        "The posterior is the prior times the likelihood.", figures=("product-79", "product-2")
    )
    buttons: ClassVar[Mapping[str, str]] = {"usual_prior": "The usual prior"}
    usual = PriorSettings()

    def compute(self, settings: PriorSettings) -> Updates:
        return updates(settings)

    def figures(self) -> Sequence[Figure]:
        return [
            Figure(f"product-{update.count}", plot.update(update, self.hidden))
            for plot, update in zip(PRODUCTS, self.result, strict=True)
        ]

    def readout(self) -> str:
        large, small = self.result
        if self.hidden.posterior:
            peaks = _pair(*(each.count / each.exposure for each in self.result))
            return f"The two likelihoods peak at nearly the same rate: {peaks}."
        return (
            f"The rate is **{rate_in_words(large.posterior)}** from {large.count} planets, and "
            f"**{rate_in_words(small.posterior)}** from {small.count}."
        )

    def snippet(self) -> str:
        return f"""\
from occurrence.inference import Prior, posterior

prior = {self.controls.settings.prior!r}
print("the usual prior", Prior())
for count, exposure in {SURVEYS}:
    rate = posterior(count, exposure, prior=prior)
    print(count, exposure, rate.median, *rate.interval)
"""

    @action
    def usual_prior(self) -> None:
        self.controls.change(self.usual.values())
