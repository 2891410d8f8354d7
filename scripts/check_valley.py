"""How often the valley's 95% intervals hold the truth, over many universes of the Lab.

`python scripts/check_valley.py [UNIVERSES] [CASE…]` prints a Markdown table.
"""

import sys

import numpy as np

from occurrence.survey import SurveySettings, run_survey
from occurrence.valley import measure_valley

BASE = SurveySettings(
    stars=20_000, noise_ppm=80, valley_strength=1, valley_slope=-0.11, radius_error=0.05
)
CASES = {
    "base": {},
    "steep": {"valley_slope": -0.25},
    "rising": {"valley_slope": 0.11},
    "few": {"stars": 7000},
    "shallow": {"valley_strength": 0.6, "stars": 50_000},
    "noisy": {"noise_ppm": 278, "stars": 50_000},
    "blurred": {"radius_error": 0.12, "stars": 50_000},
    "moved": {"valley_radius": 2.3, "valley_slope": 0, "radius_error": 0},
    "large": {"stars": 100_000, "rate": 1},
    "none": {"valley_strength": 0},
    "huge": {"stars": 300_000, "rate": 2},
}


def row(name: str, universes: int) -> str:
    settings = BASE.but(**CASES[name])
    seeds = 10_000 * (1 + list(CASES).index(name)) + np.arange(universes)  # no case shares any
    fits = [measure_valley(run_survey(settings.but(seed=seed))) for seed in seeds.tolist()]
    found = [(fit.floor, fit.slope) for fit in fits if fit.floor and fit.slope]
    changes = ", ".join(f"`{key}={value}`" for key, value in CASES[name].items()) or "None"
    cells = [changes, f"{np.mean([len(fit.period) for fit in fits]):,.0f}"]
    cells.append(f"{len(found) / universes:.1%}")
    if not (found and settings.valley_strength):
        return f"| {' | '.join(cells)} | | | |"
    floors, slopes = zip(*found, strict=True)
    for measured, truth in ((floors, settings.valley_radius), (slopes, settings.valley_slope)):
        cells.append(f"{np.mean([each.holds(truth) for each in measured]):.1%}")
    return f"| {' | '.join(cells)} | ±{np.median([each.half_width for each in slopes]):.3f} |"


if __name__ == "__main__":
    print("| Changes | Planets | Valley found | Floor held | Slope held | Slope's interval |")
    print("| --- " * 6 + "|")
    for case in sys.argv[2:] or CASES:
        print(row(case, int(sys.argv[1]) if sys.argv[1:] else 500), flush=True)
