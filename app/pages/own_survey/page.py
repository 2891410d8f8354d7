"""The page's state. A survey lives in the tab that loaded it, and a link only names it."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from occurrence.analysis import Analysis, AnalysisSettings
from occurrence.cache import keep_recent
from occurrence.own_survey import OwnSurvey, largest_measured, load_survey
from occurrence.own_survey.storing import survey_from_text, survey_text
from occurrence.population import RADIUS_AXIS
from occurrence.survey import SurveySettings, run_survey
from occurrence.survey.export import survey_files

from ...session.actions import action
from ...session.choices import Field
from ...session.controls import Controls
from ...session.slots import Picker
from ...session.visit import Download, Visit
from ...text.tables import csv_of_rows
from ..analysis import AnalysisPage
from ..analysis.page import Exported
from .loader import Loader
from .valley import OwnValley

EXAMPLE = SurveySettings(stars=30_000, season_days=300, noise_ppm=120)

_VIEWS = {
    "rate": "Rate",
    "map": "Map",
    "table": "Table",
    "valley": "Valley",
    "fit": "Fit a shape",
    "files": "Files",
}
_STORED, _STORED_CALL = "survey/loaded", "survey/call"


class Loaded(NamedTuple):
    """`key` stands for the survey in a link, and `call` is Python that loads it."""

    key: str
    survey: OwnSurvey
    call: str

    @classmethod
    def of(cls, survey: OwnSurvey, call: str) -> "Loaded":
        return cls(survey.fingerprint[:10], survey, call)


class _RegionControls(Controls[AnalysisSettings, Analysis]):
    def bounds(self, key: str) -> tuple[float, float]:
        axis = key.removesuffix("_min").removesuffix("_max")
        limits: tuple[float, float] | None = getattr(self.result.survey.plane, axis, None)
        return limits or super().bounds(key)


class OwnSurveyPage(AnalysisPage):
    name, heading, parts = "survey", "Your own survey", "own_survey"
    why_no_snippet = "Load a survey first."
    example = EXAMPLE

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.loader = Loader(visit, self._keep)
        self.kept: Loaded | None = None
        self.loaded: Loaded | None = None
        if _STORED in visit.tab:
            with visit.noting_errors():
                survey = survey_from_text(visit.tab[_STORED])
                self.kept = Loaded.of(survey, visit.tab.get(_STORED_CALL, ""))
        self._waiting = dict(query)
        """The link's values, kept until a survey is loaded to which they can be applied."""
        self.wanted = self._waiting.pop("survey", "")[:20]
        if self.wanted == "example":
            self._show(_example())
        elif self.kept and self.wanted in ("", self.kept.key):
            self._show(self.kept)

    @property
    def views(self) -> Mapping[str, str]:  # type: ignore[override]
        radii = not self.loaded or self.loaded.survey.axis == RADIUS_AXIS
        return {key: title for key, title in _VIEWS.items() if radii or key != "valley"}

    @property
    def valley(self) -> OwnValley:
        return OwnValley(self.result.survey)

    @property
    def withheld(self) -> bool:
        return self.loaded is None

    @property
    def shows_files(self) -> bool:
        return self.withheld or self.view == "files"

    @property
    def template(self) -> str:  # type: ignore[override]
        return "own_survey/files.html" if self.shows_files else "own_survey/page.html"

    @property
    def has_results(self) -> bool:  # type: ignore[override]
        return not self.withheld

    @property
    def shows_measured_part(self) -> bool:
        """Whether the region is the largest that is measured, and that is not the whole map."""
        assert self.loaded
        survey = self.loaded.survey
        region = self.result.settings.region
        return region != survey.mapped and region == largest_measured(survey)

    def pickers(self) -> Mapping[str, Picker | Field[Any]]:
        return self.loader.menus if self.shows_files else super().pickers()

    def handlers(self) -> Iterable[object]:
        if self.shows_files:
            return self, self.loader.controls, self.loader
        return *super().handlers(), self.loader

    @action
    def show_view(self, view: str) -> None:
        if self.loaded:
            super().show_view(view)

    @action
    def show_detail(self, view: str) -> None:
        if self.loaded:
            super().show_detail(view)

    @action
    def reset(self) -> None:
        if self.loaded:
            self._show(self.loaded)

    @action
    def open_survey(self, which: str) -> None:
        if loaded := _example() if which == "example" else self.kept:
            self.view = "rate"
            self._show(loaded)

    @action
    def download_listed(self) -> None:
        if self.loaded and (listed := self.loaded.survey.listed()):
            titles = ("name", "period_days", f"{self.result.axis.name}_earth", "reason")
            self.visit.download = Download("planets-not-counted.csv", csv_of_rows(titles, listed))

    def link(self) -> Mapping[str, object]:
        if not self.loaded:
            return {"survey": self.wanted, **self._waiting} if self.wanted else {}
        size = f"{self.result.axis.name}_"
        values = {key.replace("radius_", size): value for key, value in super().link().items()}
        return {"survey": self.loaded.key, **values}

    def program(self, lines: Iterable[str], fitting: str = "") -> str:
        assert self.loaded
        settings = self.result.settings
        region, others = settings.region, settings.differences(type(settings)())
        arguments = [f"period={region.period}", f"{settings.axis.name}={region.radius}"]
        arguments += [f"{k}={v!r}" for k, v in others.items() if k[-4:] not in ("_min", "_max")]
        imports = [
            "from occurrence.analysis import analyse",
            *([f"from occurrence.fitting import {fitting}"] if fitting else []),
            "from occurrence.own_survey import load_survey",
        ]
        analysis = f"result = analyse(survey, {', '.join(arguments)})"
        return "\n".join([*imports, "", self.loaded.call, analysis, *lines, ""])

    def close(self) -> None:
        self.loader.close()
        if self.loaded:
            super().close()

    def _exported(self) -> Exported:
        return self.valley if self.view == "valley" else super()._exported()

    def _keep(self, survey: OwnSurvey, call: str) -> None:
        loaded = Loaded.of(survey, call)
        if self.withheld and self.wanted not in ("", loaded.key):
            self.visit.notices.append(
                "This is not the survey that the link was made with, so the link's region and "
                "settings were left out."
            )
        self.kept, self.view = loaded, "rate"
        self.visit.tab.update({_STORED: survey_text(survey), _STORED_CALL: call})
        self._show(loaded)

    def _show(self, loaded: Loaded) -> None:
        if self.loaded:
            super().close()
        waiting = self._waiting if self.wanted in ("", loaded.key) else {}
        # In a link that names its survey, a region that is left out is the whole map.
        has_region = self.wanted == loaded.key or any(k[-4:] in ("_min", "_max") for k in waiting)
        self.loaded, self.wanted, self._waiting = loaded, "", {}
        survey = loaded.survey
        self.controls = _RegionControls(survey.default_settings, partial(Analysis, survey=survey))
        self._open_views()
        if not has_region and (region := largest_measured(survey)):
            self.show_region(region)
        self._follow_link({k.replace("mass_", "radius_"): v for k, v in waiting.items()})


@keep_recent(1)
def _example() -> Loaded:
    survey = load_survey(**survey_files(run_survey(EXAMPLE)), method="transit", geometry="missing")
    call = (
        "from occurrence.survey import SurveySettings, run_survey\n"
        "from occurrence.survey.export import survey_files\n\n"
        f"files = survey_files(run_survey({EXAMPLE!r}))\n"
        'survey = load_survey(**files, method="transit", geometry="missing")'
    )
    return Loaded("example", survey, call)
