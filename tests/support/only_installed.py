"""Making Python behave as if only some packages, and what they require, were installed."""

import sys
from importlib.machinery import PathFinder
from importlib.metadata import packages_distributions, requires

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def hide_all_but(*distributions):
    """After this, any other package is not found, just as if it were absent."""
    needed, waiting = set(), [(name, "") for name in distributions]
    while waiting:
        name, extra = waiting.pop()
        if (canonicalize_name(name), extra) not in needed:
            needed.add((canonicalize_name(name), extra))
            for each in map(Requirement, requires(name) or ()):
                if not each.marker or each.marker.evaluate({"extra": extra}):
                    waiting += [(each.name, extra) for extra in ("", *each.extras)]
    kept = {name for name, _ in needed}
    hidden = {
        module
        for module, owners in packages_distributions().items()
        if kept.isdisjoint(map(canonicalize_name, owners))
    }

    class Finder(PathFinder):
        @classmethod
        def find_spec(cls, name, path=None, target=None):
            return None if name in hidden else super().find_spec(name, path, target)

    sys.meta_path[sys.meta_path.index(PathFinder)] = Finder
