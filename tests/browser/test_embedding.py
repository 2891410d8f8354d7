"""The pages outside our own server: under stock `panel serve`."""

import pytest
from browser.driver import free_port
from browser.jupyter import changes_picture, found, running
from playwright.sync_api import expect

SCRIPTS = {
    "whole": "from occurrence_app import App\nApp().servable()",
    "two": """
import panel as pn
from occurrence_app import Lab, Lesson
first, second = Lab(seed=3), Lab(seed=4, noise_ppm=500)
stock = pn.Param(first.state, parameters=["assumed_shape"])
pn.Column(stock, first, second, Lesson(3), sizing_mode="stretch_width").servable()
""",
}


@pytest.fixture(scope="module")
def stock_server(chromium, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("apps"), free_port()
    for name, script in SCRIPTS.items():
        (folder / f"{name}.py").write_text(script)
    options = "--address", "127.0.0.1", "--port", str(port), "--disable-index-redirect"
    origin = "--allow-websocket-origin", f"127.0.0.1:{port}"
    command = "panel", "serve", "whole.py", "two.py", *options, *origin
    with running(*command, url=f"http://127.0.0.1:{port}/", folder=folder) as url:
        yield url


def test_the_whole_app_runs_under_stock_panel_serve(new_student, stock_server):
    student = new_student(stock_server)
    student.page.goto(f"{stock_server}whole?seed=3")
    expect(student.page.get_by_test_id("detected")).to_have_text(found(seed=3))
    student.settle().type("noise_ppm", "100")
    assert student.text("detected") == found(seed=3, noise_ppm=100)
    assert "noise_ppm=100" in student.link()
    student.click("Kepler", role="link")
    student.click("Sub-Neptunes")
    assert student.page.input_value("#set-period_max") == "100"
    student.click("Export")  # nothing of Bokeh's covers the top right corner


def test_two_labs_and_a_lesson_share_a_layout_and_nothing_else(new_student, stock_server):
    page = new_student(stock_server).page
    page.goto(f"{stock_server}two")
    first, second, lesson = (page.locator(".occurrence-lab").nth(index) for index in range(3))
    expect(first.get_by_test_id("detected")).to_have_text(found(seed=3))

    def quieten():
        first.get_by_role("slider", name="Detector noise").press("Home")
        expect(first.get_by_test_id("detected")).to_have_text(found(seed=3, noise_ppm=20))

    assert changes_picture(first.locator("#map"), quieten)
    expect(second.get_by_test_id("detected")).to_have_text(found(seed=4, noise_ppm=500))

    page.get_by_role("combobox").first.select_option(index=1)
    first.get_by_text("More", exact=True).click()
    expect(first.locator("#set-assumed_shape")).to_have_value("log-uniform")
    first.get_by_role("button", name="Repeats").click()
    first.get_by_role("button", name="Repeat 1,000 times").click()
    expect(first.get_by_test_id("coverage")).to_contain_text("of 1,000")

    lesson.get_by_test_id("next").click()
    expect(lesson.get_by_role("slider", name="Season length")).to_be_visible()
    assert page.url == f"{stock_server}two"
