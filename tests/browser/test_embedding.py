"""The pages outside our own server: under stock `panel serve`, and in a real JupyterLab."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

import pytest
from browser.driver import free_port, wait_until_served
from playwright.sync_api import expect

from occurrence.survey import SurveySettings, run_survey

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
PATIENCE = 90_000  # milliseconds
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


@contextmanager
def running(*command, port, folder):
    environment = os.environ | {"HOME": str(folder), "JUPYTER_RUNTIME_DIR": str(folder / "run")}
    process = subprocess.Popen([sys.executable, "-m", *command], cwd=folder, env=environment)
    try:
        url = f"http://127.0.0.1:{port}/"
        wait_until_served(url, process)
        yield url
    finally:
        process.terminate()
        process.wait(60)


@pytest.fixture(scope="module")
def stock_server(chromium, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("apps"), free_port()
    for name, script in SCRIPTS.items():
        (folder / f"{name}.py").write_text(script)
    options = "--address", "127.0.0.1", "--port", str(port), "--disable-index-redirect"
    origin = "--allow-websocket-origin", f"127.0.0.1:{port}"
    command = "panel", "serve", "whole.py", "two.py", *options, *origin
    with running(*command, port=port, folder=folder) as url:
        yield url


def found(**settings):
    return f"{run_survey(SurveySettings(**settings)).detected:,}"


def changes_picture(locator, act):
    expect(locator.locator("canvas").first).to_be_visible(timeout=PATIENCE)
    locator.page.wait_for_timeout(500)
    before = locator.screenshot()
    act()
    return locator.screenshot() != before


def test_the_whole_app_runs_under_stock_panel_serve(new_student, stock_server):
    student = new_student(stock_server)
    student.page.goto(f"{stock_server}whole?seed=3")
    expect(student.page.get_by_test_id("detected")).to_have_text(found(seed=3), timeout=PATIENCE)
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
    expect(first.get_by_test_id("detected")).to_have_text(found(seed=3), timeout=PATIENCE)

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
    expect(first.get_by_test_id("coverage")).to_contain_text("of 1,000", timeout=PATIENCE)

    lesson.get_by_test_id("next").click()
    expect(lesson.get_by_role("slider", name="Season length")).to_be_visible()
    assert page.url == f"{stock_server}two"


def test_a_slider_in_jupyterlab_moves_the_plot(new_student, tmp_path):
    shutil.copy(NOTEBOOKS / "1-survey.ipynb", tmp_path)
    port = free_port()
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--IdentityProvider.token=test", "--expose-app-in-browser"),
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with running("jupyterlab", *options, port=port, folder=tmp_path) as url:
        student = new_student(url, size=(1600, 1100))
        page = student.page
        page.goto(f"{url}lab/tree/1-survey.ipynb?token=test")
        expect(page.get_by_text("| Idle")).to_be_visible(timeout=PATIENCE)
        page.evaluate("() => void jupyterapp.commands.execute('notebook:run-all-cells')")
        lab = page.locator(".occurrence-lab:has(#page-lab)")
        settings = {"seed": 3, "noise_ppm": 209, "season_days": 200}
        expect(lab.get_by_test_id("detected")).to_have_text(found(**settings), timeout=PATIENCE)
        expect(lab.locator("#type-season_days")).to_have_value("200")

        def quieten():
            lab.get_by_role("slider", name="Detector noise").press("Home")
            expected = found(**settings | {"noise_ppm": 20})
            expect(lab.get_by_test_id("detected")).to_have_text(expected, timeout=PATIENCE)

        assert changes_picture(lab.locator("#map"), quieten)
        page.goto("about:blank")
    if version("panel").startswith("1.9."):  # it asks a CDN for styles, and does without
        optional = ("cdn.holoviz.org/panel/1.9", "net::ERR_")
        student.faults[:] = [
            each for each in student.faults if not any(o in each for o in optional)
        ]
