"""What a user must say about a survey, besides giving its tables."""

from collections.abc import Mapping
from typing import Any

from ..errors import InputError
from ..population import MASS_AXIS, RADIUS_AXIS
from ..settings import Choice, Count, Quantity, Settings
from .roles import Question

MOST_STARS = 1_000_000_000
METHODS = {"transit": RADIUS_AXIS, "rv": MASS_AXIS}


class ReadingSettings(Settings):
    """What the tables cannot say about themselves."""

    method = Choice(
        "unset",
        options={"unset": "Choose…", "transit": "Transits", "rv": "Radial velocities"},
        label="Method",
        doc="Transits measure a radius, and radial velocities a minimum mass.",
    )
    geometry = Choice(
        "unset",
        options={
            "unset": "Choose…",
            "missing": "No: it is the share of transiting planets",
            "included": "Yes: it is the share of all planets",
        },
        label="Does the completeness include the chance to transit?",
        doc="Injected transits all transit, so their recovery does not include it.",
    )
    spread = Choice(
        "unset",
        options={
            "unset": "The files name each one's star",
            "even": "Evenly",
            "weighted": "By each star's chance to transit",
        },
        label="How were the injections shared among the stars?",
        doc="Large stars show more transits and hide more planets, so each star needs its weight.",
    )
    star_count = Count(
        0,
        bounds=(0, MOST_STARS),
        step=1,
        label="Number of stars",
        doc="All the stars that were searched, with or without planets.",
    )
    star_mass = Quantity(
        0,
        bounds=(0, 100),
        step=0.01,
        unit="M☉",
        label="Typical stellar mass",
        doc="For orbits in au or for amplitudes K, if the tables do not give the stars' masses.",
    )
    other_hosts = Choice(
        "unset",
        options={
            "unset": "Choose…",
            "omit": "Omit their planets: they were not searched",
            "count": "Count their planets: only the names differ",
        },
        label="Hosts that are not among the stars",
        doc="A planet counts only if its star is one of those that were searched.",
    )


def check_choices(files: Mapping[str, Any], settings: ReadingSettings) -> None:
    """Refuse missing `files` or incomplete `settings`, before any file is read."""
    if "planets" not in files:
        raise InputError("Choose a table of planets.")
    if not files.keys() & {"completeness", "injections"}:
        raise InputError("Choose a completeness grid or a table of injections.")
    if settings.method == "unset":
        raise InputError("Choose the survey's method: transits or radial velocities.")
    if "stars" not in files and not settings.star_count:
        raise InputError("Give the number of stars that were searched, or a table of them.")
    if settings.method == "rv":
        if settings.geometry == "missing":
            raise InputError("A radial-velocity survey needs no chance to transit.")
    elif settings.geometry == "unset":
        raise Question(
            "The chance to transit changes the rate tenfold or more, so say whether the "
            "completeness includes it (included) or leaves it out (missing).",
            "geometry",
            "missing",
        )
    elif settings.geometry == "missing" and "stars" not in files:
        raise InputError(
            "The chance to transit depends on each star's radius and mass, so give a table of "
            "the stars with those two columns, and not only their number."
        )
