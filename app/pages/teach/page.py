"""The Teach page."""

from collections.abc import Mapping

from occurrence.presets import LARGEST_FILE
from occurrence.survey import SurveySettings

from ...components.own_presets import keep_preset, own_presets
from ...components.preset_link import preset_keys
from ...lessons import course
from ...session.actions import action
from ...session.links import href
from ...session.visit import Visit
from ..page import Page
from .lectures import plans


class TeachPage(Page):
    name, heading, template = "teach", "Teach", "teach/page.html"
    upload_limit, has_results = LARGEST_FILE, False

    @classmethod
    def open(cls, visit: Visit, query: Mapping[str, str]) -> Page:
        # Import these only when needed: they load every lesson, which would slow start-up.
        if query.get("view") == "marks":
            from .marks import MarksPage

            return MarksPage(visit, query)
        if query.get("view") == "package":
            from .package import PackagePage

            return PackagePage(visit, query)
        if "worksheet" in query:
            from .worksheets import WorksheetPage

            with visit.noting_errors():
                return WorksheetPage(visit, query)
        return cls(visit, query)

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.plans, self.lessons = plans(), course()

    @property
    def preset_links(self) -> list[tuple[str, str]]:
        """The title and link of each preset, served or uploaded."""
        served = [
            (preset.title, href(page="lab", preset=name))
            for name, preset in self.visit.site.presets.items()
        ]
        return served + [
            (
                own.title,
                href(
                    {"page": "lab"} | preset_keys(own) | own.settings.differences(SurveySettings())
                ),
            )
            for own in own_presets(self.visit).values()
        ]

    @property
    def own_worksheets(self) -> list[tuple[str, str]]:
        """The title and worksheet link of each preset that has questions."""
        keyed = [(each, {"preset": name}) for name, each in self.visit.site.presets.items()]
        keyed += [(each, preset_keys(each)) for each in own_presets(self.visit).values()]
        return [
            (preset.title, href(page="teach", worksheet="own", **keys))
            for preset, keys in keyed
            if preset.questions
        ]

    @action
    def upload_preset(self, name: str, size: str, data: str) -> None:
        keep_preset(self.visit, name, size, data)
