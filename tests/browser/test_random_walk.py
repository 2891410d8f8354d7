"""Seeded random input on the workbenches. Nothing may break, and no number may go stale.

`tests/app/test_random_walk.py` also reaches the dialogs, uploads, rooms and presenter's keys.
"""

import pytest
from browser.walking import walk
from support.pages import WORKBENCHES
from support.tab import Tab

NUMBERS = ("detected", "candidates", "exposure", "median", "envelope", "readout")


@pytest.mark.parametrize("query", [WORKBENCHES[0], WORKBENCHES[3], WORKBENCHES[-1]])
def test_a_walk_over_a_workbench_ends_on_the_numbers_of_its_link(new_student, logged_server, query):
    student = new_student(logged_server[0]).open()
    walk(student.go(query), query, steps=70)
    afresh = Tab(student.link().partition("?")[2])
    for name in NUMBERS:
        if student.shows(name) and afresh.text(name):
            assert student.text(name) == afresh.text(name)
    assert "Traceback" not in logged_server[1].read_text()
