"""A forecast beside a planet-by-planet Monte Carlo, and the Lab's sliders in the real universe."""

import statistics

from obvious.missions import monte_carlo_yields

from occurrence.cache import clear_caches
from occurrence.missions import forecast, learn_earths, yield_along
from occurrence.presets import load_preset
from occurrence.survey import run_survey

from .redraws import key_to_paint, stopwatch_tab
from .timing import Row, median_seconds, timed

MISSIONS = ("plato", "kepler-mission", "tess")
SLIDERS = ("noise_ppm", "season_days", "gap_fraction", "stars")
PRECISION = 0.005
"""The forecast's selection is within this of a direct sum over stars."""

_TIMED_DRAWS = 40


def measure() -> list[Row]:
    return [*map(_beside_monte_carlo, MISSIONS), *_plots(), *_sliders()]


def _beside_monte_carlo(name: str) -> Row:
    """The Monte Carlo's cost is linear in the missions simulated, so only a few are timed."""
    settings = load_preset(name).settings
    total = forecast(settings.telescope).total

    def afresh() -> object:
        clear_caches()
        return forecast(settings.telescope)

    ours = median_seconds([afresh] * 15)
    counts, seconds = timed(lambda: monte_carlo_yields(settings, range(_TIMED_DRAWS)))
    once = seconds / _TIMED_DRAWS * len(total.draws)
    repeats = 1 / (PRECISION**2 * counts.mean())
    return {
        "job": f"Forecast for {name}, with its interval from {len(total.draws):,} draws",
        "seconds": ours,
        "baseline": f"a Monte Carlo with {repeats:.0f} missions a draw, for {PRECISION:.1%}",
        "baseline_seconds": once * repeats,
        "note": f"{once / ours:,.0f}× faster than with one mission a draw; the means are "
        f"{total.draws[:_TIMED_DRAWS].mean():.0f} and {counts.mean():.0f}",
    }


def _plots() -> list[Row]:
    moved = [load_preset("plato").settings.but(season_days=731 + step) for step in range(9)]
    curves = [lambda each=each: yield_along(each, "noise_ppm") for each in moved]
    fits = [lambda each=each: learn_earths(run_survey(each)) for each in moved]
    return [
        {"job": "PLATO's yield along one setting", "seconds": median_seconds(curves)},
        {"job": "Learning again with PLATO's catalogue", "seconds": median_seconds(fits)},
    ]


def _sliders() -> list[Row]:
    with stopwatch_tab() as student:

        def median_of(query: str, keys: tuple[str, ...]) -> tuple[float, str]:
            times = {}
            for key in keys:
                slider = student.open(query).page.locator(f"#set-{key}")
                times[key] = key_to_paint(student, slider, presses=8) or 0.0
            each = ", ".join(f"{key} {1000 * seconds:.0f} ms" for key, seconds in times.items())
            return statistics.mean(times.values()), each

        labs = {"the default Lab": median_of("", (*SLIDERS[:3], "valley_strength"))}
        labs |= {name: median_of(f"?preset={name}", SLIDERS) for name in MISSIONS}
    usual = labs["the default Lab"][0]
    return [
        {
            "job": f"Key press to paint in {name}: mean of the four sliders",
            "seconds": seconds,
            "note": f"{seconds / usual:.2f} times the default Lab's; {each}",
        }
        for name, (seconds, each) in labs.items()
    ]
