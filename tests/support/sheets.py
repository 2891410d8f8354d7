"""Solving a worksheet as a student would: from what is printed on it, and from nothing else."""

import math
import re

from support.printed import NUMBER, value_of


def most_passed_by_one_number(answers):
    ranges = [answer.accepted for answer in answers]
    return max(sum(low <= tried <= high for low, high in ranges) for tried, _ in ranges)


def solve(task):
    """The answer to one of a lesson's numerical tasks."""
    bold = " ".join(re.findall(r"\*\*(.+?)\*\*", task.prompt))
    numbers = [value_of(each) for each in NUMBER.findall(bold)]
    if ends := re.search(r"of the way from (\d+) to (\d+)", task.prompt):
        low, high = map(float, ends.groups())
        return low * (high / low) ** numbers[0]
    if task.title in _WITH_A_FIGURE:
        return _WITH_A_FIGURE[task.title](task.figures[0].drawing.layers, *numbers)
    return _BY_HAND[task.title](*numbers)


def _labels(layer):
    return [value_of(text) for text in layer["text"]]


def _from_the_grid(layers, cells, *rest):
    chances = _labels(layers["numbers"])
    assert len(chances) == cells
    return rest[-1] * sum(chances) / cells


def _from_the_matrix(layers, truly_there):
    entries, below = layers["entries"], layers["selected"]
    counts = dict(zip(below["x"], _labels(below), strict=True))
    (valley,) = [x for x, count in counts.items() if count == truly_there]
    cells = list(zip(entries["x"], entries["y"], _labels(entries), strict=True))
    row = min((y for _, y, _ in cells), key=lambda y: abs(y - valley))
    return sum(chance * counts[x] for x, y, chance in cells if y == row)


def _exactly_two(a, b, c):
    return a * b * (1 - c) + a * (1 - b) * c + (1 - a) * b * c


_WITH_A_FIGURE = {
    "What is the search worth?": _from_the_grid,
    "Into the valley": _from_the_matrix,
}

# Each takes the numbers that are printed in bold.
_BY_HAND = {
    "Quiet enough for an Earth": lambda depth, hours, k, snr: depth * math.sqrt(k * hours) / snr,
    "A forecast by hand": lambda stars, rate, one_in, found: stars * rate * found / one_in,
    "A red dwarf": lambda depth, radius: depth / radius**2,
    "The mission after that": lambda count, stars, share: stars / count / share**2,
    "How many stars have planets?": lambda rate: 1 - math.exp(-rate),
    "Short periods": lambda low, high, cut: math.log(cut / low) / math.log(high / low),
    "The rate in your box": lambda stars, planets, inside, hosts: inside / stars,
    "How strong is the signal?": lambda k, hours, depth, noise: depth / noise * (k * hours) ** 0.5,
    "How many are out there?": lambda count, stars, transit, complete: count / transit / complete,
    "Exactly two": _exactly_two,
    "A control sample": lambda events, exposure, times, false: (events - false / times) / exposure,
    "Nothing found": lambda exposure: 1.92 / (0.5 + exposure),
    "The best height": lambda f0, predicted, found: f0 * found / predicted,
    "Where do the survivors gather?": lambda count, exposure, prior: count / exposure,
    "A needle in a haystack": lambda a, b, c, *prior: math.prod(prior) / (a * b * c),
    "How much is left out?": lambda total, doubt: math.sqrt(1 + doubt / total) - 1,
    "The chance of a transit": lambda days: (365 / days) ** (2 / 3) / 215,
    "Another survey": lambda stars, count, exposure: count / exposure,
    "The smallest planet": lambda before, radius, after: radius * math.sqrt(after / before),
    "How many stars?": lambda stars, count, scatter: stars / count / scatter**2,
    "Update a prior": lambda a, b, count, exposure: (a + count) / (b + exposure),
    "The width of an interval": lambda count, exposure: 4 * math.sqrt(count) / exposure,
    "A table of results": lambda surveys: 1 - 0.95**surveys,
    "A clean catalogue?": lambda count, false: 1 - (1 - false) ** count,
    "Bad luck": lambda rate, exposure: math.exp(-rate * exposure),
    "Plan a search": lambda limit: 1.92 / limit,
    "Enough simulations": lambda scatter, cost, error: cost * (scatter / error) ** 2,
    "From a depth to a radius": lambda ppm, star: 109 * star * math.sqrt(ppm) / 1000,
    "The error of a radius": lambda star, depth: math.sqrt(star**2 + depth**2 / 4),
    "Along a power law": lambda slope, radius: radius**-slope,
    "Two ways to be false": lambda real, impostor: real * (1 - impostor),
    "Along the valley": lambda floor, slope, days: floor * (days / 10) ** slope,
    "Enough stars": lambda stars, now, wanted: stars * (now / wanted) ** 2,
    "What is left": lambda radius, mass: math.sqrt(mass) / radius**2,
    "A slope from two points": lambda high, near, low, far: math.log(high / low, far / near),
    "A box of your own": lambda candidates, planets, exposure: planets / exposure,
}
