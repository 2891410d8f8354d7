"""The views of a survey's analysis, and how they travel in a link."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Protocol

from occurrence.analysis import Analysis
from occurrence.errors import InputError
from occurrence.population import Region

from ...lessons.terms import explained
from ...session.actions import action
from ...session.choices import Field
from ...session.controls import Controls
from ...session.links import is_on, one_of
from ...session.slots import Picker
from ..page import Page
from .fit_view import FitView
from .map_view import MapView
from .rate_view import RateView
from .table_view import TableView

_RATE_DETAILS = {"posterior": "The whole region", "radii": "By size"}
_FIT_DETAILS = {"counts": "Histograms", "generations": "Thresholds", "map": "Map", "notes": "Notes"}


class Exported(Protocol):
    def table(self) -> Iterator[str]: ...
    def snippet_lines(self) -> list[str]: ...


class AnalysisPage(Page):
    """A subclass sets `controls`, whose result is an `Analysis`, and then calls `_open_views`.

    Its template extends `analysis/page.html`, and its own parts are in the folder `parts`.
    """

    views: ClassVar[Mapping[str, str]]
    parts: ClassVar[str]
    rate_view: ClassVar[type[RateView]] = RateView
    controls: Controls[Any, Any]
    view, detail = "rate", ""
    explained = staticmethod(explained)

    @property
    def result(self) -> Analysis:
        result: Analysis = self.controls.result
        return result

    @property
    def withheld(self) -> bool:
        """Whether there are no numbers to show, for the reason `why_no_snippet`."""
        return False

    @property
    def hosts(self) -> str:
        """What the searched stars are called."""
        return "stars"

    @property
    def details(self) -> Mapping[str, str]:
        return _FIT_DETAILS if self.view == "fit" else _RATE_DETAILS

    @property
    def has_region(self) -> bool:
        """Whether the view is about the one region, and so offers its controls."""
        return self.view in ("rate", "map", "fit")

    def program(self, lines: Iterable[str], fitting: str = "") -> str:
        """Python that makes `result` and then runs `lines`, which may use the `fitting` names."""
        raise NotImplementedError

    def pickers(self) -> Mapping[str, Picker | Field[Any]]:
        return self._linked_pickers()

    def handlers(self) -> Iterable[object]:
        return self, self.controls, self.map, *self.fitting.handlers()

    @action
    def show_view(self, view: str) -> None:
        self.view = one_of(self.views, view, "view")
        if self.detail not in self.details:
            self.detail = next(iter(self.details))

    @action
    def show_detail(self, view: str) -> None:
        self.detail = one_of(self.details, view, "detail")

    def show_region(self, region: Region) -> None:
        self.controls.show(self.controls.settings.with_region(region))

    def link(self) -> Mapping[str, object]:
        return {
            **({"view": self.view} if self.view != "rate" else {}),
            **({"detail": self.detail} if self.detail != next(iter(self.details)) else {}),
            **self.controls.settings.differences(self._plain_settings()),
            **self.map.link(),
            **self.grid.link(),
            **(self.fitting.link() if self.view == "fit" else {}),
        }

    def table(self) -> Iterator[str] | None:
        if self.withheld:
            return None
        return self.fitting.csv() if self._shows_fit else self._exported().table()

    def snippet(self) -> str | None:
        if self.withheld:
            return None
        if self._shows_fit:
            return self.program(*self.fitting.snippet_parts())
        return self.program(self._exported().snippet_lines())

    def close(self) -> None:
        self.fitting.abc.cancel_abc()

    def _linked_pickers(self) -> Mapping[str, Picker | Field[Any]]:
        """The views' own choices, such as the model to fit. Each name is also a key in links."""
        model, seed = self.fitting.model, self.fitting.abc.seed
        return {"side": self.map.side, **self.grid.fields, "model": model, "seed": seed}

    def _plain_settings(self) -> Any:
        """The settings of a link that gives no values."""
        return self.result.survey.default_settings

    def _open_views(self) -> None:
        def result() -> Analysis:
            return self.result

        self.rate, self.map, self.grid = self.rate_view(result), MapView(result), TableView(result)
        self.fitting = FitView(self._result_to_fit, self.show_region, self.visit)
        self.show_view(self.view)

    def _exported(self) -> Exported:
        views: dict[str, Exported] = {"map": self.map, "table": self.grid}
        return views.get(self.view, self.rate)

    @property
    def _shows_fit(self) -> bool:
        return self.view == "fit" and not self.fitting.why_no_fit

    def _result_to_fit(self) -> Analysis:
        if self.withheld:
            raise InputError(self.why_no_snippet)
        return self.result

    def _follow_link(self, values: dict[str, str]) -> None:
        for key, show in (("view", self.show_view), ("detail", self.show_detail)):
            if key in values:
                with self.visit.noting_errors():
                    show(values.pop(key))
        for key, picker in self._linked_pickers().items():
            if key in values:
                with self.visit.noting_errors():
                    picker.choose(values.pop(key))
        run = is_on(values.pop("abc", "0"))
        self.visit.notices += self.controls.follow_link(values)
        if run and self._shows_fit and not self.fitting.broken:
            with self.visit.noting_errors():
                self.fitting.abc.run_abc()
