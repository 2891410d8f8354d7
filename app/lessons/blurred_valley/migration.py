"""The matrix that takes the selected histogram to the measured one."""

from collections.abc import Sequence

from occurrence.lesson_models.blurring import BROAD_EDGES, VALLEY_BIN, broad_migration
from occurrence.survey import SurveyResult

from ...exercises import Number, Question, Slip, exercise
from ...hidden import Hidden
from ..lesson import Figure, OnPaper
from .plots import MATRIX
from .valley_survey import DEEP, ValleySurvey

_VALLEY = f"{BROAD_EDGES[VALLEY_BIN]:g}–{BROAD_EDGES[VALLEY_BIN + 1]:g} R⊕"


@exercise("multiply-a-row", "Into the valley")
def multiply_a_row(result: SurveyResult) -> Question | None:
    migration = broad_migration(result)
    selected, row = migration.selected, migration.matrix[VALLEY_BIN + 1]
    column, measured = migration.matrix[1:-1, VALLEY_BIN], migration.measured[VALLEY_BIN + 1]
    own = selected[VALLEY_BIN]
    if own < 100 or result.settings.radius_error < 0.05:
        return None
    stayed = row[VALLEY_BIN] * own
    terms = [f"{m:.2f} × {s:,.0f}" for m, s in zip(row, selected, strict=True) if m >= 0.005]
    return Question(
        prompt=f"On average, **{own:,.0f}** detected planets truly lie in the valley's bin, "
        f"{_VALLEY}. Use the matrix: how many in all are *measured* to lie in it?",
        answer=Number(
            round(measured),
            "planets",
            tolerance=0.035,
            before=round(own),
            by_hand=[float(row.round(2) @ selected.round())],
            slips=[
                Slip(own, "That supposes that arrivals and departures cancel. Work out each."),
                Slip(stayed, "Those are the ones that stay. Add the arrivals from other bins."),
                Slip(measured - stayed, "Those are the arrivals. Add the ones that stay."),
                Slip(
                    own + measured - stayed,
                    "You added the arrivals, but some of the valley's own planets leave.",
                ),
                Slip(
                    float(column @ selected),
                    "You used the valley's column, which says where its planets go. Its row says "
                    "where the planets measured there come from.",
                ),
            ],
        ),
        hint="Go along the outlined row. Multiply each entry by the blue number below it.",
        solution=f"Along the valley's row, {' + '.join(terms)} ≈ {measured:,.0f}. Of those, only "
        f"{stayed:,.0f} truly belong there.",
        hides=Hidden.OUTCOME,
        outcome=lambda: (
            f"The red numbers are the measured histogram. The valley's bin goes from {own:,.0f} "
            f"to {measured:,.0f}."
        ),
    )


class Migration(ValleySurvey):
    key, title = "migration", "Where each bin's planets go"
    start = DEEP.but(radius_error=0.2)
    control_keys = ("radius_error",)
    exercise = multiply_a_row
    on_paper = OnPaper(
        "This survey is much larger and quieter, and its radii have errors. Each entry of the "
        "matrix is the chance that a planet whose true radius is in the column's bin is measured "
        "in the row's bin.",
        figures=("matrix",),
        ranges={"rate": (0.4, 2)},
    )

    def figures(self) -> Sequence[Figure]:
        return [Figure("matrix", MATRIX.update(broad_migration(self.result), self.hidden))]

    def readout(self) -> str:
        migration = broad_migration(self.result)
        stay = migration.matrix[VALLEY_BIN + 1, VALLEY_BIN]
        return (
            f"Of the planets that are truly in {_VALLEY}, **{stay:.0%}** are measured there. Every "
            f"column adds up to 1, so the mean total stays at **{migration.selected.sum():,.0f}**."
        )

    def snippet(self) -> str:
        return (
            "from occurrence.lesson_models.blurring import BROAD_EDGES, broad_migration\n"
            "from occurrence.survey import SurveySettings, expectation\n\n"
            f"migration = broad_migration(expectation({self.controls.settings!r}))\n"
            'print("bin edges", BROAD_EDGES)\n'
            'print(migration.matrix.round(2), migration.selected, migration.measured, sep="\\n")\n'
            'print("total", migration.selected.sum())\n'
        )
