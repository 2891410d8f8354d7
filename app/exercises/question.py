"""An exercise, and the question that it asks about one result."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..hidden import Hidden
from .answers import Choices, Number

Result = TypeVar("Result")


@dataclass(frozen=True)
class Question:
    """All its texts are Markdown, one paragraph each. The hint must not give the answer away.

    A question asks about a `change` of settings that has not been made yet, or about a quantity
    that it `hides`. Its `outcome` says in a sentence what the student then sees. That is a
    function, because it may need a second survey, and a question is posed again at every slider
    step.

    If the hidden answer is a number that the Lab shows at other times, `redraw` names the setting
    that must change for it to be unknown again.
    """

    prompt: str
    answer: Choices | Number
    hint: str
    solution: str
    change: Mapping[str, float | str] = field(default_factory=dict)
    hides: Hidden = Hidden.NOTHING
    outcome: Callable[[], str] = str
    redraw: str = ""

    @property
    def predict_first(self) -> bool:
        return bool(self.change or self.hides)


@dataclass(frozen=True)
class Exercise(Generic[Result]):
    """`pose` makes the question for a result, or returns `None` if it does not apply to it.

    Links and stored answers use `key`, so it must never change.
    """

    key: str
    title: str
    pose: Callable[[Result], Question | None]


def exercise(
    key: str, title: str
) -> Callable[[Callable[[Result], Question | None]], Exercise[Result]]:
    """Turn a function that poses a question into an `Exercise`."""
    return lambda pose: Exercise(key, title, pose)
