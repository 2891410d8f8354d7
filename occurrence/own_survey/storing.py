"""Saving a loaded survey as text for a browser to keep, and checking it when it comes back."""

import base64
import json
import math
from typing import Any

import numpy as np

from ..analysis import Candidates, analyse
from ..errors import InputError
from ..inference import SelectionMap
from ..population import MASS_AXIS, RADIUS_AXIS, Region
from ..survey.export import universe_from_text, universe_text
from .choices import MOST_STARS
from .completeness import MOST_CELLS
from .planet_rows import LONGEST_NAME, MOST_PLANETS
from .survey import LeftOut, Omitted, OwnSurvey, Taken

_FORMAT = 1
_AXES = {axis.name: axis for axis in (RADIUS_AXIS, MASS_AXIS)}


def survey_text(survey: OwnSurvey) -> str:
    """`survey` as JSON text, which `survey_from_text` reads back."""
    found, ceiling = survey.catalogue, survey.ceiling
    arrays = [found.period, found.radius, found.probability, ceiling.period_edges]
    arrays += [ceiling.radius_edges, ceiling.values[:, 0], survey.completeness]
    record = {
        "format": _FORMAT,
        "axis": survey.axis.name,
        "stars": survey.stars,
        "names": found.name.tolist(),
        "arrays": [base64.b64encode(each.astype("<f8").tobytes()).decode() for each in arrays],
        "mapped": [survey.mapped.period, survey.mapped.radius],
        "taken": survey.taken,
        "left_out": survey.left_out,
        "cautions": survey.cautions,
        "omitted": survey.omitted,
        "files": survey.files,
        "universe": universe_text(survey.universe) if survey.universe else "",
    }
    if survey.completeness_doubt is not None:
        record["doubt"] = base64.b64encode(survey.completeness_doubt.astype("<f4")).decode()
    return json.dumps(record, separators=(",", ":"), ensure_ascii=False)


def survey_from_text(text: str) -> OwnSurvey:
    """The survey in `text` from `survey_text`, or an `InputError` if it is damaged."""
    try:
        return _survey(json.loads(text))
    except (ValueError, TypeError, KeyError, IndexError, ArithmeticError, RecursionError):
        raise InputError(
            "The survey that this tab kept is damaged; load its files again."
        ) from None


def _survey(record: dict[str, Any]) -> OwnSurvey:
    period, size, probability, period_edges, size_edges, stars, completeness = (
        np.frombuffer(base64.b64decode(each), "<f8") for each in record["arrays"]
    )
    names = [str(name)[:LONGEST_NAME] for name in record["names"]]
    _require(record["format"] == _FORMAT and 0 < record["stars"] <= MOST_STARS)
    _require(len(names) == len(period) == len(size) == len(probability) <= MOST_PLANETS)
    _require(max(len(period_edges), len(size_edges), len(stars)) <= MOST_CELLS)
    _require(not ((completeness < 0) | (completeness > 1)).any() and stars.max() <= MOST_STARS)
    ceiling = SelectionMap(period_edges, size_edges, np.outer(stars, np.ones(len(size_edges) - 1)))
    doubt = None
    if "doubt" in record:
        doubt = np.frombuffer(base64.b64decode(record["doubt"]), "<f4").astype(float)
        doubt = doubt.reshape(4, *ceiling.values.shape)
        _require(not ((doubt < 0) | np.isinf(doubt)).any())
    survey = OwnSurvey(
        _AXES[record["axis"]],
        int(record["stars"]),
        Candidates(np.array(names, dtype=str), period, size, probability),
        ceiling,
        completeness.reshape(ceiling.values.shape),
        Region(*record["mapped"]),
        tuple(Taken(*map(str, each)) for each in record["taken"]),
        tuple(LeftOut(str(a), _number(b), _number(c), str(d)) for a, b, c, d in record["left_out"]),
        tuple(map(str, record["cautions"])),
        completeness_doubt=doubt,
        omitted=tuple(
            Omitted(str(a), int(b), tuple(map(str, c))) for a, b, c in record.get("omitted", ())
        ),
        files=tuple((str(file), str(name)) for file, name in record.get("files", ())),
        universe=universe_from_text(text) if (text := record.get("universe", "")) != "" else None,
    )
    _require(((probability >= 0) & (probability <= 1)).all() and survey.overview.values.any())
    _require((survey.in_unknown | (survey.overview.at(period, size) > 0)).all())
    _require(all(map(str, survey.taken)) and analyse(survey))
    return survey


def _number(given: Any) -> float | None:
    _require(given is None or math.isfinite(given))
    return None if given is None else float(given)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
