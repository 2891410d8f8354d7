"""Made-up files of any size: hand-ins, presets with questions, probabilities and surveys."""

import io
import json
import random
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from astropy.table import Table
from openpyxl import Workbook

from occurrence.kepler.tables import load_candidates
from occurrence_app.lessons import course


def hand_ins(students: int) -> dict[str, bytes]:
    """Each student has answered every exercise of the course twice."""
    keys = [each.progress_key(part) for each in course().values() for part in each.parts]
    dice, files = random.Random(students), {}
    for student in range(students):
        entries = {
            key: {"format": 1, "done": True, "attempt": None, "answers": _two_answers(dice)}
            for key in keys
        }
        document = {"occurrence_lab_progress": 1, "name": f"Student {student}", "entries": entries}
        files[f"student-{student}.json"] = json.dumps(document, indent=1).encode()
    return files


def _two_answers(dice: random.Random) -> list[dict[str, object]]:
    return [
        {
            "prompt": "How many planets will this survey find, if nothing else changes? " * 3,
            "response": f"{(choice := dice.randrange(6))} planets",
            "correct": choice < 3,
            "time": f"2027-01-05T{hour}:{dice.randrange(60):02}:{dice.randrange(60):02}+00:00",
        }
        for hour in (10, 11)
    ]


def preset_with_questions(questions: int, stars: int) -> bytes:
    numbers = ("count", "expected-count", "exposure", "rate")
    asked = (
        f"[[questions]]\nprompt = 'Question {each}: what does $n/E$ become?'\n"
        f"number = '{numbers[each % 4]}'\nchange = {{ noise_ppm = {100 + each} }}\n"
        for each in range(questions)
    )
    return f"format = 2\ntitle = 'Week 3'\n[settings]\nstars = {stars}\n{''.join(asked)}".encode()


def probabilities(padding: int) -> bytes:
    """A row for each Kepler candidate, with a remark of `padding` characters."""
    rows = (f"{name},0.1,{'x' * padding}\n" for name in load_candidates().name)
    return f"kepoi_name,fpp_prob,remark\n{''.join(rows)}".encode()


def own_survey(planets: int, injections: int, kind: str = "ascii.csv") -> dict[str, bytes]:
    """The two files of a radial-velocity survey, with the injections in the format `kind`."""
    rng = np.random.default_rng(planets)

    def searched(count: int) -> Table:
        period, mass = np.round(10 ** rng.uniform(0, 3, (2, count)), 6)
        recovered = rng.random(count) < mass / (mass + 3 * np.cbrt(period))
        return Table({"period_days": period, "mass_earth": mass, "recovered": 1 * recovered})

    real = searched(3 * planets)
    found = real[real["recovered"] == 1]["period_days", "mass_earth"][:planets]
    return {"planets": _file(found, "ascii.csv"), "injections": _file(searched(injections), kind)}


def saved(folder: str, files: dict[str, bytes]) -> list[Path]:
    """The paths of `files`, written to a new folder inside `folder`."""
    inside = Path(tempfile.mkdtemp(dir=folder))
    for name, content in files.items():
        (inside / name).write_bytes(content)
    return [inside / name for name in files]


def roster(students: int) -> bytes:
    """Moodle's list of the students of `hand_ins`."""
    rows = (f"Student,{each},{each},s{each}@example.org,-\n" for each in range(students))
    return f"First name,Last name,ID number,Email address,Course total\n{''.join(rows)}".encode()


def _file(table: Table, kind: str) -> bytes:
    """`kind` is "npz", "xlsx" or one of astropy's formats."""
    file: Any = io.StringIO() if kind.startswith("ascii") else io.BytesIO()
    if kind == "npz":
        np.savez(file, **{name: np.asarray(table[name]) for name in table.colnames})
    elif kind == "xlsx":
        sheet = (book := Workbook(write_only=True)).create_sheet()
        for row in (table.colnames, *table.as_array().tolist()):
            sheet.append(row)
        book.save(file)
    else:
        with warnings.catch_warnings(action="ignore"):
            table.write(file, format=kind)
    content = file.getvalue()
    return content if isinstance(content, bytes) else content.encode()
