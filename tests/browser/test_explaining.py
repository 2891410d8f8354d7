"""Terms that explain themselves, and plots that fill the window."""

from browser.driver import LAPTOP, PHONE

# The terms on the screen whose explanation lies over something to press.
COVERING = """() => [...document.querySelectorAll(".explained")].filter((term) => {
    if (term.getBoundingClientRect().bottom > innerHeight) return false;
    term.click();
    const tip = document.getElementById("term-tip");
    const { left, right, top, bottom } = tip.getBoundingClientRect();
    for (let x = left + 1; x < right; x += 15) for (let y = top + 1; y < bottom; y += 15)
        if (document.elementsFromPoint(x, y)[1]?.closest("button, input, select, a")) return true;
}).map((term) => term.textContent)"""


def test_a_term_explains_itself_on_hover_and_focus_and_a_plot_fills_the_window(student):
    page = student.open().page
    assert page.evaluate("document.documentElement.scrollHeight") <= LAPTOP[1]
    tip = page.locator("#term-tip")
    page.locator("#headline .explained", has_text="worth").hover()
    assert "perfectly searched stars" in tip.inner_text()
    page.locator("#type-noise_ppm").press("Tab")
    assert "Parts per million" in tip.inner_text()
    assert page.evaluate(COVERING) == []
    page.keyboard.press("Escape")
    assert not tip.is_visible()

    small = page.locator("#map").bounding_box()
    page.locator("#figure-map .enlarge").click()
    student.settle()
    page.mouse.click(*student.point("map", *(student.layer("map", "DETECTED")[a][0] for a in "xy")))
    assert "Detected" in student.settle().text("planet-story")
    assert page.locator("#map").bounding_box()["width"] > 0.9 * LAPTOP[0]
    page.keyboard.press("Escape")
    assert student.settle().page.locator("#map").bounding_box()["width"] == small["width"]
    assert page.evaluate("document.documentElement.scrollHeight") <= LAPTOP[1]


def test_a_tap_explains_a_term_within_a_phones_screen(new_student):
    page = new_student(size=PHONE, has_touch=True).open().page
    page.locator("#headline .explained", has_text="worth").tap()
    page.wait_for_timeout(300)
    box = page.locator("#term-tip").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE[0]
    page.locator("label[for=set-gap_fraction]").tap()
    assert "not looking" in page.locator("#term-tip").inner_text()
    assert page.evaluate(COVERING) == []
    page.locator("#introduction").tap()
    assert not page.locator("#term-tip").is_visible()
