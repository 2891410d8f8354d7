"""One text with the licence of everything that a site holds."""

import json
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from importlib.resources import files

from .. import bundle
from .parts import Parts


def licences(parts: Parts) -> str:
    fonts = bundle.folder("fonts")
    sections = [
        ("Occurrence Lab", _of_wheel(distribution("occurrence-lab"), only="LICENSE")),
        ("Kepler's tables", (files("occurrence.kepler.data") / "CREDITS.txt").read_text("utf-8")),
        *((f"Font: {name}", text.decode()) for name, text in fonts.items() if "licence" in name),
        ("Idiomorph", bundle.folder("idiomorph")["idiomorph-licence.txt"].decode()),
        ("Pyodide and Python", (files(__package__) / "pins/pyodide-notice.txt").read_text("utf-8")),
        *sorted(
            (f"{wheel.name} {wheel.version}", _of_wheel(wheel))
            for wheel in distributions(path=[str(parts.wheels)])
        ),
        *_of_stdlib_js(parts),
    ]
    return "\n".join(f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n\n" for name, text in sections)


def _of_wheel(wheel: Distribution, only: str = "") -> str:
    texts = [
        file.read_text("utf-8")
        for file in wheel.files or ()
        if ".dist-info" in file.parts[0]
        and file.name.upper().startswith(only or ("LICEN", "COPYING", "NOTICE"))
    ]
    # A few wheels only name their licence.
    named = wheel.metadata.get("License-Expression") or wheel.metadata.get("License")
    return "\n\n".join(texts) or f"Licence: {named}"


def _of_stdlib_js(parts: Parts) -> Iterator[tuple[str, str]]:
    """Its 200 small packages share a few licences."""
    packages: dict[str, list[str]] = {}
    for licence in sorted(parts.node_modules.glob("@stdlib/*/LICENSE")):
        name = json.loads(licence.with_name("package.json").read_bytes())["name"]
        packages.setdefault(licence.read_text("utf-8"), []).append(name)
    for text, names in packages.items():
        yield "stdlib-js", f"{', '.join(names)}\n\n{text}"
