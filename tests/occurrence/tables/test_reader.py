import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from astropy import units as u
from astropy.table import MaskedColumn, QTable
from astropy.table import Table as AstropyTable

from occurrence.errors import InputError
from occurrence.tables import LARGEST_FILE, MOST_ROWS, read_table, reading, table_of
from occurrence.tables.units import UNITS, unit_size

PLAIN = "name,period,radius\nb,1234.5,0.125\nc,3,\n"
VIZIER = (
    "#\n#   VizieR Astronomical Server\n#Column\tperiod\t(F9.3)\tOrbital period\t[ucd=time]\n\n"
    "name\tperiod\tradius\n \td\tRjup\n----\t------\t-----\n"
    "b   \t1234.5\t0.125\nc   \t   3.0\t     \n\n"
)
TEXTS = {
    "plain": PLAIN,
    "tabs with an empty first cell": "name\tperiod\tradius\n\t1234.5\t0.125\nc\t3\t\n",
    "German": "name;period;radius\nb;1.234,5;0,125\nc;3;\n",
    "thousands": 'name,period,radius\nb,"1,234.5",0.125\nc,3,NA\n',
    "title with a number": "Period and radius,2024,\n\n" + PLAIN,
    "cell of two lines": PLAIN.replace("b,", '"b\n“é”, ""x""",'),
    "spaces": "# name period radius\nb  1234.5 0.125\nc 3   nan\n",
    "trailing commas": "name,period,radius\nb,1234.5,0.125,\nc,3,,\n",
    "row of units": PLAIN.replace("\nb", "\n,days,R_Jup\nb"),
    "VizieR": VIZIER,
    "VizieR with semicolons": VIZIER.replace("\t", ";"),
    "VizieR with bars": VIZIER.replace("\t", "|"),
}


def assert_the_example(table):
    assert table.numbers("period").tolist() == [1234.5, 3]
    np.testing.assert_array_equal(table.numbers("radius"), [0.125, np.nan])


@pytest.mark.parametrize("known", [(), ("period", "radius")])
@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_text_tables(text, known):
    assert_the_example(read_table(text.encode(), known))


def example():
    radius = MaskedColumn([0.125, 7], mask=[False, True], unit=u.jupiterRad)
    return AstropyTable({"name": ["b", "c"], "period": [1234.5, 3] * u.day, "radius": radius})


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["ascii.ipac", "ascii.ecsv", "ascii.mrt", "votable", "binary2"])
def test_the_archives_formats_keep_their_units_and_blanks(kind):
    file = io.StringIO() if "." in kind else io.BytesIO()
    options = {"format": "votable", "tabledata_format": kind} if kind == "binary2" else {}
    example().write(file, **{"format": kind} | options)
    table = read_table(file.getvalue().encode() if "." in kind else file.getvalue())
    assert_the_example(table)
    assert unit_size(table.column("radius").unit, "length") == pytest.approx(11.209, rel=1e-4)


def test_tables_in_memory():
    frame = pd.DataFrame({"period": [1234.5, 3], "radius": pd.array([0.125, None])})
    for given in (example(), QTable(example()), frame, dict(example().columns)):
        assert_the_example(table_of(given))


@pytest.mark.parametrize(
    "text",
    [
        VIZIER,
        TEXTS["row of units"],
        "period,radius [Rjup]\n1,2\n",
        "# COLUMN radius:   Planet Radius [Jupiter Radius]\n#\nperiod,radius\n1,2\n",
    ],
)
def test_a_unit_is_found_wherever_it_stands(text):
    assert unit_size(read_table(text.encode()).columns[-1].unit, "length") > 11


def test_the_units_have_astropys_sizes():
    bases = {"time": u.day, "length": u.earthRad, "mass": u.earthMass}
    for key, unit in UNITS.items():
        if unit.kind in bases:
            assert unit.size == pytest.approx(u.Unit(key).to(bases[unit.kind]))
    assert unit_size("km", "length") == pytest.approx(1 / 6378.1)
    assert [unit_size(text, "time") for text in ("dex(d)", "[d]", "km", "?")] == [None] * 4


def votable(inside):
    return f'<VOTABLE><RESOURCE><TABLE><FIELD name="period" datatype="double"/>{inside}'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name;period\nb;1,234\nc;12\n", "Line 2, column period: “1,234” could mean 1.234 or 1234"),
        ("name,period\n\n#\nb,<5\n", "Line 4, column period: “<5” is not a number"),
        ("name period radius\nb 1 2\nc 2\nd 1 2\n", "Line 3 has fewer cells"),
        ("period,radius\n1,2\n#DIV/0!,2\n", "Line 3, column period: “#DIV/0!” is not a number"),
        ("1,2\n3,4\n", "no column called period"),
        ("<html><body>Not found", "web page"),
        ("# %ECSV 1.0\nperiod\n1\n", "ECSV table, but is damaged"),
        (votable("<DATA><TABLEDATA><TR>"), "VOTable, but is damaged"),
        (votable('<DATA><BINARY><STREAM href="rows.bin"/>'), "rows in another file"),
        ("period\n" + "1\n" * (MOST_ROWS + 1), "limit of 1,000,000 rows"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_table_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_table(text.encode()).numbers("period")


def test_a_file_over_the_limit_is_refused_unread():
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_table(bytes(LARGEST_FILE + 1))


def test_a_long_table_reports_progress_and_joins_its_batches():
    data = b"a;b\n" + b"1;2\n" * 160_000 + b"1,5;\n"
    shares = list(reading(data))
    assert len(shares) == 3 and shares == sorted(shares)
    assert read_table(data).numbers("a").sum() == 160_001.5


def test_a_name_made_of_digits_and_underscores_stays_text():
    table = read_table(b"name,period\n2019_01,3\n2019_02,4\n")
    assert table.column("name").texts.tolist() == ["2019_01", "2019_02"]


def test_a_quoted_cell_keeps_lines_that_look_like_comments():
    table = read_table(b'name,period\n"b\n#2",3\n# c,5\nd,4\n', ("name", "period"))
    assert table.column("name").texts.tolist() == ["b #2", "d"]
    assert table.places.tolist() == [2, 5]


def test_the_app_reads_csv_without_waiting_for_astropy_to_load():
    code = (
        "import sys, occurrence_app.pages; from occurrence.tables import read_table; "
        "read_table(b'a,b\\n1,2'); sys.exit('astropy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
