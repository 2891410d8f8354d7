"""The app uses no private name of Panel, Bokeh or Tornado, which any release could change."""

import ast
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import occurrence_app

LIBRARIES = ("panel", "bokeh", "tornado")
# Panel's guide to custom components documents these, and IPython's guide the last.
DOCUMENTED = {"_esm", "_handle_msg", "_send_msg", "_repr_mimebundle_"}
APP = Path(occurrence_app.__file__).parent


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in DOCUMENTED


def our_classes():
    for package in ("server", "views"):
        for found in pkgutil.iter_modules([str(APP / package)], f"occurrence_app.{package}."):
            for _, kind in inspect.getmembers(import_module(found.name), inspect.isclass):
                if kind.__module__ == found.name:
                    yield kind


def test_no_class_overrides_or_uses_a_private_member_of_a_library_base():
    checked = 0
    for kind in our_classes():
        bases = [base for base in kind.__mro__ if base.__module__.startswith(LIBRARIES)]
        nodes = ast.walk(ast.parse(inspect.getsource(kind)))
        named = {getattr(node, field, "") for node in nodes for field in ("attr", "name", "id")}
        theirs = {name for base in bases for name in vars(base)}
        assert [name for name in named & theirs if is_private(name)] == [], kind
        checked += bool(bases)
    assert checked > 10


def test_no_module_imports_a_private_name():
    for path in APP.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(LIBRARIES):
                names = [*node.module.split("."), *(alias.name for alias in node.names)]
                assert not any(map(is_private, names)), path


def test_only_the_listed_scripts_reach_into_bokehjs():
    scripts = [path for path in APP.rglob("*.js") if "Bokeh." in path.read_text("utf-8")]
    assert sorted(path.name for path in scripts) == ["bokeh.js", "echoes.js"]
