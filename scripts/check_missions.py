"""Print the forecasts in docs/science/missions.md, and the coverage of the rate of Earths."""

import numpy as np

from occurrence.missions import forecast, learn_earths
from occurrence.presets import load_preset
from occurrence.survey import run_survey
from occurrence_app.sentences import yield_in_words

UNIVERSES = 200


def main() -> None:
    names = ("kepler-mission", "tess", "small-stars", "plato")
    missions = {name: load_preset(name).settings for name in names}
    plato = missions["plato"]
    missions["plato, three transits"] = plato.but(transits_needed=3)
    missions["plato, faint stars"] = plato.but(stars=245_000, noise_ppm=150, noise_spread=0.35)
    for name, settings in missions.items():
        expected = forecast(settings.telescope)
        yields = (expected.total, expected.by_size["Under 2 R⊕"], expected.earths)
        print("|", " | ".join([name, *map(yield_in_words, yields)]), "|")

    learned = [learn_earths(run_survey(plato.but(seed=seed))) for seed in range(UNIVERSES)]
    low, high = np.array([each.after.interval for each in learned]).T
    truth = np.array([each.truth for each in learned])
    print("Kepler alone:", learned[0].before)
    print(f"With PLATO, in {UNIVERSES} universes:")
    print("  the interval holds the truth in", np.sum((low <= truth) & (truth <= high)))
    print("  the rate is measured in", sum(each.after.measured for each in learned))
    print(f"  the interval typically spans a factor of {np.median(high / low):.1f}")


if __name__ == "__main__":
    main()
