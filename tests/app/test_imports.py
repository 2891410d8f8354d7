"""What imports what."""

import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

APP = Path(__file__).parents[2] / "app"
OPEN = """
import json, sys
from occurrence.presets import shipped_presets
from occurrence_app.conversation import Session
from occurrence_app.session.visit import Site
request = json.dumps({"action": "open", "arguments": {"query": sys.argv[1]}})
assert "html" in Session(Site(shipped_presets())).reply(request)
print(*sys.modules)
"""


def imported_by(query):
    done = subprocess.run([sys.executable, "-c", OPEN, query], capture_output=True, check=True)
    return set(done.stdout.decode().split())


def test_the_apps_packages_import_each_other_one_way():
    needs = defaultdict(set)
    for path in APP.rglob("*.py"):
        parts = path.relative_to(APP).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                package = ".".join(["app", *parts[:-1]])
                module = resolve_name("." * node.level + (node.module or ""), package)
                for name in node.names:
                    needs[parts[0]] |= {f"{module}.{name.name}".split(".")[1]} - {parts[0]}
    assert "session" in needs["pages"] and "exercises" in needs["rooms"]
    TopologicalSorter(needs).prepare()  # raises at a cycle


def test_the_lab_loads_no_other_page_and_nothing_that_a_browser_lacks():
    modules = imported_by("")
    pages = {name.split(".")[2] for name in modules if name.startswith("occurrence_app.pages.")}
    assert pages == {"page", "lab"}
    assert not modules & {"occurrence.kepler", "occurrence.fitting", "sqlite3", "psutil", "astropy"}


def test_a_lesson_loads_no_other_lesson():
    lessons = [name for name in imported_by("page=lessons&lesson=2") if name.endswith(".contents")]
    assert lessons == ["occurrence_app.lessons.stars_to_exposure.contents"]
