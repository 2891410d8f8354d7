"""The kinds of setting: a bounded number, a bounded whole number, and a choice among names."""

from collections.abc import Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import param

from ..errors import InputError
from .numbers import read_number


class Setting(param.Parameter):  # type: ignore[type-arg]
    """A constant `param` Parameter that can read its value from a link, a file or a keyboard."""

    __slots__ = ()

    def __get__(self, obj: Any, objtype: Any = None) -> Any:
        # A setting is constant, so it needs none of param's checks, which slow every read.
        return self.default if obj is None else obj._values[self.name]

    @property
    def allowed(self) -> str:
        """The allowed values in words, such as "a number from 10 to 2,000 ppm"."""
        raise NotImplementedError

    def read(self, given: object) -> Any:
        """The value that `given` stands for, or an `InputError` that says what is allowed."""
        raise NotImplementedError

    def refusal(self, given: object, reason: str = "") -> InputError:
        """The error to raise for the invalid value `given`, with an optional `reason`."""
        if isinstance(given, float):
            shown = f"{given:.15g}"
        else:
            try:
                shown = str(given)[:60]
            except ValueError:  # Python refuses to write out an integer of thousands of digits
                shown = "…"
        ending = f". {reason}" if reason else f", not “{shown}”."
        return SettingError(f"{self.label} must be {self.allowed}{ending}", str(self.name))


class SettingError(InputError):
    """An invalid setting or combination of settings.

    Args:
        message: A sentence that names the settings by their labels.
        keys: The same settings as files, links and commands name them.
    """

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


class Quantity(Setting, param.Number):  # type: ignore[type-arg]
    """A setting whose value is a float between two bounds.

    Args:
        default: The value if none is given.
        bounds: The smallest and largest value allowed.
        label: The name that people see.
        doc: One or two sentences of help.
        unit: The unit, as it is printed after a value.
        step: The step of its slider. Without one, the slider is logarithmic.
    """

    __slots__ = ("unit",)
    whole: ClassVar[bool] = False
    bounds: tuple[float, float]

    def __init__(
        self,
        default: float,
        *,
        bounds: tuple[float, float],
        label: str,
        doc: str,
        unit: str = "",
        step: float | None = None,
    ) -> None:
        self.unit = unit
        super().__init__(
            default=int(default) if self.whole else float(default),
            bounds=bounds,
            step=step,
            label=label,
            doc=doc,
            constant=True,
            per_instance=False,
            allow_refs=False,
        )

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        low, high = (f"{bound:,.12g}" for bound in self.bounds)
        return f"{kind} from {low} to {high} {self.unit}".strip()

    def read(self, given: object) -> float:
        number: Any = given
        if isinstance(given, str):
            try:
                number = read_number(given, whole=self.whole, unit=self.unit, within=self.bounds)
            except InputError as error:
                raise self.refusal(given, str(error)) from None
        if isinstance(number, bool | np.timedelta64) or not isinstance(number, Real):
            raise self.refusal(given)
        value: Any = number
        if not self.bounds[0] <= value <= self.bounds[1] or (self.whole and value % 1):
            raise self.refusal(given)
        return int(value) if self.whole else float(value) + 0.0  # −0 becomes 0


class Count(Quantity, param.Integer):  # type: ignore[type-arg]
    """A `Quantity` that is a whole number."""

    __slots__ = ()
    whole = True


class Choice(Setting, param.Selector):  # type: ignore[type-arg]
    """A setting whose value is one of several names.

    Args:
        default: The value if none is given.
        options: Each allowed value, mapped to the label that people see.
        label: The name of the setting that people see.
        doc: One or two sentences of help.
    """

    __slots__ = ("options",)

    def __init__(self, default: str, *, options: Mapping[str, str], label: str, doc: str) -> None:
        self.options = options
        super().__init__(
            default=default,
            objects={name: key for key, name in options.items()},
            label=label,
            doc=doc,
            constant=True,
            per_instance=False,
            allow_refs=False,
        )

    if TYPE_CHECKING:

        def __get__(self, obj: Any, objtype: Any = None) -> str: ...

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)

    def read(self, given: object) -> str:
        typed = given.strip().lower() if isinstance(given, str) else None
        for key in self.options:
            if key.lower() == typed:
                return key
        raise self.refusal(given)
