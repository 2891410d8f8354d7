"""Every page, opened once in Chromium: at three sizes, by keyboard, presented, and at random."""

import pytest
from browser.access import findings, missed_by_the_tab_key
from browser.driver import LAPTOP, PHONE, SMALLEST_WIDE
from browser.layout import CRAMPED, CUT_VALUES, IN_SIGHT, SMALL_FIELDS
from browser.walking import walk
from support.pages import EVERY_PAGE, LESSON_PARTS, WORKBENCHES

SHARES = 4  # so that the workers can divide the pages between them


def resize(student, size):
    student.page.set_viewport_size({"width": size[0], "height": size[1]})
    student.settle()


def in_a_lesson_on_a_laptop(student):
    """Its button is in sight, and a presenter never scrolls. This reveals the rest of the part."""
    page, faults = student.page, []
    asks = page.locator("#exercise").count()
    if asks and not page.evaluate(IN_SIGHT, "#exercise .primary"):
        faults.append("the button is out of sight")
    resize(student, SMALLEST_WIDE)
    faults += page.evaluate(CRAMPED)
    resize(student, LAPTOP)
    student.click("Present")
    for step in ("predict", "reveal", "explain")[: 3 if asks else 1]:
        if step != "predict":
            page.click("#step-on")
        if student.settle().page.evaluate("document.documentElement.scrollHeight") > LAPTOP[1]:
            faults.append(f"a presenter scrolls to {step}")
    student.click("Present")
    return faults


def on_a_phone(student, touch_screen):
    """An iPhone zooms in on a field with small type, and greys out files that `accept` names."""
    page = student.page
    touch_screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    resize(student, PHONE)
    faults = [
        fault for check in (CRAMPED, SMALL_FIELDS, CUT_VALUES) for fault in page.evaluate(check)
    ]
    faults += ["an input has `accept`"] * page.locator("[accept]").count() + findings(student)
    touch_screen.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    resize(student, LAPTOP)
    return faults


@pytest.mark.parametrize("share", range(SHARES))
def test_every_page(new_student, logged_server, share):
    student, faults = new_student(logged_server[0]).open(), {}
    touch_screen = student.page.context.new_cdp_session(student.page)
    for query in EVERY_PAGE[share::SHARES]:
        student.go(query)
        found = in_a_lesson_on_a_laptop(student) if query in LESSON_PARTS else []
        found += on_a_phone(student, touch_screen)
        if query in LESSON_PARTS:
            student.go(f"{query}&stage=predict")
        if found := found + missed_by_the_tab_key(student):
            faults[query] = found
        if query not in WORKBENCHES:  # they have longer walks of their own
            walk(student, query, steps=5)
    assert faults == {}
    assert "Traceback" not in logged_server[1].read_text()
