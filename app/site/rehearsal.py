"""Runs the app in Pyodide during the build, and prepares whatever spares the browser some work.

It leaves in /out the first screens, and the bytecode and data files of the modules in use. It
leaves in /built the compiled templates and the plots' figures.
"""

import json
import os
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

_WHEELS, _OWN, _OUT = Path("/wheels"), Path("/own"), Path("/out")
_OWN_PACKAGES = ("occurrence", "occurrence_app", "occurrence_presets")
_NOT_FOR_BROWSERS = ("occurrence_app.cli", "occurrence_app.server", "occurrence_app.site")
# Imported only once a student's action needs them.
_ALSO_NEEDED = (
    "encodings.cp437",
    "encodings.utf_8_sig",
    "numpy.ma",
    "numpy.polynomial",
    "simpleeval",
)


class _Usage:
    """The modules that were asked for, even in vain, and the files that were opened or sought."""

    def __init__(self) -> None:
        self.modules, self.files = set(sys.modules), set[str]()
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._audit)
        self.sought, self._stat = set[str](), os.stat
        os.stat = self._noting_stat  # it has no audit event

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        self.modules.add(name)

    def _noting_stat(self, path: Any, **options: Any) -> os.stat_result:
        self.sought.add(os.path.normpath(str(path)))
        return self._stat(path, **options)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self.files.add(os.path.normpath(str(arguments[0])))


def rehearse() -> None:
    usage = _Usage()
    _run_the_app()
    for name in (*_ALSO_NEEDED, "occurrence_app.site.on_demand"):
        import_module(name)
    for package in _OWN_PACKAGES:
        _import_all(package)
    _keep(set(usage.modules), set(usage.files), set(usage.sought))


def _run_the_app() -> None:
    from ..jobs.stepper import Stepper
    from ..plots import wire
    from ..session.rendering import templates
    from .first_screens import screens_for, usual_links
    from .worker import BUILT, Worker, browser_site

    (_OUT / "document.json").write_text(Worker("panel/").document())
    site = browser_site(Stepper())
    for name in templates.list_templates():
        templates.get_template(name)
    screens = {link: screens_for(link, site) for link in usual_links(site)}
    (_OUT / "screens.json").write_text(json.dumps(screens))
    (BUILT / "figures.json").write_text(json.dumps(wire.FIGURES, separators=(",", ":")))


def _import_all(package: str) -> None:
    for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
        if module.name not in _NOT_FOR_BROWSERS and not module.name.endswith("__main__"):
            with suppress(ImportError):  # it belongs to the installed app
                import_module(module.name)
                if module.ispkg:
                    _import_all(module.name)


def _keep(modules: set[str], files: set[str], sought: set[str]) -> None:
    import py_compile
    import shutil
    import zipfile

    from .packs import module_name

    stdlib = Path("/tmp/stdlib")
    with zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip"))) as archive:
        archive.extractall(stdlib)
    for root, pack in ((stdlib, "stdlib"), (_WHEELS, "packages"), (_OWN, "packages")):
        for folder, _, names in os.walk(root):
            for path in (Path(folder, name) for name in names):
                inside = path.relative_to(root)
                name, target = module_name(inside.as_posix()), _OUT / pack / inside
                if name in modules and path.suffix == ".py":
                    # The libraries' docstrings would be a fifth of the download.
                    plain = root == _OWN or "pyodide" in name.partition(".")[0]
                    py_compile.compile(
                        str(path),
                        f"{target}c",
                        inside.as_posix(),
                        doraise=True,
                        optimize=0 if plain else 2,
                        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
                    )
                elif name in modules or (not name and (root == _OWN or str(path) in files)):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, target)
                elif not name and str(path) in sought:  # it only has to exist
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.touch()
