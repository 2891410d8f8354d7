"""The fit view's numbers as a table and as Python. Every caution goes with them."""

from collections.abc import Iterator

from occurrence.fitting import EARTH_LABELS, MODELS, Preference

from ...components.fit_table import FitTable
from ...text.tables import csv_pieces

_TITLES = ("fit", "quantity", "extrapolated", "percentile_16", "median", "percentile_84")
_BLANK = (float("nan"),) * 3


def percentile_table(table: FitTable, preference: Preference | None) -> Iterator[str]:
    """The fits as CSV. A stale ABC fit is left out, since it belongs to other settings."""
    rows = []
    for column, summary in table.columns.items():
        if column == "abc" and table.abc_stale:
            continue
        ours = table.current.get(column)
        for name, percentiles in summary.items():
            extrapolated, notes = name in EARTH_LABELS, []
            if ours:
                notes = [*ours.warnings, ours.why_no_earth * extrapolated, str(preference or "")]
            numbers, cautions = percentiles or _BLANK, " ".join(filter(None, notes))
            rows.append((column, name, extrapolated, *numbers, table.likelihood.model, cautions))
    return csv_pieces(dict(zip((*_TITLES, "model", "notes"), zip(*rows, strict=True), strict=True)))


def fit_snippet(table: FitTable, preference: Preference | None, seed: int) -> tuple[list[str], str]:
    """Lines that use `result`, and the names that they need from `occurrence.fitting`."""
    function = MODELS[table.likelihood.model].__name__
    names = [function, "observe"]
    lines = [
        "observed = observe(result)",
        'print("candidates", len(observed), "expected planets", observed.count)',
        f"fits = [{function}(observed, seed={seed})]",
    ]
    if "abc" in table.current:
        names += ["fit_abc", "pool_runs"]
        lines += [f"fits.append(pool_runs(observed, fit_abc(observed, seed={seed})))"]
    lines += [
        "for fit in fits:",
        "    for name, percentiles in fit.summary().items():",
        '        print(fit.method, name, *(percentiles or ["not given"]))  # 16th, 50th, 84th',
        "    for note in filter(None, [*fit.warnings, fit.why_no_earth]):",
        '        print("Note:", note)',
    ]
    if preference:
        names += ["compare_models"]
        lines += ['print("Note:", compare_models(observed))']
    return lines, ", ".join(sorted(names))
