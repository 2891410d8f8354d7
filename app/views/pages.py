"""The app and its pages, for a notebook, for `panel serve` or for a layout of your own."""

from typing import Any

from occurrence.errors import InputError

from ..plots.plot import Drawing
from ..session.controls import LEFT_OUT
from ..session.links import href
from ..session.visit import Site
from .frame import Frame
from .view import LAYOUT, Later, View


class _PageAlone(View):
    """One page, without the app's navigation. Its keywords are those of the page's links."""

    def __init__(self, page: str, keywords: dict[str, Any]) -> None:
        super().__init__(**{key: keywords.pop(key) for key in LAYOUT if key in keywords})
        self._session.visit.alone = page
        self._open(href(keywords, page=page))
        if problems := self._session.visit.notices:
            raise InputError(" ".join(problem.removeprefix(LEFT_OUT) for problem in problems))

    @property
    def drawings(self) -> dict[str, Drawing]:
        """The figures that the page now shows, by name, for `plot`."""
        with self._lock:
            return self._session.render()[1]


class Lab(_PageAlone):
    """The Lab. Takes a `preset` and any survey setting: `Lab(preset="longer-season", seed=3)`."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__("lab", keywords)


class Kepler(_PageAlone):
    """The Kepler page. Takes a `region`, a `view` and any setting: `Kepler(view="fit")`."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__("kepler", keywords)


class Lesson(_PageAlone):
    """A lesson by its number, open at `part`. `state` and `result` are those of the open part."""

    def __init__(self, number: int, part: int | str = 1, **keywords: Any) -> None:
        super().__init__("lessons", {"lesson": number, "part": part, **keywords})


class App(View):
    """The whole app. When it is served by itself, it takes the window and follows its address."""

    def servable(self, title: str | None = None, *arguments: Any, **options: Any) -> Any:
        self._frame.whole_window = True
        return super().servable(title or "Occurrence Lab", *arguments, **options)

    @classmethod
    def in_shell(cls, site: Site, later: Later | None = None) -> tuple["App", Frame]:
        """For `serve` and the site, whose own web page has already loaded the scripts and styles.

        The site has no Bokeh server to schedule its redraws, so it passes `later`.
        """
        app = cls(site)
        app._frame.whole_window, app._later = True, later
        return app, app._frame
