"""The jobs that read uploaded files."""

from collections.abc import Iterator
from pathlib import Path

from occurrence.errors import InputError
from occurrence.kepler import FppTable, read_fpp
from occurrence.own_survey import OwnSurvey, Question
from occurrence.own_survey.choices import ReadingSettings
from occurrence.own_survey.grids import headings_of
from occurrence.own_survey.loading import loading
from occurrence.own_survey.roles import Answers, Heading
from occurrence.own_survey.sources import NamedFile, table_for
from occurrence.own_survey.statuses import Status, statuses

from ..jobs import planned


@planned(seconds=lambda file: 1e-7 * file.size)
def fpp_table(file: NamedFile) -> Iterator[FppTable]:
    source = file.source
    yield read_fpp(source if isinstance(source, bytes) else Path(source).read_bytes())


Outline = tuple[tuple[Heading, ...], int, tuple[Status, ...]]
"""A table's headings, its number of rows, and the columns that may say which rows are planets."""


@planned(seconds=lambda file, *_: 1e-7 * file.size, only_latest=True)
def table_headings(file: NamedFile, role: str) -> Iterator[float | Outline]:
    """The share that has been read, and at last the outline of the table for this `role`."""
    table = yield from table_for(role, file)
    doubts = statuses(table) if role == "planets" else ()
    yield tuple(headings_of(role, table)), len(table), tuple(doubts)


@planned(seconds=lambda files, *_: 1e-7 * sum(file.size for _, file in files), only_latest=True)
def own_survey(
    files: tuple[tuple[str, NamedFile], ...],
    settings: ReadingSettings,
    columns: tuple[tuple[str, str], ...],
    units: tuple[tuple[str, str], ...],
    keep: tuple[tuple[str, tuple[str, ...]], ...] = (),
) -> Iterator[float | str | OwnSurvey]:
    """The share that has been read, and at last the survey, or the keyword of a question."""
    answers = Answers(dict(columns), dict(units), dict(keep))
    try:
        survey = yield from loading(dict(files), settings, answers)
    except Question as question:
        yield question.keyword
        raise InputError(question.sentence) from None
    yield survey
