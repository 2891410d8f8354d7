"""Add the hash to each line of app/site/pins/wheels.txt that has only `name==version`."""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from occurrence_app.site.parts import FOR_PYODIDE

PINS = Path(__file__).parents[1] / "app/site/pins/wheels.txt"


def pinned(requirement: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
        subprocess.run([*pip, *FOR_PYODIDE, requirement], check=True)
        (wheel,) = Path(folder).iterdir()
        return f"{requirement} --hash=sha256:{hashlib.sha256(wheel.read_bytes()).hexdigest()}"


if __name__ == "__main__":
    unhashed = re.compile(r"^([\w.-]+==\S+)$", re.MULTILINE)
    PINS.write_text(unhashed.sub(lambda found: pinned(found[1]), PINS.read_text()))
