"""Surveys with a known truth, written as the files that an astronomer would have.

Nothing here comes from `occurrence`. Planets are put around stars one by one, and each is found or
missed by its own star's noise. Periods are in days, and sizes in Earth radii or Earth masses.
"""

import csv
from dataclasses import dataclass

import numpy as np
from scipy import stats

PLANES = {"transit": ((1.0, 300.0), (0.5, 16.0)), "rv": ((1.0, 3000.0), (1.0, 3000.0))}
TRUTHS = ("smooth", "steep", "sharp")
MAPS = ("log", "linear", "coarse", "binned", "injected", "injected, no star named")

KINDS_OF_STAR = 40
MOST_STARS = 20_000
STEPS = 400  # along each axis. The true density is constant within each step.


def draw_truth(kind, rng):
    """The share of the planets in each of `STEPS` × `STEPS` cells, even in the logarithms."""
    x, y = np.meshgrid(*[(np.arange(STEPS) + 0.5) / STEPS] * 2, indexing="ij")
    if kind == "smooth":
        density = np.full_like(x, 0.15)
        for _ in range(2):
            (a, b), (wide, tall) = rng.uniform(0.1, 0.9, 2), rng.uniform(0.12, 0.35, 2)
            density += np.exp(-0.5 * (((x - a) / wide) ** 2 + ((y - b) / tall) ** 2))
    elif kind == "steep":  # by a factor of 400 to 160,000 from the smallest size to the largest
        density = np.exp(rng.uniform(-5, 5) * x - rng.uniform(6, 12) * y)
    else:  # a box, with either nothing or a thirtieth of its density around it
        left, bottom = rng.uniform(0.05, 0.4), rng.uniform(0.2, 0.5)
        wide, tall = rng.uniform(0.25, 0.45, 2)
        inside = (x > left) & (x < left + wide) & (y > bottom) & (y < bottom + tall)
        density = np.where(inside, 1, rng.choice([0, 1 / 30]))
    return density / density.sum()


@dataclass
class Search:
    """A method and its kinds of star, of which a survey has equally many."""

    method: str
    radius: np.ndarray
    mass: np.ndarray
    noise: np.ndarray

    @classmethod
    def draw(cls, method, rng):
        radius = np.exp(rng.uniform(np.log(0.5), np.log(2.2), KINDS_OF_STAR))
        mass = np.minimum(radius, radius**0.3)
        # Larger stars may be brighter, and so quieter, or they may not.
        noise = rng.lognormal(0, 0.4, KINDS_OF_STAR) * radius ** rng.uniform(-1, 0.3)
        return cls(method, radius, mass, noise * rng.uniform(0.6, 1.6))

    def aligned(self, star, period):
        """The chance to transit, or 1 for radial velocities."""
        if self.method == "rv":
            return np.ones(np.broadcast(star, period).shape)
        au = (self.mass[star] * (period / 365.25) ** 2) ** (1 / 3)
        return 0.00465047 * self.radius[star] / au

    def recovery(self, star, period, size):
        if self.method == "rv":
            speed = 0.0895 * size * (period / 365.25) ** (-1 / 3) * self.mass[star] ** (-2 / 3)
            curve = stats.norm.cdf(np.log(speed / (2.5 * self.noise[star])) / 0.3)
            return curve / (1 + (period / 2000) ** 4)
        hours = 24 * period / np.pi * self.aligned(star, period)
        depth = 84 * (size / self.radius[star]) ** 2
        ratio = depth * np.sqrt(hours * 700 / period) / (150 * self.noise[star])
        three_transits = np.clip(700 / period - 2, 0, 1)
        return 0.95 * stats.norm.cdf(ratio - 7.1) * three_transits

    def completeness(self, period, size):
        """The share of the aligned planets that are found, over all the stars."""
        star = np.arange(KINDS_OF_STAR)[:, None]
        aligned = self.aligned(star, period)
        return (aligned * self.recovery(star, period, size)).sum(axis=0) / aligned.sum(axis=0)

    def place(self, x, y):
        """The period and size at these fractions of the way across the plane."""
        return tuple(
            lo * (hi / lo) ** t for (lo, hi), t in zip(PLANES[self.method], (x, y), strict=True)
        )


@dataclass
class Simulated:
    """`files` and `answers` are the arguments of `load_survey`."""

    search: Search
    rates: np.ndarray
    files: dict
    answers: dict

    def random_region(self, rng):
        """Its periods, its sizes and its true rate. Each side is a tenth of the plane or more."""
        spans = rng.integers(STEPS // 10, STEPS * 7 // 10, 2)
        (left, bottom) = starts = rng.integers(0, STEPS - spans + 1)
        right, top = starts + spans
        period, size = self.search.place(*np.array([[left, right], [bottom, top]]) / STEPS)
        return tuple(period), tuple(size), self.rates[left:right, bottom:top].sum()


def simulate(folder, rng, *, method, planets, truth, completeness):
    """Write a survey that finds about this many `planets`."""
    search, shares = Search.draw(method, rng), draw_truth(truth, rng)

    def detections(count, stars):
        cell = rng.choice(shares.size, count, p=shares.ravel())
        period, size = search.place(*(np.divmod(cell, STEPS) + rng.random((2, count))) / STEPS)
        host = rng.integers(stars, size=count)
        kind = host % KINDS_OF_STAR
        chance = search.aligned(kind, period) * search.recovery(kind, period, size)
        return host, period, size, chance

    needed = planets / detections(5000, KINDS_OF_STAR)[3].mean()
    stars = KINDS_OF_STAR * int(np.clip(needed, 200, MOST_STARS) // KINDS_OF_STAR)
    needed = min(needed, 400_000)
    host, period, size, chance = detections(rng.poisson(needed), stars)
    found = rng.random(len(chance)) < chance
    name = "radius_earth" if method == "transit" else "mass_earth"
    tables = {"planets": _candidates(rng, search, host[found], period[found], size[found], name)}
    kind = np.arange(stars) % KINDS_OF_STAR
    tables["stars"] = {
        "star": np.arange(stars),
        "radius_solar": search.radius[kind],
        "mass_solar": search.mass[kind],
    }
    answers = {"method": method, "geometry": "missing" if method == "transit" else None}
    if completeness.startswith("injected"):
        tables["injections"] = _injections(rng, search, stars, name)
        if completeness != "injected":
            del tables["injections"]["star"]
            answers |= {"spread": "even"} if method == "transit" else {}
    elif completeness == "binned":
        tables["completeness"] = _bins(rng, search, name)
    else:
        tables["completeness"] = _grid(rng, search, completeness, name)
    files = {file: _write(folder / f"{file}.csv", table) for file, table in tables.items()}
    return Simulated(search, shares * needed / stars, files, answers)


def _candidates(rng, search, host, period, size, name):
    """As an archive lists them: among false positives, and some with a second, older solution."""
    real, false = len(host), len(host) // 3
    host = np.r_[host, rng.integers(host.max(initial=0) + 1, size=false)]
    period, size = np.hstack([[period, size], search.place(*rng.random((2, false)))])
    again = np.flatnonzero(rng.random(len(host)) < 0.3)
    rows = np.r_[np.arange(len(host)), again]
    default = np.arange(len(rows)) < len(host)
    return {
        "pl_name": [f"planet {row}" for row in rows],
        "star": host[rows],
        "period_days": period[rows],
        name: size[rows] * np.where(default, 1, 1.1),
        "disposition": np.where(rows < real, "CANDIDATE", "FALSE POSITIVE"),
        "default_flag": default.astype(int),
    }


def _grid(rng, search, kind, name):
    nodes = {"log": 40, "linear": 30, "coarse": rng.integers(5, 9)}[kind]
    space = np.linspace if kind == "linear" else np.geomspace
    axes = (space(*limits, nodes) for limits in PLANES[search.method])
    period, size = (each.ravel() for each in np.meshgrid(*axes))
    values = search.completeness(period, size).round(rng.choice([3, 6]))
    return {"period_days": period, name: size, "completeness": values}


def _bins(rng, search, name, samples=6):
    """The mean completeness in each of a few bins, which are given by their edges."""
    bins = rng.integers(5, 13)
    steps = (np.arange(bins * samples) + 0.5) / (bins * samples)
    fine = search.completeness(
        *search.place(np.repeat(steps, len(steps)), np.tile(steps, len(steps)))
    )
    means = fine.reshape(bins, samples, bins, samples).mean(axis=(1, 3))
    corners = np.array(np.divmod(np.arange(bins**2), bins))
    (left, bottom), (right, top) = (search.place(*(corners + end) / bins) for end in (0, 1))
    size = name.removesuffix("_earth")
    edges = {"period_min": left, "period_max": right}
    edges |= {f"{size}_min (earth)": bottom, f"{size}_max (earth)": top}
    return edges | {"completeness": means.ravel().round(5)}


def _injections(rng, search, stars, name):
    """Spread evenly over the stars, and in the logarithms of period and size."""
    count = rng.choice([500, 3000, 20_000])
    star = rng.integers(stars, size=count)
    period, size = search.place(*rng.random((2, count)))
    recovered = rng.random(count) < search.recovery(star % KINDS_OF_STAR, period, size)
    return {"star": star, "period_days": period, name: size, "recovered": recovered.astype(int)}


def _write(path, table):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(table)
        writer.writerows(
            zip(*(np.asarray(column).tolist() for column in table.values()), strict=True)
        )
    return path
