"""The Lab's state, and how it travels in a link."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from occurrence.survey import SurveyResult, SurveySettings, run_survey

from ...components.planet_picker import PlanetPicker
from ...components.repeats import Repeats
from ...components.snippets import survey_snippet, valley_lines
from ...components.tour_offer import TourOffer
from ...exercises.deck import Deck
from ...exercises.lab import LAB_EXERCISES, REVEALING_THE_TRUTH, STATING_THE_TRUTH
from ...hidden import Hidden
from ...lessons import course
from ...lessons.last_place import Place, last_place
from ...lessons.progress import Progress
from ...lessons.terms import explained
from ...plots.fates import FATE_BARS
from ...plots.planet_map import PLANET_MAP
from ...plots.plot import Drawing
from ...plots.posterior import POSTERIOR
from ...plots.radii import RADII
from ...plots.window import WINDOW
from ...session.actions import action
from ...session.slots import Picker
from ...session.survey_controls import SurveyControls
from ...session.visit import Visit
from ..page import Page
from .comparison import Comparison
from .memory import Memory
from .mission import Mission
from .own_questions import OwnQuestions
from .presets import PresetPicker
from .survey_files import SurveyFiles
from .table import planet_table
from .tabs import Tabs

if TYPE_CHECKING:
    from occurrence.valley import ValleyFit


class LabPage(Page):
    name, heading, template = "lab", "Lab", "lab/page.html"
    explained = staticmethod(explained)

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.controls = SurveyControls(SurveySettings(), run_survey)
        self.presets = PresetPicker(self.controls, visit)
        self.own_questions = OwnQuestions(self.presets, lambda: self.card, visit)
        self.comparison = Comparison(self.controls)
        self.mission = Mission(self.controls)
        self.repeats = Repeats(self.controls, visit)
        self.survey_files = SurveyFiles(visit, lambda: (self.result, self.hidden))
        self.tabs = Tabs(lambda: self.card, self.presets)
        self.picker = PlanetPicker(
            lambda: self.result, lambda: self.hidden, lambda: self.tabs.show_view("light-curve")
        )
        self.tour = TourOffer(visit)
        self._follow_link(dict(query))

    @cached_property
    def last_lesson(self) -> Place | None:
        """Where a returning student left the course."""
        visit = self.visit
        if visit.alone or visit.in_advance:
            return None
        return last_place(Progress(visit.device), course().values())

    @property
    def result(self) -> SurveyResult:
        return self.controls.result

    @property
    def views(self) -> Mapping[str, str]:
        return self.tabs.offered

    @property
    def valley(self) -> "ValleyFit":
        from occurrence.valley import measure_valley  # the Lab starts without it

        return measure_valley(self.result)

    @property
    def view(self) -> str:
        return self.tabs.shown

    @property
    def hidden(self) -> Hidden:
        return self.card.hidden | (Hidden.TRUTH if self.visit.truth_hidden else Hidden.NOTHING)

    @property
    def question_withheld(self) -> bool:
        """Whether the card, at its present stage, would give away a truth that is hidden."""
        card = self.card
        tells = card.exercise in REVEALING_THE_TRUTH and card.attempt.revealed
        tells = tells or card.exercise in STATING_THE_TRUTH
        return self.visit.truth_hidden and (tells or self.own_questions.tells_the_truth)

    @property
    def name_of_pin(self) -> str:
        own = [self.presets.current] if self.presets.own else []
        presets = [*own, *self.visit.site.presets.values()]
        return self.comparison.name_of_pin(presets, truth_hidden=self.hidden.truth)

    def drawing(self, name: str) -> Drawing:
        result, hidden = self.result, self.hidden
        match name:
            case "map":
                chosen = self.picker.planet if self.view == "light-curve" else None
                return PLANET_MAP.update(result, hidden, chosen=chosen)
            case "posterior":
                pinned = self.comparison.pinned
                ghost = pinned or self.card.before or self.comparison.previous
                label = f"Pinned: {self.name_of_pin}" if pinned else "Before"
                return POSTERIOR.for_survey(result, hidden, ghost=ghost, ghost_label=label)
            case "fates":
                return FATE_BARS.update(result, hidden)
            case "radii":
                return RADII.update(result, hidden)
            case "valley":
                from ...plots.valley_line import VALLEY_LINE, true_floor

                made_up = result.settings.valley_strength > 0 and not result.settings.real
                shown = made_up and not hidden.truth
                truth = true_floor(result.settings, self.valley) if shown else None
                return VALLEY_LINE.update(self.valley, truth=truth)
        return WINDOW.update(result.settings.window)

    def subject(self) -> Deck | None:
        return None if self.question_withheld else self.card

    def pickers(self) -> Mapping[str, Picker]:
        return {"preset": self.presets, "along": self.mission.along}

    def handlers(self) -> Iterable[object]:
        return (
            self,
            self.controls,
            self.presets,
            self.own_questions,
            self.comparison,
            self.tabs,
            self.mission,
            self.picker,
            self.repeats,
            self.tour,
            self.survey_files,
            self.card,
        )

    @action
    def observe(self) -> None:
        """Reveal the answer, unless the question is withheld and so has not been seen."""
        if not self.question_withheld:
            self.card.observe()

    @action
    def reset(self) -> None:
        self.controls.show(self.presets.current.settings)
        self.comparison.pinned = self.comparison.previous = None
        self.tabs.reset()
        self.card.passed.clear()
        self.card.deal(asked_for=bool(self.own_questions.exercises))
        self._remember()

    def link(self) -> Mapping[str, object]:
        base, planet = self.presets.link_base, self.picker.planet
        return {
            **self.presets.link(),
            **self.controls.settings.differences(base),
            **self.comparison.link(base),
            **self.tabs.link(),
            **({"planet": planet} if planet is not None and self.view == "light-curve" else {}),
            **(self.repeats.link() if self.view == "repeats" else {}),
            **(self.mission.link() if self.view == "needs" else {}),
            **self.card.link(),
        }

    def table(self) -> Iterator[str]:
        return planet_table(self.result, self.hidden)

    def snippet(self) -> str | None:
        if self.hidden:
            return None
        pinned = self.comparison.pinned
        return survey_snippet(
            self.controls.settings,
            *(valley_lines("result") if self.view == "valley" else ()),
            repeats=self.repeats.shown if self.view == "repeats" else None,
            pinned=pinned.settings if pinned else None,
            earths=self.view == "earths",
        )

    def close(self) -> None:
        self.repeats.cancel_repeats()

    def _follow_link(self, query: dict[str, str]) -> None:
        notices = self.visit.notices
        with self.visit.noting_errors():
            self.presets.follow_link(query)
        if "along" in query:
            with self.visit.noting_errors():
                self.mission.along.choose(query.pop("along"))
        view, planet, question = (query.pop(key, None) for key in ("view", "planet", "question"))
        card_keys, repeat_keys = Deck.keys_in(query), Repeats.keys_in(query)
        notices += self.comparison.follow_link(query, self.controls.settings)
        notices += self.controls.follow_link(query)
        self._open_card(question, card_keys)
        if planet is not None:
            self.picker.pick(int(planet) if planet.isdecimal() and len(planet) < 9 else None)
            if self.view != "light-curve":
                notices.append(f"This universe has no planet “{planet[:60]}”.")
        if view is not None:
            with self.visit.noting_errors():
                self.tabs.show_view(view)
        with self.visit.noting_errors():
            self.repeats.follow_link(repeat_keys)

    def _open_card(self, question: str | None, keys: dict[str, str]) -> None:
        own = self.own_questions.exercises
        card = self.card = Deck(self.controls, [*own, *LAB_EXERCISES], self._remember)
        if question is None and own and own[0].pose(self.result):
            question = own[0].key
        if question in card.exercises:
            card.turn_to(question)
        memory = Memory.recall(self.visit, self.controls.settings)
        if memory and memory.exercise != card.exercise.key:
            memory = None
        stored = [memory.attempt] if memory and card.chosen else []
        self.visit.notices += card.follow_link(keys, stored)
        if card.question is None:
            card.deal()
        if question not in (None, card.exercise.key):
            self.visit.notices.append(
                f"There is no question “{str(question)[:60]}” for these settings."
            )
        self.opened_on_question = card.chosen
        card.chosen |= bool(keys)
        # Ignore the stored state if it differs from the link's, as it does after a rehearsal.
        if memory and memory.attempt == card.attempt:
            named_in_link, named_in_memory = card.chosen, not memory.untouched
            if named_in_link == named_in_memory:
                card.passed = [key for key in memory.passed if key in card.exercises]
                card.chosen, self.opened_on_question = memory.chosen, memory.question_first
                card.redrawn = memory.redrawn
            if memory.previous:
                self.comparison.previous = run_survey(memory.previous)
        self._remember()

    def _remember(self) -> None:
        card, previous = self.card, self.comparison.previous
        Memory(
            self.controls.settings,
            card.exercise.key,
            card.attempt,
            card.passed,
            card.chosen,
            previous.settings if previous else None,
            self.opened_on_question,
            card.redrawn,
        ).keep(self.visit)
