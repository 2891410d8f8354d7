"""Which plot stands beside the Lab's map. The others wait behind tabs, and are not computed."""

from collections.abc import Callable, Mapping

from ...exercises.deck import Deck
from ...session.actions import action
from ...session.links import one_of
from .presets import PresetPicker

_USUAL = {
    "posterior": "Rate",
    "fates": "Fates",
    "radii": "Radii",
    "light-curve": "Light curve",
    "repeats": "Repeats",
}
_VALLEY = {"valley": "Valley"}
_WITH_VALLEY = _USUAL | _VALLEY
_MISSION = {"yields": "Yield", "needs": "What it takes", "earths": "What we learn"} | _USUAL
_PLOT_OF_QUESTION = {
    "blur-the-radii": "radii",
    "open-the-valley": "radii",
    "change-the-prior": "posterior",
    "more-stars": "posterior",
    "upper-limit": "posterior",
}


class Tabs:
    """The student's choice of tab holds until they ask for a question about another plot.

    A question that comes up by itself, as a slider moves, leaves the tab alone.
    """

    def __init__(self, card: Callable[[], Deck], presets: PresetPicker) -> None:
        self._card, self._presets = card, presets
        self._picked = ""
        self._picked_at: tuple[str, bool] | None = None

    @property
    def offered(self) -> Mapping[str, str]:
        settings = self._card().controls.settings
        if settings.real:
            return _MISSION | _WITH_VALLEY if self._picked == "valley" else _MISSION
        if self._presets.current.settings.valley_slope:
            return _VALLEY | _USUAL
        return _WITH_VALLEY if settings.valley_strength > 0 or self._picked == "valley" else _USUAL

    @property
    def shown(self) -> str:
        overruled = self._of_question and self._picked_at != self._step
        return self._picked if self._picked in self.offered and not overruled else self._unpicked

    def link(self) -> dict[str, str]:
        first = next(iter(self.offered))
        usual = self.shown == first and self._unpicked == first
        return {} if usual else {"view": self.shown}

    def reset(self) -> None:
        self._picked = ""

    @action
    def show_view(self, view: str) -> None:
        self._picked, self._picked_at = one_of(_MISSION | _WITH_VALLEY, view, "view"), self._step

    @property
    def _unpicked(self) -> str:
        return self._of_question or next(iter(self.offered))

    @property
    def _step(self) -> tuple[str, bool]:
        card = self._card()
        return card.exercise.key, card.attempt.revealed

    @property
    def _of_question(self) -> str:
        card = self._card()
        if not card.chosen:
            return ""
        placement = card.placement
        return placement.plot if placement else _PLOT_OF_QUESTION.get(card.exercise.key, "")
