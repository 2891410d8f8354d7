"""`occurrence-lab kepler`: measure a rate in a region of the Kepler catalogue."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from occurrence.digits import (
    format_count,
    format_number,
)
from occurrence.errors import InputError
from occurrence.kepler import (
    CALIBRATED_PERIODS,
    LARGEST_FPP_BYTES,
    NAMED_REGIONS,
    FppTable,
    KeplerResult,
    KeplerSettings,
    analyse_kepler,
    read_fpp,
)

from . import rates, report

SAMPLE_KEYS = ("hosts", "reliability", "stellar_radius_shift", "unconfirmed_fpp", "mes_scale")

_RANGES = {"period": "days", "radius": "Earth radii"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_catalogue_arguments(parser)
    rates.add_shape_arguments(parser)
    report.add_json_option(parser)


def add_catalogue_arguments(parser: argparse.ArgumentParser) -> None:
    """The options that choose a region, and the sample."""
    parser.add_argument(
        "--region",
        choices=list(NAMED_REGIONS),
        default=next(iter(NAMED_REGIONS)),
        help="a named region (default: %(default)s)",
    )
    for name, unit in _RANGES.items():
        parser.add_argument(
            f"--{name}", nargs=2, metavar=("LO", "HI"), help=f"in {unit}, instead of the region's"
        )
    add_sample_arguments(parser)


def add_sample_arguments(parser: argparse.ArgumentParser) -> None:
    """The options that choose the stars, the candidates' probabilities and the selection."""
    report.add_setting_options(parser, KeplerSettings, SAMPLE_KEYS)
    parser.add_argument(
        "--fpp",
        type=Path,
        metavar="FILE",
        help="false-positive probabilities: a table with the columns kepoi_name and fpp_prob",
    )


def chosen_sample(arguments: argparse.Namespace) -> KeplerSettings:
    return KeplerSettings(**report.given_settings(arguments, KeplerSettings))


def chosen_settings(arguments: argparse.Namespace) -> KeplerSettings:
    changes = {}
    for name in _RANGES:
        if limits := getattr(arguments, name):
            changes[f"{name}_min"], changes[f"{name}_max"] = limits
    return (
        chosen_sample(arguments).with_region(NAMED_REGIONS[arguments.region].region).but(**changes)
    )


def chosen_fpp(arguments: argparse.Namespace) -> FppTable | None:
    if arguments.fpp is None:
        return None
    try:
        with arguments.fpp.open("rb") as file:
            return read_fpp(file.read(LARGEST_FPP_BYTES + 1))
    except OSError as error:
        raise InputError(f"{arguments.fpp}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{arguments.fpp}: {error}") from None


def run(arguments: argparse.Namespace) -> None:
    result = analyse_kepler(chosen_settings(arguments), chosen_fpp(arguments))
    keys = rates.rate_keys(result)
    if result.settings.stellar_radius_shift:
        keys["membership_only"] = rates.estimate_keys(result.half_shifted, result.membership_only)
    if result.fpp is not None:
        keys["fpp_matched"] = result.fpp_matched
        keys["fpp_unmatched"] = len(result.catalogue) - result.fpp_matched
    report.show(arguments, keys | {"settings": result.settings.values()}, _lines(result))


def _lines(result: KeplerResult) -> Iterator[str]:
    settings = result.settings
    yield report.region_line(settings.region)
    yield (
        f"{result.stars:,} {settings.hosts} dwarfs have "
        f"{format_count(result.candidates, 'candidate')} in the region, "
        f"of which {format_number(result.expected_planets)} are expected to be planets "
        f"(reliability: {settings.reliability})."
    )
    if result.fpp is not None:
        unused = "" if settings.reliability == "full" else ", but only --reliability full uses it"
        yield (
            f"The FPP table matched {result.fpp_matched:,} of all {len(result.catalogue):,} "
            f"candidates{unused}."
        )
    if result.reaches_uncalibrated:
        low, high = CALIBRATED_PERIODS
        yield f"The region reaches beyond the calibrated periods, {low:g}–{high:g} d."
    yield from rates.rate_lines(result)
    if settings.stellar_radius_shift:
        yield (
            "With the candidates shifted but not the exposure: "
            + rates.describe(result.membership_only)
        )
