"""The pages. Each is imported when it is first opened."""

from importlib import import_module
from typing import NamedTuple

from .page import Page


class Listed(NamedTuple):
    """Where a page's class is, and its `heading` in the navigation bar if it has one."""

    module: str
    class_name: str
    heading: str = ""

    def load(self) -> type[Page]:
        page: type[Page] = getattr(import_module(f".{self.module}", __name__), self.class_name)
        return page


PAGES = {
    "lab": Listed("lab", "LabPage", "Lab"),
    "lessons": Listed("lessons", "LessonsPage", "Lessons"),
    "kepler": Listed("kepler", "KeplerPage", "Kepler"),
    "teach": Listed("teach", "TeachPage", "Teach"),
    "sources": Listed("sources", "SourcesPage", "Sources"),
    "survey": Listed("own_survey", "OwnSurveyPage"),
    "room": Listed("room", "RoomPage"),
    "tour": Listed("tour", "TourPage"),
}
