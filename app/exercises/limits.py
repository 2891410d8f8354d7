"""Marking an upper limit, after a search that found nothing."""

from occurrence.inference import Posterior
from occurrence.lesson_models.by_hand import rough_upper_limit

from .answers import Number, Placement, Slip


def too_low_a_limit(exposure: float) -> Slip:
    return Slip(
        1 / exposure,
        "At that rate you expect one detection, and 37% of such surveys find none. That is too "
        "common to rule out.",
    )


def usual_limit(empty: Posterior, *slips: Slip, placement: Placement | None = None) -> Number:
    """The upper limit under the course's prior, which is about 2 divided by the exposure."""
    exposure = empty.exposure
    nothing = Slip(
        0,
        "That would be 0 ± 0: a proof that no such planet exists anywhere. But a small rate also "
        "gives an empty catalogue, most of the time.",
    )
    flat = (
        "Well reasoned: 3/E is the limit for a flat prior. Ours leans towards small rates, which "
        "brings the limit down."
    )
    per_exposure = [too_low_a_limit(exposure), Slip(3 / exposure, flat)] if exposure >= 2 else []
    return Number(
        empty.upper_limit,
        "per star",
        tolerance=0.18,
        by_hand=[rough_upper_limit(exposure + empty.prior.rate)],
        slips=[nothing, *per_exposure, *slips],
        placement=placement,
    )
