"""The geometric transit probability, from a table of the stars that were searched."""

import numpy as np

from ..arrays import Floats
from ..constants import SUN_AT_ONE_DAY
from ..digits import format_count
from .values import RoleReader

_MOST_ESTIMATED = 0.05  # of the summed transit probability
_REMEDY = "Fill in an estimate, or remove the star and its planets"


def transit_chances(stars: RoleReader) -> tuple[Floats, list[str]]:
    """Each star's R★/a for a circular orbit of one day, and a caution if any mass was estimated.

    Every star must be counted, since leaving one out would raise the rate. R★/a goes only as the
    cube root of the mass, so a few blank masses are interpolated in radius from the other stars.
    If each of those is wrong by a factor of 2, the sum is wrong by 1.3% at most.

    Args:
        stars: The table of stars, with a radius and a mass for each.

    Returns:
        The ratio for each star, and the cautions.

    Raises:
        InputError: If a radius is blank, or if the stars with no mass matter too much.
    """
    radius, mass = (stars.positive(role, blanks=True) for role in ("radius", "mass"))

    def refuse_blanks(values: Floats, role: str, reason: str) -> None:
        blanks = np.isnan(values)
        lacking = f"The {role} is blank for {blanks.sum():,} of the {len(blanks):,} stars"
        stars.table.refuse(blanks, stars.taken[role].column, f"{reason}. {lacking}. {_REMEDY}")

    refuse_blanks(radius, "radius", "leaves the star's chance to transit unknown")
    blank = np.isnan(mass)
    estimate = mass.copy()
    if blank.any() and not blank.all():
        order = np.argsort(radius[~blank])
        estimate[blank] = np.interp(radius[blank], radius[~blank][order], mass[~blank][order])
    chances: Floats = SUN_AT_ONE_DAY * radius / np.cbrt(estimate)
    if not blank.any():
        return chances, []
    if blank.all() or chances[blank].sum() > _MOST_ESTIMATED * chances.sum():
        refuse_blanks(mass, "mass", "cannot be estimated safely from the other stars")
    place = stars.table.place(int(blank.argmax())).lower()
    where = f"the first is in {place}" if blank.sum() > 1 else place
    return chances, [
        f"The mass is blank for {format_count(int(blank.sum()), 'star')} ({where}), so it was "
        "estimated from stars of similar radius. An error of a factor of 2 in it would change the "
        "rates by about 1% or less. To use a value of your own, fill it in."
    ]


def transiting_stars(at_one_day: Floats, periods: Floats) -> Floats:
    """Σ_j R★/a at each of `periods` [d], from each star's ratio `at_one_day`, capped at one."""
    at_one_day = np.sort(at_one_day)
    certain = np.searchsorted(at_one_day, periods ** (2 / 3))
    total: Floats = np.r_[0, np.cumsum(at_one_day)][certain] * periods ** (-2 / 3)
    return total + len(at_one_day) - certain
