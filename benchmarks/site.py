"""The site in Chromium: its start, beside two baselines; its sliders, beside the served app's."""

import os
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import psutil
from browser.driver import LAPTOP, Student, launch_chromium, running_server
from browser.host import KEPT_FOR_OFFLINE, SUBFOLDER, Host, hosting, site_built_once
from playwright.sync_api import Browser, sync_playwright
from support.pages import LESSON_PARTS
from support.waiting import until

from .pages import EVERY_CANDIDATE
from .redraws import every_slider, summary
from .site_baselines import FLOOR, WHOLE_PACKAGES, add_baselines
from .timing import Row

SITE = quote(SUBFOLDER)
ROUNDS = 5
GOAL = 1.5  # a slider's time on the site, over its time when served
KEPLER = ("", EVERY_CANDIDATE, "view=map", "view=table", "view=valley", "view=fit")
HEAVIEST = (
    *(f"?stars=100000&rate=5&seed={seed}" for seed in range(1, 7)),
    *(f"?preset=tess&stars=300000&seed={seed}" for seed in range(1, 4)),
    "?stars=300000&rate=5&season_days=2920&gap_fraction=0.4&gap_cycle_days=2&view=valley",
    *(f"?page=kepler&{EVERY_CANDIDATE}&{view}" for view in KEPLER[2:]),
)
_NOTE_THE_START = """window.moments = {};
new MutationObserver(() => {
  const { dataset } = document.documentElement;
  if (dataset.firstScreen === "shown")
    requestAnimationFrame(() => setTimeout(() => (moments.screen ??= performance.now() / 1000)));
  if (!("starting" in dataset)) moments.ready ??= performance.now() / 1000;
}).observe(document, { subtree: true, attributeFilter: ["data-first-screen", "data-starting"] });"""


@dataclass(frozen=True)
class Start:
    """Seconds to the first screen and to a working slider, and the megabytes sent."""

    screen: float | None
    ready: float
    megabytes: float


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = site_built_once(Path(folder))
        add_baselines(root, root / SUBFOLDER)
        browser = launch_chromium(playwright)
        with hosting(root) as host:
            host.types = host.types | {".mjs": "text/javascript", ".wasm": "application/wasm"}
            rows = [*_starts(browser, host), _first_screens(browser, host)]
            with _tab(browser, host.url + SITE) as student:
                rows += [_second_visit(student, host), *_sliders(student, browser), _heap(student)]
            return [*rows, _slow_phone(browser, host)]


@contextmanager
def _tab(browser: Browser, url: str) -> Iterator[Student]:
    """A tab with an empty cache."""
    with browser.new_context(viewport={"width": LAPTOP[0], "height": LAPTOP[1]}) as context:
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        context.add_init_script(_NOTE_THE_START)
        yield Student(context.new_page(), url)


def _start(student: Student, host: Host) -> Start:
    host.sent.clear()
    student.page.goto(student.url)
    student.page.wait_for_function("() => moments.ready", polling=200)
    moments = student.page.evaluate("moments")
    return Start(moments.get("screen"), moments["ready"], sum(size for _, size in host.sent) / 1e6)


def _starts(browser: Browser, host: Host) -> list[Row]:
    """The three take turns, so that a busy moment on the machine hurts all alike."""
    starts: dict[str, list[Start]] = {SITE: [], FLOOR: [], WHOLE_PACKAGES: []}
    for _ in range(ROUNDS):
        for path, each in starts.items():
            with _tab(browser, host.url + path) as student:
                each.append(_start(student, host))
    ours, floor, whole = (statistics.median(s.ready for s in each) for each in starts.values())
    ready = sorted(each.ready for each in starts[SITE])
    return [
        {
            "job": "Until a slider works, empty cache",
            "seconds": ours,
            "baseline": "whole packages",
            "baseline_seconds": whole,
            "note": f"{ready[0]:.1f}–{ready[-1]:.1f} s; {starts[SITE][0].megabytes:.2f} MB",
        },
        {
            "job": "The floor: start Pyodide and import NumPy",
            "seconds": floor,
            "note": f"the site takes {ours / floor:.2f} times as long",
        },
    ]


def _first_screens(browser: Browser, host: Host) -> Row:
    seconds, sizes = {}, []
    for query in ("", "?page=tour", *(f"?page=lessons&lesson={n}" for n in range(1, 13))):
        with _tab(browser, host.url + SITE) as student:
            host.sent.clear()
            student.page.goto(student.url + query)
            student.page.wait_for_function("() => moments.screen", polling=200)
            seconds[query] = student.page.evaluate("moments.screen")
            for_python = ("packs/python", "packs/wasm", "packs/pyodide")
            sizes.append(sum(n for path, n in host.sent if not any(p in path for p in for_python)))
    slowest = max(seconds, key=seconds.__getitem__)
    return {
        "job": f"First screen, empty cache: median of {len(seconds)} pages",
        "seconds": statistics.median(seconds.values()),
        "note": f"slowest {seconds[slowest]:.2f} s ({slowest or 'the Lab'}); "
        f"at most {max(sizes) / 1e6:.2f} MB",
    }


def _second_visit(student: Student, host: Host) -> Row:
    _start(student, host)
    until(lambda: student.page.evaluate(KEPT_FOR_OFFLINE))
    again = _start(student, host)
    note = f"first screen {again.screen:.2f} s; {1000 * again.megabytes:.0f} kB"
    return {"job": "Until a slider works, second visit", "seconds": again.ready, "note": note}


def _sliders(student: Student, browser: Browser) -> list[Row]:
    pages = {
        "Lab": ["?gap_fraction=0.2&radius_error=0.1"],
        "Missions": ["?preset=kepler-mission"],
        "Lessons": LESSON_PARTS,
    }
    with running_server() as server, _tab(browser, server.url) as served:
        served.open().page.wait_for_timeout(10_000)  # the server finishes warming up
        rows = [_beside_served(name, queries, student, served) for name, queries in pages.items()]
    kepler = {
        f"{key} in {view or 'the paper box'}": seconds
        for view in KEPLER
        for key, seconds in every_slider(student.go(f"?page=kepler&{view}")).items()
    }
    return [*rows, summary("Kepler", kepler)]


def _beside_served(name: str, queries: list[str], student: Student, served: Student) -> Row:
    times, ratios = {}, {}
    for query in queries:
        ours, theirs = (_every_slider_at(query, each) for each in (student, served))
        for key in ours.keys() & theirs.keys():
            times[slider := f"{key} at {query}"] = ours[key]
            ratios[slider] = ours[key] / theirs[key]
    slow = [f"{key} ({r:.1f}, {1000 * times[key]:.0f} ms)" for key, r in ratios.items() if r > GOAL]
    return {
        "job": f"{name}: median of {len(times)} sliders",
        "seconds": statistics.median(times.values()),
        "note": f"{statistics.median(ratios.values()):.2f} times as long as served, and at most "
        f"{max(ratios.values()):.2f}; the slowest takes {1000 * max(times.values()):.0f} ms; "
        f"{len(slow)} are over {GOAL}: {', '.join(slow)}",
    }


def _every_slider_at(query: str, student: Student) -> dict[str, float]:
    student.page.bring_to_front()
    if student.go(query).shows("exercise") and "lesson" in query:
        student.click("Skip")
    return every_slider(student)


def _heap(student: Student) -> Row:
    """WebAssembly's memory never shrinks, so its size at the end is its peak."""
    for query in HEAVIEST:
        assert not student.go(query).page.locator("#notices").count(), query
    size = student.page.workers[-1].evaluate("pyodide._module.HEAP8.length")
    return {
        "job": "Python's heap after the largest surveys",
        "note": f"{size / 1e6:.0f} MB",
    }


def _slow_phone(browser: Browser, host: Host) -> Row:
    line = threading.Lock()

    def pace(size: int) -> None:
        with line:
            time.sleep(8 * size / 20e6)

    host.pace, host.piece = pace, 2**16
    with _tab(browser, host.url + SITE) as student, _running_a_quarter_of_the_time():
        start = _start(student, host)
    return {
        "job": "Until a slider works, at a quarter of the speed and 20 Mbit/s",
        "seconds": start.ready,
        "note": f"first screen {start.screen:.1f} s",
    }


@contextmanager
def _running_a_quarter_of_the_time() -> Iterator[None]:
    """Pauses our own Chromium, since its CPU throttling leaves out workers."""
    children = psutil.Process().children(recursive=True)
    group = os.getpgid(next(each.pid for each in children if "chrom" in each.name()))
    assert group != os.getpgrp()
    done = threading.Event()

    def pause_and_resume() -> None:
        while not done.wait(0.005):
            os.killpg(group, signal.SIGSTOP)
            time.sleep(0.015)
            os.killpg(group, signal.SIGCONT)

    (pauser := threading.Thread(target=pause_and_resume)).start()
    try:
        yield
    finally:
        done.set()
        pauser.join()
