"""Whether the planets themselves show a bank on each side of a fitted valley.

The model can bend a step, a cliff or one sharp peak into a dip beside it, and give that dip high
odds. So the counts must confirm it, with no model: each bank has to be denser than the floor.
"""

import numpy as np

from ..arrays import Bools
from .cells import ValleyCells
from .floors import Floors

_FLOOR, _BANK = 0.08, (0.16, 0.4)  # how far each reaches from the line, in ln R
_LEAST_EXCESS = 2.0  # standard deviations


def has_two_banks(cells: ValleyCells, draws: Floors) -> bool:
    """Whether most `draws` have a true minimum, and `cells` more planets on both sides of it."""
    if 2 * draws.has_minimum.sum() <= len(draws.has_minimum):
        return False
    away = cells.y - np.log(np.median(draws.floor)) - np.median(draws.slope) * cells.x
    banks = ((side > _BANK[0]) & (side < _BANK[1]) for side in (away, -away))
    return all(_excess(cells, bank, np.abs(away) < _FLOOR) > _LEAST_EXCESS for bank in banks)


def _excess(cells: ValleyCells, bank: Bools, floor: Bools) -> float:
    """By how many standard deviations `bank` holds more than its share of the planets in both.

    Its share is that of the exposure. Each column of periods has its own, so a rate that changes
    with period makes no excess.
    """
    count, exposure, banked = (
        np.bincount(cells.column, each)
        for each in (
            cells.count * (bank | floor),
            cells.exposure * (bank | floor),
            cells.exposure * bank,
        )
    )
    share = banked / np.where(exposure > 0, exposure, 1)
    variance = count @ (share * (1 - share))
    return float((cells.count @ bank - count @ share) / np.sqrt(variance)) if variance else 0.0
