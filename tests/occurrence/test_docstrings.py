"""The public API explains every argument, and its examples print what they claim."""

import dataclasses
import doctest
import inspect
import pkgutil
import re
from functools import cached_property
from importlib import import_module

import pytest

import occurrence

MODULES = [
    occurrence,
    *(
        import_module(each.name)
        for each in pkgutil.walk_packages(occurrence.__path__, "occurrence.")
    ),
]
# The manual sends readers to these modules, which have no `__all__`.
DOCUMENTED_MODULES = ("occurrence.presets", "occurrence.digits", "occurrence.kepler.valley")


def is_ours(thing):
    return (getattr(thing, "__module__", None) or "").startswith("occurrence")


def public_names():
    for module in MODULES:
        for name, thing in vars(module).items():
            if name[0] != "_" and getattr(thing, "__module__", None) == module.__name__:
                yield thing


def public_api():
    """Each public function and class, with its methods. An exported class's properties too."""
    exported = [getattr(each, name) for each in MODULES for name in getattr(each, "__all__", [])]
    exported = {id(thing) for thing in exported}
    for thing in filter(callable, public_names()):
        yield thing.__qualname__, thing
        full = id(thing) in exported or thing.__module__ in DOCUMENTED_MODULES
        kinds = (classmethod, staticmethod, *(property, cached_property) * full)
        for base in filter(is_ours, getattr(thing, "__mro__", [])):
            for name, member in vars(base).items():
                public = name[0] != "_" or (full and name == "__call__")
                if public and (isinstance(member, kinds) or inspect.isfunction(member)):
                    yield f"{base.__qualname__}.{name}", getattr(base, name)


def arguments(thing):
    if inspect.isclass(thing):
        # A dataclass that checks nothing is a record of results, which callers do not build.
        record = dataclasses.is_dataclass(thing) and not hasattr(thing, "__post_init__")
        thing = None if record else vars(thing).get("__init__")
        thing = thing if is_ours(thing) else None
    if not callable(thing):
        return []
    return [name for name in inspect.signature(thing).parameters if name not in ("self", "cls")]


def omissions(thing):
    """An argument counts as explained if it heads a line, or is named in backticks."""
    text = inspect.getdoc(thing) or ""
    generated = inspect.isclass(thing) and text.startswith(f"{thing.__name__}(")
    if not text or generated:
        return ["a docstring"]
    return [name for name in arguments(thing) if not re.search(rf"(?m)^ +{name}: |`{name}`", text)]


def test_every_public_name_has_a_docstring_that_explains_each_argument():
    api = dict(public_api())
    assert {"posterior", "SelectionMap.contour", "Prior", "load_preset"} < api.keys()
    assert arguments(api["Prior"]) == ["shape", "rate"]
    assert {name: missing for name, thing in api.items() if (missing := omissions(thing))} == {}


def test_an_argument_that_is_left_out_is_noticed():
    def rate(count, exposure):
        """The `count` divided by the exposure."""

    assert omissions(rate) == ["exposure"]
    assert omissions(lambda: None) == ["a docstring"]


@pytest.mark.parametrize(
    "module",
    [module for module in MODULES if ">>> " in inspect.getsource(module)],
    ids=lambda module: module.__name__,
)
def test_the_examples_print_what_their_docstrings_say(module):
    outcome = doctest.testmod(module)
    assert outcome.failed == 0
    assert outcome.attempted == inspect.getsource(module).count(">>> ")
