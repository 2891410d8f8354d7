"""The files that a visitor has chosen, and the answers about them. The tab keeps what is small."""

import base64
import json
from collections.abc import MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from occurrence.own_survey.choices import METHODS, ReadingSettings
from occurrence.own_survey.roles import FILES, Answers, Heading, roles_of
from occurrence.own_survey.sources import NamedFile
from occurrence.own_survey.statuses import Status

from ...components.arrival import LARGEST_KEPT, Arrival

_STORED, _STORED_FILE = "survey/draft", "survey/file/{}"
RIVALS = {"completeness": "injections", "injections": "completeness"}


@dataclass(frozen=True)
class Chosen:
    """A table that could be read. After a reload, a large one has no `arrival`."""

    name: str
    headings: tuple[Heading, ...]
    rows: int
    arrival: Arrival | None
    statuses: tuple[Status, ...] = ()


@dataclass
class Draft:
    """`columns` and `units` are by "FILE:ROLE", and `keep` is by column of the planets."""

    store: MutableMapping[str, str]
    settings: ReadingSettings = field(default_factory=ReadingSettings)
    files: dict[str, Chosen] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    keep: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def kept_in(cls, store: MutableMapping[str, str]) -> Self:
        with suppress(
            ValueError, TypeError, KeyError, AttributeError, ArithmeticError, RecursionError
        ):
            kept = json.loads(store[_STORED])
            files = {
                file: Chosen(
                    str(name),
                    tuple(Heading(*map(str, each)) for each in headings),
                    int(rows),
                    _restored(store, file, str(name), kept.get("parts", {}).get(file, ())),
                    tuple(map(_status, kept.get("statuses", ()))) if file == "planets" else (),
                )
                for file, (name, headings, rows) in kept["files"].items()
                if file in FILES
            }
            columns, units = (
                {str(k): str(v) for k, v in kept[x].items()} for x in ("columns", "units")
            )
            keep = {str(k): tuple(map(str, v)) for k, v in kept.get("keep", {}).items()}
            return cls(store, ReadingSettings(**kept["settings"]), files, columns, units, keep)
        return cls(store)

    @property
    def needs_star_columns(self) -> bool:
        return self.settings.method == "transit" and self.settings.geometry == "missing"

    @property
    def asks_spread(self) -> bool:
        return self.needs_star_columns and "injections" in self.files

    def roles(self, file: str) -> tuple[str, ...]:
        """The columns to be read from `file`. They depend on the survey's detection method."""
        if self.settings.method not in METHODS or (file == "stars" and not self.needs_star_columns):
            return ()
        return roles_of(file, METHODS[self.settings.method].name)

    @property
    def reading(self) -> ReadingSettings:
        """The `settings`, without an answer to a question that is no longer asked."""
        asked = self.settings.method == "transit"
        settings = self.settings if self.asks_spread else self.settings.but(spread="unset")
        return settings if asked else settings.but(geometry="unset")

    @property
    def answers(self) -> Answers:
        used = {f"{file}:{role}" for file in self.files for role in self.roles(file)}
        columns, units = (
            {k: v for k, v in each.items() if k in used} for each in (self.columns, self.units)
        )
        return Answers(columns, units, dict(self.keep))

    @property
    def statuses(self) -> tuple[Status, ...]:
        return self.files["planets"].statuses if "planets" in self.files else ()

    def kept(self, status: Status) -> tuple[str, ...]:
        """The values of `status` that mark planets, as things stand."""
        return self.keep.get(status.column, status.planets or ())

    def toggle(self, status: Status, value: str) -> None:
        kept = set(self.kept(status)) ^ {value}
        self.keep[status.column] = tuple(text for text, _ in status.values if text in kept)
        if self.keep[status.column] == (status.planets or ()):
            del self.keep[status.column]
        self.save()

    @property
    def sources(self) -> dict[str, NamedFile]:
        return {file: each.arrival.named for file, each in self.files.items() if each.arrival}

    def take(
        self,
        arrival: Arrival,
        headings: tuple[Heading, ...],
        rows: int,
        statuses: tuple[Status, ...],
    ) -> None:
        """Accept a file. Unless it is the same file again, forget the answers about the old one."""
        file, before = arrival.file, self.files.get(arrival.file)
        same = before and (before.name, before.headings, before.rows) == (
            arrival.name,
            headings,
            rows,
        )
        if before and before.arrival:
            before.arrival.discard()
        replaces_map = file in RIVALS and not same and self.files.keys() & RIVALS
        for each in (RIVALS.get(file), None if same else file):
            self.remove(each or "")
        if replaces_map:
            self.settings = self.settings.but(geometry="unset", spread="unset", star_mass=0)
        if same and before and before.statuses != statuses:
            self.keep.clear()
        self.files[file] = Chosen(arrival.name, headings, rows, arrival, statuses)
        self.store.pop(_STORED_FILE.format(file), None)
        if isinstance(content := arrival.named.source, bytes):
            self.store[_STORED_FILE.format(file)] = base64.b64encode(content).decode()
        self.save()

    def remove(self, file: str) -> None:
        if (chosen := self.files.pop(file, None)) and chosen.arrival:
            chosen.arrival.discard()
        self.store.pop(_STORED_FILE.format(file), None)
        for answers in (self.columns, self.units):
            for key in [key for key in answers if key.startswith(f"{file}:")]:
                del answers[key]
        if file == "planets":
            self.keep.clear()
        if chosen and file in ("planets", "stars"):
            self.settings = self.settings.but(other_hosts="unset")

    def save(self) -> None:
        files = {file: (each.name, each.headings, each.rows) for file, each in self.files.items()}
        answers: dict[str, object] = {"columns": self.columns, "units": self.units}
        answers |= {"keep": self.keep, "statuses": self.statuses}
        answers["parts"] = {file: source.parts for file, source in self.sources.items()}
        self.store[_STORED] = json.dumps(
            {"settings": self.settings.values(), "files": files} | answers
        )

    def close(self) -> None:
        for chosen in self.files.values():
            if chosen.arrival:
                chosen.arrival.discard()


def _status(kept: Any) -> Status:
    column, values, planets = kept
    counted = tuple((str(text), int(rows)) for text, rows in values)
    return Status(str(column), counted, None if planets is None else tuple(map(str, planets)))


def _restored(store: MutableMapping[str, str], file: str, name: str, parts: Any) -> Arrival | None:
    content = base64.b64decode(store.get(_STORED_FILE.format(file), ""))
    if not 0 < len(content) <= LARGEST_KEPT:
        return None
    arrival = Arrival(file, name, len(content))
    arrival.add(content)
    arrival.divide(parts)
    return arrival
