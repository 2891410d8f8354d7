"""`occurrence-lab analyse`: measure a rate in a survey of your own."""

import argparse
import csv
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from occurrence.analysis import Analysis, AnalysisSettings, analyse, rate_table
from occurrence.analysis.grid import read_edges
from occurrence.digits import format_count, format_number
from occurrence.errors import InputError
from occurrence.fitting import MODELS, observe
from occurrence.own_survey import OwnSurvey, Question, largest_measured, load_survey
from occurrence.own_survey.choices import METHODS, ReadingSettings
from occurrence.own_survey.roles import FILES, KINDS
from occurrence.valley import measure_valley

from ..rate_records import cell_record
from . import fit, grid, rates, report, valley
from .terminal import printable

_RANGES = {"period": "days", "radius": "Earth radii", "mass": "Earth masses"}
_OPTIONS = {"columns": "--column", "units": "--unit"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--planets", required=True, metavar="FILE", help="a table with one row for each planet")
    search = parser.add_mutually_exclusive_group(required=True).add_argument
    search("--completeness", metavar="FILE", help="a grid of points or bins, or a matrix")
    search(
        "--injections",
        action="extend",
        nargs="+",
        metavar="FILE",
        help="injected planets, with a recovered flag, in one file or several",
    )
    add("--stars", required=True, metavar="N|FILE", help="how many were searched, or their table")
    add("--method", required=True, choices=list(METHODS), help="transits or radial velocities")
    add(
        "--geometry",
        choices=("included", "missing"),
        help="for transits: whether the completeness includes the chance to transit",
    )
    add(
        "--spread",
        choices=("even", "weighted"),
        help="for injected transits that name no star: whether every star got as many, or a share "
        "in proportion to its chance to transit",
    )
    add("--percent", action="store_true", help="the completeness is in percent")
    add(
        "--column",
        action="append",
        default=[],
        metavar="[FILE:]ROLE=NAME",
        help=f"the column for a role ({', '.join(KINDS)}), in one file ({', '.join(FILES)}) or all",
    )
    add(
        "--unit",
        action="append",
        default=[],
        metavar="[FILE:]ROLE=UNIT",
        help="a column's unit, such as hour, au, earth, jupiter or percent",
    )
    add(
        "--keep",
        action="append",
        default=[],
        metavar="COLUMN=A,B",
        help="the values of a column that mark planets; also blank, or all",
    )
    add(
        "--other-hosts",
        choices=("omit", "count"),
        help="what to do with planets whose hosts are not in the table of stars",
    )
    add("--star-mass", metavar="MASS", help="the stars' typical mass in Suns, for a map in au")
    sizes = parser.add_mutually_exclusive_group()
    for name, unit in _RANGES.items():
        (parser if name == "period" else sizes).add_argument(
            f"--{name}", nargs=2, metavar=("LO", "HI"), help=f"in {unit} (default: the whole map)"
        )
    rates.add_shape_arguments(parser)
    add("--fit", choices=list(MODELS), help="also fit this shape to the region")
    add("--valley", action="store_true", help="also measure the radius valley")
    add("--table", action="store_true", help="also tabulate the rates between round edges")
    for name, unit in (("period", "days"), ("size", "Earth radii or masses")):
        add(f"--{name}-edges", nargs="+", metavar="EDGE", help=f"the table's own edges, in {unit}")
    report.add_json_option(parser)


def run(arguments: argparse.Namespace) -> None:
    survey = _load(arguments)
    chosen: dict[str, Any] = {name: getattr(arguments, name) for name in _RANGES}
    chosen |= report.given_settings(arguments, AnalysisSettings)
    result = analyse(survey, **chosen)
    keys = rates.rate_keys(result) | {
        "files": dict(survey.files),
        "omitted": [each._asdict() for each in survey.omitted],
        "columns": [taken._asdict() for taken in survey.taken],
        "left_out": [planet._asdict() for planet in survey.listed()],
        "warnings": survey.cautions,
    }
    lines = [*map(printable, _reading_lines(survey)), *_lines(result)]
    if survey.universe:
        keys["true_rate"] = survey.true_rate(result.settings.region)
    has_region = any(getattr(arguments, name) for name in _RANGES)
    if not has_region and (region := largest_measured(survey)) and region != survey.mapped:
        part = Analysis(result.settings.with_region(region), survey)
        keys["largest_measured"] = rates.rate_keys(part) | {"settings": part.settings.record()}
        lines += ["", "The largest region whose rate is measured:", *_lines(part)]
    edges = {"period": arguments.period_edges, "radius": arguments.size_edges}
    if arguments.table or any(edges.values()):
        texts = {axis: " ".join(given or ()) for axis, given in edges.items()}
        read = (read_edges(text, axis, result) if text else None for axis, text in texts.items())
        table = rate_table(result, *read)
        size = survey.axis.name
        records = map(cell_record, table.cells)
        keys["cells"] = [{size if k == "radius" else k: v for k, v in r.items()} for r in records]
        lines += ["", *grid.table_lines(table)]
    if arguments.valley:
        measured = measure_valley(survey)
        keys["valley"] = valley.fit_keys(measured)
        lines += ["", *valley.fit_lines(measured)]
    if arguments.fit:
        fitted = MODELS[arguments.fit](observe(result))
        keys["fit"], fit_lines = fit.described(fitted)
        lines += ["", f"{fit.heading(fitted)}.", *fit_lines]
    report.show(arguments, keys | {"settings": result.settings.record()}, lines)


def _load(arguments: argparse.Namespace) -> OwnSurvey:
    counted = re.fullmatch(r"[\d\s,.+-]*(e\+?\d+)?", arguments.stars)
    stars = arguments.stars
    if counted and not Path(stars).is_file():
        stars = ReadingSettings.setting("star_count").read(stars)
    try:
        return load_survey(
            arguments.planets,
            completeness=arguments.completeness,
            injections=arguments.injections,
            stars=stars,
            method=arguments.method,
            geometry=arguments.geometry,
            spread=arguments.spread,
            percent=arguments.percent,
            columns=_by_role(arguments, "column"),
            units=_by_role(arguments, "unit"),
            keep=_kept(arguments.keep),
            other_hosts=arguments.other_hosts,
            star_mass=arguments.star_mass,
        )
    except Question as question:
        option = _OPTIONS.get(question.keyword, f"--{question.keyword.replace('_', '-')}")
        answer = f" {shlex.quote(question.example)}" if question.example else ""
        raise InputError(f"{question.sentence[:-1]}, as in {option}{answer}.") from None


def _kept(options: list[str]) -> dict[str, list[str]]:
    """Read COLUMN=A,B values. As in CSV, a value that holds a comma goes in double quotes."""
    kept: dict[str, list[str]] = {}
    for text in options:
        column, _, values = " ".join(text.splitlines()).partition("=")
        if not (column and values):
            raise InputError(f"--keep takes COLUMN=A,B, not “{text[:60]}”.")
        kept.setdefault(column.strip(), []).extend(next(csv.reader([values[:100_000]])))
    return kept


def _by_role(arguments: argparse.Namespace, option: str) -> dict[str, str]:
    """Read an option's [FILE:]ROLE=NAME values. FILE is a word like `planets`, or a file name."""
    paths = [(file, getattr(arguments, file) or "") for file in FILES if file != "injections"]
    paths += [("injections", path) for path in arguments.injections or ()]
    files = {name: file for file, path in paths for name in (Path(path).name, path)}
    answers: dict[str, str] = {}
    for text in getattr(arguments, option):
        key, _, value = text.partition("=")
        if not value:
            raise InputError(f"--{option} takes ROLE=NAME or FILE:ROLE=NAME, not “{text[:60]}”.")
        file, colon, role = key.rpartition(":")
        if colon and file not in FILES:
            file = files.get(file, file)
        key = f"{file}{colon}{role.strip().lower()}"
        if answers.setdefault(key, value) != value:
            raise InputError(f"--{option} names {key} twice; put FILE: before each.")
    return answers


def _reading_lines(survey: OwnSurvey) -> Iterator[str]:
    yield "Files:"
    yield from (f"  {file}: {name}" for file, name in survey.files)
    yield "Columns:"
    yield from (f"  {taken}" for taken in survey.taken)
    if not_counted := survey.not_counted():
        yield "Left out of every rate:"
        yield from (f"  {each}" for each in not_counted)
    yield from (f"Warning: {caution}" for caution in survey.cautions)


def _lines(result: Analysis) -> Iterator[str]:
    yield result.axis.words(report.region_line(result.settings.region))
    stars, found = format_count(result.stars, "star"), format_count(result.candidates, "candidate")
    expected = f", of which {format_number(result.expected_planets)} are expected to be planets"
    doubtful = result.expected_planets != result.candidates
    yield f"{stars} were searched, and have {found} in the region{expected * doubtful}."
    if result.reaches_uncalibrated:
        yield "The completeness is not known in part of the region."
    yield from rates.rate_lines(result)
    if (truth := result.survey.true_rate(result.settings.region)) is not None:
        yield f"True rate, known from the Lab: {format_number(truth)} planets per star"
