"""Reading the command line, and running the subcommand that it names."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from occurrence.errors import InputError

from .terminal import printable

COMMANDS = {
    "serve": "serve the app (the default)",
    "site": "write the app as plain files, for any web host",
    "survey": "run a synthetic survey and infer its rate",
    "coverage": "repeat a survey and count how often its interval holds the truth",
    "rate": "turn a count and an exposure into a rate",
    "kepler": "measure a rate in a region of the Kepler catalogue",
    "grid": "tabulate Kepler's rates between your own period and radius edges",
    "fit": "fit a power law to the Kepler catalogue",
    "valley": "measure the radius valley, in the Kepler catalogue or a synthetic survey",
    "marks": "turn the files that a class hands in into a gradebook",
    "analyse": "measure a rate in a survey of your own, from its files",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def load_command(argv: Sequence[str]) -> Callable[[], int]:
    """Import the subcommand. Calling the result runs it, and gives the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe has no Greek letters
    words = list(argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    parser = _Parser(prog="occurrence-lab", description="Exoplanet occurrence rates, live.")
    parser.add_argument("--version", action="version", version=version("occurrence-lab"))
    subparsers = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=summary, allow_abbrev=False
        )
        # Only the chosen command is imported: a rate should not wait for a web server to load.
        if name == words[0]:
            command = import_module(f"{__package__}.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    return partial(_run, parser, words)


def _run(parser: argparse.ArgumentParser, words: list[str]) -> int:
    try:
        arguments = parser.parse_args(words)
        arguments.run(arguments)
    except InputError as error:
        print("occurrence-lab:", printable(str(error)), file=sys.stderr)
        return 2
    return 0
