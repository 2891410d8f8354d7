import os
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest
from browser.driver import LAPTOP, PATIENCE, Student, find_chromium, launch_chromium, running_server
from browser.host import SUBFOLDER, hosting, site_built_once
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        reason = "Skipped the browser tests: Chromium is not on the PATH or named by CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def logged_server(chromium, tmp_path_factory):
    path = tmp_path_factory.mktemp("server") / "log"
    with path.open("w") as log, running_server(log=log) as process:
        yield process.url, path


@pytest.fixture(scope="session")
def server(logged_server):
    return logged_server[0]


@pytest.fixture(scope="session")
def web_root(chromium, tmp_path_factory):
    """A folder with a site in its `SUBFOLDER`. The workers of one run share it."""
    if given := os.environ.get("OCCURRENCE_WEB_ROOT"):
        return site_built_once(Path(given))
    if not shutil.which("node"):
        reason = "Skipped the site's tests: Node is not on the PATH."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    base = tmp_path_factory.getbasetemp()
    return site_built_once((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "www")


@pytest.fixture(scope="session")
def site(web_root):
    with hosting(web_root) as host:
        yield host.url + quote(SUBFOLDER)


@pytest.fixture
def new_student(chromium, request):
    """Makes a student with a browser of their own, or a second tab `beside` another."""
    students, contexts = [], []

    def make(url=None, *, size=LAPTOP, beside=None, **options):
        if beside is None:
            viewport = {"width": size[0], "height": size[1]}
            contexts.append(chromium.new_context(viewport=viewport, **options))
        context = beside.page.context if beside else contexts[-1]
        students.append(Student(context.new_page(), url or request.getfixturevalue("server")))
        return students[-1]

    yield make
    faults = [fault for student in students for fault in student.faults]
    for context in contexts:
        context.close()
    assert faults == [], "\n".join(dict.fromkeys(faults))


@pytest.fixture
def student(new_student):
    return new_student()
