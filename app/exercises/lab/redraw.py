"""Another universe, for a question whose answer has just been on the screen."""

from collections.abc import Iterator
from contextlib import suppress

from occurrence.errors import InputError
from occurrence.settings import Settings
from occurrence.settings.common import next_seed

# Each lies well beyond any question's tolerance, and the student cannot tell which was used.
_FACTORS = (1.9, 2.3, 2.0, 2.4, 2.1, 2.5, 2.2)
_SEEDS = 3


def other_universes(settings: Settings, key: str) -> Iterator[Settings]:
    """Settings with a new seed and another value of `key`, the most suitable first.

    A new seed alone would leave the exposure as it was, and the rate near the true one that was on
    show. The value first moves towards its default, so that it does not drift off with each use.
    """
    values = settings.values()
    seed, value = int(values["seed"]), float(values[key])
    for _ in range(_SEEDS):
        seed = next_seed(seed)
        factor = _FACTORS[seed % len(_FACTORS)]
        moved = [value / factor, value * factor]
        for each in moved if value >= settings.setting(key).default else reversed(moved):
            with suppress(InputError):
                yield settings.but(**{key: float(f"{each:.2g}")} | {"seed": seed})
