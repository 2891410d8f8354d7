"""Planets that transit together make the count scatter more than Poisson's formula allows."""

from occurrence.digits import format_number, rounded
from occurrence.lesson_models.promise import FlatSystems, Trial, run_experiment

from ...exercises import Choices, Option, Question, exercise
from ...exercises.lab.changes import band
from ..lesson import OnPaper
from .experiment import ExperimentPart, change_in_coverage


@exercise("flat-systems-coverage", "One tilt for the whole family")
def flat_systems_coverage(trial: Trial) -> Question | None:
    if trial.settings.survey.architecture != "independent":
        return None
    change = {"architecture": "flat"}
    flat = run_experiment(trial.settings.but(**change))
    verdict = band(flat.dispersion, {"same": (0, 1.1), "both": (1.15, 100)})
    if not verdict:
        return None
    size = flat.settings.survey.system_size
    alone = "A system of one has no siblings, so the planets are as independent as before."
    dispersion = rounded(flat.dispersion, 2)
    return Question(
        prompt=f"Keep the rate, but put the planets in flat systems of **{size}**. "
        "Any one planet is as likely to be found as before. What happens to the intervals?",
        answer=Choices(
            [
                Option(
                    "both",
                    "More of them miss, on both sides",
                    alone,
                ),
                Option(
                    "high",
                    "More of them miss, nearly all too high",
                    f"{alone} The mean count is still $f E$."
                    if size == 1
                    else "A system that is seen edge-on does give several detections. But in a "
                    "tilted system no planet transits, and the mean count is still $f E$.",
                ),
                Option(
                    "same",
                    "They miss as often as before",
                    "The mean count is the same, but an interval also relies on the *scatter* of "
                    "the count, which is now wider than Poisson's.",
                ),
                Option(
                    "fewer",
                    "Fewer of them miss",
                    f"{alone} They give no more evidence."
                    if size == 1
                    else "Siblings are not extra evidence. They share one random tilt.",
                ),
            ],
            verdict,
        ),
        hint="Think about the mean of the count and its scatter separately.",
        solution=f"The mean count is {format_number(flat.coverage.counts.mean())}, against "
        f"{format_number(trial.coverage.counts.mean())} before, so there is no bias. Its variance "
        f"is {format_number(dispersion, 2)} times its mean, where the posterior assumes 1. "
        + (
            "The intervals have the right width."
            if verdict == "same"
            else f"The intervals would need to be √{format_number(dispersion, 2)} = "
            f"{format_number(dispersion**0.5, 2)} times as wide."
        ),
        change=change,
        outcome=lambda: change_in_coverage(trial, change),
    )


class InFlatSystems(ExperimentPart):
    key, title = "flat-systems", "Planets in families"
    start = FlatSystems()
    control_keys = ("architecture", "system_size")
    exercise = flat_systems_coverage
    on_paper = OnPaper(
        "The planets of a flat system share one tilt. The intervals still assume a Poisson count."
    )
