"""The projector's page for the class experiment."""

from collections.abc import Mapping

from occurrence.errors import InputError
from occurrence.lesson_models.class_experiment import CLASS_SURVEY, OwnSurvey
from occurrence.settings import read_number

from ...plots.class_intervals import CLASS_INTERVALS
from ...rooms.experiment import SIMULATED_STUDENTS, Experiment, simulated_class, surveys_in
from ...rooms.room import Poll
from ...session.actions import action
from ...session.links import is_on
from ...session.visit import Visit
from ..page import Page


class ExperimentPage(Page):
    name, heading, template = "room", "The class as an experiment", "room/experiment.html"
    has_results = False
    settings, intervals = CLASS_SURVEY, CLASS_INTERVALS
    students = SIMULATED_STUDENTS

    def __init__(self, visit: Visit, query: Mapping[str, str]) -> None:
        super().__init__(visit, query)
        self.experiment = Experiment(wrong_shape=is_on(query.get("wrong_shape", "0")))
        self.simulated = is_on(query.get("simulated", "0"))
        try:
            self.experiment.run = int(read_number(query.get("run", "1"), whole=True))
        except InputError:
            visit.notices.append("The run must be a whole number.")

    def subject(self) -> Experiment | None:
        return None if self.simulated else self.experiment

    def link(self) -> Mapping[str, object]:
        keys: dict[str, object] = {"view": "experiment"}
        keys |= {"simulated": 1} if self.simulated else {}
        keys |= {"run": self.experiment.run} if self.experiment.run != 1 else {}
        return keys | ({"wrong_shape": 1} if self.experiment.wrong_shape else {})

    def surveys(self, poll: Poll | None) -> list[OwnSurvey]:
        if self.simulated:
            return simulated_class(self.experiment.run)
        return surveys_in(poll) if poll else []

    @action
    def toggle_simulated(self) -> None:
        self.simulated, self.experiment = not self.simulated, Experiment(self.experiment.run)

    @action
    def assume_wrong_shape(self) -> None:
        self.experiment.wrong_shape = True

    @action
    def new_universes(self) -> None:
        self.experiment = Experiment(self.experiment.run + 1)

    @action
    def step_back(self) -> None:
        run = self.experiment.run
        if self.experiment.wrong_shape or run <= 1:
            self.simulated &= self.experiment.wrong_shape
            self.experiment = Experiment(run)
        else:
            self.experiment = Experiment(run - 1, wrong_shape=True)
