"""Lines of equal chance of detection, for any period–radius map."""

from collections.abc import Mapping, Sequence

import numpy as np

from occurrence.inference import SelectionMap
from occurrence.population import log_centres

from .marks import Labels, Line, Mark
from .palette import Colour
from .plot import Columns

_MOST_POINTS = 120
_ROOM_FOR_LABEL = 0.92  # a label further across the map than this would be cut off at its edge
_BREAK = np.array([np.nan])  # a NaN separates one contour from the next


def with_contours(planets: Mapping[str, Mark]) -> dict[str, Mark]:
    """The marks of a map's planets, with the contours under them and their labels over them."""
    return {
        "contours": Line(Colour.MUTED, "Chance of detection", width=1, dashed=True),
        **planets,
        "contour labels": Labels(Colour.MUTED, align="center", backed=True),
    }


def contour_layers(
    selection: SelectionMap, stars: int, chances: Sequence[float], *, label_at: float | None = None
) -> dict[str, Columns]:
    """A contour for each of `chances`, the detection probability averaged over the `stars`.

    Each is labelled near the radius `label_at` [Earth radii], or else near its long-period end.
    """
    thinned = slice(None, None, len(selection.values) // _MOST_POINTS + 1)
    periods = log_centres(selection.period_edges)[thinned]
    levels = [chance * stars for chance in chances]
    lines = []
    labels: dict[str, list[float | str]] = {"x": [], "y": [], "text": []}
    contours = selection.contour(np.array(levels))[:, thinned]
    for chance, level, radii in zip(chances, levels, contours, strict=True):
        (on_map,) = np.isfinite(radii).nonzero()
        with_room = on_map[on_map < _ROOM_FOR_LABEL * len(periods)]
        if len(on_map) < 3 or not len(with_room):
            continue
        # Where even the largest planets fall short, the line leaves through the top of the map.
        beyond = on_map[-1] + 1
        if beyond < len(radii) and 0 < selection.values[thinned][beyond].max() < level:
            radii[beyond] = selection.radius_edges[-1]
        lines += [radii, _BREAK]
        # Few planets transit at long periods, so a label there covers least.
        near_end = min(on_map[int(0.9 * (len(on_map) - 1))], with_room[-1])
        place = near_end if label_at is None else int(np.nanargmin(abs(radii - label_at)))
        labels["x"].append(periods[place])
        labels["y"].append(radii[place])
        # Without some room, a dash before "1%" reads as a decimal point.
        labels["text"].append(f" {100 * chance:g}% ")
    if not lines:
        return {}
    x, y = np.concatenate([periods, _BREAK] * len(labels["x"])), np.concatenate(lines)
    return {"contours": {"x": x, "y": y}, "contour labels": labels}
