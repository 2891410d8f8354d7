"""In Chromium: worksheets, question banks, marks, uploads and downloads, up to their limits."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from browser.driver import Student

from . import inputs
from .classmate import beside_a_classmate
from .redraws import stopwatch_tab
from .timing import Row

Jobs = Iterator[tuple[str, Callable[[], object]]]
"""Each job is timed. What its generator does between them is not."""


def measure() -> list[Row]:
    with stopwatch_tab() as student, tempfile.TemporaryDirectory() as folder:
        student.page.set_default_timeout(300_000)
        return [
            beside_a_classmate(student.url, name, job)
            for jobs in (_worksheets, _marks, _probabilities, _own_survey, _exports)
            for name, job in jobs(student, folder)
        ]


def _worksheets(student: Student, folder: str) -> Jobs:
    def make(link: str, variants: int) -> None:
        student.go(f"{link}&variants={variants}")
        student.page.get_by_role("button", name="Print, or save").wait_for()
        student.settle()

    for lesson, variants in ((2, 4), (2, 40), (10, 40)):
        student.open("?page=teach")
        name = f"{variants} variants of lesson {lesson}"
        yield f"Worksheets, {name}", partial(make, f"?page=teach&worksheet={lesson}", variants)
        for kind in ("Moodle XML", "QTI for Canvas", "Answer key as CSV")[: 3 if lesson > 2 else 1]:
            yield f"{kind}, {name}", partial(_download, student, kind)
    for questions, stars in ((2, 5000), (20, 100_000)):
        preset = {"week.toml": inputs.preset_with_questions(questions, stars)}
        student.open("?page=teach")
        yield f"Load {questions} own questions", partial(student.upload, "upload_preset", preset)
        link = student.page.locator("a[href*='worksheet=own']").last.get_attribute("href")
        yield f"Worksheets, 10 variants of them at {stars:,} stars", partial(make, link, 10)


def _marks(student: Student, folder: str) -> Jobs:
    def mark(paths: list[object]) -> None:
        student.page.set_input_files("#add_hand_in", paths)
        student.page.get_by_text(f"from {len(paths)} files").wait_for()
        _download(student, "Download the gradebook")

    for students in (30, 500):
        student.open("?page=teach&view=marks")
        paths = inputs.saved(folder, inputs.hand_ins(students))
        yield f"From {students} hand-ins of the whole course to a gradebook", partial(mark, paths)


def _probabilities(student: Student, folder: str) -> Jobs:
    def upload(paths: list[object]) -> None:
        student.page.set_input_files("#upload_fpp", paths)
        student.page.get_by_test_id("fpp-matched").wait_for()

    for content in map(inputs.probabilities, (150, 9500)):
        student.open("?page=kepler")
        paths = inputs.saved(folder, {"fpp.csv": content})
        yield f"Upload {len(content) / 1e6:.1f} MB of probabilities", partial(upload, paths)


def _own_survey(student: Student, folder: str) -> Jobs:
    for planets, injections in ((50, 10_000), (20_000, 1_000_000)):
        paths = inputs.saved(folder, inputs.own_survey(planets, injections))
        name = f"From {planets:,} planets and {injections:,} injections to a rate"
        yield name, analysing(student, paths, stars=3 * planets)


def analysing(student: Student, paths: list[Path], stars: int) -> Callable[[], None]:
    """Open the page for one's own survey. Returns the job that takes its files to a rate."""
    page = student.page

    def analyse() -> None:
        for path in paths:
            page.set_input_files(f"#upload-{path.name}", path)
            page.get_by_test_id(f"file-{path.name}").wait_for()
        student.click("Analyse")
        page.get_by_test_id("candidates").wait_for()
        student.settle()

    page.evaluate("sessionStorage.clear()")
    student.open("?page=survey").page.get_by_label("Method").select_option("rv")
    student.settle().type("star_count", str(stars))
    return analyse


def _exports(student: Student, folder: str) -> Jobs:
    for name, query in (("30,000", "stars=50000"), ("500,000", "stars=100000&rate=5")):
        student.open(f"?{query}").click("Export")
        yield f"CSV of {name} planets", partial(_download, student, "Download CSV")
    for file in ("planets", "injections", "stars"):
        button = student.page.locator(f"[data-action=download_survey_file][data-file={file}]")
        yield f"That survey's file of {file}", partial(student.download, button)


def _download(student: Student, button: str) -> None:
    student.download(student.page.get_by_role("button", name=button))
