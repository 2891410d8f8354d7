"""The jobs. Workers import this module, so it must not import the pages or Bokeh.

The running times are rough fits to measurements, and only sort the jobs into quick and slow.
"""

from collections.abc import Iterator
from pathlib import Path

from occurrence.errors import InputError
from occurrence.fitting import Observed, Snapshot, fit_abc
from occurrence.kepler import FppTable, read_fpp
from occurrence.own_survey import OwnSurvey, Question
from occurrence.own_survey.loading import NamedFile, ReadingSettings, loading, table_from
from occurrence.own_survey.roles import Answers, Heading
from occurrence.own_survey.values import about
from occurrence.survey import Coverage, SurveySettings, repeat_survey
from occurrence.survey.coverage import planets_drawn

from .jobs import planned


@planned(seconds=lambda settings, count: 5e-8 * count * planets_drawn(settings), only_latest=True)
def repeated_surveys(settings: SurveySettings, count: int) -> Iterator[Coverage]:
    yield from repeat_survey(settings, count)


@planned(seconds=lambda observed, runs, *_: runs * (0.2 + len(observed) / 1000))
def abc_generations(observed: Observed, runs: int, seed: int) -> Iterator[Snapshot]:
    yield from fit_abc(observed, runs=runs, seed=seed)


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
