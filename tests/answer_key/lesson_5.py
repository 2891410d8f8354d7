"""Doubtful candidates."""

import itertools
import math

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.averages import gamma_point
from scipy import stats


def ways(chances, count):
    """The chance of each way in which exactly `count` of the candidates are planets."""
    return [
        math.prod(p if real else 1 - p for p, real in zip(chances, truth, strict=True))
        for truth in itertools.product((False, True), repeat=len(chances))
        if sum(truth) == count
    ]


@entry("exactly-two", {"chance_a": 0.1, "chance_b": 0.1, "chance_c": 0.1})
def _(case):
    a, b, c = chances = case.printed
    two = sum(ways(case.settings.chances, 2))
    return Numeric(
        two,
        recipes=[sum(ways(chances, 2)), round(two, 2)],
        slips={
            "likeliest way": max(ways(chances, 2)),
            "A and B are planets": a * b,
            "two or more": two + a * b * c,
            "three pairs": a * b + a * c + b * c,
            "mean of the three": (a + b + c) / 3,
            "above 0.5": float(sum(map(round, chances)) == 2),
        },
    )


@entry("fractional-count")
def _(case):
    chances = case.settings.chances
    weights, shapes = np.array([sum(ways(chances, n)) for n in range(4)]), 0.5 + np.arange(4)
    hers = stats.gamma(0.5 + case.printed[0], scale=1 / 10.5)
    mean = weights @ shapes / 10.5
    spread = math.sqrt(weights @ (shapes * (shapes + 1)) / 10.5**2 - mean**2) / hers.std()
    return Choice(
        {"Identical": abs(spread - 1) < 0.01, "Narrower": spread < 0.99, "Wider": spread > 1.01},
        {"Equal means": math.isclose(mean, hers.mean()), "rival possibilities": True},
    )


@entry("keep-the-best", {"chance_a": 0.8}, {"threshold": 0.6}, {"threshold": 0.2})
def _(case):
    exposure, candidates, *chances, cut, _ = case.printed
    kept = candidates / 3 * sum(chance > cut for chance in chances)
    planets = candidates / 3 * sum(chances)
    low, high = (gamma_point(p, kept, exposure) for p in (0.025, 0.975))
    median = gamma_point(0.5, planets, exposure)
    return Choice(
        {
            "Wholly above the mixture's median": low > median,
            "Around it: the cut's mistakes cancel": low < median < high,
            "Wholly below the mixture's median": high < median,
        },
        {
            "clearly outnumber the planets": low < median,
            "this error is systematic": kept != planets,
            "lets in even more impostors": kept > planets,
            "impostors make up for them": low < median < high,
        },
    )


@entry("close-the-ridge")
def _(case):
    count, exposure, scale, control = case.printed
    # Both priors have a pole at zero, which even steps in the square root take away.
    roots = (np.arange(300) + 0.5) / 300
    rate, false = 2 * roots**2, 30 * roots[:, None] ** 2
    mean = rate * exposure + false
    logs = count * np.log(mean) - mean + control * np.log(false) - scale * false
    weights = np.exp(logs - logs.max() - 0.5 * (rate + false)).sum(axis=0)
    below = (weights.cumsum() - weights / 2) / weights.sum()
    by_hand = (count - control / scale) / exposure
    return Numeric(
        np.interp(0.5, below, rate),
        recipes=[by_hand, 0.9 * by_hand, 1.1 * by_hand] if count <= 30 else [by_hand],
        slips={
            "n/E": count / exposure,
            "Scale its count": (count - control) / exposure,
            "not all false": 0,
            "rate of false events": control / scale / exposure,
            "in the count already": (count + control / scale) / exposure,
        },
        refused=[by_hand - 0.07, by_hand + 0.07],
    )
