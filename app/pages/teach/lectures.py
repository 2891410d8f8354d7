"""Lecture plans, one TOML file each in `plans/`."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Step:
    """`do` and `ask` are Markdown. `link` opens the state that the step starts from."""

    minutes: int
    title: str
    do: str
    ask: str
    link: str


@dataclass(frozen=True)
class Plan:
    """`lessons` are those that cover the same ground, for homework."""

    title: str
    aim: str
    lessons: list[int]
    steps: list[Step]


def plans() -> list[Plan]:
    paths = sorted((files(__package__) / "plans").iterdir(), key=lambda path: path.name)
    documents = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]
    return [Plan(steps=[Step(**step) for step in plan.pop("steps")], **plan) for plan in documents]
