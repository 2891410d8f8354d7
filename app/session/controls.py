"""Settings that a student can change, and the result that they last gave."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from occurrence.errors import InputError
from occurrence.settings import Quantity, Settings, read_number

from .actions import action

SettingsType = TypeVar("SettingsType", bound=Settings)
Result = TypeVar("Result")

LEFT_OUT = "Part of this link was left out. "
_LIMITS = ("_min", "_max")


class Controls(Generic[SettingsType, Result]):
    """`settings` and `result` always belong together: a refused change leaves both as they were.

    `problems` holds the reason for the last refusal, under the key of its control. Each of
    `watchers` is called with the old result after the student makes a change.
    """

    def __init__(self, settings: SettingsType, compute: Callable[[SettingsType], Result]) -> None:
        self.compute = compute
        self.settings, self.result = settings, compute(settings)
        self.problems: dict[str, str] = {}
        self._entered: dict[str, object] = {}
        self.watchers: list[Callable[[Result], None]] = []

    def show(self, settings: SettingsType) -> None:
        """Move to `settings` without telling the watchers, or raise an `InputError`."""
        self.result = self.compute(settings)
        self.settings, self.problems = settings, {}

    def follow_link(self, values: Mapping[str, str]) -> list[str]:
        """Take every good value from a link, and return a sentence for each bad one."""
        settings, problems = self.settings.salvage(values)
        try:
            if settings != self.settings:
                self.show(settings)
        except InputError as error:
            problems.append(str(error))
        return [LEFT_OUT + problem for problem in problems]

    def change(self, changes: Mapping[str, object]) -> None:
        """Apply a student's change. If it is refused, the reason is stored under its first key."""
        before = self.result
        try:
            self.show(self.settings.but(**changes))
        except InputError as error:
            self.problems = {next(iter(changes)): str(error)}
            return
        for watcher in self.watchers:
            watcher(before)

    def enter(self, changes: Mapping[str, object]) -> None:
        """Apply values from the controls, and remember any that are refused.

        A region's new lower limit, for example, may be valid only once its upper limit is raised.
        So refused values are tried again with each new value, and are remembered for as long as the
        student is entering limits.
        """
        problems = self.problems
        waiting = {key: self._entered[key] for key in problems.keys() & self._entered.keys()}
        self._entered = {**waiting, **changes}
        possible = self.settings.salvage(self._entered)[0].values() if waiting else {}
        ready = {key: self._entered[key] for key in waiting if possible[key] == self._entered[key]}
        self.change({**changes, **ready})
        if all(key.endswith(_LIMITS) for key in changes):
            self.problems = {key: problems[key] for key in waiting.keys() - ready} | self.problems

    def read(self, key: str, text: str) -> float | str | None:
        """Parse `text` for the setting `key`. If it is invalid, store why and return `None`."""
        try:
            value: float | str = self.settings.setting(key).read(text)
        except InputError as error:
            self._entered.pop(key, None)
            self.problems = {**self.problems, key: str(error)}
            return None
        return value

    @action
    def drag_region(self, left: str, right: str, bottom: str, top: str) -> None:
        limits = {"period_min": left, "period_max": right, "radius_min": bottom, "radius_max": top}
        self.change({key: self._within_bounds(key, text) for key, text in limits.items()})

    def _within_bounds(self, key: str, text: str) -> float:
        # A map has a margin, and the pointer may be in it.
        low, high = self.bounds(key)
        return min(max(read_number(text), low), high)

    def value(self, key: str) -> float | str:
        """What the control shows."""
        value: float | str = getattr(self.settings, key)
        return value

    def values(self) -> dict[str, float | str]:
        return {key: self.value(key) for key in self.settings.declared()}

    def bounds(self, key: str) -> tuple[float, float]:
        """The range that a quantity can take, given the other settings."""
        setting = self.settings.setting(key)
        assert isinstance(setting, Quantity)
        return setting.bounds
