"""Modules that the browser fetches only if something imports them, such as Kepler's tables."""

import json
import sys
import zlib
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from ..session.visit import OutOfReach

_FOLDER = Path("/on-demand")


class OnDemand:
    """A finder of last resort for `sys.meta_path`.

    `modules` names the pack of each module. `fetch` returns a pack's bytes, or nothing if it is out
    of reach, and `unpack` writes its files into a folder.
    """

    def __init__(
        self,
        modules: dict[str, str],
        fetch: Callable[[str], Any],
        unpack: Callable[[bytes, str], None],
    ) -> None:
        self._modules, self._fetch, self._unpack = modules, fetch, unpack

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if (pack := self._modules.get(name)) is None:
            return None
        if not (folder := _FOLDER / pack).exists():
            if not (content := self._fetch(pack)):
                raise OutOfReach(
                    "This needs a part of the app that has not been downloaded yet, such as "
                    "Kepler's tables. Connect to the network and try again."
                )
            self._unpack(zlib.decompress(content.to_bytes(), wbits=31), str(folder))
        return PathFinder.find_spec(name, [str(folder.joinpath(*name.split(".")[:-1]))])


def install(fetch: Callable[[str], Any], unpack: Callable[[bytes, str], None]) -> None:
    packs = json.loads(Path("/built/on-demand.json").read_bytes())
    modules = {name: pack for pack, names in packs.items() for name in names}
    sys.meta_path.append(OnDemand(modules, fetch, unpack))
