"""Reading the files that a class hands in, and deciding which of them count."""

import hashlib
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from occurrence.errors import InputError

from ..assignments.scores import RULES
from ..lessons.progress import LARGEST_FILE, LONGEST_NAME, OWN_FOLDER, Answer, Entry, read_entries
from ..session.messages import json_object
from ..text.own_text import one_line
from .downloads import LARGEST_ZIP, Sender, is_zip, members

MOST_FILES = 500
MOST_BYTES = 100_000_000
_BEYOND_CHANCE = 3  # fewer identical answers and times than this can be a coincidence


@dataclass(frozen=True, eq=False)
class HandIn:
    """One student's file.

    `name` is empty if the file has none. `lost` counts the entries that the student's browser could
    not read. `sender` is known if the file came from a course system.
    """

    file: str
    name: str
    entries: Mapping[str, Entry]
    digest: bytes
    lost: int = 0
    sender: Sender | None = None

    @classmethod
    def read(cls, content: bytes, path: str) -> "HandIn":
        file = _short(path)
        entries, document = read_entries(content, file), json_object(content) or {}
        name, damaged = document.get("name"), document.get("damaged")
        name = one_line(name[:LONGEST_NAME]) if isinstance(name, str) else ""
        name = unicodedata.normalize("NFC", name)  # so that accents match a class list's
        lost = len(damaged) if isinstance(damaged, dict) else 0
        return cls(file, name, entries, hashlib.sha256(content).digest(), lost, Sender.of(path))

    @property
    def described(self) -> str:
        return f"{self.file} ({self.name})" if self.name else self.file

    @cached_property
    def student(self) -> str:
        return unicodedata.normalize("NFKC", self.name).casefold()

    @cached_property
    def first_answers(self) -> frozenset[tuple[str, Answer]]:
        return frozenset(
            (key, each.answers[0]) for key, each in self.entries.items() if each.answers
        )

    @cached_property
    def times(self) -> list[str]:
        return sorted(answer.time for entry in self.entries.values() for answer in entry.answers)

    def is_earlier_copy_of(self, other: "HandIn") -> bool:
        if self.sender and other.sender and self.sender.differs_from(other.sender):
            return False  # or a copy could take the place of the original
        if self.name:
            return self.student == other.student and self.first_answers <= other.first_answers
        return self.digest == other.digest or self.shares_the_work_of(other)

    def shares_the_work_of(self, other: "HandIn") -> bool:
        mine = self.first_answers
        return len(mine) >= _BEYOND_CHANCE and mine <= other.first_answers


@dataclass(frozen=True)
class Remark:
    kind: str
    file: str
    text: str
    of: HandIn | None = None
    """The hand-in, if it is counted despite the remark."""

    @property
    def counts(self) -> bool:
        return self.of is not None

    @property
    def sentence(self) -> str:
        return self.text if self.text.startswith(self.file) else f"{self.file}. {self.text}"


class _FullError(InputError):
    """The pile can take no more. That is no fault of the file that came last."""


@dataclass
class Pile:
    """The files handed in, in any order. A faulty one is listed, and does not affect the others."""

    _read: list[HandIn] = field(default_factory=list)
    _unread: list[Remark] = field(default_factory=list)
    _bytes: int = 0

    def __len__(self) -> int:
        return len(self._read) + len(self._unread)

    def add(self, file: str, content: bytes) -> None:
        """Take a hand-in file or a zip of them. One past its limit need not come whole."""
        self._add(file, content, zips=2)  # a student may have zipped their own file

    def _add(self, file: str, content: bytes, zips: int) -> None:
        zipped = zips > 0 and is_zip(file)
        limit = largest(file) if zipped else LARGEST_FILE
        self._make_room(len(content))
        try:
            if len(content) > limit:
                raise InputError(f"It is larger than the limit of {limit // 10**6} MB.")
            if zipped:
                self._unpack(file, content, zips - 1)
            else:
                self._read.append(HandIn.read(content, file))
        except _FullError:
            raise
        except InputError as error:
            self.refuse(file, str(error))

    def _unpack(self, file: str, content: bytes, zips: int) -> None:
        folder = f"{file}/" if Sender.of(file) else ""
        for path, inside in members(content, most=MOST_FILES, largest=LARGEST_FILE):
            path = folder + path
            if inside is None:
                self.refuse(path, "It cannot be unpacked. It may be damaged, or need a password.")
            else:
                self._add(path, inside, zips)

    def refuse(self, file: str, reason: str) -> None:
        self._make_room(0)
        self._unread.append(Remark("Damaged", _short(file), one_line(reason)))

    def sorted_out(self) -> tuple[list[HandIn], list[Remark]]:
        """The files that count, in order of name, and what the teacher should know."""
        kept: list[HandIn] = []
        remarks = list(self._unread)
        for each in sorted(self._read, key=_fullness, reverse=True):
            if later := next(filter(each.is_earlier_copy_of, kept), None):
                text = f"{later.described} has the same first answers, and counts instead."
                remarks.append(Remark("Duplicate", each.file, text))
            else:
                remarks += _doubts(each, kept)
                kept.append(each)
        kept.sort(key=lambda each: (not each.name, each.student, each.file))
        return kept, sorted(remarks, key=lambda remark: (remark.counts, remark.kind, remark.file))

    def _make_room(self, size: int) -> None:
        if len(self) >= MOST_FILES or self._bytes + size > MOST_BYTES:
            limits = f"{MOST_FILES} files and {MOST_BYTES // 10**6} MB"
            raise _FullError(f"Up to {limits} can be marked at once. Mark the rest separately.")
        self._bytes += size


def largest(file: str) -> int:
    """The most bytes that a file of this name may have."""
    return LARGEST_ZIP if is_zip(file) else LARGEST_FILE


def _doubts(hand_in: HandIn, others: list[HandIn]) -> list[Remark]:
    found = {}
    if not hand_in.name:
        found["Unnamed"] = "It has no name, so its row shows only the file's."
    elif twin := next((each for each in others if each.student == hand_in.student), None):
        found["Same name"] = f"{twin.described} has that name too. Each has a row of its own."
    if source := next(filter(hand_in.shares_the_work_of, others), None):
        found["Same answers"] = f"{source.described} has its first answers too, to the second."
    if hand_in.lost:
        found["Incomplete"] = f"The student's browser could not read {hand_in.lost} of its entries."
    own = [each for key, each in hand_in.entries.items() if key.startswith(f"{OWN_FOLDER}/")]
    if any(entry.answers for entry in own):
        # A file does not say how many were set, so they have no percentage.
        counts = (
            f"{sum(rule.earns(entry.answers) for entry in own)} {rule.counted}"
            for rule in RULES.values()
        )
        found["Own questions"] = f"These marks are not in the gradebook: {', '.join(counts)}."
    return [Remark(kind, hand_in.file, text, hand_in) for kind, text in found.items()]


def _fullness(hand_in: HandIn) -> tuple[object, ...]:
    return len(hand_in.first_answers), hand_in.times[-1:], len(hand_in.times), hand_in.name


def _short(file: str) -> str:
    return one_line(file)[-100:]
