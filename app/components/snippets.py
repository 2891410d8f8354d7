"""Python that reproduces what a page shows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from occurrence.lesson_models.challenge import Design
from occurrence.population import Region
from occurrence.survey import SurveySettings

if TYPE_CHECKING:
    from occurrence.kepler import KeplerSettings

_SURVEY_NUMBERS = (
    'print("planets", result.generated)',
    'print("detected", result.detected)',
    'print("missed", result.generated - result.detected)',
    'print("exposure", result.exposure)',
    'print("median", result.posterior.median)',
    'print("interval", *result.posterior.interval)',
    'print("upper_limit", result.posterior.upper_limit)',
    'print("true_rate", result.true_rate)',
    'print("naive_rate", result.naive_rate)',
    "for fate, count in result.fate_counts.items():",
    "    print(fate.name.lower(), count)",
)
_PINNED_NUMBERS = (
    'print("pinned_detected", pinned.detected)',
    'print("pinned_exposure", pinned.exposure)',
    'print("pinned_median", pinned.posterior.median)',
    'print("pinned_interval", *pinned.posterior.interval)',
    'print("pinned_upper_limit", pinned.posterior.upper_limit)',
)
_COVERAGE = (
    'print("coverage", coverage.fraction)',
    'print("coverage_error", coverage.error)',
    'print("held", coverage.held)',
    'print("too_high", (coverage.lows > coverage.truth).sum())',
    'print("too_low", (coverage.highs < coverage.truth).sum())',
)
_FORECAST = (
    "",
    "expected = forecast(settings.telescope)",
    'yields = {"total": expected.total, **expected.by_size, "Earths": expected.earths}',
    "for name, each in yields.items():",
    "    print(name, each.median, *each.interval)",
)
_EARTHS = (
    "",
    "learned = learn_earths(result)",
    'print("earths_found", learned.found, "true_rate_of_earths", learned.truth)',
    "for rate in (learned.before, learned.after):",
    '    print("rate_of_earths", rate.median if rate.measured else None, *rate.interval)',
)

LONGEST_PERIOD = 'print("longest period that can be found", settings.season_days / 2)'


def survey_snippet(
    settings: SurveySettings,
    *lines: str,
    repeats: tuple[SurveySettings, int] | None = None,
    pinned: SurveySettings | None = None,
    examples: Mapping[str, str] | None = None,
    earths: bool = False,
) -> str:
    """A script that runs the survey, followed by `lines`.

    They may use `settings`, `result` and the imports in `examples`, which maps a module of
    `occurrence.lesson_models` to the names to import from it. `repeats` holds the settings of a
    survey that was repeated, which need not be this one, and how many times. A real universe also
    prints its forecast and, with `earths`, what it teaches about their rate.
    """
    imports = [
        f"from occurrence.lesson_models.{module} import {names}"
        for module, names in (examples or {}).items()
    ]
    if settings.real:
        imports.append(f"from occurrence.missions import forecast{', learn_earths' * earths}")
    functions = "repeat_survey, run_survey" if repeats else "run_survey"
    imports.append(f"from occurrence.survey import SurveySettings, {functions}")
    survey = [f"settings = {settings!r}", "result = run_survey(settings)", *_SURVEY_NUMBERS]
    if settings.real:
        survey += [*_FORECAST, *(_EARTHS if earths else ())]
    if pinned:
        survey += ["", f"pinned = run_survey({pinned!r})", *_PINNED_NUMBERS]
    if repeats:
        repeated = "settings" if repeats[0] == settings else repr(repeats[0])
        survey += ["", f"*_, coverage = repeat_survey({repeated}, {repeats[1]})", *_COVERAGE]
    return "\n".join([*imports, "", *survey, *lines, ""])


def valley_lines(survey: str) -> list[str]:
    """Lines that measure the valley of the `survey` that a snippet has already made."""
    return [
        "",
        "from occurrence.valley import measure_valley",
        "",
        f"valley = measure_valley({survey})",
        'print("planets fitted", len(valley.period))',
        'print("floor", valley.floor, "slope", valley.slope)',
        "print(valley)",
    ]


def challenge_snippet(design: Design, target: Region, seed: int) -> str:
    """The student's survey, and the best design's in the same universe."""
    return f"""\
from occurrence.lesson_models.challenge import Design, HiddenUniverse, best_design
from occurrence.population import Region
from occurrence.survey import run_survey

target = Region({target.period}, {target.radius})
yours = {design!r}
print("share of the best exposure", yours.share_of_best(target))
for design in (yours, best_design(target)):
    print(design.values(), "costs", design.costs)
    result = run_survey(HiddenUniverse({seed}).survey(design, target))
""" + "".join(f"    {line}\n" for line in _SURVEY_NUMBERS)


def kepler_snippet(
    settings: "KeplerSettings", *lines: str, fitting: str = "", fpp_file: str | None = None
) -> str:
    """`lines` may use `result`, and the names in `fitting` from `occurrence.fitting`."""
    from occurrence.kepler import KeplerSettings  # the Lab starts without it

    names, analysis = "KeplerSettings, analyse_kepler", ["result = analyse_kepler(settings)"]
    if fpp_file is not None:
        names += ", read_fpp"
        analysis = [
            f'with open({fpp_file!r}, "rb") as file:',
            "    result = analyse_kepler(settings, read_fpp(file.read()))",
        ]
    imports = [f"from occurrence.fitting import {fitting}"] if fitting else []
    imports.append(f"from occurrence.kepler import {names}")
    plain = KeplerSettings(**settings.values())  # a lesson's settings may be a subclass
    return "\n".join([*imports, "", f"settings = {plain!r}", *analysis, *lines, ""])
