"""Every page at 390 px, by keyboard, and through axe-core."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser.driver import LAPTOP, PHONE
from support.pages import EVERY_PAGE, LESSON_PARTS

AXE = Axe().axe_script
_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)}`));
}"""
_SIDEWAYS = "document.documentElement.scrollWidth - innerWidth"
_CONTROLS = (
    "#app :is(a[href], button, input, select, summary, .explained):not(:disabled, [type=radio])"
)


def findings(student):
    if not student.page.evaluate("'axe' in window"):
        student.page.evaluate(AXE)
    return student.page.evaluate(_FINDINGS)


@pytest.mark.parametrize("half", [0, 1])
def test_every_page_fits_a_phone_and_has_no_serious_finding(new_student, half):
    student, faults = new_student(size=PHONE).open(), {}
    for query in EVERY_PAGE[half::2]:
        student.go(query)
        if query in LESSON_PARTS and student.shows("exercise"):
            student.click("Skip")  # shows the rest of the part
        sideways = student.page.evaluate(_SIDEWAYS)
        if found := findings(student) + [f"{sideways} px too wide"] * (sideways > 0):
            faults[query] = found
    assert faults == {}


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


def test_the_tab_key_reaches_every_control(student):
    page = student.open().page
    for query in EVERY_PAGE:
        student.go(query)
        student.unfold()
        page.evaluate(
            "window.reached = new Set(); addEventListener('focusin', e => reached.add(e.target))"
        )
        page.focus(".brand")
        for _ in range(page.locator(_CONTROLS).count() + 3):
            page.keyboard.press("Tab")
        missed = (
            "all => all.filter(e => e.checkVisibility() && !reached.has(e)).map(e => e.outerHTML)"
        )
        assert page.eval_on_selector_all(_CONTROLS, missed) == [], query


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
