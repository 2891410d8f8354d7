"""The shipped tables of stars and candidates. `data/CREDITS.txt` names their makers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats
from ..errors import InputError

HOST_TEMPERATURES: Mapping[str, tuple[int, int]] = {
    "F": (6000, 7300),
    "G": (5300, 6000),
    "K": (3900, 5300),
    "GK": (3900, 6000),
    "FGK": (3900, 7300),
}
"""The samples of host stars, each from its lower effective temperature [K] to below its upper."""

DEFAULT_HOSTS = "GK"
ALL_HOSTS = "FGK"


@dataclass(frozen=True, eq=False)
class Stars:
    """Searched dwarfs: `mass` and `radius` [solar], `cdpp` in 4.5 h [ppm] and `temperature` [K]."""

    mass: Floats
    radius: Floats
    cdpp: Floats
    temperature: Floats

    def __len__(self) -> int:
        return len(self.mass)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Their DR25 candidates, in order of `name`: `period` [d], R/R★ and R★ [solar radii].

    `mes` is the multiple event statistic, the signal-to-noise ratio that the search measured.
    The transit fit gives the `impact` parameter, the `depth` [ppm] and the `duration` [hours].
    `star_mass`, `star_cdpp` and `temperature` are the host's, as in `Stars`.
    """

    name: NDArray[np.str_]
    period: Floats
    radius_ratio: Floats
    star_radius: Floats
    star_mass: Floats
    star_cdpp: Floats
    temperature: Floats
    impact: Floats
    depth: Floats
    duration: Floats
    mes: Floats
    confirmed: Bools


@cache
def load_stars(hosts: str = DEFAULT_HOSTS) -> Stars:
    """The target stars in the sample `hosts`, such as "GK"."""
    return Stars(**_columns("stars.npz", hosts))


@cache
def load_candidates(hosts: str = DEFAULT_HOSTS) -> Candidates:
    """The DR25 candidates around the stars in the sample `hosts`, such as "GK"."""
    return Candidates(**_columns("candidates.npz", hosts))


def _columns(name: str, hosts: str) -> dict[str, NDArray[Any]]:
    if hosts not in HOST_TEMPERATURES:
        raise InputError(f"The hosts must be one of {', '.join(HOST_TEMPERATURES)}, not {hosts!r}.")
    with (resources.files(f"{__package__}.data") / name).open("rb") as file, np.load(file) as table:
        chosen = np.digitize(table["temperature"], HOST_TEMPERATURES[hosts]) == 1
        columns = {
            key: column[chosen].astype(float) if column.dtype.kind == "f" else column[chosen]
            for key, column in table.items()
        }
    for column in columns.values():
        column.flags.writeable = False  # every caller shares them
    return columns
