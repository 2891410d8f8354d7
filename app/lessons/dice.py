"""The random choices that make one variant of a worksheet."""

import random
from collections.abc import Sequence
from typing import TypeVar

from occurrence.digits import rounded

Item = TypeVar("Item")

_GOLDEN = (5**0.5 - 1) / 2


class Dice:
    """The same `name` always gives the same numbers, so an answer key matches any earlier sheet.

    Everything derives from `random()`, the only method whose stream Python promises to keep.
    """

    def __init__(self, name: str, variant: int | None = None) -> None:
        self.share = random.Random(name if variant is None else f"{name}/{variant}").random
        self._place = (random.Random(name).random() + _GOLDEN * (variant or 0)) % 1

    def spread(self, low: float, high: float) -> float:
        """Like `between`, but any run of variants covers the range evenly, and never clusters.

        Use it once, for the number on which the answer depends most.
        """
        return float(f"{low * (high / low) ** self._place:.2g}")

    def whole(self, low: int, high: int) -> int:
        """A random integer in the range, including both ends."""
        return low + int(self.share() * (high - low + 1))

    def between(self, low: float, high: float) -> float:
        """Log-uniform, with two significant digits."""
        return rounded(low * (high / low) ** self.share(), 2)

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.share())
