"""How a simulated student moves the Lab's four main sliders."""

import random
from collections.abc import Iterator

from occurrence.survey import SurveySettings
from occurrence_app.session.sliders import slider

SLIDERS = {
    key: slider(setting := SurveySettings.setting(key), setting.default, setting.bounds)
    for key in ("noise_ppm", "season_days", "gap_fraction", "valley_strength")
}
_MOST_STEPS = 6


def wander(seed: int) -> Iterator[tuple[str, float]]:
    """Endless moves: any of the sliders, and its new position, a few steps from its last."""
    chance, positions = random.Random(seed), {key: each.position for key, each in SLIDERS.items()}
    while True:
        key, steps = chance.choice(list(SLIDERS)), chance.randint(-_MOST_STEPS, _MOST_STEPS)
        track = SLIDERS[key]
        position = round(positions[key] + steps * track.step, 6)
        if steps and track.low <= position <= track.high:
            positions[key] = position
            yield key, position
