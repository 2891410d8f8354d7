"""`occurrence-lab valley`: measure the radius valley, in Kepler or in a synthetic survey."""

import argparse
from collections.abc import Iterator

from occurrence.digits import format_count
from occurrence.errors import InputError
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.kepler.valley import ValleyOptions, kepler_valley
from occurrence.survey import run_survey
from occurrence.valley import ValleyFit, measure_valley

from . import kepler, report, survey


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kepler.add_sample_arguments(parser)
    report.add_setting_options(parser, ValleyOptions, ["radii"])
    survey.add_arguments(parser, default="none, which measures Kepler")


def run(arguments: argparse.Namespace) -> None:
    options = report.given_settings(arguments, ValleyOptions)
    if arguments.preset is None and arguments.seed is None and not arguments.set:
        sample, radii = kepler.chosen_sample(arguments), ValleyOptions(**options)
        fit = kepler_valley(analyse_kepler(sample, kepler.chosen_fpp(arguments)).survey, radii)
        source, settings = f"Kepler's {sample.hosts} dwarfs", sample.values()
        settings = {key: settings[key] for key in kepler.SAMPLE_KEYS} | {"radii": radii.radii}
    else:
        given = [*report.given_settings(arguments, KeplerSettings), *options]
        if given := given + ["fpp"] * bool(arguments.fpp):
            raise InputError(
                f"--{given[0].replace('_', '-')} is for Kepler, and --preset, --seed and --set are "
                "for a synthetic survey: give one kind or the other."
            )
        chosen = survey.chosen_settings(arguments)
        fit, settings = measure_valley(run_survey(chosen)), chosen.values()
        source = f"{chosen.stars:,} stars (seed {chosen.seed})"
    lines = [
        report.region_line(fit.region),
        f"{source} have {format_count(len(fit.period), 'candidate')} in the region.",
        *fit_lines(fit),
    ]
    report.show(arguments, fit_keys(fit) | {"settings": settings}, lines)


def fit_keys(fit: ValleyFit) -> dict[str, object]:
    return {
        "candidates": len(fit.period),
        "floor": fit.floor._asdict() if fit.floor else None,
        "slope": fit.slope._asdict() if fit.slope else None,
        "log_odds": fit.log_odds,
        "why_none": fit.why_none or None,
    }


def fit_lines(fit: ValleyFit) -> Iterator[str]:
    if not (fit.floor and fit.slope):
        yield fit.why_none
        return
    yield "Floor at 10 d: {} Earth radii (95% credible interval {})".format(*fit.floor.digits())
    yield "Slope: {} (95% credible interval {})".format(*fit.slope.digits(sign=True))
    yield f"The odds that the valley exists are {fit.odds}."
    for theory, fits in fit.theories.items():
        yield f"  {theory.name} ({theory.prediction}): {'fits' if fits else 'does not fit'}"
