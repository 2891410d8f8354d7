"""Units as tables spell them."""

import re
import warnings
from typing import NamedTuple

from ..constants import SOLAR_RADIUS


class TableUnit(NamedTuple):
    """`size` is in days, Earth radii, Earth masses or fractions of one. IAU 2015 nominal values."""

    kind: str
    size: float
    label: str
    spellings: str


UNITS = {
    "day": TableUnit("time", 1, "days", "d|days?"),
    "hour": TableUnit("time", 1 / 24, "hours", "h|hrs?|hours?"),
    "year": TableUnit("time", 365.25, "years", "yrs?|years?"),
    "earthRad": TableUnit("length", 1, "Earth radii", "r(e|⊕|geo|earth)|earth(rad(ius|ii)?|s)?"),
    "jupiterRad": TableUnit(
        "length", 71_492 / 6378.1, "Jupiter radii", "r(j|jup|jupiter)|jup(iter)?(rad(ius|ii)?|s)?"
    ),
    "solRad": TableUnit(
        "length", SOLAR_RADIUS, "solar radii", "r(☉|⊙|sun|sol)|(sun|sol|solar)(rad(ius|ii)?)?"
    ),
    "earthMass": TableUnit(
        "mass", 1, "Earth masses", "m(e|⊕|geo|earth)|earth(mass(es)?|s)?|geomass"
    ),
    "jupiterMass": TableUnit(
        "mass",
        1.2668653e17 / 3.986004e14,
        "Jupiter masses",
        "m(j|jup|jupiter)|jup(iter)?(mass(es)?|s)?|jovmass",
    ),
    "solMass": TableUnit(
        "mass",
        1.3271244e20 / 3.986004e14,
        "solar masses",
        "m(☉|⊙|sun|sol)|(sun|sol|solar)(mass(es)?)?",
    ),
    "au": TableUnit("orbit", 1, "au", "au|astronomicalunits?"),
    "m/s": TableUnit("speed", 1, "m/s", "m/s|ms1"),
    "fraction": TableUnit("share", 1, "a fraction", "frac(tion)?|01"),
    "percent": TableUnit("share", 0.01, "percent", "%|pct|percent(age)?"),
}
"""By the name that astropy gives each."""


def spelled_unit(text: str, kind: str = "") -> str | None:
    """The key in `UNITS` that `text` spells, among those of one `kind` if that is given."""
    if text.startswith("["):  # VizieR's mark of a logarithm
        return None
    bare = re.sub(r"[\s_{}$\\.–-]", "", text.lower())
    fitting = (key for key, unit in UNITS.items() if kind in ("", unit.kind))
    return next((key for key in fitting if re.fullmatch(UNITS[key].spellings, bare)), None)


def unit_size(text: str, kind: str) -> float | None:
    """The size of a unit of this `kind`, as in `TableUnit`, or `None` if `text` is no such unit."""
    if key := spelled_unit(text, kind):
        return UNITS[key].size
    try:
        from astropy import units
        from astropy.units import cds
    except ImportError:  # in a browser, the user is asked for the unit
        return None
    base = next(key for key, unit in UNITS.items() if (unit.kind, unit.size) == (kind, 1))
    with warnings.catch_warnings(action="ignore"), units.add_enabled_units([cds.Mjup, cds.Mgeo]):
        try:
            unit = units.Unit(text[:60])
            linear = isinstance(unit, units.UnitBase)
            return float(unit.to("" if kind == "share" else base)) if linear else None
        except (ValueError, TypeError, OverflowError):
            return None
