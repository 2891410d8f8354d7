"""Kepler's population as a universe: firm where Kepler saw well, and open where it did not."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from occurrence.presets import load_preset

from ...exercises.lab.mission import another_real_universe
from ...plots.planet_map import PLANET_MAP
from ..lesson import Figure, OnPaper
from .flight import Flight


class RealUniverse(Flight):
    key, title = "real-universe", "A real universe"
    start = load_preset("kepler-mission").settings
    exercise = another_real_universe
    on_paper = OnPaper(ranges={"stars": (1000, 2000)})  # quick, and the question needs no planet
    buttons: ClassVar[Mapping[str, str]] = {"new_universe": "New universe"}

    def figures(self) -> Sequence[Figure]:
        if self.revealed:
            return super().figures()
        return [Figure("map", PLANET_MAP.update(self.result))]

    def readout(self) -> str:
        return super().readout() if self.revealed else f"You found **{self.result.detected:,}**."
