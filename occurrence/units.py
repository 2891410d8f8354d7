"""Converting astropy units, and refusing masked values, in the arguments of public functions.

NumPy drops units and masks silently, so hours would be read as days and a blank cell as a number.
Here an astropy unit is converted, and whatever cannot be converted is refused.
"""

import inspect
import sys
from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np

from .errors import InputError

Function = TypeVar("Function", bound=Callable[..., Any])

_SCALARS = frozenset((float, int, bool, str, type(None), np.float64, np.int64))


class Unit(Enum):
    """astropy's name for each unit of this package, and how an error describes it."""

    NONE = "", "a plain number or a percentage"
    DAYS = "day", "a time"
    EARTH_RADII = "earthRad", "a length"
    EARTH_MASSES = "earthMass", "a mass"
    SOLAR_MASSES = "solMass", "a mass"


DAYS, EARTH_RADII, EARTH_MASSES = Unit.DAYS, Unit.EARTH_RADII, Unit.EARTH_MASSES


def plain_arguments(**units: Unit) -> Callable[[Function], Function]:
    """A decorator that passes every argument of a function or a class through `plain`.

    The arguments that `units` does not name must have no dimension.
    """

    def decorate(function: Any) -> Any:
        if isinstance(function, type):
            function.__init__ = decorate(function.__init__)  # type: ignore[misc]
            return function
        names = list(inspect.signature(function).parameters)
        assert units.keys() <= set(names), f"{function.__qualname__} lacks one of {list(units)}"
        in_order = [units.get(name, Unit.NONE) for name in names]

        @wraps(function)
        def converting(*args: object, **kwargs: object) -> object:
            for name, given in kwargs.items():
                kwargs[name] = plain(given, name, units.get(name, Unit.NONE))
            return function(*map(plain, args, names, in_order), *args[len(names) :], **kwargs)

        return converting

    return cast(Callable[[Function], Function], decorate)


def plain(given: Any, name: str, unit: Unit = Unit.NONE) -> Any:
    """`given` in `unit`, with no unit or mask attached, or an `InputError` about `name`.

    Bare numbers are taken to be in `unit` already. What is not a number is left to the caller.
    """
    kind = type(given)
    if kind in _SCALARS or (kind is np.ndarray and given.dtype.kind in "fiub"):
        return given
    if kind in (list, tuple):
        if _SCALARS.issuperset(map(type, given)):
            return given
        return kind(plain(each, name, unit) for each in given)
    if not hasattr(kind, "__array__"):
        return given
    if blanks := _count_blanks(given):
        raise InputError(
            f"“{name}” has {blanks:,} blank or masked value{'s' * (blanks > 1)}: "
            "leave out what is unknown, or fill it in with the value that you mean."
        )
    values = _in_unit(given, name, unit)
    if values.dtype.kind == "O":  # each entry may have a unit or a mask of its own
        entries = [plain(each, name, unit) for each in values.flat]
        values = np.array(entries).reshape(values.shape)
    if values.dtype.kind in "mMc":
        raise InputError(f"“{name}” must hold real numbers, not {values.dtype}.")
    return values if values.ndim else values.item()


def _count_blanks(given: Any) -> int:
    if hasattr(given, "isna"):  # pandas, whose `mask` is something else
        return int(np.count_nonzero(given.isna()))
    return int(np.count_nonzero(getattr(given, "mask", False)))


def _in_unit(given: Any, name: str, unit: Unit) -> Any:
    if hasattr(given, "isna"):  # in pandas, `unit` would be a column or a label
        return np.asarray(given)
    if getattr(given, "units", None) is not None:  # pint and unyt
        raise InputError(f"“{name}” has a unit that is not astropy's: pass it as plain numbers.")
    values = np.asarray(given)
    # Only a caller who has imported astropy can have one of its units.
    astropy, own = sys.modules.get("astropy.units"), getattr(given, "unit", None)
    if astropy is None or own is None:
        return values
    symbol, description = unit.value
    try:
        return np.asarray(own.to(astropy.Unit(symbol), values.astype(float)))
    except (ValueError, TypeError, AttributeError):
        shown = f"the unit “{own}”" if str(own) else "no dimension"
        raise InputError(
            f"“{name}” must be {description}, but has {shown}: give it a unit that astropy can "
            "convert, or pass plain numbers."
        ) from None
