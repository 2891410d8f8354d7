import csv
import io

import numpy as np

from occurrence_app.text.tables import csv_pieces


def test_columns_of_every_kind_are_written_as_the_csv_module_writes_them():
    columns = {
        "whole": [12_345_678_901_234, -1],
        "real": [1 / 3, np.inf],
        "blank": [np.nan, 2.5e-12],
        "flag": [True, False],
        "text": ['5% of "a, b"\n', ""],
        "mixed": np.array([None, 1.0], dtype=object),
    }
    expected = io.StringIO()
    csv.writer(expected).writerows(
        [
            columns,
            [12_345_678_901_234, "0.3333333333", "", True, columns["text"][0], None],
            [-1, "inf", "2.5e-12", False, "", 1.0],
        ]
    )
    assert "".join(csv_pieces(columns)) == "\N{BYTE ORDER MARK}" + expected.getvalue()
