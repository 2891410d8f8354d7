"""Presets: named survey settings, one TOML file each.

A setting that a file leaves out has its `SurveySettings` default. Those defaults are part of
the format: a release that changes one must raise `FORMAT` and keep the old value for older files.
Format 2 is format 1 with questions and a group.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path, PurePath
from types import MappingProxyType
from typing import Any

from .errors import InputError
from .own_questions import OwnQuestion, read_questions, survey_values
from .settings import Count, SettingError, Settings
from .survey import SurveySettings
from .toml_files import checked_text, parse_toml, plain_keys, toml_value

FORMAT = 2
LARGEST_FILE = 64_000
"""[bytes]"""

_LONGEST_TEXT = {"title": 80, "note": 2000, "question": 2000, "group": 20}
_KEYS = ("format", *_LONGEST_TEXT, "order", "settings", "questions")
_LAST = 1000


class _Header(Settings):
    """The numbers above the settings, which are read and checked like any setting."""

    format = Count(FORMAT, bounds=(1, 1000), label="Format", doc="The file's version.")
    order = Count(_LAST, bounds=(0, _LAST), label="Order", doc="Its place in lists.")


@dataclass(frozen=True)
class Preset:
    """A scenario. Its `name` is its file's, without the ending. Its texts are plain text."""

    name: str
    title: str
    note: str = ""
    question: str = ""
    settings: SurveySettings = field(default_factory=SurveySettings)
    order: int = _LAST
    """Lists put a lower number first."""
    questions: tuple[OwnQuestion, ...] = ()
    """For the exercise card, whereas `question` is only for discussion."""
    group: str = ""
    """The heading under which the Lab lists it."""


@cache
def shipped_presets() -> Mapping[str, Preset]:
    """The presets that come with the package, by name. The first is the default."""
    return MappingProxyType(_in_order(map(_read, preset_files(files("occurrence_presets")))))


def presets_in(folder: str | os.PathLike[str]) -> tuple[dict[str, Preset], list[str]]:
    """The good presets in `folder` by name, and a sentence for each file that is not."""
    try:
        paths = preset_files(Path(folder))
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be read: {error.strerror}.") from None
    presets, problems = [], []
    for path in paths:
        try:
            presets.append(_read(path))
        except InputError as error:
            problems.append(str(error))
    return _in_order(presets), problems


def load_preset(name_or_path: str | os.PathLike[str]) -> Preset:
    """Load a preset that comes with the package, or a preset file.

    Args:
        name_or_path: The name of a built-in preset, or else the path of a TOML file. Any file can
            be read this way, so look up an untrusted name in `shipped_presets()` instead.

    Returns:
        The preset. Its `settings` can be passed to `run_survey`.

    Raises:
        InputError: If there is no such preset or file, or the file is invalid.

    Example:
        >>> load_preset("quieter-detector").settings.stars
        5000
    """
    shipped = shipped_presets()
    if isinstance(name_or_path, str) and name_or_path.lower() in shipped:
        return shipped[name_or_path.lower()]
    if not os.path.exists(name_or_path):  # noqa: PTH110 (Path.exists can raise)
        raise InputError(
            f"There is no preset or file called “{name_or_path}”. "
            f"The presets are {', '.join(shipped)}."
        )
    return _read(Path(name_or_path))


def parse_preset(data: bytes, filename: str) -> Preset:
    """The preset that `data` holds. Every error starts with `filename`."""
    filename = filename.encode(errors="replace").decode()  # a name on disk need not be Unicode
    try:
        return _interpret(_parse_toml(data), PurePath(filename).stem)
    except SettingError as error:
        raise InputError(f"{filename}: {error} Check {' and '.join(error.keys)}.") from None
    except InputError as error:
        raise InputError(f"{filename}: {error}") from None


def preset_text(preset: Preset, *, brief: bool = False) -> str:
    """A file that `parse_preset` reads back as `preset`, in the oldest format that can hold it.

    It lists every setting with its range or, if `brief`, only those that are not the default.
    """
    texts = {key: _checked_text(key, getattr(preset, key)) for key in _LONGEST_TEXT}
    if not preset.group:
        del texts["group"]
    lines = _assignments({"format": 2 if preset.questions or preset.group else 1, **texts})
    if preset.order != _LAST:
        lines.append(f"order = {preset.order}")
    lines += ["", "[settings]"]
    if brief:
        lines += _assignments(preset.settings.differences(SurveySettings()))
    else:
        for key, value in preset.settings.values().items():
            setting = preset.settings.setting(key)
            lines.append(f"{key} = {toml_value(value)}  # {setting.label}: {setting.allowed}")
    tables = [question.table() for question in preset.questions]
    read_questions(tables, preset.settings)
    for table in tables:
        choices = table.pop("choices", [])
        lines += ["", "[[questions]]", *_assignments(table)]
        for choice in choices:
            lines += ["", "[[questions.choices]]", *_assignments(choice)]
    text = "\n".join(lines) + "\n"
    if not brief:
        _check_size(text.encode(errors="replace"))
    return text


def _assignments(table: Mapping[str, Any]) -> list[str]:
    return [f"{key} = {toml_value(value)}" for key, value in table.items()]


def preset_files(folder: Traversable) -> list[Traversable]:
    """The TOML files in `folder`, by name. Hidden files are left out."""
    paths = sorted(folder.iterdir(), key=lambda path: path.name)
    return [path for path in paths if path.name.lower().endswith(".toml") and path.name[0] != "."]


def _in_order(presets: Iterable[Preset]) -> dict[str, Preset]:
    return {preset.name: preset for preset in sorted(presets, key=lambda preset: preset.order)}


def _read(path: Traversable) -> Preset:
    try:
        if not path.is_file():
            raise InputError(f"{path.name} is not a file.")
        with path.open("rb") as file:
            return parse_preset(file.read(LARGEST_FILE + 1), path.name)
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None


def _check_size(data: bytes) -> None:
    if len(data) > LARGEST_FILE:
        raise InputError(f"A preset may be {LARGEST_FILE // 1000} kB at most.")


def _parse_toml(data: bytes) -> dict[str, Any]:
    _check_size(data)
    try:
        return parse_toml(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("This is not UTF-8 text; save it again as UTF-8.") from None


def _interpret(document: dict[str, Any], name: str) -> Preset:
    document = plain_keys(document)
    if "format" not in document:
        raise InputError(
            "A preset must start with the line “format = 1”, or 2 if it has a group or questions."
        )
    if (version := _Header(format=document["format"]).format) > FORMAT:
        raise InputError(
            f"This preset has format {version}, and this release reads up to format {FORMAT}; "
            "update Occurrence Lab."
        )
    for key in document:
        if key in SurveySettings.declared():
            raise InputError(f"Move {key} below the line “[settings]”.")
        if key not in _KEYS:
            raise InputError(
                f"There is no key called “{key[:60]}”. The keys are {', '.join(_KEYS)}."
            )
    table, order = document.get("settings", {}), _Header(order=document.get("order", _LAST)).order
    if not isinstance(table, dict):
        raise InputError("The settings must stand below a line “[settings]”.")
    settings = survey_values(table)
    for key in settings:
        if key in _KEYS:
            raise InputError(f"Move {key} above the line “[settings]”.")
    if isinstance(document.get("question"), list | dict):
        raise InputError("Each question must stand below a line “[[questions]]”.")
    title, note, question, group = (
        _checked_text(key, document.get(key, "")) for key in _LONGEST_TEXT
    )
    title = title or name[: _LONGEST_TEXT["title"]]
    survey = SurveySettings(**settings)
    questions = read_questions(document.get("questions", []), survey)
    return Preset(name, title, note, question, survey, order, questions, group)


def _checked_text(key: str, text: object) -> str:
    return checked_text(key, text, _LONGEST_TEXT[key])
