"""Pages and plots in a real Jupyter: behind a prefix, as on JupyterHub, and with no internet."""

import os
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest
from browser.jupyter import (
    changes_picture,
    command,
    found,
    jupyter_server,
    open_notebook,
    write_notebook,
)
from playwright.sync_api import expect

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LAB = ".occurrence-lab:has(#page-lab)"
STILL = "img[src^='data:image/svg+xml;base64']"
OLD_PANEL = version("panel").startswith("1.9.")
START = "from occurrence_app import Lab, plot\nlab = Lab(seed=3)"
AS_IN_VS_CODE = "import os\nos.environ['VSCODE_PID'] = '1'\n"
slow = pytest.mark.skipif(not os.environ.get("EVERY_JUPYTER"), reason="Set EVERY_JUPYTER=1.")


@pytest.fixture(scope="module")
def jupyter(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    with jupyter_server(folder, "/user/a/") as url:
        yield url, folder


@pytest.fixture
def reader(new_student, jupyter):
    student = new_student(jupyter[0], size=(1600, 1100))
    yield student
    student.page.goto("about:blank")
    forgive(student, "/static/notebook/notebook_core")  # Notebook 7's own start-up
    if OLD_PANEL:
        forgive_missing_styles(student)


def forgive(student, *signs):
    student.faults[:] = [each for each in student.faults if not any(s in each for s in signs)]


def forgive_missing_styles(student):
    """Panel asks its CDN for these, and does without."""
    forgive(student, "/css/loading.css", "/theme/default.css", "/theme/native.css", "net::ERR_")


def type_noise(lab, noise):
    box = lab.locator("#type-noise_ppm")
    box.fill(str(noise))
    box.press("Enter")


def expect_noise(labs, noise):
    for lab in labs:
        detected = found(seed=3, noise_ppm=noise)
        expect(lab.get_by_test_id("detected")).to_have_text(detected)
        expect(lab.locator("#type-noise_ppm")).to_have_value(str(noise))


def test_a_slider_in_jupyterlab_moves_the_plot(reader, jupyter):
    shutil.copy(NOTEBOOKS / "1-survey.ipynb", jupyter[1])
    page = open_notebook(reader, "lab", "1-survey.ipynb")
    command(page, "notebook:run-all-cells")
    lab = page.locator(LAB)
    settings = {"seed": 3, "noise_ppm": 209, "season_days": 200}
    expect(lab.get_by_test_id("detected")).to_have_text(found(**settings))
    expect(lab.locator("#type-season_days")).to_have_value("200")

    def quieten():
        lab.get_by_role("slider", name="Detector noise").press("Home")
        expected = found(**settings | {"noise_ppm": 20})
        expect(lab.get_by_test_id("detected")).to_have_text(expected)

    assert changes_picture(lab.locator("#map"), quieten)
    expect(page.locator(STILL)).to_have_count(0)


@pytest.mark.parametrize(
    ("front_end", "route"),
    [
        pytest.param("notebook", "", id="notebook-7"),
        pytest.param("lab", AS_IN_VS_CODE, id="jupyter-bokeh", marks=slow),
    ],
)
def test_two_copies_of_a_page_stay_in_step(reader, jupyter, front_end, route):
    changes = "for noise in 90, 60, 120:\n    lab.state.noise_ppm = noise"
    write_notebook(jupyter[1] / f"{front_end}.ipynb", route + START, "lab", "lab", changes)
    page = open_notebook(reader, front_end, f"{front_end}.ipynb")
    command(page, "notebook:run-all-cells")
    labs = page.locator(LAB).nth(0), page.locator(LAB).nth(1)
    expect_noise(labs, 120)
    for lab, noise in zip(labs[::-1], (150, 200), strict=True):
        type_noise(lab, noise)
        expect_noise(labs, noise)
    page.locator(".jp-Cell .cm-content").last.click()
    command(page, "notebook:run-cell")
    expect_noise(labs, 120)
    expect(page.locator(STILL)).to_have_count(0)
    if route:
        forgive_missing_styles(reader)


@slow
def test_a_saved_notebook_shows_stills_without_its_kernel(reader, jupyter):
    in_a_layout = "import panel as pn\npn.Row(plot('map', lab.result))"
    write_notebook(jupyter[1] / "live.ipynb", START, "plot('posterior', lab.result)", in_a_layout)
    page = open_notebook(reader, "lab", "live.ipynb")
    command(page, "notebook:run-all-cells")
    expect(page.locator(".occurrence-lab [data-plot]")).to_have_count(2)
    command(page, "docmanager:save")
    shutil.copy(jupyter[1] / "live.ipynb", jupyter[1] / "saved.ipynb")
    page = open_notebook(reader, "lab", "saved.ipynb")
    expect(page.locator(".occurrence-lab")).to_have_count(2)
    expect(page.locator(STILL).filter(visible=True)).to_have_count(2)
