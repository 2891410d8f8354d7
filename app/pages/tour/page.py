"""Which scene is on, and the way from each to the next."""

from collections.abc import Iterable, Mapping
from typing import Any

from ...components.tour_offer import TourOffer
from ...session.actions import action
from ...session.links import one_of
from ...session.visit import Visit
from ..page import Page
from .many_stars import Estimate, Sky
from .one_star import Noise, Season, Tilt
from .real_sky import RealSky
from .scene import Scene

SCENES: tuple[type[Scene[Any]], ...] = (Tilt, Noise, Season, Sky, Estimate, RealSky)


class TourPage(Page):
    name, heading, template = "tour", "Tour", "tour/page.html"
    has_results = False
    scenes = SCENES

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        TourOffer(visit).withdraw()
        values, self.paused = dict(query), False
        kind = SCENES[self._number(values, "scene", len(SCENES)) - 1]
        self.scene = kind(self._number(values, "step", len(kind.steps) + 1) - 1)
        visit.notices += self.scene.controls.follow_link(values)

    @property
    def number(self) -> int:
        return SCENES.index(type(self.scene)) + 1

    @property
    def title(self) -> str:
        return f"{self.scene.title} · Tour"

    @property
    def ended(self) -> bool:
        return self.scene.finished and self.number == len(SCENES)

    def handlers(self) -> Iterable[object]:
        scene = self.scene
        return (self, scene, scene.controls) if scene.start.declared() else (self, scene)

    def link(self) -> Mapping[str, object]:
        scene = self.scene
        step = {"step": scene.step + 1} if scene.step else {}
        return {"scene": self.number, **step, **scene.settings.differences(scene.staged)}

    @action
    def tour_on(self) -> None:
        if not self.scene.finished:
            self.scene.take_step()
        elif not self.ended:
            self.scene = SCENES[self.number]()
        if self.ended and self.visit.coursework:
            self.visit.coursework.finish_tour()

    @action
    def tour_back(self) -> None:
        if self.scene.step:
            self.scene.undo_step()
        elif self.number > 1:
            earlier = SCENES[self.number - 2]
            self.scene = earlier(len(earlier.steps))

    @action
    def pause(self) -> None:
        self.paused = not self.paused

    def _number(self, values: dict[str, str], key: str, most: int) -> int:
        """Take a number from 1 to `most` out of a link. A bad one gets a notice, and is 1."""
        with self.visit.noting_errors():
            allowed = {str(number): number for number in range(1, most + 1)}
            return allowed[one_of(allowed, values.pop(key, "1"), key)]
        return 1
