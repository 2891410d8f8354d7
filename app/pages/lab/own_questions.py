"""The chosen preset's own questions in the Lab, and the form in which they are written."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from occurrence.errors import InputError
from occurrence.own_questions import (
    LONGEST_TEXT,
    MEASURES,
    MOST_CHOICES,
    OwnQuestion,
    read_question,
)
from occurrence.presets import Preset, preset_text
from occurrence.survey import SurveyResult, SurveySettings

from ...components.own_presets import own_presets, preset_name, store_preset
from ...exercises import Exercise
from ...exercises.deck import Deck
from ...exercises.lab import LAB_EXERCISES
from ...exercises.own import fits, own_exercises
from ...session.actions import action
from ...session.links import href
from ...session.visit import Download, Visit
from .presets import PresetPicker, unused_title

_DIALOG = "own-question"
_KEYS_BY_LABEL = {str(each.label).lower(): key for key, each in SurveySettings.declared().items()}


class OwnQuestions:
    """`editing` is the index of the question being edited, or `None` for a new one."""

    measures, longest, most_choices = MEASURES, LONGEST_TEXT, MOST_CHOICES

    def __init__(self, presets: PresetPicker, card: Callable[[], Deck], visit: Visit) -> None:
        self._presets, self._card, self._visit = presets, card, visit
        self.editing: int | None = None
        self.problem = ""
        presets.on_choice = self._deal

    @property
    def exercises(self) -> tuple[Exercise[SurveyResult], ...]:
        preset = self._presets.current
        return own_exercises(preset) if preset.questions else ()

    @property
    def on_card(self) -> OwnQuestion | None:
        pairs = zip(self.exercises, self._presets.current.questions, strict=True)
        return next((own for each, own in pairs if each.key == self._card().exercise.key), None)

    @property
    def tells_the_truth(self) -> bool:
        """Whether the card now shows the true rate, or a number from which it follows."""
        own = self.on_card
        if own is None:
            return False
        telling = own.number in ("planets", "expected-count") and self._card().attempt.revealed
        return telling or "rate" in dict(own.change)

    @property
    def settings(self) -> SurveySettings:
        """The settings for a new question, without any change that the card has applied."""
        card = self._card()
        settings = card.asked_with if self.on_card and card.before else card.controls.settings
        assert isinstance(settings, SurveySettings)
        return settings

    @property
    def joins(self) -> Preset | None:
        """The preset to which a new question is added, or `None` if it needs a new preset."""
        preset, settings = self._presets.current, self.settings
        if preset.questions:
            holds = all(fits(own, preset.settings, settings) for own in preset.questions)
            return preset if holds else None
        return preset if self._presets.own and not self._presets.edited else None

    @property
    def new_title(self) -> str:
        return unused_title("My questions", self._presets.options.values())

    @property
    def is_mine(self) -> bool:
        """Whether the preset was written or loaded in this tab. The form shows the answers."""
        return self._presets.current in own_presets(self._visit).values()

    @property
    def in_form(self) -> OwnQuestion:
        questions = self._presets.current.questions
        return OwnQuestion("") if self.editing is None else questions[self.editing]

    @property
    def homework_link(self) -> str:
        return href(page="teach", worksheet="own", **self._presets.link())

    @action
    def ask_own(self, place: str) -> None:
        """Put a question on the card, at the settings for which it was written."""
        index, preset, card = self._index(place), self._presets.current, self._card()
        own, settings = preset.questions[index], self.settings
        card.controls.show(settings if fits(own, preset.settings, settings) else preset.settings)
        card.turn_to(self.exercises[index].key)
        card.on_progress()

    @action
    def next_question(self) -> None:
        """Go on to the next question. A preset's own question starts from the preset's settings."""
        card, own, settings = self._card(), self.on_card, self.settings
        if own and card.exercise.key != self.exercises[-1].key:
            card.next_question_at(settings)
        else:
            card.next_question()

    @action
    def write_question(self, place: str = "") -> None:
        if place:
            self._card().controls.show(self._presets.current.settings)
            self.ask_own(place)
        self.editing = self._index(place) if place else None
        self.problem, self._visit.dialog = "", _DIALOG

    @action
    def keep_question(self, preset_title: str = "", note: str = "", **form: str) -> None:
        try:
            question = read_question(_as_table(form), self.settings)
            preset = self.joins or Preset(self._unused_name(preset_title), "")
            questions = list(preset.questions)
            index = len(questions) if self.editing is None else self.editing
            questions[index : index + 1] = [question]
            title = preset_title.strip() or preset.name
            texts: dict[str, Any] = {"title": title, "note": note, "questions": tuple(questions)}
            self._keep(replace(preset, settings=self.settings, **texts))
        except InputError as error:
            self.problem = str(error)
            return
        self.ask_own(str(index + 1))

    @action
    def remove_question(self) -> None:
        if self.editing is not None:
            preset = self._presets.current
            rest = preset.questions[: self.editing] + preset.questions[self.editing + 1 :]
            self._keep(replace(preset, questions=rest))

    @action
    def save_preset(
        self, title: str = "", note: str = "", question: str = "", with_questions: str = ""
    ) -> None:
        name, questions = preset_name(title), self._presets.current.questions
        settings = self.settings if with_questions else self._card().controls.settings
        preset = Preset(name, title or name, note, question, settings)
        text = preset_text(replace(preset, questions=questions if with_questions else ()))
        self._visit.download = Download(f"{name}.toml", iter([text]))

    def _keep(self, preset: Preset) -> None:
        # A preset that came in a link must not replace another of its name.
        if own_presets(self._visit).get(preset.name) not in (None, self._presets.current):
            preset = replace(preset, name=self._unused_name(preset.name))
        self._presets.choose_own(store_preset(self._visit, preset))
        self._visit.dialog = ""

    def _deal(self) -> None:
        card, own = self._card(), self.exercises
        self.editing = None
        if card.restock([*own, *LAB_EXERCISES]) or own:
            card.passed.clear()
            card.deal(asked_for=bool(own))
            card.on_progress()

    def _index(self, place: str) -> int:
        places = [str(number + 1) for number in range(len(self.exercises))]
        if place not in places:
            raise InputError(f"This preset has no question {place[:20]}.")
        return places.index(place)

    def _unused_name(self, title: str) -> str:
        name, taken = preset_name(title), own_presets(self._visit)
        names = [name, *(f"{name}-{number + 2}" for number in range(len(taken)))]
        return next(each for each in names if each not in taken)


def _as_table(form: Mapping[str, str]) -> dict[str, Any]:
    """The form's fields, as a preset file would hold them."""
    table: dict[str, Any] = {key: form.get(key, "") for key in ("prompt", "title", "hint")}
    table |= {"solution": form.get("solution", ""), "this_universe": "this_universe" in form}
    table["change"] = {}
    for field, label in form.items():
        if field.startswith("setting_"):
            label, value = label.strip(), form.get(field.replace("setting", "value"), "").strip()
            if bool(label) != bool(value):
                raise InputError("A change needs both a setting and its new value.")
            if label:
                table["change"][_KEYS_BY_LABEL.get(label.lower(), label)] = value
    if form.get("kind") == "number":
        tolerance = form.get("tolerance", "10").strip().removesuffix("%") + "%"
        marking = {"number": form.get("number", ""), "when": form.get("when", "after")}
        return table | marking | {"tolerance": tolerance}
    rows = [
        (form.get(f"text_{row}", ""), form.get(f"reply_{row}", ""), form.get("right") == str(row))
        for row in range(1, MOST_CHOICES + 1)
    ]
    keys = "text", "reply", "correct"
    return table | {"choices": [dict(zip(keys, row, strict=True)) for row in rows if any(row)]}
