import base64
import json
import re
import tempfile

import numpy as np
import pandas as pd
import pytest
from support.own_files import csv, grid, planets
from support.tab import NONSENSE, Tab

from occurrence_app.components.arrival import LARGEST_KEPT

PIECE = 200_000


def piece(tab, file, content, offset, name=None, size=None):
    data = base64.b64encode(content[offset : offset + PIECE]).decode()
    sent = {"name": name or f"{file}.csv", "size": size or len(content), "offset": offset}
    return tab.do("upload_piece", file=file, data=data, **sent)


def settle(tab):
    return tab.wait_for(lambda: not any(each.active for each in tab.page.loader.tickets.values()))


def send(tab, file, content, name=None):
    for offset in range(0, len(content), PIECE):
        piece(tab, file, content, offset, name)
    return settle(tab)


def choose(tab, menu, title):
    picker = tab.page.pickers()[menu]
    picker.choose(next(key for key, text in picker.options.items() if text == title))
    return tab.do("refresh")


def analyse(tab):
    return settle(tab.do("analyse_files"))


FOUND = planets(size="M").assign(name="=1+1")
FOUND.loc[39, "period"] = 5000
FILES = {"planets": csv(FOUND), "completeness": csv(grid(50, "mass", sizes=(1, 64)))}


@pytest.fixture(scope="module")
def stores():
    """Those of a tab that has been asked for each answer, and has given it."""
    tab = Tab("page=survey")
    assert analyse(tab).text("problem-survey") == "Choose a table of planets."
    for file, content in FILES.items():
        send(tab, file, content)
    tab.set(method="rv", star_count=200)
    assert "in percent" in analyse(tab).text("problem-survey")
    choose(tab, "completeness_completeness_unit", "percent")
    assert "No column is called mass" in analyse(tab).text("problem-survey")
    analyse(choose(tab, "planets_mass", "M"))
    return tab.stores


@pytest.fixture
def tab(stores):
    return Tab("page=survey&mass_max=16", **stores)


def test_every_view_speaks_of_masses_and_its_snippet_runs(tab, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for file, content in FILES.items():
        (tmp_path / f"{file}.csv").write_bytes(content)
    assert (tab.text("candidates"), tab.text("exposure")) == ("39", "100")
    for view in ("rate", "map", "table", "fit"):
        tab.do("show_view", view=view)
        labels = [x.label for d in tab.drawings.values() for x in (d.plot.x, d.plot.y) if x]
        words = " ".join([tab.words, *labels]).replace("defined by radius", "")
        assert not re.search("[Rr]adi(us|i)|R⊕|Kepler's", words) and not NONSENSE.search(words)
        exec(tab.page.snippet(), {})
        assert "radius" not in tab.download("download_data")[1].splitlines()[0]
    assert "candidates 39" in capsys.readouterr().out
    tab.set(model="broken-power-law")
    assert "Mass (M⊕)" in tab.words


def test_the_files_view_lists_columns_and_planets_and_names_stay_text(tab):
    assert "1 planet of your table could not be counted" in tab.text("survey-cautions")
    assert "'=1+1" in tab.download("download_data")[1]
    tab.do("show_view", view="files")
    assert "Planets: mass M Earth masses, by default" in tab.text("taken")
    assert "outside the map" in tab.text("listed")
    assert "'=1+1,5000" in tab.download("download_listed")[1]


def test_a_reload_keeps_the_survey_and_nobody_else_sees_it(tab):
    assert "mass_max=16" in tab.link and tab.reloaded().html == tab.html
    other = Tab(tab.link)
    assert other.text("missing-survey") and other.text("candidates") is None
    assert other.link == tab.link
    again = tab.do("show_view", view="files").reloaded()
    assert analyse(again.set(star_count=400)).text("exposure") == "200"


def test_a_bad_file_changes_nothing(tab):
    before = tab.do("show_view", view="files").stores["tab"].copy()
    send(tab, "planets", b"PK\x03\x04", "book.xlsx")
    assert "book.xlsx: This looks like a workbook" in tab.text("problem-planets")
    piece(tab, "injections", b"", 0, size=60_000_000)
    assert "limit of 50 MB" in tab.text("problem-injections")
    assert tab.stores["tab"] == before
    analyse(send(tab, "planets", b"period,mass\n1,x\n"))
    assert "Line 2, column mass" in tab.text("problem-survey")
    assert tab.do("show_view", view="rate").text("candidates") == "39"


def test_a_large_file_waits_on_disk_until_the_page_closes(tab, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    large = FILES["completeness"] + b"\n" * LARGEST_KEPT
    piece(tab.do("show_view", view="files"), "completeness", large, 0)
    assert 'data-receiving="completeness"' in tab.html and len(list(tmp_path.iterdir())) == 1
    piece(tab.do("cancel_reading", step="completeness"), "completeness", large, PIECE)
    assert "data-receiving" not in tab.html and not list(tmp_path.iterdir())
    analyse(send(tab, "completeness", large))
    assert tab.text("exposure") == "100" and sum(map(len, tab.stores["tab"].values())) < 400_000
    tab.session.close()
    assert not list(tmp_path.iterdir())
    again = tab.reloaded()
    assert again.text("exposure") == "100"
    assert "again" in analyse(again.do("show_view", view="files")).text("problem-survey")


def test_a_drag_stops_at_the_edge_of_the_map(tab):
    tab.do("drag_region", left=0.01, right=10, bottom=2, top=1e5)
    assert not tab.page.controls.problems and tab.page.result.exposure == pytest.approx(100)


def test_damaged_storage_leaves_a_working_page(stores):
    tab = Tab("page=survey", tab=dict.fromkeys(stores["tab"], '{"files": 1}'))
    assert "damaged" in tab.notices and "Choose the planets" in tab.words


def test_the_labs_export_loads_and_gives_its_exposure():
    lab, tab = Tab("page=lab&radius_min=1.5"), Tab("page=survey&radius_min=1.5")
    for file in ("planets", "injections", "stars"):
        send(tab, file, lab.download("download_survey_file", file=file)[1].encode())
    assert "chance to transit" in analyse(tab.set(method="transit")).text("problem-survey")
    result = analyse(tab.set(geometry="missing")).page.result
    assert result.candidates == lab.page.result.detected
    assert result.exposure == pytest.approx(lab.page.result.exposure, rel=0.02)


def load_export(lab):
    tab = Tab("page=survey")
    for file in ("planets", "injections", "stars"):
        send(tab, file, lab.download("download_survey_file", file=file)[1].encode())
    return analyse(tab.set(method="transit").set(geometry="missing"))


def test_the_default_export_opens_on_a_rate_beside_the_truth_of_any_box():
    tab = load_export(Tab("page=lab"))
    assert "the rate is" in tab.text("verdict") and "largest region" in tab.text("about")
    assert "from planets.csv, injections.csv, stars.csv." in tab.text("about")
    assert tab.reloaded().text("verdict") == tab.text("verdict")
    assert "not measured" in tab.set(period_max=60).reloaded().text("verdict")
    tab.set(period_max=10, radius_min=2)  # 0.6 × ln 5 / ln 30 × ln 2 / ln (4 / 0.7)
    assert tab.text("truth").endswith("is 0.113.")
    assert tab.drawings["posterior"].layers["truth"]["x"] == [pytest.approx(0.1129, rel=1e-3)]


def test_an_export_does_not_give_away_a_hidden_truth():
    lab = Tab("page=lab&hide_truth=1")
    assert lab.page.hidden.truth
    assert "rate=" not in lab.download("download_survey_file", file="planets")[1]


def test_the_page_asks_which_rows_are_planets_and_remembers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = planets(size="mass").assign(status=["K", "A", "C", "K"] * 10, host=range(40))
    files = {
        "planets": csv(found),
        "completeness": csv(grid(0.5, "mass", sizes=(1, 64))),
        "stars": csv(pd.DataFrame({"name": range(4, 204)})),
    }
    tab = Tab("page=survey").set(method="rv", star_count=238)
    for file, content in files.items():
        send(tab, file, content)
        (tmp_path / f"{file}.csv").write_bytes(content)
    assert "number of stars is given as 238" in analyse(tab).text("problem-survey")
    assert "K (20), A (10), C (10)" in analyse(tab.set(star_count=0)).text("problem-survey")
    tab = tab.do("keep_value", status=0, value=0).do("keep_value", status=0, value=2).reloaded()
    assert "3 planets of 30" in analyse(tab).text("problem-survey")
    assert analyse(tab.set(other_hosts="omit")).text("candidates") == "27"
    exec(tab.page.snippet(), names := {})
    assert names["result"].candidates == 27
    listed = tab.reloaded().do("show_view", view="files").text("listed")
    assert "10 rows where status is A" in listed and "3 rows whose host" in listed


def test_several_files_of_injections_arrive_as_one():
    many = planets(600, "mass").assign(mass=lambda x: x.mass**2, recovered=lambda x: x.index % 2)
    parts = {"a.csv": csv(many[:200]), "b.csv": csv(many[200:].iloc[:, ::-1])}
    whole, sizes = b"".join(parts.values()), [[name, len(part)] for name, part in parts.items()]
    tab = send(Tab("page=survey"), "planets", csv(planets(size="mass_earth")))
    sent = {"name": "a.csv and 1 more", "size": len(whole), "offset": 0, "parts": json.dumps(sizes)}
    tab.do("upload_piece", file="injections", data=base64.b64encode(whole).decode(), **sent)
    assert "600 rows" in settle(tab).text("file-injections")
    tab = analyse(tab.set(method="rv", star_count=200).reloaded())
    assert tab.page.result.exposure == pytest.approx(100, rel=0.05)
    assert "injections=['a.csv', 'b.csv']" in tab.page.snippet()


def test_the_example_recovers_its_truth_in_every_view():
    tab = Tab("page=survey").do("open_survey", which="example")
    low, high = tab.page.result.estimate.interval
    assert low < tab.page.example.rate < high < 2 * low
    assert tab.do("show_view", view="fit").text("f0") and tab.reloaded().html == tab.html


def test_a_map_with_a_hole_gets_an_envelope_and_no_fit():
    tab, holed = Tab("page=survey"), grid(0.2, "mass", sizes=(1, 64)).query("not 9 < period < 35")
    send(send(tab, "planets", csv(planets(size="mass"))), "completeness", csv(holed))
    assert analyse(tab.set(method="rv", star_count=500)).text("envelope") is None
    tab.set(period_min=1, period_max=100)
    assert tab.text("envelope") and "uncalibrated" in tab.drawings["map"].layers
    assert "could not be counted" in tab.text("survey-cautions")
    for view in ("map", "table", "fit"):
        assert not NONSENSE.search(tab.do("show_view", view=view).words)
    assert "not known in part" in tab.text("no-fit")
    assert "completeness is not known" in tab.do("show_view", view="files").text("listed")


def test_why_a_file_was_refused_stays_on_the_page_until_another_takes_its_place():
    tab = Tab("page=survey")
    for file in ("planets", "injections"):
        send(tab, file, b"PK\x03\x04", "book.xlsx")
    assert "is damaged" in analyse(tab).text("problem-planets")
    send(tab, "completeness", FILES["completeness"])
    assert "problem-planets" in tab.html and "problem-injections" not in tab.html


def test_injections_that_name_no_star_are_asked_about():
    tried = planets(600).assign(recovered=lambda it: it.index % 2)
    stars = pd.DataFrame({"radius": np.linspace(0.5, 2, 5000), "mass": 1.0})
    tab = Tab("page=survey").set(method="transit", geometry="missing")
    for file, table in (("planets", planets()), ("injections", tried), ("stars", stars)):
        send(tab, file, csv(table))
    assert "name no star" in analyse(tab).text("problem-survey")
    assert analyse(tab.set(spread="even")).text("median")
    assert "spread='even'" in tab.page.snippet()
