"""The command line, start-up included, on small and large inputs."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from browser.driver import running_server

from .timing import Row

COMMANDS = (
    "--help",
    "rate --count 79 --exposure 121",
    "rate --probabilities {probabilities_2000} --exposure 5000",
    "survey --set stars=100",
    "survey",
    "survey --set stars=50000",
    "survey --set stars=100000 --set rate=5",
    "coverage --repeats 1000",
    "coverage --repeats 10000",
    "coverage --repeats 1000 --set stars=100000 --set rate=5",
    "kepler",
    "kepler --period 0.5 500 --radius 0.3 30 --stellar-radius-shift 0.05",
    "grid",
    "grid --shape log-uniform --period-edges {periods_21} --radius-edges {radii_21}",
    "fit --method likelihood",
    "fit --model broken-power-law",
    "fit --model broken-power-law --hosts FGK --period 0.5 500 --radius 0.5 20",
    "fit --method abc",
    "fit --method abc --period 0.5 500 --radius 0.3 20 --runs 1",
    "analyse --planets {planets_50} --injections {injections_10000} --stars 150 --method rv",
    "analyse --planets {planets_20000} --injections {injections_1000000} --stars 60000 "
    "--method rv --table --fit broken-power-law",
    "marks {files_30} --output {gradebook}",
    "marks {files_500} --output {gradebook}",
)


def measure() -> list[Row]:
    start = time.perf_counter()
    with running_server():
        serving = {"job": "`serve`, until it answers", "seconds": time.perf_counter() - start}
    # Make the files in another process, because a command's measured peak memory includes this
    # one's.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as pool:
        values = pool.submit(_values, folder).result()
        return [serving, *(_command(words, values) for words in COMMANDS)]


def _values(folder: str) -> dict[str, object]:
    """The value to put in place of each `{name}` in the commands."""
    from . import inputs

    values: dict[str, object] = {
        "probabilities_2000": "0.9 0.4 " * 1000,
        "periods_21": " ".join(map(str, np.geomspace(1, 400, 21))),
        "radii_21": " ".join(map(str, np.geomspace(0.6, 16, 21))),
        "gradebook": f"{folder}/gradebook.csv",
    }
    for planets, injections in ((50, 10_000), (20_000, 1_000_000)):
        paths = inputs.saved(folder, inputs.own_survey(planets, injections))
        values[f"planets_{planets}"], values[f"injections_{injections}"] = paths
    for students in (30, 500):
        values[f"files_{students}"] = inputs.saved(folder, inputs.hand_ins(students))[0].parent
    return values


def _command(words: str, values: dict[str, object]) -> Row:
    seconds, megabytes = np.median([run(words.format_map(values)) for _ in range(3)], axis=0)
    return {"job": f"`{words}`", "seconds": seconds, "note": f"{megabytes:.0f} MB at most"}


def run(words: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of `occurrence-lab` with these arguments."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "occurrence_app", *words.split()]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"occurrence-lab {words[:100]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1000
