"""`occurrence-lab survey`: run a synthetic survey and infer its rate."""

import argparse
from typing import TYPE_CHECKING

from occurrence.digits import format_count, format_number, format_rate
from occurrence.errors import InputError
from occurrence.presets import load_preset, shipped_presets
from occurrence.survey import SurveySettings, run_survey

from ..sentences import unseen_in_words, yield_in_words
from .report import add_json_option, estimate_keys, estimate_lines, region_line, show

if TYPE_CHECKING:
    from occurrence.missions import Yield


def add_arguments(parser: argparse.ArgumentParser, default: str = "the first") -> None:
    """The options that choose a survey. `default` says what is used without a preset."""
    names = list(shipped_presets())
    parser.add_argument(
        "--preset",
        metavar="NAME|FILE",
        help=f"a TOML file, or one of {', '.join(names)} (default: {default})",
    )
    parser.add_argument("--seed", metavar="N", help="pick another universe")
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change one of the settings below; may be repeated",
    )
    add_json_option(parser)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    # Plain ASCII, so that the help prints on any console.
    parser.epilog = "settings:\n" + "\n".join(
        f"  {key:<22}{setting.allowed.replace('R⊕', 'Earth radii').replace('R☉', 'solar radii')}"
        for key, setting in SurveySettings.declared().items()
    )


def chosen_settings(arguments: argparse.Namespace) -> SurveySettings:
    """The preset with every change applied. If a key is given twice, the later value is used."""
    changes = {}
    for assignment in arguments.set:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, such as noise_ppm=200, not “{assignment}”.")
        changes[key.strip()] = value
    if arguments.seed is not None:
        changes["seed"] = arguments.seed
    preset = next(iter(shipped_presets())) if arguments.preset is None else arguments.preset
    return load_preset(preset).settings.but(**changes)


def run(arguments: argparse.Namespace) -> None:
    settings = chosen_settings(arguments)
    result = run_survey(settings)
    keys = {
        "stars": settings.stars,
        "generated": result.generated,
        "detected": result.detected,
        "fates": {fate.name.lower(): count for fate, count in result.fate_counts.items()},
        "expected": result.expected_count,
        "true_rate": result.true_rate,
        "unseen_share": result.unseen_share,
        "naive_rate": result.naive_rate,
        **estimate_keys(result.posterior),
        "settings": settings.values(),
    }
    unseen = unseen_in_words(result)
    lines = [
        region_line(settings.region),
        f"{settings.stars:,} stars hold {format_count(result.generated, 'planet')} "
        f"(seed {settings.seed}):",
        *(f"{count:>9,} {fate.label}" for fate, count in result.fate_counts.items()),
        f"Expected detections: {format_number(result.expected_count)}",
        *estimate_lines(result.posterior),
        *([f"But {unseen}, so the rate rests on the assumed shape."] if unseen else []),
        f"True rate: {format_rate(result.true_rate)} planets per star",
    ]
    if settings.real:
        yields = _yields(settings)
        keys["forecast"] = {
            name: {"median": each.median, "interval": list(each.interval)}
            for name, each in yields.items()
        }
        lines.append("Forecast from Kepler's population, 0.5–500 d (95%):")
        for name, each in yields.items():
            note = " (extrapolated)" * each.extrapolated
            lines.append(f"  {name.replace('_', ' '):<10}{yield_in_words(each)}{note}")
    show(arguments, keys, lines)


def _yields(settings: SurveySettings) -> dict[str, "Yield"]:
    from occurrence.missions import forecast

    expected = forecast(settings.telescope)
    sizes = dict(zip(("under_2", "2_to_4", "over_4"), expected.by_size.values(), strict=True))
    return {"total": expected.total, **sizes, "earths": expected.earths}
