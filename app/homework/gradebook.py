"""What a class's hand-ins add up to: a row for each student, and a tally for each exercise."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ..lessons import course
from ..lessons.progress import Answer, Entry
from ..text.own_text import one_line
from ..text.tables import csv_of_rows
from .hand_ins import HandIn, Pile

_MOST_RESPONSES = 4
_CHALLENGE = "Challenge"


@dataclass(frozen=True)
class Topic:
    """An exercise of the course, whose progress is stored under `key`."""

    key: str
    lesson: str
    title: str
    link: Mapping[str, object]


@dataclass(frozen=True)
class Tally:
    """The first answers to one exercise that were given before its result was shown."""

    topic: Topic
    answers: list[Answer]

    @cached_property
    def wrong(self) -> list[Answer]:
        return [answer for answer in self.answers if not answer.correct]

    @property
    def share_wrong(self) -> float:
        return len(self.wrong) / len(self.answers)

    @property
    def prompt(self) -> str:
        """The prompt that most students saw. Its numbers depend on each student's sliders."""
        commonest = Counter(answer.prompt for answer in self.answers).most_common(1)[0][0]
        return one_line(commonest[:1000]).replace("*", "")

    @property
    def mistakes(self) -> list[tuple[str, int]]:
        """The commonest wrong answers, with the number of students who gave each."""
        counts = Counter(one_line(answer.response[:200]) for answer in self.wrong)
        return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))[:_MOST_RESPONSES]

    @property
    def other_mistakes(self) -> int:
        return len(self.wrong) - sum(count for _, count in self.mistakes)


def mark(entry: Entry | None) -> str:
    if entry is None:
        return ""
    if not entry.answers:
        return "skipped" if entry.done else ""
    first = entry.answers[0]
    if first.correct and not first.after_reveal:
        return "right"
    return "right later" if entry.answers[-1].correct else "wrong"


class Gradebook:
    """The marks of a class, for every lesson in which anyone has answered an exercise."""

    def __init__(self, pile: Pile) -> None:
        self.students, self.remarks = pile.sorted_out()
        answered = {key for student in self.students for key, _ in student.first_answers}
        topics = list(_topics())
        self.lessons = list(dict.fromkeys(each.lesson for each in topics if each.key in answered))
        self.topics = [topic for topic in topics if topic.lesson in self.lessons]

    @cached_property
    def tallies(self) -> list[Tally]:
        """A tally for each exercise, starting with the one that most students got wrong."""
        answers: dict[str, list[Answer]] = {topic.key: [] for topic in self.topics}
        for key, answer in (pair for student in self.students for pair in student.first_answers):
            if key in answers and not answer.after_reveal:
                answers[key].append(answer)
        tallies = [Tally(topic, answers[topic.key]) for topic in self.topics if answers[topic.key]]
        return sorted(tallies, key=lambda tally: (-len(tally.wrong), -tally.share_wrong))

    def totals(self, student: HandIn, lesson: str = "") -> dict[str, int]:
        marks = Counter(
            mark(student.entries.get(topic.key))
            for topic in self.topics
            if lesson in ("", topic.lesson)
        )
        right = marks["right"] + marks["right later"]
        return {
            "answered": right + marks["wrong"],
            "right first time": marks["right"],
            "right in the end": right,
        }

    def csv(self) -> Iterator[str]:
        rows = [self._row(student) for student in self.students]
        return csv_of_rows(rows[0], (row.values() for row in rows))

    def _row(self, student: HandIn) -> dict[str, object]:
        notes = [each.kind for each in self.remarks if each.of is student]
        row: dict[str, object] = {"Name": student.name, "File": student.file}
        row |= {"Note": "; ".join(notes), "Exercises": len(self.topics)}
        row |= {key.capitalize(): count for key, count in self.totals(student).items()}
        row["Last answer (UTC)"] = one_line("".join(student.times[-1:])[:19])
        for lesson in self.lessons:
            row |= {f"{lesson} {key}": count for key, count in self.totals(student, lesson).items()}
        for topic in self.topics:
            row[f"{topic.lesson}: {topic.title}"] = mark(student.entries.get(topic.key))
        return row


def _topics() -> Iterator[Topic]:
    for number, lesson in course().items():
        for part in lesson.parts:
            if part.exercise:
                link = {"page": "lessons", "lesson": number, "part": part.key, "stage": "predict"}
                yield Topic(
                    lesson.progress_key(part), f"Lesson {number}", part.exercise.title, link
                )
    yield Topic(
        "challenge", _CHALLENGE, "Design a survey", {"page": "lessons", "view": "challenge"}
    )
