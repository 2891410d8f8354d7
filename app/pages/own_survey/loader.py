"""Receiving a survey's files, and reading them in a job. A failure changes nothing."""

import json
from collections.abc import Callable
from typing import Any

from occurrence.errors import InputError
from occurrence.own_survey import OwnSurvey
from occurrence.own_survey.choices import ReadingSettings, check_choices
from occurrence.own_survey.roles import FILES
from occurrence.tables import LARGEST_FILE

from ...components.arrival import PIECE, Arrivals
from ...jobs import State, Ticket
from ...session.actions import action
from ...session.controls import Controls
from ...session.links import one_of
from ...session.visit import Visit
from ...work.files import own_survey, table_headings
from .draft import RIVALS, Draft
from .menus import menus

_SURVEY = "survey"


class Loader:
    """Each file is received and checked by itself, and then all are read as one survey.

    `tickets` and `problems` are by file, or under "survey" for the last step. `on_loaded` gets
    the survey, and the call that loads it in Python.
    """

    limit, piece = LARGEST_FILE, PIECE

    def __init__(self, visit: Visit, on_loaded: Callable[[OwnSurvey, str], None]) -> None:
        self._visit, self._on_loaded = visit, on_loaded
        self.draft = Draft.kept_in(visit.tab)
        self.controls = Controls(self.draft.settings, self._remember)
        self.menus = menus(self.draft)
        self.arrivals = Arrivals(self.limit)
        self.tickets: dict[str, Ticket] = {}
        self.problems: dict[str, str] = {}
        self._call = self._asked = ""

    def shows(self, setting: str) -> bool:
        """Whether to offer a `setting` that few surveys need: it was asked for, or is in use."""
        return setting == self._asked or setting in self.draft.settings.differences(
            ReadingSettings()
        )

    def share_read(self, step: str) -> float:
        latest = self.tickets[step].updates[-1:]
        return latest[0] if latest and isinstance(latest[0], float) else float(len(latest))

    @action
    def upload_piece(
        self, file: str, name: str, size: str, offset: str, data: str, parts: str = "[]"
    ) -> None:
        one_of(dict.fromkeys(FILES), file, "file")
        if offset == "0":
            self.cancel_reading(file)
            self._forget_problems(file)
        try:
            if self.arrivals.receive(file, name, size, offset, data):
                whole = self.arrivals[file]
                whole.divide(_from_json(parts))
                self.tickets[file] = self._visit.submit(table_headings, whole.named, file)
        except InputError as error:
            self.cancel_reading(file)
            self.problems[file] = str(error)

    @action
    def cancel_reading(self, step: str) -> None:
        if ticket := self.tickets.pop(step, None):
            ticket.cancel()
        self.arrivals.discard(step)

    @action
    def remove_file(self, file: str) -> None:
        self.cancel_reading(_SURVEY)
        self.draft.remove(file)
        self.draft.save()
        self.controls.show(self.draft.settings)

    @action
    def keep_value(self, status: str, value: str) -> None:
        """Say that a value marks planets, or no longer does. Both arguments are positions."""
        statuses = {str(n): each for n, each in enumerate(self.draft.statuses)}
        chosen = statuses[one_of(statuses, status, "column")]
        values = {str(n): text for n, (text, _) in enumerate(chosen.values)}
        self.draft.toggle(chosen, values[one_of(values, value, "value")])
        self._forget_problems()

    @action
    def analyse_files(self) -> None:
        draft = self.draft
        self._forget_problems(*draft.files)
        self.cancel_reading(_SURVEY)
        try:
            if self.arrivals:
                raise InputError("Wait until every file has been read.")
            if self.controls.problems:
                raise InputError(next(iter(self.controls.problems.values())))
            if lost := [each.name for each in draft.files.values() if not each.arrival]:
                raise InputError(f"Choose {' and '.join(lost)} again.")
            check_choices(draft.files, draft.reading)
        except InputError as error:
            self.problems[_SURVEY] = getattr(error, "sentence", str(error))
            return
        answers = draft.answers
        sources, keep = tuple(draft.sources.items()), tuple(draft.keep.items())
        columns, units = tuple(answers.columns.items()), tuple(answers.units.items())
        self.tickets[_SURVEY] = self._visit.submit(
            own_survey, sources, draft.reading, columns, units, keep
        )
        self._call = _python_call(draft)

    @action
    def refresh(self) -> None:
        """Check the running jobs, one of which has reported progress or finished."""
        for step, ticket in list(self.tickets.items()):
            if ticket.active or step not in self.tickets:
                continue
            del self.tickets[step]
            if ticket.state is not State.DONE:
                self.cancel_reading(step)
                self.problems[step] = ticket.error
                self._asked = next((x for x in ticket.updates[-1:] if isinstance(x, str)), "")
            elif step == _SURVEY:
                self._on_loaded(ticket.updates[-1], self._call)
            else:
                self.cancel_reading(_SURVEY)
                self.draft.take(self.arrivals.pop(step), *ticket.updates[-1])
                self.controls.show(self.draft.settings)

    def close(self) -> None:
        for step in (*FILES, _SURVEY):
            self.cancel_reading(step)
        self.draft.close()

    def _forget_problems(self, *files: str) -> None:
        """Clear the errors of `files` and of the survey as a whole.

        The errors of other files are kept, because they explain why those files are still missing.
        """
        gone = {_SURVEY, *files}
        if not gone.isdisjoint(RIVALS):
            gone |= RIVALS.keys()
        self.problems = {step: text for step, text in self.problems.items() if step not in gone}

    def _remember(self, settings: ReadingSettings) -> None:
        if settings != self.draft.settings:
            self.draft.settings = settings
            self.draft.save()


def _from_json(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _python_call(draft: Draft) -> str:
    settings, answers = draft.reading, draft.answers
    arguments: dict[str, Any] = {file: chosen.name for file, chosen in draft.files.items()}
    for file, source in draft.sources.items():
        arguments[file] = [name for name, _ in source.parts] or arguments[file]
    arguments = {"stars": settings.star_count} | arguments | {"method": settings.method}
    arguments["geometry"] = settings.geometry
    arguments["spread"] = settings.spread
    arguments |= {"columns": answers.columns, "units": answers.units, "keep": answers.keep}
    arguments["other_hosts"] = settings.other_hosts
    arguments["star_mass"] = settings.star_mass
    given = {key: value for key, value in arguments.items() if value and value != "unset"}
    lines = (f"    {key}={value!r},\n" for key, value in given.items())
    return f"survey = load_survey(\n{''.join(lines)})"
