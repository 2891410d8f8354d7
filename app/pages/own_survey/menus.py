"""The menus that show which column and unit is taken for each role, and change them."""

from collections.abc import Mapping
from dataclasses import dataclass

from occurrence.errors import InputError
from occurrence.own_survey.roles import (
    FILES,
    KINDS,
    NO_COLUMN,
    Answers,
    Heading,
    roles_of,
    stated_unit,
    usual_unit,
)
from occurrence.tables.units import UNITS, spelled_unit

from ...session.slots import Picker
from .draft import Draft

_UNSET = "unset"


@dataclass(frozen=True)
class _Menu:
    draft: Draft
    file: str
    role: str

    @property
    def key(self) -> str:
        return f"{self.file}:{self.role}"

    @property
    def headings(self) -> tuple[Heading, ...]:
        chosen = self.draft.files.get(self.file)
        return chosen.headings if chosen else ()

    @property
    def heading(self) -> Heading | None:
        try:
            return Answers(self.draft.columns).column(self.file, self.role, self.headings)
        except InputError:
            return None


class ColumnMenu(_Menu):
    @property
    def label(self) -> str:
        minimum = self.role == "mass" and self.file != "stars"
        return "Minimum mass" if minimum else self.role.capitalize()

    @property
    def options(self) -> Mapping[str, str]:
        unset = "None" if self.role == "probability" else "Choose…"
        return {_UNSET: unset} | {f"c{n}": each.name for n, each in enumerate(self.headings)}

    @property
    def chosen(self) -> str:
        heading = self.heading
        return f"c{self.headings.index(heading)}" if heading else _UNSET

    def choose(self, name: str) -> None:
        self.draft.units.pop(self.key, None)
        if name != _UNSET:
            self.draft.columns[self.key] = self.options[name]
        elif self.role == "probability":
            self.draft.columns[self.key] = NO_COLUMN
        else:
            self.draft.columns.pop(self.key, None)
        self.draft.save()


class UnitMenu(_Menu):
    @property
    def label(self) -> str:
        return f"Unit of {self.role}"

    @property
    def options(self) -> Mapping[str, str]:
        kind, heading = KINDS[self.role], self.heading
        first = f"{UNITS[usual_unit(self.file, self.role)].label} (default)"
        if stated := heading and stated_unit(self.file, self.role, heading):
            known = spelled_unit(stated, kind)
            first = f"{UNITS[known].label if known else stated[:30]} (from file)"
        kinds = (kind, "orbit") if self.role == "period" else (kind,)
        return {_UNSET: first} | {k: unit.label for k, unit in UNITS.items() if unit.kind in kinds}

    @property
    def chosen(self) -> str:
        unit = self.draft.units.get(self.key, _UNSET)
        return unit if unit in self.options else _UNSET

    def choose(self, name: str) -> None:
        self.draft.units.pop(self.key, None)
        if name != _UNSET:
            self.draft.units[self.key] = name
        self.draft.save()


def menus(draft: Draft) -> dict[str, Picker]:
    """Every menu that any draft can need, because a page's state has a fixed set of names."""
    found: dict[str, Picker] = {}
    for file in FILES:
        for role in dict.fromkeys(roles_of(file, "radius") + roles_of(file, "mass")):
            found[f"{file}_{role}"] = ColumnMenu(draft, file, role)
            if KINDS[role]:
                found[f"{file}_{role}_unit"] = UnitMenu(draft, file, role)
    return found
