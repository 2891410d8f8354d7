"""Why is there a valley?"""

import math

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.evaporation import final_state

from occurrence.valley import measure_valley


@entry("move-it-out", {"period": 3, "core_mass": 6})
def _(case):
    near, far, *_ = case.printed
    assert final_state(near, case.settings.core_mass)[0] == 0
    assert round((far / near) ** (4 / 3)) == 16
    gas, radius = final_state(far, case.settings.core_mass)
    return Choice(
        {
            "Bare rock too: it only takes longer": gas == 0,
            "It has some gas, but is under 2 R⊕": gas > 0 and radius < 2,
            "It has gas, and is over 2 R⊕": gas > 0 and radius > 2,
        },
        {
            "the twin outlasts them": gas > 0,
            "very little gas": gas < 0.02 and radius > 2,
        },
    )


@entry("follow-the-floor", {"valley_radius": 2.2, "valley_slope": 0.2})
def _(case):
    floor, pivot, slope, days = case.printed
    assert (floor, slope) == (case.settings.valley_radius, case.settings.valley_slope)
    shift = slope * math.log(days / pivot)
    return Numeric(
        floor * math.exp(shift),
        recipes=[floor * 5**slope],
        slips={"other sign": floor / math.exp(shift), "level": floor, "add": floor + 5 * slope},
    )


@entry("stars-for-a-slope")
def _(case):
    stars, _, now, wanted = case.printed
    low, high = measure_valley(case.result).slope.interval
    assert math.isclose(now, (high - low) / 2, rel_tol=0.05)
    return Numeric(
        stars * now**2 / wanted**2,
        recipes=[stars * (now / wanted) ** 2],
        slips={"more slowly": stars * now / wanted, "square root": stars * (now / wanted) ** 0.5},
    )


def information(error):
    """What one planet says about where the two peaks lie, as Fisher's information."""
    x = np.linspace(-0.6, 1.8, 2000)
    density = sum(
        share / width * np.exp(-0.5 * ((x - math.log(centre)) / width) ** 2)
        for share, centre, own in ((0.4, 1.3, 0.15), (0.6, 2.4, 0.17))
        for width in [math.hypot(own, error)]
    )
    return np.average(np.gradient(np.log(density), x) ** 2, weights=density)


@entry("blur-the-slope", {"radius_error": 0.05})
def _(case):
    before, after = case.printed
    factor = math.sqrt(information(before) / information(after))
    return Choice(
        {
            "It is as wide, to within 20%": abs(factor - 1) <= 0.2,
            "It is more than 20% wider": factor > 1.2,
            "It is more than 20% narrower": factor < 0.8,
        },
        {"which bank each planet is on": factor > 1, "where planets are missing": factor > 1},
    )


@entry("judge-the-theories")
def _(case):
    _, _, low, high = case.printed
    starlight, core, born = (
        low - 0.02 <= most and least <= high + 0.02
        for least, most in ((-0.25, -0.10), (-0.11, -0.11), (0.11, 0.11))
    )
    return Choice(
        {
            "Only that rocky planets are born so": starlight and core and not born,
            "All but stripping by core heat": core and not (starlight or born),
            "Both kinds of stripping": not (starlight or core),
            "No theory yet": starlight and core and born,
        },
        {"as good as core heat": starlight, "as this one does": high < 0, "below zero": high < 0},
    )
