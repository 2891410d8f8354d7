"""What a lesson is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, TypeVar

from markupsafe import Markup

from occurrence.errors import InputError
from occurrence.population import Region
from occurrence.settings import Settings
from occurrence.survey import SurveySettings

from ..exercises import Card, Exercise, Number, Stage
from ..hidden import Hidden
from ..plots.plot import Drawing
from ..session.controls import Controls
from ..session.links import href
from ..session.survey_controls import SurveyControls
from ..session.visit import Visit
from .dice import Dice
from .texts import prose

Result = TypeVar("Result")

_CORE_LESSONS = 10


@dataclass(frozen=True)
class Figure:
    """A drawing in the element `id`. `tap` is the action of a click. A `region` can be dragged."""

    id: str
    drawing: Drawing
    tap: str = ""
    region: Region | None = None


@dataclass(frozen=True)
class OnPaper:
    """What a worksheet prints with an exercise, since it has neither the prose nor the readout.

    `given` is Markdown, or a function that makes it from the part's result. `figures` lists the ids
    of the figures to print, which must not give the answer away. A variant nudges every slider that
    is not `fixed`, and the sheet states the values of those that are not `unstated`.

    Nudges alone leave a numerical answer nearly the same. So `ranges` gives settings to draw from
    wide ranges instead, with the one that matters most first. `tolerance` replaces the leeway
    that the screen allows for a guess, since on paper the answer is worked out.
    """

    given: str | Callable[[Any], str] = ""
    figures: Sequence[str] = ()
    fixed: Sequence[str] = ()
    unstated: Sequence[str] = ()
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    tolerance: float | None = None


@dataclass(frozen=True)
class Calculation:
    """A problem for worksheets only, whose Markdown `prompt` holds every number that it needs."""

    title: str
    prompt: str
    answer: Number
    solution: str


class Part(Generic[Result]):
    """One idea: the prose in `{key}.md`, a figure, up to three controls, and maybe an exercise.

    A subclass sets the class attributes, and writes `compute`, `figures` and `snippet`. An
    instance is one student's copy.
    """

    key: ClassVar[str]
    """Links and stored progress use it, so it must never change."""
    title: ClassVar[str]
    start: Settings
    control_keys: ClassVar[Sequence[str]] = ()
    exercise: ClassVar[Exercise[Any] | None] = None
    added_later: ClassVar[bool] = False
    """Whether the part was added after 0.1.0. Students who began in 0.1.0 are told it is new."""
    on_paper: ClassVar[OnPaper | None] = OnPaper()
    """`None` keeps the exercise off the worksheet, where another question would give it away."""
    buttons: ClassVar[Mapping[str, str]] = {}
    """The label of each of the part's buttons, by action."""
    illustration: ClassVar[str] = ""
    """A template to include beside the opening paragraphs."""
    extras: ClassVar[str] = ""
    """A template to include below the figure, for what buttons and sliders cannot do."""

    def __init__(self, visit: Visit, on_progress: Callable[[], None] = lambda: None) -> None:
        self.visit = visit
        kind: Any = SurveyControls if isinstance(self.start, SurveySettings) else Controls
        self.controls: Controls[Any, Result] = kind(self.start, self._in_its_universe)
        self.card = Card(self.controls, self.exercise, on_progress) if self.exercise else None

    def compute(self, settings: Any) -> Result:
        raise NotImplementedError

    def _in_its_universe(self, settings: Any) -> Result:
        """A link may name any setting, but the prose is true in only one kind of universe."""
        if getattr(settings, "real", False) != getattr(self.start, "real", False):
            raise InputError("A lesson's planets cannot be swapped. Open the Lab to do that.")
        return self.compute(settings)

    def figures(self) -> Sequence[Figure]:
        """One drawing, or two that make one figure. They must respect `hidden`."""
        raise NotImplementedError

    def readout(self) -> str:
        """A sentence of Markdown above the figure, with its numbers. It must respect `hidden`."""
        return ""

    def snippet(self) -> str:
        """Python that prints the part's numbers, using `occurrence` alone."""
        raise NotImplementedError

    def handlers(self) -> Iterable[object]:
        """Further objects whose actions the part offers."""
        return ()

    def close(self) -> None:
        """Cancel any job."""

    @property
    def result(self) -> Result:
        return self.controls.result

    @property
    def hidden(self) -> Hidden:
        return self.card.hidden if self.card else Hidden.NOTHING

    @property
    def before(self) -> Result | None:
        """The result that the exercise's change replaced, to be drawn faintly for comparison."""
        return self.card.before if self.card else None

    @property
    def revealed(self) -> bool:
        """Whether the student has seen the exercise's outcome, so that its answer may be shown."""
        return self.card is None or self.card.stage >= Stage.OBSERVED

    @property
    def locked(self) -> Iterable[str]:
        """The controls that would show the answer before the student has predicted it."""
        waiting = self.card and self.card.stage == Stage.PREDICT
        return self.card.question.change if waiting and self.card and self.card.question else ()

    def workbench(self) -> tuple[str, str] | None:
        """The page that has every control for this part's state, and the link to it."""
        from occurrence.kepler import KeplerSettings  # most lessons open without it

        settings = self.controls.settings
        for page, kind in (("lab", SurveySettings), ("kepler", KeplerSettings)):
            if isinstance(settings, kind):
                changed = {key: getattr(settings, key) for key in kind().differences(settings)}
                # Name at least one setting: a bare Lab link would open a teacher's default preset.
                changed = changed or ({"seed": SurveySettings().seed} if page == "lab" else {})
                return page, href(page=page, **changed)
        return None


@dataclass(frozen=True)
class Lesson:
    """The modules of its `package` are imported only when the lesson is opened.

    `contents.py` lists its `PARTS`, and `calculations.py`, if there is one, its `CALCULATIONS`.
    `summary.md` says what to remember, what is assumed, and what to read.
    """

    number: int
    title: str
    blurb: str
    package: str

    @cached_property
    def parts(self) -> Sequence[type[Part[Any]]]:
        return list(import_module(".contents", self.package).PARTS)

    @cached_property
    def calculations(self) -> Sequence[Callable[[Dice], Calculation]]:
        name = f"{self.package}.calculations"
        return list(import_module(name).CALCULATIONS) if find_spec(name) else []

    @property
    def further(self) -> bool:
        """Whether it comes after the final challenge, so that the course is complete without it."""
        return self.number > _CORE_LESSONS

    @property
    def folder(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}"

    def prose(self, step: str, **context: Any) -> tuple[Markup, Markup]:
        """What comes before a part's exercise, and what comes after it."""
        return prose(f"{self.folder}/{step}.md", **context)

    def progress_key(self, part: type[Part[Any]]) -> str:
        return f"{self.folder}/{part.key}"
