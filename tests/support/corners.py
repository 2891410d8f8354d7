"""The states in which pages and questions are tried."""

import itertools
import random
from contextlib import suppress

from occurrence.errors import InputError
from occurrence.presets import shipped_presets
from occurrence.settings import Choice
from occurrence.survey import SurveySettings

_SEEDS = range(2, 6)


def ends(controls, key):
    setting = controls.settings.setting(key)
    return list(setting.options) if isinstance(setting, Choice) else list(controls.bounds(key))


def corners(part):
    """Every combination of each control's ends and starting value, as changes of settings."""
    controls, keys = part.controls, part.control_keys
    choices = [dict.fromkeys([controls.value(key), *ends(controls, key)]) for key in keys]
    return [dict(zip(keys, values, strict=True)) for values in itertools.product(*choices)]


def part_states(part, more=()):
    """A part's corners, points along each control, other seeds, and each preset if it has any."""
    changes = [*corners(part), *more]
    for key in part.control_keys:
        changes += [{key: value} for value in _along(part.controls, key)]
    if "seed" in part.start.declared():
        changes += [{"seed": seed} for seed in _SEEDS]
    if isinstance(part.start, SurveySettings):
        changes += [each.settings.differences(SurveySettings()) for each in _presets(part.start)]
    return _allowed(part.start, changes)


def lab_states(preset, more=(), mixed=12):
    """A preset, with each control at each end, and with `mixed` draws of several at their ends."""
    limits = {
        key: list(setting.options if isinstance(setting, Choice) else setting.bounds)
        for key, setting in SurveySettings.declared().items()
    }
    changes = [{}, *more, *({key: end} for key in limits for end in limits[key])]
    draw = random.Random(repr(preset))
    for _ in range(mixed):
        changes.append({key: draw.choice(limits[key]) for key in draw.sample(sorted(limits), 4)})
    return _allowed(preset, changes)


def _presets(start):
    return [each for each in shipped_presets().values() if each.settings.real == start.real]


def _along(controls, key):
    setting = controls.settings.setting(key)
    if isinstance(setting, Choice):
        return []
    (low, high), step = controls.bounds(key), setting.step
    if step:
        return [round(low + step * round((high - low) * n / 6 / step), 9) for n in range(1, 6)]
    values = [float(f"{low * (high / low) ** (n / 6):.2g}") for n in range(1, 6)]
    return [round(value) for value in values] if setting.whole else values


def _allowed(start, changes):
    states = {}
    for change in changes:
        with suppress(InputError):
            settings = start.but(**change)
            states[repr(settings)] = settings
    return list(states.values())
