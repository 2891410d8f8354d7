"""The jobs that read uploaded files."""

from collections.abc import Iterator
from pathlib import Path

from occurrence.errors import InputError
from occurrence.kepler import FppTable, read_fpp
from occurrence.own_survey import OwnSurvey, Question
from occurrence.own_survey.loading import NamedFile, ReadingSettings, loading, table_from
from occurrence.own_survey.roles import Answers, Heading
from occurrence.own_survey.values import about

from ..jobs import planned


@planned(seconds=lambda file: 1e-7 * file.size)
def fpp_table(file: NamedFile) -> Iterator[FppTable]:
    source = file.source
    yield read_fpp(source if isinstance(source, bytes) else Path(source).read_bytes())


@planned(seconds=lambda file: 1e-7 * file.size, only_latest=True)
def table_headings(file: NamedFile) -> Iterator[float | tuple[tuple[Heading, ...], int]]:
    """The share that has been read, and at last the table's headings and its number of rows."""
    with about(file.name):
        table = yield from table_from(file)
    yield tuple(Heading(column.name, column.unit) for column in table.columns), len(table)


@planned(seconds=lambda files, *_: 1e-7 * sum(file.size for _, file in files), only_latest=True)
def own_survey(
    files: tuple[tuple[str, NamedFile], ...],
    settings: ReadingSettings,
    columns: tuple[tuple[str, str], ...],
    units: tuple[tuple[str, str], ...],
) -> Iterator[float | OwnSurvey]:
    """The share that has been read, and at last the survey."""
    try:
        survey = yield from loading(dict(files), settings, Answers(dict(columns), dict(units)))
    except Question as question:
        raise InputError(question.sentence) from None
    yield survey
