"""The files that a teacher takes away. Each is made by a job, a variant at a time."""

import base64
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from occurrence.presets import Preset, shipped_presets

from ..components.own_presets import preset_name
from ..jobs import planned
from ..lessons import course
from ..session.visit import Site, Visit
from ..text.own_text import one_line
from .answer_key import answer_key
from .banks import canvas_package, moodle_xml
from .own_variants import own_variant
from .variants import Task, variant

FORMATS = {"moodle": "moodle.xml", "canvas": "canvas-qti.zip", "key": "answer-key.csv"}


@dataclass(frozen=True)
class Source:
    """A lesson by its number, or a preset with questions."""

    of: int | Preset

    @property
    def title(self) -> str:
        return one_line(self.of.title) if isinstance(self.of, Preset) else course()[self.of].title

    @property
    def name(self) -> str:
        return preset_name(self.title) if isinstance(self.of, Preset) else f"lesson-{self.of}"

    def variant(self, number: int, visit: Visit) -> Iterator[Task]:
        if isinstance(self.of, Preset):
            return own_variant(self.of, number)
        return variant(course()[self.of], number, visit)


@planned(seconds=lambda source, numbers, kind: 1 + 0.2 * len(numbers), only_latest=True)
def export(source: Source, numbers: range, kind: str) -> Iterator[float | str]:
    """Yields the fraction done, and finally the file's text. A ZIP file comes as Base64."""
    visit, variants = Visit(Site(shipped_presets())), {}
    for number in numbers:
        variants[number] = list(source.variant(number, visit))
        yield len(variants) / (len(numbers) + 1)
    yield _file(source.title, variants, kind)


def _file(title: str, variants: Mapping[int, list[Task]], kind: str) -> str:
    if kind == "canvas":
        return base64.b64encode(canvas_package(title, variants)).decode()
    return moodle_xml(title, variants) if kind == "moodle" else answer_key(variants)
