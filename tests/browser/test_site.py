"""The app from plain files: how it starts, what it asks of the host, and its later visits."""

import json
import shutil
import zipfile
from urllib.parse import quote

import pytest
from browser.driver import SETTLED
from browser.host import KEPT_FOR_OFFLINE, SUBFOLDER, hosting
from browser.layout import UNPAINTED
from browser.lessons import answer_rightly
from support.waiting import until

from occurrence.survey import SurveySettings, run_survey

PYTHON = ("packs/python", "packs/wasm", "packs/pyodide")
PART = "?page=lessons&lesson=3&part=noise"


def found_with(**settings):
    return run_survey(SurveySettings(**settings)).detected


@pytest.fixture
def host(web_root):
    with hosting(web_root) as host:
        yield host


@pytest.fixture
def visitor(new_student, host):
    return new_student(host.url + quote(SUBFOLDER))


def first_screen(visitor, query=""):
    """Whether the link has one."""
    visitor.page.goto(visitor.url + query)
    shown = visitor.page.wait_for_selector("html[data-first-screen]", state="attached")
    return shown.get_attribute("data-first-screen") == "shown"


def asked_for(host, name):
    return any(name in path for path, _ in host.sent)


def test_the_first_screen_needs_no_python_and_loses_nothing_that_is_entered(visitor, host):
    host.held, page = PYTHON, visitor.page
    for query in ("?page=tour", PART, "?page=lessons&lesson=7", "?preset=week-3", ""):
        host.sent.clear()
        assert first_screen(visitor, query), query
        assert page.evaluate(UNPAINTED) == []
        assert page.locator("canvas").count() > 0
        assert sum(size for _, size in host.sent) < 1.5e6
    assert visitor.number("detected") == found_with()
    assert "Python" in page.inner_text("#status")

    page.fill("#type-noise_ppm", "150")
    page.press("#type-noise_ppm", "Enter")
    assert "blur" in page.locator(".headline").evaluate("each => getComputedStyle(each).filter")
    assert "Your change is waiting" in page.inner_text("#status")
    visitor.slider("Gap fraction").press("ArrowRight")
    page.locator("#type-season_days").fill("20")
    host.released.set()
    page.wait_for_selector("html:not([data-outdated])", state="attached")
    page.keyboard.type("0\n")  # the student was still typing when Python arrived
    visitor.settle()
    gaps = float(page.input_value("#type-gap_fraction"))
    assert gaps > 0
    expected = found_with(noise_ppm=150, season_days=200, gap_fraction=gaps)
    assert visitor.number("detected") == expected
    assert page.locator("#status").is_hidden()
    assert page.evaluate("document.activeElement.id") == "type-season_days"
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    assert visitor.settle().number("detected") == found_with(
        noise_ppm=150, season_days=20, gap_fraction=gaps
    )


def test_a_first_screen_is_shown_only_if_it_is_this_students_page(visitor, host):
    page = visitor.page
    answer_rightly(visitor.open(PART))
    for query in ("?seed=5", "?preset=week-3&stars=300", PART):
        assert not first_screen(visitor, query), query
    assert visitor.settle().text("feedback").startswith("Right")
    page.evaluate("sessionStorage.clear()")
    assert first_screen(visitor, "?page=lessons&lesson=4")
    assert not first_screen(visitor, "?page=lessons")


def test_an_answer_begun_on_the_first_screen_is_marked(visitor, host):
    host.held = PYTHON
    first_screen(visitor)
    visitor.page.get_by_label("More than doubles").check()
    visitor.page.get_by_role("button", name="Commit").click()
    host.released.set()
    visitor.settle().click("Apply the change")
    assert "More than doubles" in visitor.text("exercise")
    assert visitor.shows("feedback")


def test_one_visit_is_enough_to_open_it_offline_and_keplers_tables_wait(visitor, host):
    visitor.open()
    assert sum(size for _, size in host.sent) <= 13e6
    until(lambda: visitor.page.evaluate(KEPT_FOR_OFFLINE))
    assert not asked_for(host, "packs/kepler")
    host.sent.clear()
    visitor.open()
    assert {path.rpartition("/")[2] for path, _ in host.sent} <= {"", "offline.js"}

    host.unreachable = True
    answer_rightly(visitor.open(PART))
    assert "Connect to the network" in visitor.go("?page=kepler").page.inner_text("#notices")
    host.unreachable = False
    candidates = visitor.go("?page=kepler").number("candidates")
    host.unreachable = True
    assert visitor.open("?page=kepler&view=rate").number("candidates") == candidates
    assert all("ERR_EMPTY_RESPONSE" in fault for fault in visitor.faults)
    visitor.faults.clear()


def test_a_new_build_replaces_the_old_one_and_keeps_progress(new_student, web_root, tmp_path):
    folder = shutil.copytree(web_root / SUBFOLDER, tmp_path / "lab")
    with hosting(tmp_path) as host:
        student = new_student(host.url + "lab/")
        answer_rightly(student.open(PART))
        until(lambda: student.page.evaluate(KEPT_FOR_OFFLINE))
        (old,) = folder.glob("assets-*")
        build = student.page.evaluate("JSON.parse(manifest.textContent).build")
        for file in (folder / "index.html", folder / "offline.js"):
            file.write_text(file.read_text().replace(old.name, "assets-new").replace(build, "next"))
        with (old.rename(folder / "assets-new") / "app.css").open("a") as styles:
            styles.write(":root { --build: new }")
        host.sent.clear()

        cached = "async () => (await (await caches.open((await caches.keys())[0])).keys())"
        student.open(PART)
        until(lambda: old.name not in student.page.evaluate(f"{cached}.map(r => r.url) + ''"))
        until(lambda: student.page.evaluate(KEPT_FOR_OFFLINE))
        assert not asked_for(host, "packs/")  # they have not changed
        host.unreachable = True
        assert student.open(PART).text("feedback").startswith("Right")
        styles = "getComputedStyle(document.documentElement).getPropertyValue('--build')"
        assert student.page.evaluate(styles) == "new"
        student.faults[:] = [each for each in student.faults if "ERR_EMPTY_RESPONSE" not in each]


def test_it_runs_in_a_frame_on_another_site_and_without_https(new_student, site, tmp_path):
    plain = site.replace("127.0.0.1", "classroom.test")  # so it has no service worker or cache
    (tmp_path / "index.html").write_text(
        f'<link rel="icon" href="data:,"><iframe src="{plain}?seed=5" width="900" height="600">'
    )
    with hosting(tmp_path) as course:
        student = new_student(plain)
        student.page.goto(course.url)
        student.faults.clear()
        frame = student.page.frame_locator("iframe")
        frame.locator(SETTLED).wait_for(state="attached")
        assert frame.get_by_test_id("detected").inner_text() == str(found_with(seed=5))
        frame.get_by_role("button", name="Share").click()
        assert frame.get_by_test_id("shared-link").input_value().startswith(f"{plain}?")
        assert "only on this computer" not in frame.locator("dialog").inner_text()


def test_a_page_opened_as_a_file_says_what_to_do(chromium, web_root):
    with chromium.new_page() as page:
        page.goto((web_root / SUBFOLDER / "index.html").as_uri())
        assert "Copy this folder to a web host" in page.inner_text("main")


def test_a_missing_part_is_named(new_student, web_root, tmp_path):
    shutil.copytree(web_root / SUBFOLDER, tmp_path / "lab", ignore=shutil.ignore_patterns("wasm-*"))
    with hosting(tmp_path) as host:
        student = new_student(host.url + "lab/")
        student.page.goto(student.url)
        banner = student.page.wait_for_selector("#banner:not(:empty)")
        assert "packs/wasm" in banner.inner_text()
        student.page.close()
        student.faults.clear()


def test_jobs_show_progress_leave_the_sliders_alive_and_can_be_cancelled(visitor, host):
    page = visitor.open("?view=repeats&stars=100000").page
    page.get_by_role("button", name="Repeat 1,000 times").click()
    page.wait_for_function("() => document.querySelector('main progress')?.value > 0")
    visitor.click("Share")
    page.keyboard.press("Escape")
    visitor.click("Cancel")
    assert page.locator("main progress").count() == 0
    visitor.go("?view=repeats&stars=500").click("Repeat 1,000 times")
    page.get_by_text("of 1,000 intervals").wait_for()

    visitor.go("?page=kepler&view=fit").click("Run ABC")
    before = visitor.number("candidates")
    visitor.type("period_min", "80")
    assert visitor.number("candidates") < before
    visitor.click("Run ABC")
    page.get_by_text("runs pooled").wait_for()

    # Variants are made a few at a time, and the page answers in between.
    visitor.go("?page=teach&worksheet=3&variants=40")
    assert page.locator("#making").count() == 1
    visitor.type("variants", "2")
    page.get_by_role("button", name="Print, or save as PDF").wait_for()
    assert page.locator(".sheet").count() == 2
    canvas = page.locator("[data-action=export][data-kind=canvas]")
    with page.expect_download() as saving:
        canvas.click()
    assert "imsmanifest.xml" in zipfile.ZipFile(saving.value.path()).namelist()
    assert not asked_for(host, "packs/spare")


def test_a_site_has_the_licences_and_only_names_that_any_host_serves(web_root):
    folder = web_root / SUBFOLDER
    names = json.loads((folder / "occurrence-lab-site.json").read_text())["files"]
    assert not [name for name in names if "/_" in f"/{name}" or name.endswith((".mjs", ".wasm"))]
    licences = (folder / "licences.txt").read_text("utf-8")
    for words in ("NumPy Developers", "Mozilla Public", "HoloViz", "Apache License", "OPEN FONT"):
        assert words in licences
    assert "Idiomorph" in licences
