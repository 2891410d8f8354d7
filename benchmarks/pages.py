"""In Chromium: first load, page switches, long work, and the sliders beyond the Lab."""

import statistics
import time
from functools import partial

from browser.driver import Student
from support.pages import LESSON_PARTS

from .redraws import every_slider, slowest_slider, stopwatch_tab, summary
from .timing import Row, timed

EVERY_CANDIDATE = "period_min=0.2&period_max=2000&radius_min=0.2&radius_max=100"
KEPLER = {
    "paper box": "",
    "a tiny region": "period_min=10&period_max=10.5&radius_min=1&radius_max=1.05",
    "every candidate": EVERY_CANDIDATE,
    "map": "view=map",
    "table": "view=table",
    "table, log-uniform": "view=table&shape=log-uniform",
    "valley": "view=valley",
    "fit, paper box": "view=fit",
    "fit, 0.5–500 d": "view=fit&period_min=0.5&period_max=500&radius_min=0.3&radius_max=20",
    "broken power law": "view=fit&model=broken-power-law&period_min=2&radius_min=1&radius_max=6",
}
SWITCHES = ("lab", "kepler", "kepler&view=fit", "lessons", "teach", "sources")


def measure() -> list[Row]:
    with stopwatch_tab() as student:
        rows = [_first_load(student)]
        for page in SWITCHES:
            seconds = statistics.median(_switch(student, f"?page={page}") for _ in range(3))
            rows.append({"job": f"Switch to ?page={page}", "seconds": seconds})
        for name, query in KEPLER.items():
            student.open(f"?page=kepler&{query}")
            assert not student.page.locator("#notices").count(), query
            rows.append(slowest_slider(student, f"Kepler, {name}"))
        return rows + _lessons(student) + _long_work(student)


def _first_load(student: Student) -> Row:
    page = student.page
    page.goto("about:blank")
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.clearBrowserCache")
    files: list[float] = []
    messages: list[int] = []
    network.on("Network.loadingFinished", lambda done: files.append(done["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda frame: messages.append(len(frame["response"]["payloadData"])),
    )
    student.open()
    seconds = page.evaluate("stopwatch.read(300)")
    network.detach()
    note = f"{sum(files) / 1e6:.2f} MB of compressed files"
    note += f", and {sum(messages) / 1e6:.2f} MB of messages"
    return {"job": "First load of the Lab, empty cache", "seconds": seconds, "note": note}


def _switch(student: Student, query: str) -> float:
    student.go("?page=lessons&view=glossary")
    start = time.perf_counter()
    student.go(query)
    return time.perf_counter() - start


def _lessons(student: Student) -> list[Row]:
    openings, sliders = {}, {}
    for query in [*LESSON_PARTS, "?page=lessons&view=challenge"]:
        name = query.removeprefix("?page=lessons&")
        openings[name] = min(_switch(student, query) for _ in range(2))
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
