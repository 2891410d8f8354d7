"""Matching each file's columns to their roles, such as period or radius, and to their units."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import InputError
from ..tables import name_key
from ..tables.units import UNITS, spelled_unit

FILES = ("planets", "completeness", "injections", "stars")
NO_COLUMN = "none"
"""Stands for the name of the optional `probability` column, to go without it."""

SIZE = "size"
"""Stands for the role of radius or mass, whichever the survey measures."""

KINDS = {
    "period": "time",
    "radius": "length",
    "mass": "mass",
    "probability": "share",
    "completeness": "share",
    "recovered": "",
}
"""Each role, and the kind of its unit."""

# Only names that can mean nothing else. A column of `probability` in a map could be the chance to
# transit, and one of `P` could be a probability.
_PLANET_NAMES = {
    "period": "per porb orbper orbitalperiod plorbper koiperiod injectedperiod iperiod "
    "injperiod periodinj pinj periods",
    "radius": "rp rpl prad planetradius plrad koiprad injectedradius injradius radiusinj "
    "rpinj radii",
    "mass": "msini mpsini masssini minimummass minmass planetmass plmsini plbmass plmass "
    "injectedmass injmass massinj injmsini masses",
    "probability": "planetprobability",
    "completeness": "detectionefficiency detectionprobability recoveryfraction recoveryrate",
    "recovered": "detected isrecovered found",
}
_STAR_NAMES = {
    "radius": "rstar stellarradius starradius strad koisrad rad",
    "mass": "mstar stellarmass starmass stmass koismass",
}
_PLANET_UNITS = {"period": "day", "radius": "earthRad", "mass": "earthMass"}
_STAR_UNITS = {"radius": "solRad", "mass": "solMass"}
AXIS_NAMES = ("plorbsmax", "koisma", "injau", "semimajoraxis", "sma", "axis", "au", "a")
LABELS = ("plname", "planetname", "kepoiname", "name", "planet", "koi", "toi")
HOST_NAMES: tuple[str, ...]
HOST_NAMES = ("kepid", "kic", "kicid", "tic", "ticid", "tid", "epic", "epicid", "hostname")
HOST_NAMES += (
    "host",
    "hostid",
    "star",
    "starname",
    "starid",
    "target",
    "targetid",
    "karmn",
    "sourceid",
)
STAR_LABELS = ("name", "id")
# The archives' columns can mean one thing only, and always have the same unit.
_ARCHIVE_NAME = re.compile(
    r"koi(period|prad|srad|smass)|pl(orbper|(rad|msini|b?mass)[ej])|st(rad|mass)|inj(period|msini)"
)
_FIXED_UNITS = {"koiprad": "earthRad", "injk": "m/s"}
_FALSE_POSITIVE = re.compile(r"(koi)?fpp(prob(ability)?)?|(fp|falsepositive)prob(ability)?")
_LETTERS = {"p": "period", "r": "radius", "m": "mass"}
_AXIS_WORD = re.compile(r"(bin|grid|mid|cent(re|er)|edge|val(ue)?)s?")
_ARCHIVE_ENDINGS = {"e": "earth", "j": "jupiter"}  # as in pl_rade and pl_bmassj
_BIN_ENDS: tuple[tuple[str, str], ...]
_BIN_ENDS = (("min", "max"), ("lo", "hi"), ("low", "high"), ("lower", "upper"), ("left", "right"))
_BIN_ENDS += (("start", "end"), ("start", "stop"), ("from", "to"), ("inner", "outer"))

KNOWN_NAMES = frozenset(
    " ".join([*KINDS, *_PLANET_NAMES.values(), *_STAR_NAMES.values(), *LABELS]).split()
)


class Question(InputError):
    """The files are ambiguous in a way that changes the result, so the user must choose.

    Args:
        sentence: What is ambiguous, and what to do about it.
        keyword: The argument of `load_survey` that settles it.
        example: An example of a value for that argument.
    """

    def __init__(self, sentence: str, keyword: str, example: str = "") -> None:
        self.sentence, self.keyword, self.example = sentence, keyword, example
        key, equals, value = example.partition("=")
        answer = repr({key: value}) if equals else repr(example) if example else "True"
        if keyword == "keep":
            answer = repr({key: value.split(",")})
        elif keyword == "star_mass":
            answer = example
        super().__init__(f"{sentence[:-1]}, as in {keyword}={answer}.")


class Heading(NamedTuple):
    """A column's name, the unit that its file gives it, and any `role` that its values show."""

    name: str
    unit: str
    role: str = ""


def roles_of(file: str, size: str) -> tuple[str, ...]:
    """The roles of the columns in `file`, for a survey whose `size` is "radius" or "mass"."""
    third = {"planets": "probability", "completeness": "completeness", "injections": "recovered"}
    return ("period", size, third[file]) if file in third else ("radius", "mass")


def named_for(file: str, role: str, headings: Sequence[Heading]) -> list[Heading]:
    """Those of the `headings` in `file` that could hold `role`, from the first group that has any.

    An archive's name beats a common word: beside `koi_prad`, a bare `radius` is the star's.
    """
    shown = (role, SIZE) if role in ("radius", "mass") else (role,)
    groups = [[each for each in headings if each.role in shown]]
    if file == "completeness":
        stems = {each: stem for each in headings if (stem := _lower_edge_of(each, headings))}
        groups.append([each for each, stem in stems.items() if _names(file, role, stem, "edge")])
    named = [each for each in headings if _names(file, role, name_key(each.name), each.unit)]
    archived = [each for each in named if _ARCHIVE_NAME.fullmatch(name_key(each.name))]
    in_earths = {name_key(each.name)[:-1] for each in archived if each.name[-1] in "eE"}
    groups.append([x for x in archived if name_key(x.name).removesuffix("j") not in in_earths])
    groups.append(named)
    if role == "period":
        if file == "completeness":
            groups.append([each for each, stem in stems.items() if _is_axis(stem)])
        groups.append([each for each in headings if _is_axis(name_key(each.name))])
    elif role == "probability":
        reliable = [x for x in headings if name_key(x.name) in ("reliability", "totalreliability")]
        groups.append([*reliable, *filter(is_false_positive_probability, headings)])
    elif (file, role) == ("injections", "mass"):
        groups.append([each for each in headings if name_key(each.name) == "injk"])
    return next(filter(None, groups), [])


def stated_unit(file: str, role: str, heading: Heading) -> str:
    """The unit that `file` states for `role`: in the metadata of `heading`, or by its name."""
    key = name_key(heading.name)
    if heading.unit or not KINDS[role]:
        return heading.unit if KINDS[role] else ""
    if heading.name.endswith("%"):
        return "%"
    if key in _FIXED_UNITS:
        return UNITS[_FIXED_UNITS[key]].label
    stems = [key, *(key.replace(low, "", 1) for low, _ in _BIN_ENDS if low in key)]
    if role == "period" and (any(map(_is_axis, stems)) or heading.name.lower().endswith("_au")):
        return "au"
    last_word = heading.name.replace(" ", "_").rpartition("_")[2]
    suffix = next(filter(None, (_unit_suffix(file, role, stem) for stem in stems)), "")
    unit = spelled_unit(suffix or last_word or key, KINDS[role])
    return UNITS[unit].label if unit and unit != "fraction" else ""


def has_usual_unit(heading: Heading) -> bool:
    """Whether `heading` is an archive's or a search code's, and so needs no stated unit."""
    return bool(_ARCHIVE_NAME.fullmatch(name_key(heading.name)))


def usual_unit(file: str, role: str) -> str:
    """The key in `UNITS` of the default unit for `role` in `file`."""
    return (_STAR_UNITS if file == "stars" else _PLANET_UNITS).get(role, "fraction")


def is_false_positive_probability(heading: Heading) -> bool:
    """Whether the name of `heading` says that it is the chance of *not* being a planet."""
    return bool(_FALSE_POSITIVE.fullmatch(name_key(heading.name)))


def other_edge(heading: Heading, headings: Sequence[Heading]) -> Heading | None:
    """Find in `headings` the other edge of `heading`'s bin, such as P_max for P_min."""
    key = name_key(heading.name)
    twins = {key.replace(*pair) for ends in _BIN_ENDS for pair in (ends, ends[::-1])} - {key}
    return next((each for each in headings if name_key(each.name) in twins), None)


def _lower_edge_of(heading: Heading, headings: Sequence[Heading]) -> str:
    """What `heading` is the lower edge of, such as "p" for P_min beside P_max, or ""."""
    key = name_key(heading.name)
    for low, high in _BIN_ENDS:
        if low in key and any(name_key(x.name) == key.replace(low, high) for x in headings):
            return key.replace(low, "", 1)
    return ""


def _names(file: str, role: str, key: str, unit: str) -> bool:
    """Whether the `name_key` `key` names `role`. A letter does with a `unit`, or as an "edge"."""
    if file != "stars" and _LETTERS.get(key[:1]) == role:
        found = spelled_unit(key[1:] or unit, KINDS[role]) if len(key) != 2 else None
        if (found and not found.startswith("sol")) or (unit == "edge" and len(key) == 1):
            return True
    return _unit_suffix(file, role, key) is not None


def _is_axis(key: str) -> bool:
    """Whether the `name_key` `key` names a semi-major axis."""
    key = _AXIS_WORD.sub("", key)
    return key in AXIS_NAMES or key.removesuffix("au") in AXIS_NAMES


def _unit_suffix(file: str, role: str, key: str) -> str | None:
    """What follows a usual name for this role in `key`, if that is a unit or nothing."""
    usual = _STAR_NAMES if file == "stars" else _PLANET_NAMES
    for stem in (role, *usual[role].split()):
        if key.startswith(stem):
            rest = key.removeprefix(stem)
            rest = _AXIS_WORD.sub("", rest) if file == "completeness" else rest
            rest = _ARCHIVE_ENDINGS.get(rest, rest) if stem.startswith("pl") else rest
            if not rest or (KINDS[role] and spelled_unit(rest, KINDS[role])):
                return rest
    return None


@dataclass(frozen=True)
class Answers:
    """The user's columns and units, each by "ROLE" or by "FILE:ROLE".

    A bare role is about planets, so it applies to every file but that of the stars. `keep` has the
    values that mark planets, by column of their table.
    """

    columns: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    keep: Mapping[str, Collection[str]] = field(default_factory=dict)

    def check(self, files: Sequence[str], size: str) -> None:
        """Refuse an answer that has no role in `files`, whose planets are measured by `size`."""
        possible = {f"{file}:{role}" for file in files for role in roles_of(file, size)}
        possible |= {key.partition(":")[2] for key in possible if not key.startswith("stars:")}
        for key in (*self.columns, *self.units):
            if key not in possible:
                raise InputError(
                    f"“{str(key)[:60]}” is not a role in this survey. Its roles are "
                    f"{', '.join(sorted(possible, key=lambda each: (':' in each, each)))}."
                )

    def unit(self, file: str, role: str) -> str:
        """The unit that the user chose for `role` in `file`, or "" if there is none."""
        shared = "" if file == "stars" else self.units.get(role, "")
        return str(self.units.get(f"{file}:{role}", shared))

    def column(self, file: str, role: str, headings: Sequence[Heading]) -> Heading | None:
        """Choose the column for `role` among the `headings` of `file`, or raise a `Question`.

        The result is `None` if the optional probability has no column. A column name that was given
        for all files is used only in those that have such a column.
        """
        own = self.columns.get(f"{file}:{role}")
        name = own or (None if file == "stars" else self.columns.get(role))
        found = with_name(name, headings) if name else []
        if role == "probability" and name == NO_COLUMN and not found:
            return None
        listed = ", ".join(each.name for each in headings[:30]) + ", …" * (len(headings) > 30)
        if own and not found:
            raise InputError(f"It has no column called {own[:60]}. Its columns are {listed}.")
        found = found or named_for(file, role, headings)
        if len(found) > 1:
            raise Question(
                f"Both {found[0].name} and {found[1].name} could be the {role}: choose one.",
                "columns",
                f"{file}:{role}={found[0].name}",
            )
        if not found and role != "probability":
            raise Question(
                f"No column is called {name or role} among {listed}: choose the column to use.",
                "columns",
                f"{file}:{role}=NAME",
            )
        return found[0] if found else None


def with_name(name: str, headings: Sequence[Heading]) -> list[Heading]:
    """The `headings` called `name`. Case and punctuation matter only if there is an exact match."""
    exact = [each for each in headings if each.name == name]
    return exact or [each for each in headings if name_key(each.name) == name_key(name) != ""]
