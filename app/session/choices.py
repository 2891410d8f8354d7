"""What a page offers as widgets besides its settings: the choices of a view, and typed values."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from occurrence.errors import InputError

from .links import one_of

Value = TypeVar("Value", int, str)


@dataclass
class Switch:
    """A `Picker` that only holds which of its `options` is chosen."""

    label: str
    options: Mapping[str, str]
    chosen: str

    def choose(self, name: str) -> None:
        self.chosen = one_of(self.options, name, self.label.lower())


@dataclass
class Field(Generic[Value]):
    """A value that is typed in a box. `read` parses the text, or raises an `InputError`."""

    label: str
    read: Callable[[Value | str], Value]
    chosen: Value
    refused: str = ""
    """The student's last entry if it was invalid, so that they can correct it."""
    problem: str = ""

    def choose(self, value: Value | str) -> None:
        self.chosen, self.refused, self.problem = self.read(value), "", ""

    def check(self, text: str) -> Value | None:
        """Read a student's entry. If it is invalid, store why and return `None`."""
        try:
            value, self.refused, self.problem = self.read(text), "", ""
        except InputError as error:
            self.refused, self.problem = text[:300], str(error)
            return None
        return value
