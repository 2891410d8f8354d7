"""Question banks: Moodle XML, and the QTI 1.2 package that Canvas imports.

Each exercise is a group, from which a quiz draws one variant for each student.
"""

import base64
import hashlib
import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from occurrence.digits import rounded

from ..exercises import Number
from ..plots.svg import svg_text
from ..session.rendering import templates
from .bank_text import with_mathml, with_tex
from .variants import Task

Variants = Mapping[int, Sequence[Task]]


@dataclass(frozen=True)
class Band:
    """The numbers from `low` to `high`, in the unit in which they are typed."""

    value: float
    low: float
    high: float
    reply: str = ""

    @classmethod
    def of(cls, answer: Number, reply: str = "") -> "Band":
        scale = 100 if answer.share else 1
        low, high = answer.accepted
        return cls(scale * answer.value, scale * low, scale * high, reply)

    @property
    def shown(self) -> float:
        """The value to three digits, or to as many more as it needs to stay in the band."""
        shorter = (rounded(self.value, digits) for digits in range(3, 10))
        return next((each for each in shorter if self.low <= each <= self.high), self.value)


@dataclass(frozen=True)
class Picture:
    svg: str
    summary: str

    @cached_property
    def name(self) -> str:
        return f"figure-{_digest(self.svg)}.svg"

    @property
    def base64(self) -> str:
        return base64.b64encode(self.svg.encode()).decode()


@dataclass(frozen=True)
class Item:
    """One variant of one exercise."""

    variant: int
    task: Task

    @cached_property
    def pictures(self) -> list[Picture]:
        drawings = [figure.drawing for figure in self.task.figures]
        return [Picture(svg_text(drawing), drawing.summary) for drawing in drawings]

    @property
    def right(self) -> Band:
        assert isinstance(self.task.answer, Number)
        return Band.of(self.task.answer)

    @property
    def slips(self) -> list[Band]:
        answer = self.task.answer
        assert isinstance(answer, Number)
        return [
            Band.of(replace(answer, value=slip.value, by_hand=(), exact=True), slip.reply)
            for slip in answer.distinct_slips
        ]


def moodle_xml(title: str, variants: Variants) -> str:
    context = {"title": title, "groups": _groups(variants), "inline": with_tex}
    return templates.get_template("banks/moodle.xml").render(context)


def canvas_package(title: str, variants: Variants) -> bytes:
    groups = _groups(variants)
    items = [item for group in groups for item in group]
    pictures = {picture.name: picture.svg for item in items for picture in item.pictures}
    # Canvas replaces a quiz that it has imported under the same identifier.
    ident = "quiz" + _digest(repr([title, *((item.variant, item.task.prompt) for item in items)]))
    context: dict[str, object] = {"title": title, "groups": groups, "ident": ident}
    context |= {"pictures": pictures, "inline": with_mathml}
    files = {
        "imsmanifest.xml": templates.get_template("banks/manifest.xml").render(context),
        f"{ident}/{ident}.xml": templates.get_template("banks/qti.xml").render(context),
        **{f"images/{name}": svg for name, svg in pictures.items()},
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return package.getvalue()


def _groups(variants: Variants) -> list[list[Item]]:
    by_variant = [[Item(number, task) for task in tasks] for number, tasks in variants.items()]
    return [list(group) for group in zip(*by_variant, strict=True)]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
