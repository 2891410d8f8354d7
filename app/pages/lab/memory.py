"""The student's own state in the Lab, which is kept in the tab and is not part of any link."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from occurrence.errors import InputError
from occurrence.survey import SurveySettings

from ...exercises import Attempt
from ...session.messages import json_object
from ...session.visit import Visit

_KEY = "lab/card"


@dataclass(frozen=True)
class Memory:
    """The state of a page that had the settings `on` and the question `exercise`.

    `previous` is the survey that is drawn as a ghost.
    """

    on: SurveySettings
    exercise: str
    attempt: Attempt
    passed: list[str] = field(default_factory=list)
    chosen: bool = False
    previous: SurveySettings | None = None
    question_first: bool = False
    redrawn: str = ""

    @classmethod
    def recall(cls, visit: Visit, settings: SurveySettings) -> Self | None:
        """The stored state, if it was stored by a page with these same settings."""
        stored = json_object(visit.tab.get(_KEY)) or {}
        match stored:
            case {"on": on, "exercise": str(key), "passed": list(passed), "chosen": bool(chosen)}:
                if on != repr(settings):
                    return None
                before, redrawn = stored.get("previous"), str(stored.get("redrawn"))
                with suppress(InputError):
                    return cls(
                        settings,
                        key,
                        Attempt.from_record(stored, settings),
                        list(dict.fromkeys(map(str, passed))),
                        chosen,
                        settings.but(**before) if isinstance(before, dict) else None,
                        stored.get("question_first") is True,
                        redrawn if redrawn in settings.declared() else "",
                    )
        return None

    @property
    def untouched(self) -> bool:
        """Whether the settings alone brought up the question, so that the link did not name it."""
        return not (self.chosen or self.passed)

    def keep(self, visit: Visit) -> None:
        if self.untouched and not (self.previous or self.question_first):
            visit.tab.pop(_KEY, None)
            return
        record = {
            "on": repr(self.on),
            "exercise": self.exercise,
            **self.attempt.record(),
            "settings": self.attempt.settings.differences(self.on),
            "passed": self.passed,
            "chosen": self.chosen,
            "previous": self.previous.differences(self.on) if self.previous else None,
            "question_first": self.question_first,
            "redrawn": self.redrawn,
        }
        visit.tab[_KEY] = json.dumps(record)
