"""The coverage experiment, run as a job."""

from typing import Any

from occurrence.survey import USUAL_REPEATS, Coverage, SurveySettings

from ..jobs import State, Ticket
from ..plots.coverage import COVERAGE
from ..plots.plot import Drawing
from ..session.actions import action
from ..session.controls import Controls
from ..session.linked_settings import prefixed, take_prefixed
from ..session.links import is_on
from ..session.visit import Visit
from ..work.repeats import repeated_surveys


class Repeats:
    """Repeats the survey. If the settings then change, the result is kept and marked `stale`."""

    count = USUAL_REPEATS

    def __init__(self, controls: Controls[SurveySettings, Any], visit: Visit) -> None:
        self._controls, self._visit = controls, visit
        self._run_with = controls.settings
        self.ticket: Ticket | None = None

    @property
    def coverage(self) -> Coverage | None:
        updates = self.ticket.updates if self.ticket else []
        return updates[-1] if updates else None

    @property
    def drawing(self) -> Drawing | None:
        coverage = self.coverage
        return COVERAGE.update(coverage) if coverage else None

    @property
    def stale(self) -> bool:
        return self._run_with != self._controls.settings

    @property
    def shown(self) -> tuple[SurveySettings, int] | None:
        """The settings and the number of the surveys that are drawn, if there are any."""
        coverage = self.coverage
        return (self._run_with, coverage.done) if coverage else None

    def link(self) -> dict[str, object]:
        """The link's keys. The repeats are seeded, so whoever opens it gets the same result."""
        if not (self.ticket and (self.ticket.active or self.ticket.state is State.DONE)):
            return {}
        return {"repeats": 1, **prefixed("repeats", self._run_with, self._controls.settings)}

    @staticmethod
    def keys_in(query: dict[str, str]) -> dict[str, str]:
        """Remove from `query` the keys that `link` writes, and return them."""
        return {key: query.pop(key) for key in list(query) if key.partition(".")[0] == "repeats"}

    def follow_link(self, keys: dict[str, str]) -> None:
        earlier, problems = take_prefixed("repeats", keys, self._controls.settings)
        self._visit.notices += problems
        if is_on(keys.get("repeats", "0")):
            self._run(earlier or self._controls.settings)

    @action
    def repeat(self) -> None:
        self._run(self._controls.settings)

    @action
    def cancel_repeats(self) -> None:
        if self.ticket:
            self.ticket.cancel()

    def _run(self, settings: SurveySettings) -> None:
        ticket = self._visit.submit(repeated_surveys, settings, self.count)
        self.cancel_repeats()
        self.ticket, self._run_with = ticket, settings
