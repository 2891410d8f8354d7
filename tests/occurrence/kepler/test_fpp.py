import io
import pickle
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from occurrence.errors import InputError
from occurrence.kepler import LARGEST_FPP_BYTES, FppTable, read_fpp

HEADER = "kepoi_name,fpp_prob\n"
PLAIN = HEADER + "K00001.01,0.25\nK00755.01,1.5e-03\n"
TABLE = FppTable(("K00001.01", "K00755.01"), (0.25, 0.0015))

SPELLINGS = {
    "plain": PLAIN,
    "byte-order mark": "\ufeff" + PLAIN,
    "windows": PLAIN.replace("\n", "\r\n"),
    "old mac": PLAIN.replace("\n", "\r"),
    "tabs": PLAIN.replace(",", "\t"),
    "aligned": PLAIN.replace(",", "   "),
    "spaces": PLAIN.replace(",", " , "),
    "upper case": PLAIN.upper(),
    "lower case": PLAIN.lower(),
    "decimal commas": PLAIN.replace(",", ";").replace("0.25", "0,250").replace("1.5", "1,5"),
    "quoted": '"kepoi_name","fpp_prob"\n"K00001.01","0,25"\n"K00755.01","0,0015"',
    "percentages": HEADER + "K00001.01,25%\nK00755.01,0.15 %",
    "comments": "# COLUMN kepoi_name: KOI Name\n# kepoi_name and fpp_prob\n#\n" + PLAIN + "# end",
    "mangled comments": '"# By the archive, today",,\n# COLUMN,fpp_prob:,\n#,,\n' + PLAIN,
    "commented header": "# " + PLAIN,
    "title and total": "KOI FPP table\nKOI,,\n\nsep=,\n" + PLAIN + "Total,0.2515\n",
    "empty rows": PLAIN.replace("\n", "\n,\n\n"),
    "other order": "fpp,note,KOI Name\n0.0015,é,KOI-755.01\n0.25,,1.01\n",
    "same twice": PLAIN + PLAIN + "K00001.01,2.5e-1\nK00755.01,\n",
    "long footer": PLAIN + "Made with a, b, and c\n",
    "percent in the header": "kepoi_name,fpp_prob (%)\nK00001.01,25\nK00755.01,0.15",
    "blanks": PLAIN + "K00756.01,\nK00756.02,NaN\nK00756.03\nK00835.01,#N/A\n",
    "not in the catalogue": PLAIN + "K09999.01,0.5\n",
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_same_table(text):
    assert read_fpp(text.encode()) == TABLE


@pytest.mark.parametrize("name", ["fpp.csv", "fpp.tbl", "fpp.vot", "fpp-unicode.txt"])
def test_the_archives_formats_and_unicode_text(name):
    data = (Path(__file__).parent / "fixtures" / name).read_bytes()
    assert read_fpp(data) == FppTable(("K00070.01", "K00070.02", "K00084.01"), (0.9, 0.25, 0.5))


def test_a_note_in_another_encoding_does_no_harm():
    assert read_fpp(SPELLINGS["other order"].encode("cp1252")) == TABLE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("a,b\n1,2", "no column called kepoi_name or fpp_prob"),
        ("kepoi_name,score\nK00001.01,1", "no column called fpp_prob"),
        ("kepid,fpp_prob\n1,0.5", "no column called kepoi_name;"),
        ("kepoi_name,fpp_prob,fpp_prob\nK00001.01,0,1", "two columns called fpp_prob"),
        (HEADER, "No row gives a probability"),
        (HEADER + "K09999.01,0.5", "No row gives a probability"),
        (PLAIN + "K00756.01,1.2", "Line 4, K00756.01: the probability 1.2 is outside 0–1"),
        (PLAIN + "K09999.01,-0.1", "outside 0–1"),
        (PLAIN + "K00756.01,high", "“high” is not a number"),
        (PLAIN + "K00756.01,inf", "not a number"),
        (PLAIN + "k1.01,0.3", "K00001.01 appears twice.*0.25 on line 2 and 0.3 on line 4"),
        (PLAIN + "K00756.01,0,95", "Line 4 has more cells"),
        ("kepoi_name,fpp_prob,note\nK00001.01,0,95,\n", "Line 2 has more cells"),
        (PLAIN + 'K00756.01,"0.1\nK00756.02,0.2\n', "line 4 is not valid CSV"),
    ],
)
def test_a_bad_file_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_fpp(text.encode())


def test_other_kinds_of_file():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    for data, cause in [
        (workbook.getvalue(), "Excel workbook, but is damaged"),
        (PLAIN.encode("utf-16-le"), "UTF-8"),
        (PLAIN.encode().ljust(LARGEST_FPP_BYTES + 1), "larger than 20 MB"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_fpp(data)


@pytest.mark.parametrize(
    "columns", [(("K09999.01",), (0.5,)), (("K00001.01",), (2,)), (("K00001.01",), ())]
)
def test_a_table_made_in_python_is_checked_too(columns):
    with pytest.raises(InputError):
        FppTable(*columns)


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(st.floats(0, 1), st.floats(0, 1))
def test_a_table_survives_text_and_pickling(first, second):
    table = FppTable(TABLE.names, (first, second))
    assert FppTable.from_csv(table.to_csv()) == table
    assert {table, read_fpp(table.to_csv().encode()), pickle.loads(pickle.dumps(table))} == {table}


@settings(derandomize=True, deadline=None, database=None)
@given(st.text('K01.,;"#%\n\r\0 e-', max_size=30), st.integers(0, len(PLAIN)))
def test_a_damaged_file_is_read_or_refused(damage, place):
    try:
        table = read_fpp((PLAIN[:place] + damage + PLAIN[place:]).encode())
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert read_fpp(table.to_csv().encode()) == table


def test_the_archives_file_before_and_after_a_spreadsheet(reference):
    path = reference / "dr25_koi_fpp.csv"
    table, frame = read_fpp(path.read_bytes()), pd.read_csv(path, comment="#")
    assert len(table) == 2454 and len(table.to_csv()) < 50_000
    assert table.values == pytest.approx(frame.set_index("kepoi_name").fpp_prob[list(table.names)])
    comments = "".join(f"{line};;;;\r\n" for line in path.read_text().splitlines()[:8])
    rows = frame.to_csv(sep=";", decimal=",", index=False, float_format="%.2E")
    assert read_fpp((comments + rows).encode("utf-8-sig")) == table
