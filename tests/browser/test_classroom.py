"""Presenting, sharing and keeping progress, at a plain-HTTP address as in a real room."""

import pytest
from browser.driver import CLASSROOM_HOST, PROJECTOR, free_port, running_server
from browser.lessons import answer_rightly


@pytest.fixture(scope="module")
def room(chromium):
    port = free_port()
    url = f"http://{CLASSROOM_HOST}:{port}/"
    with running_server("--public-url", url, port=port):
        yield url


def press(student, key):
    student.page.keyboard.press(key)
    return student.settle()


def test_the_presenter_works_by_keys_in_large_type(new_student):
    lecturer = new_student(size=PROJECTOR).open()
    page, small = lecturer.page, lecturer.page.locator("#headline p").first.bounding_box()
    lecturer.click("Present")
    assert page.locator("#headline p").first.bounding_box()["height"] > 1.4 * small["height"]
    assert "quieter-detector" in press(lecturer, "2").link()
    assert press(lecturer, "t").layer("map", "NEVER_TRANSITS")["x"] == []
    assert len(press(lecturer, "t").layer("map", "NEVER_TRANSITS")["x"]) > 2000
    press(lecturer, "1")
    stages = [press(lecturer, "n").page.get_attribute("#exercise", "data-stage") for _ in range(3)]
    assert stages == ["observed", "explained", "predict"]
    assert not press(lecturer, "c").slider("Detector noise").is_visible()
    assert page.evaluate("document.documentElement.scrollHeight") == PROJECTOR[1]
    assert press(lecturer, "Escape").slider("Detector noise").is_visible()


def test_the_dark_theme_reaches_the_plots_and_is_remembered(student):
    light = student.open().page.locator("#posterior").screenshot()
    student.click("Switch between the light and dark themes")
    assert student.reload().page.get_attribute("html", "data-theme") == "dark"
    assert student.page.locator("#posterior").screenshot() != light


def test_a_shared_link_opens_the_same_state_for_someone_else(new_student, room):
    lecturer = new_student(room).open()
    assert lecturer.page.evaluate("isSecureContext") is False
    lecturer.upload("upload_preset", {"own.toml": b"format = 1\n[settings]\nstars = 900\nseed = 4"})
    lecturer.click("Pin")
    lecturer.nudge("Detector noise", times=3)
    lecturer.click("Share")
    link = lecturer.page.input_value("#shared-link")
    assert lecturer.page.get_by_role("img", name="QR code").is_visible()
    assert "only on this computer" not in lecturer.page.inner_text("dialog")
    lecturer.click("Copy")
    assert lecturer.page.get_by_role("button", name="Copied").is_visible()

    student = new_student(room).open(link.removeprefix(room))
    assert student.page.inner_text("#headline") == lecturer.page.inner_text("#headline")
    assert student.layer("posterior", "ghost") == lecturer.layer("posterior", "ghost")


def test_progress_survives_two_tabs_and_moves_to_another_computer(new_student, room):
    one = new_student(room).open("?page=lessons&lesson=1")
    other = new_student(room, beside=one).open("?page=lessons&lesson=1&part=2")
    index = new_student(room, beside=one).open("?page=lessons")
    for tab in (one, other):
        tab.page.bring_to_front()
        answer_rightly(tab)
    index.page.bring_to_front()
    index.page.get_by_test_id("progress-1").get_by_text("2 of").wait_for()
    name, saved = index.download(index.page.get_by_role("button", name="Download progress"))

    index.click("Start again")
    index.click("Erase everything")
    assert index.reload().text("progress-1").startswith("0 of")

    elsewhere = new_student().open("?page=lessons")
    elsewhere.upload("restore_progress", {name: saved})
    elsewhere.reload().click("Report to hand in", role="link")
    assert elsewhere.page.inner_text("#report").count("✓ right") == 2


def test_worksheets_print_with_their_figures(student):
    page = student.open("?page=teach&worksheet=2&variants=1").page
    figures = page.locator(".sheet [data-picture]")
    assert figures.count() >= 3
    assert all(figure.locator("svg path").count() for figure in figures.all())
    page.emulate_media(media="print")
    assert not page.locator("#print-choices").is_visible()
    page.emulate_media(media="screen")
    page.get_by_label("Print", exact=True).select_option("key")
    assert student.settle().page.get_by_test_id("answer").count() >= 3
