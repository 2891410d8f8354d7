"""The Kepler page: the views of any survey, with Kepler's named regions, valley and upload."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from occurrence.cache import keep_recent
from occurrence.kepler import CALIBRATED_PERIODS, KeplerResult, KeplerSettings, analyse_kepler

from ...components.snippets import kepler_snippet
from ...session.actions import action
from ...session.choices import Field
from ...session.controls import Controls
from ...session.slots import Picker
from ...session.visit import Visit
from ..analysis.page import AnalysisPage, Exported
from .fpp_upload import FppUpload
from .rate_view import KeplerRateView
from .regions import RegionPicker
from .valley_view import ValleyView

# Cached, so that a class that opens one link shares one result.
_shared_analysis = keep_recent(16)(analyse_kepler)
_PLAIN = KeplerSettings()
_UNDER_MORE = {"unconfirmed_fpp", "stellar_radius_shift", "mes_scale", "prior_shape", "prior_rate"}


class KeplerPage(AnalysisPage):
    name, heading, template, parts = "kepler", "Kepler", "kepler/page.html", "kepler"
    views: ClassVar[Mapping[str, str]] = {
        "rate": "Rate",
        "map": "Map",
        "table": "Table",
        "valley": "Valley",
        "fit": "Fit a shape",
    }
    rate_view, calibrated_periods = KeplerRateView, CALIBRATED_PERIODS
    why_no_snippet = "Load the table of false-positive probabilities first, or carry on without it."
    controls: Controls[KeplerSettings, KeplerResult]

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        values = dict(query)
        if values.get("detail") == "valley":  # a documented link to the valley
            values["view"] = values.pop("detail")
        self.fpp = FppUpload(visit, values.pop("fpp", ""), self._analyse_again)
        self.controls = Controls(_PLAIN, self._analyse)
        self.regions = RegionPicker(self.controls)
        self._open_views()
        self.link_sets_more = not _UNDER_MORE.isdisjoint(values)
        self._follow_link(values)

    @property
    def changed_under_more(self) -> int:
        return len(_UNDER_MORE & self.controls.settings.differences(_PLAIN).keys())

    @property
    def withheld(self) -> bool:
        """The link's numbers depend on an upload that this tab lacks, so none is shown."""
        return self.fpp.missing and self.controls.settings.reliability == "full"

    @property
    def hosts(self) -> str:
        return f"{self.controls.settings.hosts} dwarfs"

    def pickers(self) -> Mapping[str, Picker | Field[Any]]:
        return {**super().pickers(), "fpp_source": self.fpp}

    def handlers(self) -> Iterable[object]:
        return *super().handlers(), self.fpp

    @action
    def reset(self) -> None:
        self.close()
        self._open_views()
        self.fpp.drop_fpp()
        self.controls.show(_PLAIN)

    def link(self) -> Mapping[str, object]:
        return {**super().link(), **self.fpp.link(), **self.valley.link()}

    def program(self, lines: Iterable[str], fitting: str = "") -> str:
        file = self.fpp.in_use.name if self.fpp.in_use else None
        return kepler_snippet(self.controls.settings, *lines, fitting=fitting, fpp_file=file)

    def close(self) -> None:
        super().close()
        self.fpp.cancel_fpp()

    def _linked_pickers(self) -> Mapping[str, Picker | Field[Any]]:
        return {"region": self.regions, **super()._linked_pickers(), **self.valley.pickers}

    def _plain_settings(self) -> KeplerSettings:
        return _PLAIN

    def _open_views(self) -> None:
        super()._open_views()
        self.valley = ValleyView(lambda: self.controls.result)

    def _exported(self) -> Exported:
        return self.valley if self.view == "valley" else super()._exported()

    def _analyse(self, settings: KeplerSettings) -> KeplerResult:
        own = self.fpp.in_use
        return _shared_analysis(settings, own.table if own else None)

    def _analyse_again(self) -> None:
        self.controls.show(self.controls.settings)
