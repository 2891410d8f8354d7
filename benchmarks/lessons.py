"""In Chromium: every part of the course, and long work."""

import statistics
from functools import partial

from browser.driver import Student
from support.pages import LESSON_PARTS

from .pages import switch
from .redraws import every_slider, stopwatch_tab, summary
from .timing import Row, timed


def measure() -> list[Row]:
    with stopwatch_tab() as student:
        return _lessons(student) + _long_work(student)


def _lessons(student: Student) -> list[Row]:
    openings, sliders = {}, {}
    for query in [*LESSON_PARTS, "?page=lessons&view=challenge"]:
        name = query.removeprefix("?page=lessons&")
        openings[name] = switch(student, query)
        if student.shows("exercise"):
            student.click("Skip")
        sliders |= {f"{key} in {name}": each for key, each in every_slider(student).items()}
    slowest = max(openings, key=openings.__getitem__)
    middle = 1000 * statistics.median(openings.values())
    opening = {
        "job": f"Lessons: slowest of {len(openings)} parts to open",
        "seconds": openings[slowest],
        "note": f"{slowest}; the median part takes {middle:.0f} ms",
    }
    return [opening, summary("Lessons", sliders)]


def _long_work(student: Student) -> list[Row]:
    page = student.page
    page.set_default_timeout(300_000)

    def press_until(button: str, words: str) -> None:
        page.get_by_role("button", name=button).click()
        page.get_by_text(words).wait_for()

    repeat = partial(press_until, "Repeat 1,000 times", "of 1,000 intervals")
    jobs = {
        "1,000 repeats": ("view=repeats", repeat),
        "1,000 repeats of 50,000 stars": ("view=repeats&stars=50000", repeat),
        "Five ABC runs": ("page=kepler&view=fit", partial(press_until, "Run ABC", "runs pooled")),
    }
    rows = []
    for name, (query, job) in jobs.items():
        student.open(f"?{query}")
        rows.append({"job": f"{name}, click to result", "seconds": timed(job)[1]})
    return rows
