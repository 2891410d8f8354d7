"""In Chromium: first load, page switches, and Kepler's sliders."""

import statistics

from browser.driver import Student

from .redraws import slowest_slider, stopwatch_tab
from .timing import Row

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
        rows += [_switches(student, page) for page in SWITCHES]
        for name, query in KEPLER.items():
            student.open(f"?page=kepler&{query}")
            assert not student.page.locator("#notices").count(), query
            rows.append(slowest_slider(student, f"Kepler, {name}"))
        return rows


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


def _switches(student: Student, page: str) -> Row:
    """A tab's first visit, and its next. The tab begins on the Lab, unless that is `page`."""
    times = []
    for _ in range(5):
        student.open("?page=teach" if page == "lab" else "")
        times.append([switch(student, f"?page={page}") for _ in range(2)])
    first, again = map(statistics.median, zip(*times, strict=True))
    note = f"{1000 * again:.0f} ms on the next visit"
    return {"job": f"Switch to ?page={page}", "seconds": first, "note": note}


def switch(student: Student, query: str) -> float:
    """Seconds from a click in the glossary, which has no plot, until `query` is painted."""
    student.go("?page=lessons&view=glossary")
    student.page.wait_for_timeout(100)
    return student.page.evaluate("query => stopwatch.follow(query)", query)
