"""Fetching Pyodide and the libraries' wheels, as `pins` names them. npm and pip check hashes."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from occurrence.errors import InputError

FOR_PYODIDE = (
    *("--no-deps", "--only-binary", ":all:", "--python-version", "3.14"),
    *("--platform", "pyemscripten_2026_0_wasm32"),
    # MarkupSafe and PyYAML have no pure wheel, but work without their compiled parts.
    *("--platform", "manylinux2014_x86_64"),
)
_PINS = Path(__file__).with_name("pins")
_OLDEST_NODE = 18
_NEEDS_NODE = (
    f"Building the site needs Node.js {_OLDEST_NODE} or later, with npm, and {{found}}. Install it "
    "from nodejs.org, or publish with the GitHub Pages workflow, which needs nothing installed."
)


@dataclass(frozen=True)
class Parts:
    folder: Path

    @property
    def node_modules(self) -> Path:
        return self.folder / "node_modules"

    @property
    def wheels(self) -> Path:
        """The wheels, unpacked."""
        return self.folder / "wheels"


def fetch_parts(tell: Callable[[str], None]) -> Parts:
    """The parts, from the user's cache folder if an earlier build has left them there."""
    npm = _find_npm()
    pins = hashlib.sha256(b"".join(each.read_bytes() for each in sorted(_PINS.iterdir())))
    parts = Parts(user_cache_path("occurrence-lab") / f"site-parts-{pins.hexdigest()[:12]}")
    if parts.folder.is_dir():
        return parts
    tell("Fetching Pyodide and the libraries (about 60 MB, the first time only)")
    parts.folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parts.folder.parent) as temporary:
        new = Parts(Path(shutil.copytree(_PINS, Path(temporary, "parts"))))
        run("npm", [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund"], new.folder)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *FOR_PYODIDE]
        run("pip", [*pip, "--require-hashes", "-r", "wheels.txt", "-t", "wheels"], new.folder)
        for compiled in new.wheels.rglob("*-linux-gnu.so"):
            compiled.unlink()
        if not parts.folder.is_dir():  # another build may have been quicker
            new.folder.rename(parts.folder)
    return parts


def run(name: str, command: Sequence[str | Path], folder: Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode:
        last_words = " ".join((done.stderr or done.stdout).split())[-1500:]
        raise InputError(f"The site was not built, because {name} failed: {last_words}")


def _find_npm() -> str:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        missing = "npm" if node else "node"
        raise InputError(_NEEDS_NODE.format(found=f"there is no {missing} on the PATH"))
    version = subprocess.check_output([node, "--print", "process.versions.node"], text=True)
    if int(version.split(".")[0]) < _OLDEST_NODE:
        raise InputError(_NEEDS_NODE.format(found=f"this is {version.strip()}"))
    return npm
