"""The manual's examples run, and its links lead somewhere."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

from occurrence_app.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = re.findall(
    r"^occurrence-lab (.*)$", (ROOT / "docs/command-line.md").read_text("utf-8"), re.MULTILINE
)


@pytest.mark.parametrize("page", ["python.md", "notebooks.md", "science/valley.md"])
def test_the_python_examples_print_what_the_page_says(page):
    outcome = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert outcome.failed == 0 < outcome.attempted


@pytest.mark.parametrize("command", COMMANDS)
def test_a_documented_command_gives_a_result(command, capsys):
    assert main([*shlex.split(command), "--json"]) == 0
    results = {"exposure", "coverage", "f0", "cells", "slope"}
    assert json.loads(capsys.readouterr().out).keys() & results


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_files_hold(page):
    targets = re.findall(r"\]\((?!https?:|term:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
