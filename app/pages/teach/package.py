"""Making a SCORM package in the browser, from the site's own files."""

import re
from collections.abc import Iterable, Mapping

from occurrence.presets import Preset, preset_text

from ...assignments.assignment import LONGEST_TITLE, Assignment
from ...assignments.package import package_job
from ...assignments.scores import RULES
from ...components.own_presets import own_presets
from ...lessons import course
from ...session.actions import action
from ...session.links import one_of
from ...session.visit import Visit
from ..page import Page
from .exporter import Exporter


class PackagePage(Page):
    name, heading, template = "teach", "Course system", "teach/package.html"
    has_results, rules, longest_title = False, RULES, LONGEST_TITLE

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.lessons, self.exporter = course(), Exporter(visit)

    @property
    def presets(self) -> dict[str, Preset]:
        """Those that have questions, whether built in or loaded."""
        loaded = {f"upload/{name}": each for name, each in own_presets(self.visit).items()}
        every = {**self.visit.site.presets, **loaded}
        return {key: preset for key, preset in every.items() if preset.questions}

    def link(self) -> Mapping[str, object]:
        return {"view": "package"}

    def handlers(self) -> Iterable[object]:
        return self, self.exporter

    def close(self) -> None:
        self.exporter.cancel_export()

    @action
    def make_package(
        self, rule: str = "first", title: str = "", preset: str = "", **ticked: str
    ) -> None:
        lessons = tuple(number for number in self.lessons if f"lesson_{number}" in ticked)
        text = preset_text(self.presets[one_of(self.presets, preset, "preset")]) if preset else ""
        assignment = Assignment(lessons, "tour" in ticked, text, rule, title)
        name = "-".join(re.findall(r"\w+", title.lower()))[:60] or "occurrence-lab"
        if read := self.visit.site.read_file:
            self.exporter.make(f"{name}.zip", package_job, assignment, read)
