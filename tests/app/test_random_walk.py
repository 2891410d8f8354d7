"""Every action of every page, in a seeded random order, with good and bad arguments.

An action is tried whether or not its button is showing, since a click can arrive late.
`tests/browser/test_random_walk.py` does the same with the controls that a browser shows.
"""

import inspect
import pkgutil
import random
from functools import partial
from importlib import import_module

from support.actions import LEAVING, actions_of, walk
from support.pages import EVERY_PAGE
from support.rooms import Lecturer
from support.tab import Tab

import occurrence_app
from occurrence.presets import shipped_presets
from occurrence_app.assignments.assignment import Assignment
from occurrence_app.assignments.coursework import Coursework
from occurrence_app.pages import PAGES
from occurrence_app.session.visit import Site


def test_a_guess_too_large_to_draw_breaks_nothing():
    tab = Tab("question=place-the-median").do("commit", value="1e50").do("observe")
    assert tab.text("feedback").startswith("You said")


def test_the_walk_breaks_nothing_and_reaches_every_action():
    methods, pages = set(), set()
    for query in EVERY_PAGE:
        tab = Tab(query)
        pages.add(tab.page.name)
        walk(tab, random.Random(query), methods, rounds=1)
    assert pages == PAGES.keys()
    for query in ("page=lab&present=1", "page=room&view=experiment&present=1"):
        lecturer = Lecturer(query).open_room()
        walk(lecturer.phone(), random.Random(query), methods, rounds=2)
        walk(lecturer, random.Random(query), methods, rounds=4)

    in_a_course = Site(shipped_presets(), coursework=partial(Coursework, Assignment((3,))))
    walk(Tab(site=in_a_course), random.Random(1), methods, rounds=1)

    reached = {method.__name__ for method in methods}
    for found in pkgutil.walk_packages(occurrence_app.__path__, "occurrence_app."):
        if not found.name.endswith("__main__"):
            for _, kind in inspect.getmembers(import_module(found.name), inspect.isclass):
                if kind.__module__ == found.name:
                    assert actions_of(kind).keys() <= reached | LEAVING, kind
