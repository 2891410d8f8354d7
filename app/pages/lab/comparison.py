"""The earlier survey whose posterior is drawn faintly for comparison, as a "ghost"."""

import time
from collections.abc import Iterable

from occurrence.presets import Preset
from occurrence.settings import Choice
from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ...session.actions import action
from ...session.linked_settings import prefixed, take_prefixed
from ...session.sliders import typed
from ...session.survey_controls import SurveyControls

_PAUSE_BETWEEN_GESTURES = 1.0  # seconds
_MOST_NAMED = 2  # the most changed settings to list in a pinned survey's name


class Comparison:
    """The `pinned` survey if there is one, and otherwise the one before the last drag or click."""

    def __init__(self, controls: SurveyControls[SurveyResult]) -> None:
        self._controls = controls
        self.pinned: SurveyResult | None = None
        self.previous: SurveyResult | None = None
        self._moved: set[str] = set()
        self._moved_at = 0.0
        self._names: dict[tuple[SurveySettings, bool], str] = {}
        controls.watchers.append(self._remember)

    def name_of_pin(self, presets: Iterable[Preset], *, truth_hidden: bool) -> str:
        """The pinned survey's name. It is cached, since every move of a slider asks for it."""
        assert self.pinned
        key = self.pinned.settings, truth_hidden
        if key not in self._names:
            self._names = {key: _name(self.pinned.settings, presets, truth_hidden)}
        return self._names[key]

    def link(self, base: SurveySettings) -> dict[str, object]:
        if self.pinned is None:
            return {}
        settings = self.pinned.settings
        return {"pin.seed": settings.seed, **prefixed("pin", settings, base)}

    def follow_link(self, query: dict[str, str], base: SurveySettings) -> list[str]:
        """Take the pin's values out of `query`, and return a sentence for each bad one."""
        settings, problems = take_prefixed("pin", query, base)
        self.pinned = run_survey(settings) if settings else None
        return problems

    @action
    def pin(self) -> None:
        self.pinned = None if self.pinned else self._controls.result

    def _remember(self, before: SurveyResult) -> None:
        moved = set(self._controls.settings.differences(before.settings))
        paused = time.monotonic() - self._moved_at > _PAUSE_BETWEEN_GESTURES
        new_gesture = paused or moved != self._moved
        if moved and new_gesture:
            self.previous = before
        self._moved, self._moved_at = moved or self._moved, time.monotonic()


def _name(settings: SurveySettings, presets: Iterable[Preset], truth_hidden: bool) -> str:
    """The title of the nearest preset, and what was changed from it."""
    nearest, changes = min(
        ((preset, settings.differences(preset.settings)) for preset in presets),
        key=lambda pair: len(pair[1].keys() - {"seed"}),
    )
    words = []
    for key, value in changes.items():
        setting = settings.setting(key)
        if isinstance(setting, Choice):
            words.append(setting.options[str(value)].lower())
        elif not (key == "rate" and truth_hidden):
            unit = getattr(setting, "unit", "")
            words.append(f"{str(setting.label).lower()} {typed(value)} {unit}".strip())
    if len(words) > _MOST_NAMED:
        words[_MOST_NAMED:] = ["…"]
    return ", ".join([nearest.title, *words])
