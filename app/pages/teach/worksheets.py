"""Worksheets and their answer key, to print or to export."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from occurrence.errors import InputError
from occurrence.presets import Preset
from occurrence.settings import Choice, Count, Settings

from ...components.own_presets import named_preset
from ...components.preset_link import preset_keys
from ...homework.exports import Source
from ...homework.variants import Task
from ...lessons import course
from ...plots.svg import svg_text
from ...session.actions import action
from ...session.controls import Controls
from ...session.visit import Visit
from ..page import Page
from .exporter import Exporter

_TURN = 0.04  # seconds of work before other sessions get a turn
_TITLES = {str(number): f"{number}. {lesson.title}" for number, lesson in course().items()}
_FIGURE_WIDTH = 440  # pixels, which the sheet scales to 105 mm
_TALL_FIGURES = ("five", "corner", "matrix")


class WorksheetSettings(Settings):
    worksheet = Choice("1", options=_TITLES, label="Lesson", doc="Whose exercises to print.")
    show = Choice(
        "sheets",
        options={"sheets": "Worksheets", "key": "Answer key"},
        label="Print",
        doc="The two are printed separately.",
    )
    first = Count(
        1,
        bounds=(1, 999_999),
        step=1,
        label="First variant",
        doc="A variant's number fixes its questions.",
    )
    variants = Count(
        2,
        bounds=(1, 40),
        step=1,
        label="Variants",
        doc="How many to print at once. For more, print again from a later first variant.",
    )


class _Sheet:
    """One variant of a worksheet.

    Its tasks are made one at a time, so that twenty questions on a large survey do not hold up the
    server.
    """

    def __init__(self, to_make: Iterator[Task]) -> None:
        self._to_make = to_make
        self.tasks: list[Task] = []
        self.finished = False

    def work_until(self, deadline: float) -> bool:
        """Make tasks until the `deadline`, and return whether the sheet is finished."""
        while not self.finished and time.monotonic() < deadline:
            if task := next(self._to_make, None):
                self.tasks.append(_with_pictures(task))
            self.finished = task is None
        return self.finished


def _with_pictures(task: Task) -> Task:
    figures = []
    for figure in task.figures:
        height = 270 if figure.id in _TALL_FIGURES else 185 if len(task.figures) == 1 else 110
        picture = svg_text(figure.drawing, height, _FIGURE_WIDTH)
        figures.append(replace(figure, drawing=replace(figure.drawing, svg=picture)))
    return replace(task, figures=figures)


class WorksheetPage(Page):
    name, template = "teach", "teach/worksheets.html"
    preset: Preset | None = None
    """The preset whose own questions take the place of a lesson."""

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.controls = Controls(WorksheetSettings(), Settings.values)
        self.exporter = Exporter(visit)
        self._sheets: dict[tuple[Source, int], _Sheet] = {}
        self._preset_keys: dict[str, str] = {}
        query = dict(query)
        if query["worksheet"] == "own":
            del query["worksheet"]
            self._take_preset(query)
        visit.notices += self.controls.follow_link(query)

    @property
    def source(self) -> Source:
        return Source(self.preset or int(self.controls.result["worksheet"]))

    @property
    def numbers(self) -> range:
        chosen = self.controls.result
        return range(chosen["first"], chosen["first"] + chosen["variants"])

    @property
    def is_key(self) -> bool:
        return bool(self.controls.result["show"] == "key")

    @property
    def title(self) -> str:
        return f"{'Answer key' if self.is_key else 'Worksheet'}: {self.source.title}"

    def sheets(self) -> dict[int, list[Task]]:
        """The variants made so far. Each call makes a few more, and asks for another redraw."""
        sheets = {
            key: self._sheets.get(key) or _Sheet(self.source.variant(key[1], self.visit))
            for key in ((self.source, number) for number in self.numbers)
        }
        self._sheets = {}  # so that a sheet that fails part way is never taken for a finished one
        deadline = time.monotonic() + _TURN
        finished = all(sheet.work_until(deadline) for sheet in sheets.values())
        self._sheets = sheets
        if not finished:
            self.visit.refresh()
        return {key[1]: sheet.tasks for key, sheet in sheets.items() if sheet.finished}

    def link(self) -> Mapping[str, object]:
        return {**self.controls.result, **self._preset_keys}

    def handlers(self) -> Iterable[object]:
        return [self, self.controls, self.exporter]

    def close(self) -> None:
        self.exporter.cancel_export()

    @action
    def export(self, kind: str) -> None:
        self.exporter.start(self.source, self.numbers, kind)

    def _take_preset(self, query: dict[str, str]) -> None:
        named = named_preset(self.visit, query)
        if not (named and named[0].questions):
            raise InputError("This link names no preset with questions. Load its file below.")
        self.preset, own = named
        keys = preset_keys(self.preset) if own else {"preset": self.preset.name}
        self._preset_keys = {"worksheet": "own", **keys}
