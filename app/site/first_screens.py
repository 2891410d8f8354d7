"""The replies that the usual links get, made in advance, to show while Python starts."""

import json
from collections import UserDict
from collections.abc import Iterator
from typing import Any, cast

from ..components.tour_offer import TourOffer
from ..conversation import Session
from ..lessons import course
from ..pages import PAGES
from ..pages.tour.page import SCENES
from ..session.links import href
from ..session.visit import Site, Visit

Screen = dict[str, Any]


class _Watched(UserDict[str, str]):
    """One of the browser's stores, which notes what a page has read from it."""

    def __init__(self, entries: dict[str, str]) -> None:
        super().__init__()
        self.data, self._at_first = dict(entries), entries
        self._read: set[str] = set()
        self._read_whole = False

    def __contains__(self, key: object) -> bool:
        self._read.add(str(key))
        return key in self.data

    def __getitem__(self, key: str) -> str:
        self._read.add(key)
        return self.data[key]

    def __iter__(self) -> Iterator[str]:
        self._read_whole = True
        return iter(self.data)

    def __len__(self) -> int:
        self._read_whole = True
        return len(self.data)

    def assumed(self) -> dict[str, Any]:
        """What a browser's store must hold for the page to come out the same."""
        keys = self._read | self._at_first.keys() if self._read_whole else self._read
        entries = {key: self._at_first.get(key) for key in sorted(keys)}
        return {"entries": entries, "nothingElse": self._read_whole}


def usual_links(site: Site) -> list[str]:
    links = ["", *(href(page=name) for name in PAGES if name != "room")]
    for name in site.presets:
        links += [href(preset=name), href(page="lab", preset=name)]
    links += [href(page="tour", scene=number + 1) for number in range(len(SCENES))]
    for number, lesson in course().items():
        links.append(href(page="lessons", lesson=number))
        for place, part in enumerate(lesson.parts, start=1):
            links += [href(page="lessons", lesson=number, part=key) for key in (part.key, place)]
    return links


def screens_for(link: str, site: Site) -> list[Screen]:
    """The first screen of a new visitor and, if it differs, of one who knows the tour.

    A page that does not come out the same twice has none.
    """
    screen = _screen(link, site, {})
    if screen != _screen(link, site, {}):
        return []
    returning = Visit(site)
    TourOffer(returning).withdraw()
    if returning.device.keys() & screen["stores"]["device"]["entries"]:
        return [screen, _screen(link, site, returning.device)]
    return [screen]


def _screen(link: str, site: Site, device: dict[str, str]) -> Screen:
    session = Session(site)
    stores = {"tab": _Watched({}), "device": _Watched(device)}
    session.visit.tab, session.visit.device = (cast(Any, store) for store in stores.values())
    session.visit.in_advance = True
    session.open(link)
    reply = session.page_changes()
    widgets = {key: session.widgets.appearance(key) for key in session.slots}
    assumed = {name: store.assumed() for name, store in stores.items()}
    session.close()
    # As it will be stored, so that two can be compared.
    return dict(json.loads(json.dumps({"reply": reply, "widgets": widgets, "stores": assumed})))
