"""A student's progress in the 4,096 characters that a course system stores. docs/progress.md
describes the format."""

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

from occurrence.errors import InputError
from occurrence.settings import Settings

from ..lessons.progress import Answer, Entry, now

LONGEST = 4096
_MARK = "1."
_LETTERS = {(True, False): "R", (False, False): "W", (True, True): "r", (False, True): "w"}
_ANSWERS = {
    letter: Answer("", "", correct, "", after_reveal)
    for (correct, after_reveal), letter in _LETTERS.items()
}


def write_record(entries: Mapping[str, Entry], starts: Mapping[str, Settings]) -> str:
    """Every mark is kept. If not all attempts fit as well, the earliest parts lose theirs."""
    rows = {key: _row(entry, starts.get(key)) for key, entry in entries.items()}
    rows = {key: row for key, row in rows.items() if any(row)}
    for row in rows.values():
        if len(text := _packed(rows)) <= LONGEST:
            return text
        del row[2:]
    return _packed(rows)


def read_record(text: str, starts: Mapping[str, Settings]) -> dict[str, Entry]:
    if not text:
        return {}
    try:
        rows = json.loads(
            zlib.decompress(base64.urlsafe_b64decode(text.removeprefix(_MARK) + "=="))
        )
        return {key: _entry(starts.get(key), *row) for key, row in rows.items()}
    except (ValueError, zlib.error, TypeError, KeyError, AttributeError):
        raise InputError("The course system's record of your earlier work is damaged.") from None


def _row(entry: Entry, start: Settings | None) -> list[Any]:
    """The first answer and the best later one are all that any rule of scoring needs."""
    later = sorted(entry.answers[1:], key=lambda answer: answer.correct)[-1:]
    marks = "".join(
        _LETTERS[each.correct, each.after_reveal] for each in [*entry.answers[:1], *later]
    )
    row, attempt = [int(entry.done), marks], entry.attempt
    if start and attempt and attempt["stage"] != "predict":  # a draft is not worth a request
        usual = start.values()
        changed = {key: each for key, each in attempt["settings"].items() if each != usual[key]}
        row += [attempt["stage"], attempt["response"], changed]
    return row


def _entry(start: Settings | None, done: int, marks: str, *attempt: Any) -> Entry:
    answers = tuple(_ANSWERS[letter] for letter in marks)
    if not (start and attempt):
        return Entry(bool(done), None, answers)
    stage, response, changed = attempt
    record = {"stage": stage, "response": response, "settings": start.values() | changed}
    return Entry(bool(done), record, answers, now())


def _packed(rows: Mapping[str, list[Any]]) -> str:
    text = json.dumps(rows, separators=(",", ":"), ensure_ascii=False)
    packed = zlib.compress(text.encode(errors="replace"), 9)
    return _MARK + base64.urlsafe_b64encode(packed).decode().rstrip("=")
