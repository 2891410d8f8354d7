"""True against detected radii, each with the curve that is expected on average."""

from occurrence.digits import format_count, format_number
from occurrence.population import log_centres
from occurrence.survey import SurveyResult

from ..hidden import Hidden
from .axes import RADIUS, Axis, round_up
from .marks import Boxes, Line
from .palette import Colour
from .plot import Columns, Drawing, Plot, bars, steps


class RadiusHistograms(Plot):
    """Histograms of shares, not counts, because so few of the true planets are detected."""

    title = "True and detected radii"
    x, y = RADIUS, Axis("Share (%)")

    def __init__(self) -> None:
        self.marks = {
            "true": Boxes(Colour.FAINT, "True", alpha=0.4),
            "selected": Line(Colour.BLUE, "Detected", width=1.8),
            "measured": Line(Colour.RED, "Measured", width=1.8),
            "expected true": Line(Colour.MUTED, "Expected", width=1.2, dashed=True),
            "expected selected": Line(Colour.BLUE, width=1.2, dashed=True),
            "expected measured": Line(Colour.RED, width=1.2, dashed=True),
        }

    def update(self, result: SurveyResult, hidden: Hidden = Hidden.NOTHING) -> Drawing:
        histograms = result.radius_histograms
        edges, centres = histograms.edges, log_centres(histograms.edges)
        kinds = ["selected"] if hidden.truth else ["true", "selected"]
        if result.settings.radius_error:
            kinds.append("measured")
        layers: dict[str, Columns] = {}
        height, peaks = 0.0, []
        for kind in kinds:
            counts, expected = getattr(histograms, kind), getattr(histograms, f"expected_{kind}")
            total = result.generated if kind == "true" else result.detected
            shares = 100 * counts / max(total, 1)
            layers[kind] = (bars if kind == "true" else steps)(edges, shares)
            mean = expected.sum() if kind == "true" else result.expected_count
            if mean > 1e-9 and not hidden.truth:
                layers[f"expected {kind}"] = {"x": centres, "y": 100 * expected / mean}
                height = max(height, 100 * expected.max() / mean)
            height = max(height, shares.max())
            if counts.any():
                middle = histograms.median(counts)
                peaks.append(f"{self.marks[kind].label.lower()} {format_number(middle, 2)} R⊕")
        outside = sum(histograms.outside)
        return Drawing(
            self,
            layers,
            result.settings.region.radius,
            (0, round_up(max(1.05 * height, 20), (1, 2, 3, 5))),
            f"Median radii: {', '.join(peaks)}." if peaks else "There are no planets to show.",
            note=f"{format_count(outside, 'planet')} measured off the plot" if outside else "",
        )


RADII = RadiusHistograms()
