"""One cell of a table of rates: as a record for JSON and CSV, and as two short texts."""

from typing import Any

from occurrence.analysis import Analysis, Estimate, RateGrid
from occurrence.digits import format_interval, format_number, format_rate
from occurrence.inference import Envelope, RateDistribution
from occurrence.learning import Unmeasured

_PAIRS = {"period": "period_{}_days", "radius": "radius_{}_earth"}


def cell_record(cell: Analysis) -> dict[str, Any]:
    """Every cell has the same keys. Those that do not apply to it are None."""
    rate, region = cell.estimate, cell.settings.region
    known = rate if isinstance(rate, RateDistribution) else None
    return {
        "period": region.period,
        "radius": region.radius,
        "candidates": cell.candidates,
        "expected_planets": cell.expected_planets,
        "measured": cell.measured,
        "median": known.median if known else None,
        "interval": known.interval if known else None,
        "upper_limit": known.reported_limit if known else None,
        "lower_limit": rate.lower_limit if isinstance(rate, Unmeasured) else None,
        "envelope": (rate.low, rate.high) if isinstance(rate, Envelope) else None,
    }


def grid_columns(grid: RateGrid) -> dict[str, list[Any]]:
    """The records as columns, with two for each range, and "" where a value does not apply."""
    columns: dict[str, list[Any]] = {}
    for record in map(cell_record, grid.cells):
        for key, value in record.items():
            entries = {key: value}
            if key in (*_PAIRS, "interval", "envelope"):
                titles = map(_PAIRS.get(key, key + "_{}").format, ("low", "high"))
                entries = dict(zip(titles, value or (None, None), strict=True))
            for title, entry in entries.items():
                title = title.replace("radius", grid.cells[0].axis.name)
                columns.setdefault(title, []).append("" if entry is None else entry)
    return columns


def cell_texts(rate: Estimate) -> tuple[str, str]:
    """The cell's main text, and the detail that a table prints in smaller type."""
    if isinstance(rate, Unmeasured):
        bound = f"at least {format_number(rate.lower_limit, 2)}" if rate.lower_limit else ""
        return "not measured", bound
    if isinstance(rate, Envelope):
        return "uncalibrated", f"envelope {format_interval((rate.low, rate.high))}"
    if (limit := rate.reported_limit) is not None:
        return f"< {format_number(limit, 2)}", "upper limit"
    return format_rate(rate.median, rate.interval), format_interval(rate.interval)
