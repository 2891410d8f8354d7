"""The rate in a region of any survey, as JSON keys and as lines."""

import argparse
from collections.abc import Iterator
from dataclasses import asdict

from occurrence.analysis import Analysis, AnalysisSettings, Estimate
from occurrence.digits import format_exposure, format_interval, format_number, format_rate
from occurrence.inference import CellSum
from occurrence.learning import LearnedEnvelope, LearnedRate, Unmeasured

from . import report


def add_shape_arguments(parser: argparse.ArgumentParser) -> None:
    report.add_setting_options(parser, AnalysisSettings, ("shape", "prior_shape", "prior_rate"))
    parser.epilog = "Only the log-uniform rate uses --prior-shape and --prior-rate."


def rate_keys(result: Analysis) -> dict[str, object]:
    return {
        "stars": result.stars,
        "candidates": result.candidates,
        "expected_planets": result.expected_planets,
        **estimate_keys(result, result.estimate),
        "measured": result.measured,
        "blind_share": result.measurement.blind_share,
        "learned": estimate_keys(result, result.learned),
        "log_uniform": estimate_keys(result, result.log_uniform),
        "shape_matters": result.shape_matters,
        "cell_sum": asdict(result.cell_sum) if result.measured else None,
    }


def estimate_keys(result: Analysis, estimate: Estimate) -> dict[str, object]:
    """The rate as JSON keys. `exposure` is the log-uniform one, whichever shape is chosen."""
    keys: dict[str, object] = {"exposure": result.exposure}
    if isinstance(estimate, Unmeasured):
        return keys | {"median": None, "interval": None, "lower_limit": estimate.lower_limit}
    if isinstance(estimate, LearnedRate):
        keys["learned_exposure"] = estimate.exposure
    return report.estimate_keys(estimate) | keys


def rate_lines(result: Analysis) -> Iterator[str]:
    yield from _rate_lines(result)
    settings = result.settings
    if settings.shape == "learned" and settings.prior != AnalysisSettings().prior:
        yield "The Gamma prior that you chose applies only to the log-uniform rate."


def _rate_lines(result: Analysis) -> Iterator[str]:
    estimate = result.estimate
    if not result.measurement.measured:
        yield "Not measured: the prior or extrapolation would supply most of this region's rate."
    elif not result.measured:
        yield "Not measured: the prior's rate parameter is larger than the exposure."
    if isinstance(estimate, Unmeasured):
        yield f"Rate: {describe(estimate)}"
        return
    if isinstance(estimate, LearnedRate):
        yield (
            f"Exposure: {format_exposure(estimate.exposure)} stars for the learned shape, and "
            f"{format_exposure(result.exposure)} for a log-uniform one"
        )
        yield f"Rate: {describe(estimate)}"
    elif isinstance(estimate, LearnedEnvelope):
        yield f"Rate: {describe(estimate)}"
        yield (
            "The envelope runs from the rate in the measured part alone to an extrapolation over "
            "the whole region. It is not a credible interval, and has no median."
        )
    else:
        yield from report.estimate_lines(estimate)
    if result.settings.shape == "log-uniform":
        drives = ", and here that strongly affects the answer" if result.shape_matters else ""
        yield f"This rate assumes a log-uniform shape{drives}."
    if not result.measured:
        return
    if result.settings.shape == "learned":
        yield "The shape was learned from the whole catalogue."
        yield f"Assuming a log-uniform shape instead: {describe(result.log_uniform)}"
    else:
        yield f"With the shape learned from the whole catalogue: {describe(result.learned)}"
        if result.shape_matters:
            yield f"Cell by cell: {_describe_cells(result.cell_sum)}"


def describe(estimate: Estimate) -> str:
    if not isinstance(estimate, Unmeasured):
        return report.describe_rate(estimate)
    if not estimate.lower_limit:
        return "not known"
    return (
        f"at least {format_number(estimate.lower_limit, 2)} planets per star "
        "(95% lower limit, from the part that the search could see)"
    )


def _describe_cells(total: CellSum) -> str:
    if total.blind_cells == total.cells:
        return "no cell has enough exposure to give a rate"
    text = (
        f"{format_rate(total.rate, total.interval)} planets per star "
        f"(95% confidence interval {format_interval(total.interval)})"
    )
    if total.blind_cells:
        text += f", without the {total.blind_cells:,} of {total.cells:,} cells that have too "
        "little exposure"
    return text
