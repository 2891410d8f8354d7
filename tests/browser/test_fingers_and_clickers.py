"""Real touches on a short phone, and a clicker and a keyboard on a small projector."""

import pytest
from browser.layout import CRAMPED, IN_SIGHT
from browser.test_access import findings

SHORT_PHONE, SMALL_PROJECTOR = (390, 664), (1280, 720)
OVERFLOW = "document.documentElement.scrollHeight - innerHeight"
SENTENCE = (
    "The count rises because quieter light curves reveal the shallow transits of smaller "
    "planets, while the estimate stays"
)
WORDY = f'''format = 2
title = "Wordy"
[settings]
[[questions]]
prompt = "{SENTENCE}. {SENTENCE}. Which is true?"
solution = "{SENTENCE}. {SENTENCE}."
change = {{ noise_ppm = 150 }}
''' + "".join(
    f'[[questions.choices]]\ntext = "{SENTENCE} at {n}"\nreply = "."\ncorrect = {right}\n'
    for n, right in enumerate(("true", "false", "false", "false"))
)


@pytest.fixture
def phone(new_student):
    return new_student(size=SHORT_PHONE, has_touch=True, is_mobile=True, reduced_motion="reduce")


def stroke(phone, start, dx, dy):
    """A finger's events go through the browser's own handling of gestures."""
    screen = phone.page.context.new_cdp_session(phone.page)
    for step in range(11):
        point = {"x": start[0] + dx * step / 10, "y": start[1] + dy * step / 10}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.settle()


def press(lecturer, *keys):
    for key in keys:
        lecturer.page.keyboard.press(key)
        lecturer.settle()


def test_a_finger_drags_keplers_region_upwards_and_scrolls_from_beside_it(phone):
    def region():
        return [*map(float, page.get_attribute(f"#{plot}", "data-region").split())]

    page = phone.open("?page=kepler&period_min=10&period_max=100&radius_min=1&radius_max=3").page
    plot = page.get_attribute("[data-region]", "id")
    page.eval_on_selector(f"#{plot}", "plot => plot.scrollIntoView({block: 'start'})")
    (x, y), (_, goal) = phone.point(plot, 30, 3), phone.point(plot, 30, 12)
    assert y - goal > 40
    scrolled = page.evaluate("scrollY")
    stroke(phone, (x, y), 6, goal - y)
    assert region() == pytest.approx([10, 100, 1, 12], rel=0.05)
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=40), "the headline may grow"

    before, scrolled = region(), page.evaluate("scrollY")
    stroke(phone, phone.point(plot, 1, 2), 25, -100)
    assert region() == before
    assert page.evaluate("scrollY") > scrolled + 40


def test_the_tours_buttons_cover_no_slider_on_a_short_phone(phone):
    page, seen = phone.open("?page=tour").page, 0
    while "Thousands of stars" not in page.title():
        for slider in page.locator("#controls input[type=range]").all():
            assert page.evaluate(IN_SIGHT, f"[id='{slider.get_attribute('id')}']")
            seen += 1
        assert page.evaluate(IN_SIGHT, "#tour-on")
        page.tap("#tour-on")
        phone.settle()
    assert seen > 20


def test_arrows_step_unless_a_slider_was_reached_from_the_keyboard(student):
    def stage():
        return student.page.get_by_test_id("exercise").get_attribute("data-stage")

    student.open("?question=more-stars&present=1")
    slider = student.slider("Detector noise")
    slider.click()
    dragged = student.settle() and slider.input_value()
    press(student, "ArrowRight", "ArrowDown", "ArrowLeft")
    assert (stage(), slider.input_value()) == ("observed", dragged)
    press(student, "Tab")
    student.nudge("Detector noise")
    assert stage() == "observed" and slider.input_value() != dragged


def test_a_wordy_question_is_voted_on_from_the_keyboard_and_never_scrolls(new_student):
    lecturer = new_student(size=SMALL_PROJECTOR).open().unfold()
    lecturer.upload("upload_preset", {"wordy.toml": WORDY.encode()})
    lecturer.click("Present")
    first, second = ["1", "2", "Enter", "3", "Enter", "Enter", "4", "Enter"], ["9", "ArrowRight"]
    for keys in ([], ["h"], first, ["n"], second, ["n"], ["n"]):
        press(lecturer, *keys)
        assert lecturer.page.evaluate(OVERFLOW) <= 0, keys
        assert lecturer.page.evaluate(CRAMPED) == [], keys
        if keys == ["h"]:
            assert findings(lecturer) == []
    assert lecturer.text("count") == "12 of 19 right, and then 9 of 9."


def test_a_half_written_question_survives_a_reload_until_it_is_kept(student):
    page = student.open().page
    student.click("Export")
    student.click("Write a question")
    page.fill("[name=prompt]", "How many <b>now?")
    page.check("[name=kind][value=number]")
    for _ in range(2):
        student.reload()
        assert page.input_value("dialog[open] [name=prompt]") == "How many <b>now?"
    student.click("Put it on the card")
    assert "How many <b>now?" in student.text("prompt")
    assert student.reload().page.locator("dialog").count() == 0
    assert page.evaluate("sessionStorage['occurrence-lab/dialog-drafts']") is None
