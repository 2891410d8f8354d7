"""What the commands share: options made from settings, and results as lines or as JSON."""

import argparse
import json
from collections.abc import Iterable, Mapping

from occurrence.digits import format_exposure, format_interval, format_rate
from occurrence.inference import Envelope, RateDistribution
from occurrence.population import Region
from occurrence.settings import Settings


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_setting_options(
    parser: argparse.ArgumentParser, kind: type[Settings], keys: Iterable[str]
) -> None:
    """An option such as `--prior-shape` for each of these settings."""
    for key in keys:
        setting = kind.setting(key)
        parser.add_argument(
            f"--{key.replace('_', '-')}",
            metavar="VALUE",
            help=f"{setting.doc} It is {setting.allowed} (default: {setting.default}).",
        )


def given_settings(arguments: argparse.Namespace, kind: type[Settings]) -> dict[str, object]:
    """The settings that the command line names, as they were typed."""
    given = {key: getattr(arguments, key, None) for key in kind.declared()}
    return {key: value for key, value in given.items() if value is not None}


def show(arguments: argparse.Namespace, keys: Mapping[str, object], lines: Iterable[str]) -> None:
    """Print `keys` if JSON was asked for, and otherwise `lines`."""
    print(json.dumps(keys, indent=2, allow_nan=False) if arguments.json else "\n".join(lines))


def region_line(region: Region) -> str:
    period, radius = region.period, region.radius
    return f"Region: {period[0]:g}–{period[1]:g} d, {radius[0]:g}–{radius[1]:g} Earth radii"


def estimate_keys(estimate: RateDistribution | Envelope) -> dict[str, object]:
    """The JSON keys of a rate: `exposure`, and either `median` and `interval` or `envelope`."""
    if isinstance(estimate, Envelope):
        return {
            "exposure": estimate.exposure_min,
            "exposure_max": estimate.exposure_max,
            "envelope": [estimate.low, estimate.high],
            "prior_sets_upper_end": estimate.prior_sets_upper_end,
        }
    keys: dict[str, object] = {
        "exposure": estimate.exposure,
        "median": estimate.median,
        "interval": list(estimate.interval),
    }
    if (limit := estimate.reported_limit) is not None:
        keys |= {"upper_limit": limit, "is_prior": estimate.is_prior}
    return keys


def estimate_lines(estimate: RateDistribution | Envelope) -> list[str]:
    """The exposure, the rate and any warning that goes with them."""
    if isinstance(estimate, Envelope):
        lines = [
            f"Exposure: {format_exposure(estimate.exposure_min)} to "
            f"{format_exposure(estimate.exposure_max)} stars",
            f"Rate: {describe_rate(estimate)}",
            "An envelope covers every exposure in that range. It is not a credible interval, and "
            "has no median.",
        ]
        if estimate.prior_sets_upper_end:
            lines.append("The prior sets the upper end, because the least exposure is so small.")
        return lines
    lines = [
        f"Exposure: {format_exposure(estimate.exposure)} stars",
        f"Rate: {describe_rate(estimate)}",
    ]
    if estimate.is_prior:
        lines.append("Nothing was searched, so this is exactly the prior.")
    elif estimate.prior_dominates:
        lines.append(
            "The exposure is so small that the prior dominates. (Exposure is a sum over all stars, "
            "not a value per star.)"
        )
    return lines


def describe_rate(estimate: RateDistribution | Envelope) -> str:
    if isinstance(estimate, Envelope):
        return f"{format_interval((estimate.low, estimate.high))} planets per star (envelope)"
    if (limit := estimate.reported_limit) is not None:
        return f"below {format_rate(limit)} planets per star (95% upper limit)"
    return (
        f"{format_rate(estimate.median, estimate.interval)} planets per star "
        f"(95% credible interval {format_interval(estimate.interval)})"
    )
