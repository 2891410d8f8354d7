"""Themes, dialogs, announcements and motion. test_sweep.py checks every page."""

import pytest
from browser.access import findings
from browser.driver import LAPTOP
from support.pages import LESSON_PARTS


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_themes_dialogs_and_presenter_mode_have_no_serious_finding(new_student, scheme):
    student = new_student(size=LAPTOP, color_scheme=scheme).open()
    for query in (
        "?page=kepler",
        LESSON_PARTS[0],
        "?page=teach",
        "?stars=0&question=place-the-median",
    ):
        assert findings(student.go(query)) == [], query
    student.click("Dismiss")
    for button in ("Present", "Reveal", "Share"):
        student.page.get_by_role("button", name=button).first.click()
        assert findings(student.settle()) == [], button


def test_a_result_is_announced_once_after_a_drag(student):
    page = student.open().page
    page.wait_for_timeout(1000)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    for _ in range(6):
        student.slider("Detector noise").press("ArrowRight")
        page.wait_for_selector("html:not([data-busy])", state="attached")
        page.clock.run_for(200)
        assert page.text_content("#announcer") == ""
    page.clock.run_for(1000)
    assert f"You found {student.text('detected')}" in page.text_content("#announcer")


def test_nothing_moves_by_itself_when_motion_is_reduced(new_student):
    student = new_student(reduced_motion="reduce").open("?page=kepler&view=fit")
    assert student.page.evaluate("document.getAnimations().length") == 0
