"""A student's progress, which lives in their browser: one entry for each part of a lesson.

Separate entries let two tabs work side by side. An entry that cannot be read is never written
over. The format is described in docs/progress.md.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from occurrence.errors import InputError

from ..exercises.attempt import Marked
from ..session.messages import json_object

FORMAT = 1
LARGEST_FILE = 4_000_000
LONGEST_NAME = 200
OWN_FOLDER = "own"  # in place of a lesson's, for a teacher's questions in a SCORM package
_NAME = "name"
_PREFIX = "progress/"
_MOST_ANSWERS = 30
_MOST_ENTRIES = 1000
_LONGEST_ENTRY = 100_000  # characters
_DEEPEST_ATTEMPT = 4


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Answer(Marked):
    """A stored answer. It keeps its own words, so that it outlasts changes to its question.

    `after_reveal` says that the exercise's outcome had already been shown to them.
    """

    time: str = field(default_factory=now)
    after_reveal: bool = False

    @property
    def when(self) -> str:
        return f"{self.time[:16].replace('T', ' ')} UTC"

    def as_json(self) -> dict[str, Any]:
        return _without_unset(asdict(self), "after_reveal")


@dataclass(frozen=True)
class Entry:
    """`attempt` is the state of the part's exercise. `answers` are all those given, in order.

    `done` says that the exercise's outcome has been shown, whether or not it was answered.
    `changed` is the time of the attempt, which the first release did not store.
    """

    done: bool = False
    attempt: dict[str, Any] | None = None
    answers: tuple[Answer, ...] = ()
    changed: str = ""

    def with_attempt(self, attempt: dict[str, Any]) -> "Entry":
        return self if attempt == self.attempt else replace(self, attempt=attempt, changed=now())

    def with_answers(self, *answers: Answer) -> "Entry":
        kept = sorted(dict.fromkeys((*self.answers, *answers)), key=lambda answer: answer.time)
        # The first answer is the prediction, so it stays however many follow.
        return replace(self, answers=(*kept[:1], *kept[1:][1 - _MOST_ANSWERS :]))

    def answer_most_like(self, other: Marked) -> Answer:
        """The latest answer with the same words, or else the same response, or else of all."""

        def likeness(answer: Answer) -> tuple[bool, bool]:
            return answer.same_words(other), answer.response == other.response

        return max(reversed(self.answers), key=likeness)

    def as_json(self) -> dict[str, Any]:
        answers = [answer.as_json() for answer in self.answers]
        return _without_unset({"format": FORMAT, **asdict(self), "answers": answers}, "changed")

    def merged_with(self, other: "Entry") -> "Entry":
        """Both entries' answers, and this one's attempt unless the other's is known to be newer."""
        both_dated = self.last_worked and other.last_worked
        outdated = both_dated and other.attempt is not None and other.last_worked > self.last_worked
        kept = other if self.attempt is None or outdated else self
        return replace(kept, done=self.done or other.done).with_answers(
            *self.answers, *other.answers
        )

    @property
    def last_worked(self) -> str:
        """The time of the attempt, or nothing if that is not known."""
        # The answers' times date an attempt only if it is done. Otherwise it may be much newer.
        dated = self.answers if self.done else ()
        return self.changed or max((answer.time for answer in dated), default="")


def _without_unset(record: dict[str, Any], optional: str) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value or key != optional}


class Progress:
    def __init__(self, store: dict[str, str]) -> None:
        self._store = store

    @property
    def name(self) -> str:
        """The student's name, if they have given one."""
        return self._store.get(_NAME, "")[:LONGEST_NAME]

    def sign(self, name: str) -> None:
        self._store[_NAME] = name[:LONGEST_NAME]
        if not name:
            del self._store[_NAME]

    @property
    def keys(self) -> list[str]:
        return [key.removeprefix(_PREFIX) for key in self._store if key.startswith(_PREFIX)]

    @property
    def latest_first(self) -> list[str]:
        """The keys of the entries that have been worked on, in the order of that work."""
        times = {key: self[key].last_worked for key in self.keys}
        return sorted((key for key in times if times[key]), key=times.__getitem__)[::-1]

    @property
    def damaged(self) -> list[str]:
        """The keys of the entries that cannot be read."""
        return [key for key in self.keys if self.is_damaged(key)]

    def is_damaged(self, key: str) -> bool:
        return _PREFIX + key in self._store and _read_text(self._store[_PREFIX + key]) is None

    def __getitem__(self, key: str) -> Entry:
        return _read_text(self._store.get(_PREFIX + key, "")) or Entry()

    def __setitem__(self, key: str, entry: Entry) -> None:
        if not self.is_damaged(key):
            self._store[_PREFIX + key] = json.dumps(entry.as_json())

    def discard(self, keys: list[str]) -> None:
        for key in keys:
            del self._store[_PREFIX + key]

    def file_text(self, *, compact: bool = False) -> str:
        """Everything, as a file. Damaged entries go along as they are, so that none is lost.

        The `compact` form is for links.
        """
        damaged = {key: self._store[_PREFIX + key] for key in self.damaged}
        entries = {key: self[key].as_json() for key in sorted(self.keys) if key not in damaged}
        document = {"occurrence_lab_progress": FORMAT, "entries": entries, "damaged": damaged}
        signed = {"name": self.name.strip()} if self.name.strip() else {}
        if compact:
            return json.dumps(signed | document, separators=(",", ":"))
        return json.dumps(signed | document, indent=1) + "\n"

    def has_answers_beyond(self, content: bytes, name: str) -> bool:
        """Whether there is an answer here that the file lacks."""
        entries = _read_file(content, name)
        theirs = {answer for entry in entries.values() for answer in entry.answers}
        return any(answer not in theirs for key in self.keys for answer in self[key].answers)

    def restore(self, content: bytes, name: str) -> int:
        """Add a file's entries to those here, and count them. A bad file changes nothing.

        The file's name for the student is taken too, unless they have given one here.
        """
        entries = _read_file(content, name[:100])
        if blocked := [key for key in entries if self.is_damaged(key)]:
            raise InputError(
                f"The stored entry “{blocked[0][:60]}” is damaged. Discard it first, and then "
                f"restore {name[:100]} again."
            )
        merged = Progress(dict(self._store))
        for key, theirs in entries.items():
            merged[key] = self[key].merged_with(theirs)
        size = sum(len(key) + len(text) for key, text in merged._store.items())
        if size > LARGEST_FILE or any(map(merged.is_damaged, entries)):
            raise InputError(f"{name[:100]} holds too much to be stored. Nothing was changed.")
        self._store.update(merged._store)
        student = (json_object(content) or {}).get("name")
        if isinstance(student, str) and not self.name.strip():
            self.sign(student)
        return len(entries)


def _read_file(content: bytes, name: str) -> dict[str, Entry]:
    try:
        return read_entries(content, name)
    except InputError as error:
        raise InputError(f"{error} Nothing was changed.") from None


def read_entries(content: bytes, name: str) -> dict[str, Entry]:
    """The entries of the file called `name`, all or none."""
    match json_object(content):
        case {"occurrence_lab_progress": int(version)} if version > FORMAT:
            raise InputError(f"{name} comes from a newer Occurrence Lab.")
        case {"occurrence_lab_progress": 1, "entries": dict(stored)} if len(stored) < _MOST_ENTRIES:
            entries = {key: _read_entry(value) for key, value in stored.items()}
        case _:
            raise InputError(f"{name} is damaged, or is not a progress file from Occurrence Lab.")
    for key, entry in entries.items():
        if entry is None:
            raise InputError(f"In {name}, the entry “{key[:60]}” is damaged.")
    return {key: entry for key, entry in entries.items() if entry}


@lru_cache(maxsize=512)
def _read_short_text(text: str) -> Entry | None:
    return _read_entry(json_object(text))


def _read_text(text: str) -> Entry | None:
    return _read_short_text(text) if len(text) < _LONGEST_ENTRY else None


def _read_entry(value: object) -> Entry | None:
    match value:
        case {
            "format": 1,
            "done": bool(done),
            "attempt": dict() | None as attempt,
            "answers": list(given),
            **optional,
        } if _is_shallow(attempt, _DEEPEST_ATTEMPT):
            answers = tuple(filter(None, map(_read_answer, given)))
            changed = optional.get("changed", "")
            if len(answers) == len(given) and isinstance(changed, str):
                return Entry(done, attempt, answers, changed)
    return None


def _is_shallow(value: object, levels: int) -> bool:
    """JSON can be nested more deeply than Python can copy it or write it out again."""
    if not isinstance(value, dict | list):
        return True
    inside = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_shallow(each, levels - 1) for each in inside)


def _read_answer(value: object) -> Answer | None:
    match value:
        case {
            "prompt": str(prompt),
            "response": str(response),
            "correct": bool(correct),
            "time": str(time),
            **optional,
        }:
            return Answer(prompt, response, correct, time, optional.get("after_reveal") is True)
    return None
