"""From a key press to painted plots in Chromium, beside the tuned Panel app."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from browser.driver import (
    LAPTOP,
    Student,
    launch_chromium,
    running_server,
)
from playwright.sync_api import Locator, sync_playwright

from .baseline import NAME, running_tuned_app
from .moves import SLIDERS
from .timing import Row

LARGE_LABS = {
    "100 stars": "stars=100",
    "100,000 stars at rate 5": "stars=100000&rate=5",
    "1,400 d, 2 d gap cycle, periods from 0.5 d": (
        "season_days=1400&gap_fraction=0.4&gap_cycle_days=2&universe_period_min=0.5"
    ),
    "light curve": "view=light-curve&planet=0",
}


def measure() -> list[Row]:
    with stopwatch_tab() as student:
        rows = [*_beside_the_tuned_app(student), _backlog(student)]
        rows.append(slowest_slider(student.open("?gap_fraction=0.2&radius_error=0.1"), "Lab"))
        for name, query in LARGE_LABS.items():
            rows.append(slowest_slider(student.open(f"?{query}"), f"Lab, {name}"))
    return rows


@contextmanager
def stopwatch_tab() -> Iterator[Student]:
    with running_server() as server, sync_playwright() as playwright:
        context = launch_chromium(playwright).new_context(
            viewport={"width": LAPTOP[0], "height": LAPTOP[1]}
        )
        context.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        student = Student(context.new_page(), server.url).open()
        student.page.wait_for_timeout(10_000)  # the server finishes warming up
        yield student


def key_to_paint(student: Student, slider: Locator, presses: int, quiet: int = 90) -> float | None:
    """The median, in seconds. Each press reaches a value that no cache has seen."""
    at_top = slider.evaluate("input => input.value - input.min > input.max - input.value")
    out, back = ("ArrowLeft", "ArrowRight") if at_top else ("ArrowRight", "ArrowLeft")
    slider.focus()
    times = []
    for key in [out] * min(presses, 12) + [back, out] * ((presses - 12) // 2):
        student.page.keyboard.press(key)
        times.append(student.page.evaluate("quiet => stopwatch.read(quiet)", quiet))
    painted = [seconds for seconds in times if seconds]
    return statistics.median(painted) if painted else None


def every_slider(student: Student) -> dict[str, float]:
    """The time of each slider on the page that moves a plot. Each is put back afterwards."""
    page, times = student.unfold().page, {}
    # Otherwise an animation plays for seconds, which would count as painting.
    page.emulate_media(reduced_motion="reduce")
    for key in page.eval_on_selector_all(
        "[type=range][data-key]", "all => all.map(s => s.dataset.key)"
    ):
        slider = page.locator(f"#set-{key}")
        start = page.input_value(f"#type-{key}")
        if seconds := key_to_paint(student, slider, presses=5):
            times[key] = seconds
        student.type(key, start)
    return times


def summary(name: str, times: dict[str, float]) -> Row:
    slowest = max(times, key=times.__getitem__)
    middle = 1000 * statistics.median(times.values())
    return {
        "job": f"{name}: slowest of {len(times)} sliders",
        "seconds": times[slowest],
        "note": f"{slowest}; the median slider takes {middle:.0f} ms",
    }


def slowest_slider(student: Student, name: str) -> Row:
    return summary(name, every_slider(student))


def _beside_the_tuned_app(student: Student) -> list[Row]:
    """The two take turns, so that a busy moment on the machine hurts both alike.

    Each slider in turn is moved and left there, so the last two work on a survey with gaps.
    """
    ours, tuned, page = [], [], student.page

    def each_of(sliders: list[Locator]) -> list[float]:
        page.wait_for_timeout(1000)
        return [key_to_paint(student, slider, presses=6, quiet=150) for slider in sliders]

    with running_tuned_app() as app:
        for seed in range(2, 7):
            page.goto(f"{app.url}?seed={seed}")
            page.get_by_text("You found").wait_for()
            tuned.append(each_of(page.get_by_role("slider").all()))
            student.open(f"?seed={seed}")
            ours.append(each_of([page.locator(f"#set-{key}") for key in SLIDERS]))
    medians = np.median([ours, tuned], axis=1).T
    named = {
        "mean of the four sliders": medians.mean(axis=0),
        **dict(zip(SLIDERS, medians, strict=True)),
    }
    return [
        {
            "job": f"Lab, key press to paint: {name}",
            "seconds": a,
            "baseline": NAME,
            "baseline_seconds": b,
        }
        for name, (a, b) in named.items()
    ]


def _backlog(student: Student) -> Row:
    page = student.open().page
    track = student.slider("Detector noise").bounding_box()
    left, width, y = track["x"], track["width"], track["y"] + track["height"] / 2
    page.mouse.move(left + 0.57 * width, y)
    page.mouse.down()
    for share in (0.1, 0.9, 0.4):
        page.mouse.move(left + share * width, y, steps=50)
    page.mouse.up()
    return {
        "job": "Lab: release of a 150-step drag to the last paint",
        "seconds": page.evaluate("stopwatch.read(200)") or 0.0,
    }
