"""`occurrence-lab marks`: a gradebook from the files that a class hands in."""

import argparse
import glob
from collections.abc import Iterator
from pathlib import Path

from occurrence.digits import format_count
from occurrence.errors import InputError

from ..assignments.scores import RULES
from ..homework.downloads import is_stray, is_zip
from ..homework.gradebook import Gradebook
from ..homework.hand_ins import Pile, largest
from ..homework.matching import Matching
from ..homework.roster import LARGEST_ROSTER, Roster
from .terminal import printable

_USUAL_OUTPUT = Path("gradebook.csv")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a hand-in file, or a folder or zip of them",
    )
    parser.add_argument(
        "--roster",
        type=Path,
        metavar="CSV",
        help="grades exported from Moodle or Canvas; the output is then this roster, filled in",
    )
    parser.add_argument(
        "--score",
        choices=RULES,
        help="what earns an exercise its mark in the roster (default: first)",
    )
    parser.add_argument(
        "--output",
        type=Path,
        metavar="CSV",
        help=f"the file to write or replace (default: {_USUAL_OUTPUT}, if it does not exist)",
    )


def run(arguments: argparse.Namespace) -> None:
    pile, output = Pile(), arguments.output or _USUAL_OUTPUT
    if output.suffix.lower() == ".json" or is_zip(output.name):
        raise InputError(f"--output names the gradebook, and {output} looks like a hand-in file.")
    if arguments.score and not arguments.roster:
        raise InputError("--score needs --roster. The gradebook itself has every kind of total.")
    roster = _read_roster(arguments.roster, output) if arguments.roster else None
    for path in _files(arguments.files):
        try:
            pile.add(str(path), _start_of(path, largest(path.name)))
        except OSError as error:
            pile.refuse(str(path), f"It cannot be read: {error.strerror}.")
    book = Gradebook(pile)
    matching = Matching(roster, book, arguments.score or "first") if roster else None
    for line in [*_lines(book), *(matching.doubts if matching else ())]:
        print(printable(line))
    if not book.students:
        raise InputError("No hand-in file could be read, so there is no gradebook.")
    if matching and not matching.has_marks:
        raise InputError(f"{matching.summary} Nothing was written.")
    text = matching.csv() if matching else "".join(book.csv())
    _write(text, output, replacing=arguments.output is not None)
    if matching:
        print(matching.summary)
    students = format_count(matching.marked if matching else len(book.students), "student")
    print(printable(f"Wrote {students} to {output}, from {format_count(len(pile), 'file')}."))


def _read_roster(path: Path, output: Path) -> Roster:
    if path.resolve() == output.resolve():
        raise InputError(f"The output would replace the roster, {path}. Choose another --output.")
    try:
        return Roster.read(_start_of(path, LARGEST_ROSTER), str(path))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def _files(patterns: list[Path]) -> Iterator[Path]:
    for path in (each for pattern in patterns for each in _expanded(pattern)):
        if path.is_dir():  # Moodle's download has a folder for each student
            inside = sorted(path.rglob("*"))
            yield from (each for each in inside if each.is_file() and not is_stray(each.name))
        else:
            yield path


def _expanded(pattern: Path) -> list[Path]:
    """Windows leaves wildcards to the program. Brackets are no wildcards there."""
    found = glob.glob(str(pattern).replace("[", "[[]"))  # noqa: PTH207
    return [pattern] if pattern in map(Path, found) or not found else sorted(map(Path, found))


def _start_of(path: Path, limit: int) -> bytes:
    """The file, or enough of it to show that it is past the `limit`."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def _write(text: str, output: Path, *, replacing: bool) -> None:
    try:
        with output.open("w" if replacing else "x", encoding="utf-8", newline="") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{output} exists. To replace it, add --output {output}.") from None
    except OSError as error:
        raise InputError(f"{output} cannot be written: {error.strerror}.") from None


def _lines(book: Gradebook) -> Iterator[str]:
    missed = [tally for tally in book.tallies if tally.wrong]
    if missed:
        yield "Wrong at the first try, with the commonest answers:"
    for tally in missed:
        topic = tally.topic
        yield f"{len(tally.wrong):4} of {len(tally.answers)}  {topic.lesson}: {topic.title}"
        for response, count in tally.mistakes:
            yield f"{count:14} × {response}"
        if tally.other_mistakes:
            yield f"{tally.other_mistakes:14} × something else"
    for remark in book.remarks:
        counted = "counted" if remark.counts else "not counted"
        yield f"{remark.kind}, {counted}: {remark.sentence}"
