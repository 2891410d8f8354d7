"""The Lab's survey as the three files that the page for one's own survey reads."""

from collections.abc import Callable

from occurrence.errors import InputError
from occurrence.survey import SurveyResult
from occurrence.survey.export import Columns, injection_file, planet_file, star_file

from ...hidden import Hidden
from ...session.actions import action
from ...session.links import one_of
from ...session.visit import Download, Visit
from ...text.tables import csv_pieces

_FILES: dict[str, Callable[[SurveyResult, Hidden], Columns]] = {
    "planets": lambda result, hidden: planet_file(result, truth=not hidden),
    "injections": lambda result, _: injection_file(result.settings),
    "stars": lambda result, _: star_file(result.settings),
}


class SurveyFiles:
    def __init__(self, visit: Visit, shown: Callable[[], tuple[SurveyResult, Hidden]]) -> None:
        self._visit, self._shown = visit, shown

    @action
    def download_survey_file(self, file: str) -> None:
        result, hidden = self._shown()
        if hidden.exposure or hidden.posterior:
            raise InputError("These files would give away what is hidden.")
        columns = _FILES[one_of(_FILES, file, "file")](result, hidden)
        self._visit.download = Download(f"{file}.csv", csv_pieces(columns))
