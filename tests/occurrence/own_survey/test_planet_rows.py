"""Only planets of the searched stars are counted, and each of them once."""

import numpy as np
import pandas as pd
import pytest
from support.own_files import csv, grid, planets

from occurrence import InputError
from occurrence.own_survey import Question, load_survey

NAMES = [f"X-{n} b" for n in range(10)]
TEN = planets(10).assign(pl_name=NAMES)


def load(found, stars=200, **answers):
    usual = {"method": "transit", "geometry": "included", "completeness": grid(0.01)}
    return load_survey(csv(found), stars=stars, **usual | answers)


def counted(found, **answers):
    return [NAMES.index(name) for name in load(found, **answers).catalogue.name]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"koi_disposition": ["CONFIRMED", "CANDIDATE", "FALSE POSITIVE"]}, [0, 1]),
        (
            {
                "koi_disposition": ["CONFIRMED", "CONFIRMED", "FALSE POSITIVE"],
                "koi_pdisposition": ["CANDIDATE", "FALSE POSITIVE", "CANDIDATE"],
                "koi_fpflag_nt": [0, 1, 0],
                "koi_vet_stat": ["Done", "Active", "Done"],
            },
            [0],
        ),
        ({"tfopwg_disp": ["PC", "CP", "KP", "APC", "FP", "FA", ""]}, [0, 1, 2, 3, 6]),
        (
            {
                "TFOPWG Disposition": ["KP", "", "", "FP"],
                "TESS Disposition": ["EB", "EB", "PC", "PC"],
            },
            [0, 2],
        ),
        ({"disposition": ["CONFIRMED", "REFUTED", "FALSE POSITIVE [CANDIDATE]"]}, [0]),
        ({"status": ["confirmed", "Candidate"], "ttv_flag": [0, 1]}, [0, 1]),
    ],
)
def test_the_archives_dispositions_are_known(columns, expected):
    rows = len(next(iter(columns.values())))
    assert counted(TEN[:rows].assign(**columns)) == expected


def test_what_is_left_out_is_a_count_and_a_few_examples():
    many = planets(2000).assign(koi_disposition="FALSE POSITIVE", pl_name=lambda x: x.index)
    many.loc[0, "radius"] = 0  # which is refused in a planet
    survey = load(pd.concat([many, TEN.assign(koi_disposition="CONFIRMED")]))
    assert list(map(str, survey.not_counted())) == [
        "2,000 rows where koi_disposition is FALSE POSITIVE (0, 1, 2, …)"
    ]


def test_the_default_row_stands_for_a_planet():
    others = TEN.assign(period=TEN.period * 1.001, default_flag=0)
    survey = load(pd.concat([others, TEN[1:].assign(default_flag=1)]))
    assert survey.catalogue.period == pytest.approx([others.period[0], *TEN.period[1:]])


@pytest.mark.parametrize(
    ("column", "yes", "no"),
    [
        ("status", "K", "A"),
        ("koi_disposition", "CANDIDATE", "NOT DISPOSITIONED"),
        ("is_fp", "0", "1"),
        ("planet", "yes", "no"),
        ("notes", "blank", "False positive"),
    ],
)
def test_any_other_status_is_asked(column, yes, no):
    found = TEN.assign(**{column: [yes.replace("blank", "")] * 7 + [no] * 3})
    with pytest.raises(Question, match=rf"{column} looks like a status.* \(7\), {no} \(3\)"):
        load(found)
    assert counted(found, keep={column: [yes.lower()]}) == list(range(7))
    assert len(counted(found, keep={column: "all"})) == 10
    with pytest.raises(InputError, match="No row has “slip”"):
        load(found, keep={column: [yes, "slip"]})


@pytest.mark.parametrize(
    ("column", "yes", "no"),
    [
        ("passed_vetting", "True", "False"),
        ("inSampleAfterVetting", "1", "0"),
        ("keep", "yes", "no"),
        ("grade", "A", "C"),
        ("second look", "fine", "rejected"),
        ("mine", "likely", "binary"),
    ],
)
def test_a_status_that_its_author_named_is_asked_too(column, yes, no):
    marked = TEN[:3].assign(**{column: [yes, no, yes]})
    with pytest.raises(Question, match="looks like a status"):
        load(marked)
    assert counted(marked, keep={column: [yes]}) == [0, 2]


def test_other_labels_and_scores_are_not_asked():
    labelled = TEN[:3].assign(multi=[True, False, True], field=list("NSN"), quality=[0.9, 0.2, 1])
    assert counted(labelled) == [0, 1, 2]


def test_another_row_stands_in_for_a_default_row_with_no_size():
    others = TEN[:2].assign(default_flag=0, radius=[3, 5])
    defaults = TEN[:3].assign(default_flag=1, radius=[None, 2, None])
    survey = load(pd.concat([others, defaults]))
    assert dict(zip(survey.catalogue.name, survey.catalogue.radius, strict=True)) == {
        NAMES[0]: 3,
        NAMES[1]: 2,
    }
    assert "For 1 planet, the default row" in survey.cautions[0]
    assert "blank for 1 of 3 planets" in survey.cautions[1]


def test_a_false_positive_among_free_remarks_is_left_out():
    found = planets(50).assign(remark=["false positive", *(f"seen {n} times" for n in range(49))])
    assert len(load(found).catalogue) == 49


def test_an_archives_column_beats_a_common_word_and_needs_no_unit():
    small = TEN.assign(radius=np.linspace(1, 1.4, 10))  # which would also fit Jupiter radii
    kois = small.rename(columns={"radius": "koi_prad"}).assign(radius=0.9)
    both = small.rename(columns={"radius": "pl_rade"}).assign(pl_radj=small.radius / 11.2)
    for found in (kois, both):
        assert load(found).catalogue.radius == pytest.approx(small.radius.to_numpy())


def test_a_false_positive_probability_is_used():
    found = TEN.assign(fpp_period=TEN.period, fpp_prob=0.1)
    survey = load(found)
    assert survey.catalogue.probability == pytest.approx([0.9] * 10) and not survey.cautions
    assert load(found, columns={"probability": "none"}).catalogue.probability.sum() == 10
    assert load(found.assign(probability=0.5)).catalogue.probability.sum() == 5
    assert load(TEN.assign(reliability=0.5)).catalogue.probability.sum() == 5
    with pytest.raises(Question, match="Both reliability and fpp_prob"):
        load(found.assign(reliability=0.5))


@pytest.mark.parametrize("label", ["pl_name", "name", "star", None])
def test_a_repeated_planet_counts_once_or_is_refused(label):
    found = planets(10).assign(**{label: NAMES} if label else {})
    assert len(load(pd.concat([found, found[3:4]])).catalogue) == 10
    if label:
        with pytest.raises(InputError, match=r"Line 5 and line 12 seem to be one planet \(X-3 b\)"):
            load(pd.concat([found, found[3:4].assign(period=lambda x: x.period * 1.0003)]))


def test_coincidences_and_a_stars_several_planets_are_no_repeats():
    random = np.random.default_rng(0)
    many = pd.DataFrame({"period": 100 ** random.random(5000), "radius": 16 ** random.random(5000)})
    assert many.round(1).duplicated().any()
    for found in (
        many.round(1),
        many.assign(star=many.index // 30),
        many.assign(planet="b"),
        planets().assign(name="HD 1"),
    ):
        assert len(load(found).catalogue) == len(found)


def test_hosts_that_are_not_among_the_stars():
    stars = pd.DataFrame({"kepid": range(100, 107), "name": [f"hd{n}" for n in range(7)]})
    numbered = TEN.assign(KIC=[f"KIC 00{100 + n}" for n in range(10)])
    assert counted(numbered, stars=stars) == list(range(7))
    named = TEN.assign(hostname=[f"HD {n}" for n in range(10)])
    with pytest.raises(Question, match=r"3 planets of 10.*HD 7, HD 8, HD 9"):
        load(named, stars)
    assert counted(named, stars=stars, other_hosts="omit") == list(range(7))
    assert len(counted(named, stars=stars.reindex(range(20)), other_hosts="count")) == 10
    with pytest.raises(InputError, match="10 hosts, but only 7"):
        load(named, 7)


@pytest.mark.parametrize(
    ("stars", "cause"),
    [
        (csv(grid(size="mass").rename(columns={"completeness": "probability"})), "column period"),
        (csv(TEN.rename(columns={"radius": "pl_rade"}).assign(kepid=TEN.index)), "column period"),
        (b"name,Msini\nb,3\nc,5\n", "column Msini"),
        (grid().to_csv(index=False, header=False).encode(), "not look like a table of stars"),
        (b"HD 1\nHD 2\nHD 3\n", "Put a header"),
        (b"kepid,teff\n1,5000\n2,5100\n1,5050\n", "Line 2 and line 4 are both the star 1"),
    ],
    ids=range(6),
)
def test_not_every_table_passes_as_the_stars(stars, cause):
    with pytest.raises(InputError, match=cause):
        load(TEN, stars)


@pytest.mark.parametrize(
    "text", [b"name\nHD 1\nHD 2\n", b"7\n9\n", b"```\nID,Prot\n1,25\n2,12\n```"]
)
def test_a_plain_list_of_stars_is_counted(text):
    assert load(TEN, text).stars == 2
