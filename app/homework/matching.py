"""Finding each hand-in's row in a roster. Where there is doubt, no mark is entered."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from occurrence.digits import format_count

from ..assignments.scores import RULES
from .gradebook import Gradebook, mark
from .hand_ins import HandIn
from .roster import Roster

_NAMING_COLUMNS = 4  # both systems start a row with the name, under titles in the site's language
_IDENTIFIER = re.compile(r"\bid\b|user ?name|login", re.IGNORECASE)
_WHOLE_NAME = ("student", "name", "full name")


class Matching:
    """`placed` has the hand-in of each roster row that gets marks. `doubts` explains the others."""

    def __init__(self, roster: Roster, book: Gradebook, rule: str = "first") -> None:
        self.roster, self._book, self._rule = roster, book, rule
        self._rows: dict[str, set[int]] = defaultdict(set)
        for place, row in roster.students.items():
            for key in _keys(roster, row):
                self._rows[key].add(place)
        self.placed: dict[int, HandIn] = {}
        self.doubts: list[str] = []
        claims: dict[int, list[HandIn]] = defaultdict(list)
        for hand_in in book.students:
            rows = self._rows_of(hand_in)
            if len(rows) == 1:
                claims[min(rows)].append(hand_in)
            else:
                fits = f"fits {len(rows)} students" if rows else "fits no student"
                self._leave_out(hand_in, f"{fits} of the roster")
        for place, hand_ins in claims.items():
            self._settle(place, hand_ins)

    @property
    def summary(self) -> str:
        if not self._book.lessons:
            return "No file has an answer in it yet, so there are no marks to enter."
        students = format_count(len(self.roster.students), "student")
        return f"There are marks for {self.marked} of the roster's {students}."

    @property
    def marked(self) -> int:
        return sum(bool(self._shares(hand_in)) for hand_in in self.placed.values())

    @property
    def has_marks(self) -> bool:
        return self.marked > 0

    def csv(self) -> str:
        """Each lesson has a column, so that one student's work ahead costs others nothing."""
        columns: dict[str, dict[int, float]] = {lesson: {} for lesson in self._book.lessons}
        for place, hand_in in self.placed.items():
            for lesson, share in self._shares(hand_in).items():
                columns[lesson][place] = share
        return self.roster.filled({f"Occurrence Lab {key}": each for key, each in columns.items()})

    def _shares(self, hand_in: HandIn) -> dict[str, float]:
        """A lesson that the file lacks gets no zero, which could replace an earlier week's mark."""
        exercises = Counter(topic.lesson for topic in self._book.topics)
        earned: Counter[str] = Counter()
        for topic in self._book.topics:
            if (entry := hand_in.entries.get(topic.key)) and mark(entry):
                earned[topic.lesson] += RULES[self._rule].earns(entry.answers)
        return {lesson: count / exercises[lesson] for lesson, count in earned.items()}

    def _rows_of(self, hand_in: HandIn) -> set[int]:
        """The account that sent the file decides. The typed name only chooses among namesakes."""
        sent, typed = self._senders_rows(hand_in), self._named(hand_in.name)
        return (sent & typed) or sent or typed

    def _senders_rows(self, hand_in: HandIn) -> set[int]:
        if not (sender := hand_in.sender):
            return set()
        named = self._named(sender.name)
        numbered = self._rows.get(f"{sender.system}:{sender.number}", set())
        return ((named & numbered) or named) if sender.name else numbered

    def _named(self, name: str) -> set[int]:
        keys = [_identifier(name), *_orders(name)] if name else []
        return set().union(*(self._rows.get(key, ()) for key in keys))

    def _settle(self, place: int, hand_ins: list[HandIn]) -> None:
        best = [each for each in hand_ins if self._senders_rows(each)] or hand_ins
        for each in hand_ins:
            if best != [each]:
                self._leave_out(each, "fits the same student as another file")
                continue
            self.placed[place] = each
            if (typed := self._named(each.name)) and place not in typed:
                self.doubts.append(
                    f"{each.file} has the name of another student, {each.name}. "
                    "Its marks go to the student who sent it."
                )

    def _leave_out(self, hand_in: HandIn, reason: str) -> None:
        marks = (f"{each}: {100 * share:.4g}%" for each, share in self._shares(hand_in).items())
        self.doubts.append(
            f"{hand_in.described} {reason}, so enter its marks by hand. {'; '.join(marks)}".strip()
        )


def _keys(roster: Roster, row: list[str]) -> Iterator[str]:
    """Every way in which a hand-in can name the student of `row`."""
    is_worksheet = False
    if roster.is_from_canvas:
        yield f"Canvas:{row[roster.titles.index('ID')]}"
    elif participant := re.fullmatch(r"\D+(\d+)", row[0]):  # in a Moodle grading worksheet
        is_worksheet = True
        yield f"Moodle:{participant[1]}"
    for title, cell in zip(roster.titles, row, strict=True):
        if cell.strip() and ("@" in cell or _IDENTIFIER.search(title)):
            yield _identifier(cell)
    for title, cell in zip(roster.titles, row[:_NAMING_COLUMNS], strict=False):
        if title.lower() in _WHOLE_NAME or (is_worksheet and cell == row[1]):
            yield from _orders(cell)
    for first, second in pairwise(row[:_NAMING_COLUMNS]):
        if _letters(first) and _letters(second):
            yield from _orders(f"{first},{second}")


def _identifier(text: str) -> str:
    return f"id:{text.strip().casefold()}"


def _orders(name: str) -> set[str]:
    """A name's letters, with the family name first and with it last."""
    before, comma, after = name.partition(",")
    orders = {_letters(name), _letters(after + before if comma else name)}
    return {f"name:{each}" for each in orders if each}


def _letters(name: str) -> str:
    """`name` without case, Latin accents, punctuation or spaces."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name[:200]).casefold())
    return "".join(each for each in plain if unicodedata.category(each)[0] in "LMN")
