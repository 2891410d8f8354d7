"""A frozen, checked group of settings."""

import difflib
from collections.abc import Mapping
from functools import cache, partial
from typing import Any, Self

import param

from ..errors import InputError
from .kinds import Setting


class Settings(param.Parameterized):
    """The base class of immutable settings, which can be compared, cached and shared.

    A subclass declares `Quantity`, `Count` and `Choice` attributes, and overrides `check` for the
    rules that involve several of them.

    Args:
        given: Values by key, as numbers or as text. Other settings keep their defaults.
    """

    _values: dict[str, Any]
    _changed: dict[str, Any]  # the values that differ from the defaults
    _hash: int

    def __init__(self, /, **given: object) -> None:
        self._take(self._read(given))

    def _take(self, read: dict[str, Any]) -> None:
        defaults = self._defaults()
        values = defaults | read
        changed = {key: value for key, value in read.items() if value != defaults[key]}
        vars(self).update(_values=values, _changed=changed, _hash=hash(tuple(values.values())))
        super().__init__(**changed)
        self.check()

    @classmethod
    def _read(cls, given: Mapping[str, object]) -> dict[str, Any]:
        return {key: cls.setting(key).read(value) for key, value in given.items()}

    def check(self) -> None:
        """Raise an `InputError` if the values contradict one another."""

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Setting]:
        """Every setting by its key."""
        parameters = cls.param.objects(instance=False)
        return {key: each for key, each in parameters.items() if isinstance(each, Setting)}

    @classmethod
    @cache
    def _defaults(cls) -> dict[str, Any]:
        return {key: each.default for key, each in cls.declared().items()}

    @classmethod
    def setting(cls, key: str) -> Setting:
        """The declaration of `key`, or an `InputError` that suggests what was meant."""
        declared = cls.declared()
        if key in declared:
            return declared[key]
        close = difflib.get_close_matches(key[:60].lower(), declared, n=1)
        advice = (
            f"Did you mean {close[0]} ({declared[close[0]].allowed})?"
            if close
            else f"The settings are {', '.join(declared)}."
        )
        raise InputError(f"There is no setting called “{key[:60]}”. {advice}")

    def values(self) -> dict[str, Any]:
        """The value of every setting, by key."""
        return dict(self._values)

    def differences(self, other: "Settings") -> dict[str, Any]:
        """The settings whose values differ from those of `other`, with this object's values."""
        theirs = other._values
        return {key: value for key, value in self._values.items() if value != theirs[key]}

    def but(self, /, **changes: object) -> Self:
        """A copy with `changes`, given as values or as text."""
        copy = object.__new__(type(self))
        copy._take(self._changed | self._read(changes))
        return copy

    def salvage(self, changes: Mapping[str, object]) -> tuple[Self, list[str]]:
        """Apply as many changes as possible, without raising an error.

        Args:
            changes: New values by key, as numbers or as text.

        Returns:
            A copy with the valid changes, and an error message for each invalid one.
        """
        readable, problems = {}, []
        for key, given in changes.items():
            try:
                readable[key] = self.setting(key).read(given)
            except InputError as error:
                problems.append(str(error))
        try:
            return self.but(**readable), problems
        except InputError:
            settings, conflicts = self._with_compatible(readable)
            return settings, problems + conflicts

    def _with_compatible(self, changes: Mapping[str, object]) -> tuple[Self, list[str]]:
        # One change can make another valid, as raising a range's upper end does for its lower end,
        # so refused changes are tried again.
        settings, refused = self, {}
        for key, value in changes.items():
            try:
                settings = settings.but(**{key: value})
            except InputError as error:
                refused[key] = str(error)
        if len(refused) < len(changes):
            return settings._with_compatible({key: changes[key] for key in refused})
        try:
            return settings.but(**changes), []
        except InputError as error:
            # Two refused changes are usually the ends of one range, so one message covers both.
            reasons = [str(error)] if len(changes) <= 2 else refused.values()
            return settings, list(dict.fromkeys(reasons))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._values == other._values

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._changed), ()

    def __repr__(self) -> str:
        changed = [key for key in self._values if key in self._changed]
        arguments = ", ".join([f"{key}={self._values[key]!r}" for key in changed])
        return f"{type(self).__name__}({arguments})"

    __str__ = __repr__
