"""Short and narrow windows, and touch screens."""

import pytest
from browser.driver import LAPTOP, PHONE, SMALLEST_WIDE
from browser.layout import CRAMPED, IN_SIGHT, SMALL_FIELDS
from browser.lessons import answer_rightly
from browser.slides import check_slide_of_the_map
from support.pages import WORKBENCHES

SIZES = [LAPTOP, (1366, 657), (1280, 800), (1280, 600), (1024, 700), SMALLEST_WIDE, (844, 390)]
_NOTE_CANVAS_TYPE = """{
    window.sizes = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
        sizes.add(Number(this.font.match(/([0-9.]+)px/)[1]));
        fillText.apply(this, given);
    };
}"""


def comes_into_sight(student, selector):
    student.page.wait_for_function(IN_SIGHT, arg=selector)


@pytest.fixture
def phone(new_student):
    return new_student(size=PHONE, has_touch=True, is_mobile=True, device_scale_factor=2)


def test_no_plot_of_a_workbench_is_squeezed_or_cut_off_at_any_size(student):
    page, faults = student.open().page, {}
    for query in WORKBENCHES:
        student.go(query)
        if "light-curve" in query:
            student.click("Too shallow")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(CRAMPED):
                faults[query, width, height] = found
    assert faults == {}


def test_no_plot_of_the_challenge_is_squeezed_in_the_smallest_wide_window(new_student):
    student = new_student(size=SMALLEST_WIDE).open("?page=lessons&view=challenge")
    assert student.page.evaluate(CRAMPED) == []


def test_a_presenter_never_scrolls_a_summary_or_the_challenge(student):
    def height():
        return student.page.evaluate("document.documentElement.scrollHeight")

    student.open()
    for number in range(1, 13):
        student.go(f"?page=lessons&lesson={number}&part=summary&present=1")
        assert height() == LAPTOP[1], number
    student.go("?page=lessons&view=challenge&present=1")
    for button in ("Run the survey", "Publish, and see the truth", "New challenge"):
        assert height() == LAPTOP[1], button
        for place, field in enumerate(student.page.locator(".report-fields input").all()):
            field.fill(("20", "10", "30")[place])
        student.click(button)


def test_in_a_short_window_choosing_an_answer_brings_its_button_into_view(new_student):
    student = new_student(size=(1366, 657)).open("?page=lessons&lesson=10&part=published")
    assert not student.page.evaluate(IN_SIGHT, "#exercise .primary")
    student.page.locator(".choices input").first.check()
    comes_into_sight(student.settle(), "#exercise .primary")


def test_a_phones_dock_shows_the_labs_buttons_and_grows_for_more(phone):
    page = phone.open().page
    for selector in (
        "[data-action=new_universe]",
        "#controls [data-action=reset]",
        "#more summary",
    ):
        assert page.evaluate(IN_SIGHT, selector), selector
    page.tap("#more summary")
    page.wait_for_selector("#set-population")
    comes_into_sight(phone.settle(), "#set-population")


def test_the_lab_fits_a_laptops_browser_window_beside_the_offer_of_the_tour(new_student):
    student = new_student(size=(1366, 657)).open()
    for query in ("?page=lab", "?preset=deep-valley-survey", "?stars=100000"):
        assert student.go(query).shows("tour-offer")
        assert student.page.evaluate("document.documentElement.scrollHeight") == 657, query


def test_the_tours_labels_can_be_read_on_a_phone(phone):
    phone.page.add_init_script(_NOTE_CANVAS_TYPE)
    phone.page.emulate_media(reduced_motion="reduce")
    phone.open("?page=tour")
    for scene in range(2, 7):
        phone.go(f"?page=tour&scene={scene}&step=3")
    assert 12 <= min(phone.page.evaluate("[...sizes]")) < 16


def test_on_a_short_screen_the_page_scrolls_to_the_exercise(new_student):
    student = new_student(size=(1280, 600)).open("?view=light-curve")
    student.click("Too shallow")
    student.page.mouse.move(640, 300)
    student.page.mouse.wheel(0, 1000)
    comes_into_sight(student, "#exercise")


def test_an_iphone_does_not_zoom_in_on_the_fields_of_a_dialog(phone):
    phone.open().click("Export")
    assert phone.page.evaluate(SMALL_FIELDS) == []


def test_a_tapped_planet_brings_its_light_curves_into_view(phone):
    found = phone.open().layer("map", "DETECTED")
    phone.page.touchscreen.tap(*phone.point("map", found["x"][0], found["y"][0]))
    phone.settle()
    for selector in ("[data-testid=planet-story]", "#season", "#fold"):
        comes_into_sight(phone, selector)


def test_a_verdict_in_the_lab_comes_into_view(phone):
    page = phone.open().page
    page.locator(".choices input").first.check()
    phone.click("Commit")
    # Safari gives a tapped button no focus, so the page cannot count on following that.
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
    page.get_by_role("button", name="Apply the change").dispatch_event("click")
    comes_into_sight(phone.settle(), "[data-testid=feedback]")


def test_a_lesson_shows_its_figure_and_the_verdict_together(phone):
    answer_rightly(phone.open("?page=lessons&lesson=3&part=noise"))
    for selector in ("#figures", "#verdict-in-brief"):
        comes_into_sight(phone, selector)
    assert "right" in phone.page.inner_text("#verdict-in-brief")
    phone.click("See why ↓")
    comes_into_sight(phone, "[data-testid=feedback]")


def test_a_plot_saved_on_a_phone_fills_a_slide(phone):
    name, png = phone.download(phone.open().page.locator("#figure-map .save"))
    assert name == "the-planets-and-what-became-of-them.png"
    check_slide_of_the_map(png, phone.number("detected"))


def test_on_a_phone_a_skip_that_waits_for_scrolling_stays_with_its_own_part(phone):
    first, second = (f"?page=lessons&lesson=8&part={key}" for key in ("corner", "beyond"))
    student = phone.open(first)
    student.page.evaluate("scrollTo({top: document.body.scrollHeight, behavior: 'instant'})")
    assert student.page.locator(".stage").bounding_box()["y"] < 0
    student.page.get_by_role("button", name="Skip", exact=True).dispatch_event("click")
    student.go(second).page.wait_for_timeout(800)  # longer than the scrolling
    exercise = student.page.get_by_test_id("exercise")
    assert exercise.get_attribute("data-stage") == "predict"
    student.go(first)
    assert exercise.get_attribute("data-stage") == "observed"
