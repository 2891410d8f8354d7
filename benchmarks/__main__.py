"""`python -m benchmarks [NAME…] [--peers]` prints each benchmark as a Markdown table."""

import argparse
import os
import platform
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

NAMES = (
    "redraws",
    "cost",
    "pages",
    "lessons",
    "site",
    "survey",
    "kepler",
    "population",
    "fitting",
    "valley",
    "missions",
    "own_survey",
    "notebook",
    "features",
    "files",
    "commands",
    "load",
    "votes",
    "heavy",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    parser.add_argument("--peers", action="store_true", help="also run the other samplers")
    arguments = parser.parse_args()
    names = arguments.names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark called {', '.join(unknown)}")
    if len(names) > 1:
        # Each gets a process of its own, with cold caches.
        for name in names:
            peers = ["--peers"] * arguments.peers
            subprocess.run([sys.executable, "-m", "benchmarks", name, *peers], check=True)
        return
    if names[0] in ("survey", "kepler", "population", "fitting", "valley", "missions", "notebook"):
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # both sides of a comparison get one core
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    measure = import_module(f"benchmarks.{names[0]}").measure
    has_peers = names[0] in ("population", "fitting", "valley")
    _print(names[0], measure(arguments.peers) if has_peers else measure())


def _print(name: str, rows: list[dict[str, Any]]) -> None:
    print(f"\n## {name} (Python {platform.python_version()}, Panel {version('panel')})\n")
    print("| Job | Time | Notes |\n| --- | --- | --- |")
    for row in rows:
        notes = [row["note"]] if row.get("note") else []
        notes += [f"{name} {_time(seconds)}" for name, seconds in row.get("others", {}).items()]
        if baseline := row.get("baseline_seconds"):
            ratio = baseline / row["seconds"]
            times = f"{ratio:,.0f}" if ratio >= 20 else f"{ratio:.1f}"
            notes.insert(0, f"**{times}×** faster than {row['baseline']} ({_time(baseline)})")
        print(f"| {row['job']} | {_time(row.get('seconds'))} | {'; '.join(notes)} |", flush=True)


def _time(seconds: float | None) -> str:
    if seconds is None:
        return ""
    value, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "ms")
    return f"{value:.0f} {unit}" if value >= 10 else f"{value:.1f} {unit}"


if __name__ == "__main__":
    main()
