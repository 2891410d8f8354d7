"""One part of one lesson, or the summary that ends it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from occurrence.errors import InputError

from ...components.abc_run import AbcRun
from ...exercises import Card
from ...lessons import Lesson, Part, course
from ...lessons.glossary import glossary
from ...lessons.progress import Answer, Progress
from ...lessons.standing import Standing, Status
from ...session.actions import action
from ...session.choices import Field
from ...session.links import href, is_on
from ...session.visit import Visit
from ..page import Page
from .left_controls import LeftControls
from .part_record import PartRecord
from .progress_copy import ProgressCopy

SUMMARY = "summary"
_AS_LEFT = {"stage": "last"}


class LessonPage(Page):
    name = "lessons"

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        values = dict(query)
        lessons = [*lessons_of(visit).values()]
        self.lesson = _find_lesson(values.pop("lesson"), lessons)
        place = lessons.index(self.lesson)
        self.preceding = lessons[place - 1] if place else None
        self.following = next(iter(lessons[place + 1 :]), None)
        ends_the_course = self.following and self.following.further and not self.lesson.further
        if ends_the_course and not visit.coursework:
            self.following = None  # the challenge comes first
        self.glossary, self.progress = glossary(), Progress(visit.device)
        self.steps = {part.key: part.title for part in self.lesson.parts} | {SUMMARY: "Summary"}
        self.step = self._find_step(values.pop("part", "1"))
        self.template = f"lessons/{SUMMARY if self.step == SUMMARY else 'part'}.html"
        self.part: Part[Any] | None = None
        self.standing = Standing(self.lesson, self.progress)
        self.copy = ProgressCopy(visit)
        self._record: PartRecord | None = None
        for kind in self.lesson.parts:
            if kind.key == self.step:
                work = visit.coursework
                self._take_up(work.in_own_universe(kind(visit)) if work else kind(visit), values)

    @property
    def title(self) -> str:
        return f"{self.lesson.heading}: {self.steps[self.step]}"

    def link(self) -> Mapping[str, object]:
        keys: dict[str, object] = {"lesson": self.lesson.number, "part": self.step}
        if part := self.part:
            keys |= part.controls.settings.differences(part.start)
            # Without a stage, the link would open the part as its receiver left it.
            keys |= part.card.link() if part.card else {"stage": "predict"}
            for key, value in self._abc.link().items() if self._abc else ():
                keys[key if key == "abc" else f"abc.{key}"] = value
        return keys

    def link_to(self, step: str) -> str:
        return href(page=self.name, lesson=self.lesson.number, part=step)

    @property
    def onward(self) -> tuple[str, str]:
        """The label and the link of what follows this step."""
        if self.part:
            step = list(self.steps)[list(self.steps).index(self.step) + 1]
            return f"Next: {self.steps[step]}", self.link_to(step)
        if lesson := self.following:
            link = href(page=self.name, lesson=lesson.number)
            return (
                f"Lesson {lesson.number}: {lesson.title}" if lesson.number else lesson.title,
                link,
            )
        if self.visit.coursework:
            return "See how you did", href(page=self.name)
        return "The final challenge", href(page=self.name, view="challenge")

    @property
    def backward(self) -> str:
        """The link to the step before this one, as it was left."""
        if index := list(self.steps).index(self.step):
            return self._as_left(list(self.steps)[index - 1])
        before = {"lesson": self.preceding.number, "part": SUMMARY} if self.preceding else {}
        return href(page=self.name, **before)

    @property
    def earlier_answer(self) -> str:
        """The link to an answer to this exercise that is stored, but not on the card."""
        offered = self._record and self._record.answered_elsewhere and not self.visit.presenting
        return self._as_left(self.step) if offered and not self.withdrawn_answer else ""

    @property
    def withdrawn_answer(self) -> Answer | None:
        return self._record.withdrawn if self._record and not self.visit.presenting else None

    def status(self, step: str) -> Status:
        for part in self.lesson.parts:
            if part.key == step:
                return self.standing.status(part)
        return "done" if self.standing.finished else "open"

    def prose(self) -> tuple[Markup, Markup]:
        context: dict[str, Any] = {}
        if part := self.part:
            context = {"part": part, "result": part.result, "settings": part.controls.settings}
        return self.lesson.prose(self.step, **context)

    def pickers(self) -> Mapping[str, Field[int]]:
        return {"abc_seed": self._abc.seed} if self._abc else {}

    def handlers(self) -> Iterable[object]:
        if part := self.part:
            return self, part, *part.handlers(), part.controls, part.card
        return self, self.copy

    def snippet(self) -> str | None:
        if self.part is None:
            return ""
        return self.part.snippet() if self.part.revealed else None

    def close(self) -> None:
        if self.part:
            self.part.close()

    @action
    def reset(self) -> None:
        if self.part:
            self.part.controls.change(self.part.start.values())

    @action
    def skip(self) -> None:
        if self.part and self.part.card:
            self.part.card.observe()

    @property
    def _abc(self) -> AbcRun | None:
        handlers = self.part.handlers() if self.part else ()
        return next((each for each in handlers if isinstance(each, AbcRun)), None)

    def _as_left(self, step: str) -> str:
        return href(page=self.name, lesson=self.lesson.number, part=step, **_AS_LEFT)

    def _find_step(self, wanted: str) -> str:
        by_number = {str(number): step for number, step in enumerate(self.steps, 1)}
        if wanted not in self.steps and wanted not in by_number:
            self.visit.notices.append(f"This lesson has no part called “{wanted[:60]}”.")
        return wanted if wanted in self.steps else by_number.get(wanted, by_number["1"])

    def _take_up(self, part: Part[Any], values: dict[str, str]) -> None:
        self.part, key = part, self.lesson.progress_key(type(part))
        names_only_the_part = not values
        resume = values == _AS_LEFT or (names_only_the_part and not self.visit.presenting)
        card_keys = Card.keys_in(values)
        abc_keys = {name: values.pop(name) for name in ("abc", "abc.seed") if name in values}
        self.visit.notices += part.controls.follow_link(values)
        if self.progress.is_damaged(key):
            self.visit.notices.append(
                "Your stored progress for this part cannot be read, so it is left untouched and "
                "new answers here are not kept. The list of lessons lets you save or discard it."
            )
        left = LeftControls(self.visit, key, part)
        if part.card is None:
            self.progress[key] = replace(self.progress[key], done=True)
        else:
            part.card.begin(part.card.exercise)
            self._record = PartRecord(self.visit, key, part.card, part.start, left.keep)
            if resume:
                self._record.resume()
            else:
                self._record.follow_link(card_keys)
        if resume:
            left.resume()
        if abc := self._abc:
            with self.visit.noting_errors():
                if "abc.seed" in abc_keys:
                    abc.seed.choose(abc_keys["abc.seed"])
                if is_on(abc_keys.get("abc", "0")):
                    abc.run_abc()


def lessons_of(visit: Visit) -> Mapping[int, Lesson]:
    return visit.coursework.lessons if visit.coursework else course()


def _find_lesson(number: str, lessons: Iterable[Lesson]) -> Lesson:
    for lesson in lessons:
        if number.strip() == str(lesson.number):
            return lesson
    raise InputError(f"There is no lesson “{number[:60]}”. They run from 1 to {len(course())}.")
