"""Print how often the 95% intervals of `analyse` hold the truth, for surveys read from files.

    python scripts/check_own_survey.py [--surveys 8] [--seed 0]

It simulates that many surveys for each method, number of planets, kind of truth and kind of map,
and asks each for the rates of twenty random regions. It takes about seven minutes.
"""

import argparse
import sys
import tempfile
from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np

import_module("occurrence")  # before tests/, which has a folder of that name, joins the path
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from obvious import file_coverage, survey_files  # noqa: E402

KINDS = {
    "method": tuple(survey_files.PLANES),
    "planets": (10, 100, 1000, 5000),
    "truth": survey_files.TRUTHS,
    "completeness": survey_files.MAPS,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the coverage for surveys read from files.")
    parser.add_argument("--surveys", type=int, default=8, help="for each combination")
    parser.add_argument("--seed", type=int, default=0)
    arguments, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        for number, values in enumerate(product(*KINDS.values())):
            kind = dict(zip(KINDS, values, strict=True))
            for survey in range(arguments.surveys):
                rng = np.random.default_rng([arguments.seed, number, survey])
                rows.append((values, file_coverage.scores(Path(folder), rng, 20, **kind)))
    kinds = np.array([values for values, _ in rows])
    number, held, empty, excess = np.array([each for _, each in rows], float).transpose(2, 0, 1)

    def coverage(chosen: np.ndarray, among: np.ndarray = number) -> str:
        """The error is from the scatter between surveys, whose regions overlap."""
        hits, totals = (held * among)[chosen].sum(axis=1), among[chosen].sum(axis=1)
        share = hits.sum() / max(totals.sum(), 1)
        error = np.linalg.norm(hits - share * totals) / max(totals.sum(), 1)
        return f"{100 * share:.1f} ± {100 * error:.1f}%"

    sizes = KINDS["planets"]
    print("| Kind | Given a number | Coverage |", *(f"{n:,} planets |" for n in sizes))
    print("|" + " --- |" * (3 + len(sizes)))
    for column in (0, 2, 3):
        for name in [*KINDS.values()][column]:
            chosen = kinds[:, column] == name
            by_size = (f"{coverage(chosen & (kinds[:, 1] == str(n)))} |" for n in sizes)
            print(f"| {name} | {number[chosen].mean():.0%} | {coverage(chosen)} |", *by_size)
    everything = np.ones(len(rows), bool)
    print(f"\n{len(rows):,} surveys. All intervals and limits: {coverage(everything)}.")
    print(f"Lower limits and envelopes: {coverage(everything, 1 - number)}.")
    print(f"Empty regions: {coverage(everything, empty)}; the truth is at most", end=" ")
    print(f"{(excess * empty).max():.1f} times the limit.")
    combinations = np.array(
        [each.reshape(-1, arguments.surveys * 20).sum(axis=1) for each in (held * number, number)]
    )
    shares = combinations[0] / np.maximum(combinations[1], 1)
    under = np.flatnonzero((shares < 0.9) & (combinations[1] > 0))
    print(f"{len(under)} of {len(shares)} combinations cover under 90%:")
    for each in under:
        first = each * arguments.surveys
        print(" ", *kinds[first], coverage((kinds == kinds[first]).all(axis=1)))


if __name__ == "__main__":
    main()
