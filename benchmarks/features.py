"""One job through each interface that offers it, on a small input and a large one.

A row's own time is the browser's. Python's is from empty caches, and a command's includes start-up.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from browser.driver import Student

from occurrence.cache import clear_caches
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.missions import forecast
from occurrence.presets import load_preset
from occurrence.survey import SurveySettings, run_survey
from occurrence.valley import measure_valley
from occurrence_app import plot
from occurrence_app.session.links import href

from . import commands, inputs
from .files import analysing
from .own_survey import rate_from
from .pages import switch
from .redraws import stopwatch_tab
from .timing import Row, median_seconds, timed

FORMATS = ("ascii.csv", "ascii.ecsv", "ascii.ipac", "votable", "fits", "npz", "xlsx")
LARGE = {"stars": 100_000, "rate": 5}


def measure() -> list[Row]:
    with stopwatch_tab() as student, tempfile.TemporaryDirectory() as folder:
        student.page.set_default_timeout(120_000)
        kinds = (_formats, _valleys, _missions, _rosters, _hands, _pictures)
        return [row for kind in kinds for row in kind(student, folder)]


def _row(
    job: str, browser: float, *, command: str = "", python: Callable[[], object] | None = None
) -> Row:
    others = {"command": commands.run(command)[0]} if command else {}
    if python:
        others["Python"] = median_seconds([lambda: (clear_caches(), python())] * 3)
    return {"job": job, "seconds": browser, "others": others}


def _formats(student: Student, folder: str) -> Iterator[Row]:
    for kind in FORMATS:
        for injections in (2000, 100_000):
            files = inputs.own_survey(50, injections, kind)
            paths = inputs.saved(folder, files)
            yield _row(
                f"From {injections:,} injections as {kind.removeprefix('ascii.')} to a rate",
                timed(analysing(student, paths, stars=150))[1],
                command="analyse --planets {} --injections {} --stars 150 --method rv".format(
                    *paths
                ),
                python=partial(rate_from, files, stars=150, method="rv"),
            )


def _valleys(student: Student, folder: str) -> Iterator[Row]:
    yield _row(
        "Kepler's valley, for F, G and K dwarfs",
        switch(student, "?page=kepler&view=valley&hosts=FGK"),
        command="valley --hosts FGK",
        python=lambda: measure_valley(analyse_kepler(KeplerSettings(hosts="FGK")).survey),
    )
    for size in ({"stars": 5000}, LARGE):
        values = size | {"valley_strength": 1, "valley_slope": -0.1}
        yield _row(
            f"The valley of {size['stars']:,} stars",
            switch(student, href(values, view="valley")),
            command=f"valley {_options(values)}",
            python=lambda values=values: measure_valley(run_survey(SurveySettings(**values))),
        )


def _missions(student: Student, folder: str) -> Iterator[Row]:
    for values in ({"stars": 1000}, {"stars": 300_000, "season_days": 2922}):
        settings = load_preset("plato").settings.but(**values)
        yield _row(
            f"A mission of {settings.stars:,} stars, with its forecast",
            switch(student, href(values, preset="plato")),
            command=f"survey --preset plato {_options(values)}",
            python=lambda each=settings: (run_survey(each), forecast(each.telescope)),
        )


def _rosters(student: Student, folder: str) -> Iterator[Row]:
    page = student.page

    def mark(paths: list[Path], roster: Path) -> None:
        page.set_input_files("#add_hand_in", paths)
        page.get_by_text(f"from {len(paths)} files").wait_for()
        page.set_input_files("#add_roster", roster)
        student.download(page.get_by_role("button", name="Download the roster"))

    for students in (30, 500):
        student.open("?page=teach&view=marks")
        paths = inputs.saved(folder, inputs.hand_ins(students))
        [roster] = inputs.saved(folder, {"roster.csv": inputs.roster(students)})
        yield _row(
            f"From {students} hand-ins to a filled roster",
            timed(partial(mark, paths, roster))[1],
            command=f"marks {paths[0].parent} --roster {roster} --output {folder}/marks.csv",
        )


def _hands(student: Student, folder: str) -> Iterator[Row]:
    page = student.page

    def count(hands: int) -> None:
        for box in page.locator("input.hands").all():
            box.fill(str(hands))
        page.locator("input.hands").last.press("Enter")
        page.locator("input.hands").first.wait_for(state="detached")
        student.settle()

    for hands in (3, 300):
        page.evaluate("sessionStorage.clear()")
        student.open("?present=1&question=halve-the-noise").page.click("#by-hands")
        student.settle()
        yield _row(f"Type and show {hands} hands for each choice", timed(partial(count, hands))[1])


def _pictures(student: Student, folder: str) -> Iterator[Row]:
    for values in ({"stars": 100}, LARGE):
        button = student.open(href(values)).page.locator("#figure-map [data-local=image]")
        figure = plot("map", run_survey(SurveySettings(**values)))
        others = {
            f"Python, {kind}": median_seconds([partial(figure.save, f"{folder}/map.{kind}")] * 3)
            for kind in ("svg", "png")
        }
        seconds = median_seconds([partial(student.download, button)] * 3)
        yield {
            "job": f"Save the map of {values['stars']:,} stars",
            "seconds": seconds,
            "others": others,
        }


def _options(values: dict[str, float]) -> str:
    return " ".join(f"--set {key}={value}" for key, value in values.items())
