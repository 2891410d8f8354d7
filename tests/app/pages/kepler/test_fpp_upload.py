import base64
from pathlib import Path

import pytest
from support.tab import Tab

from occurrence.kepler import analyse_kepler, read_fpp

PAPER_BOX = analyse_kepler()
NAMES = PAPER_BOX.catalogue.name[PAPER_BOX.in_region][:40]
TABLE = ("kepoi_name,fpp_prob\n" + "".join(f"{name},0.9\n" for name in NAMES)).encode()
ARCHIVE = Path(__file__).resolve().parents[5] / "shared" / "reference" / "dr25_koi_fpp.csv"


def send(tab, content, name="mine.csv", start=0, end=None):
    data = base64.b64encode(content[start:end]).decode()
    return tab.do("upload_fpp", name=name, size=len(content), offset=start, data=data)


def load(tab, content=TABLE, name="mine.csv"):
    send(tab, content, name)
    return tab.wait_for(lambda: not (tab.page.fpp.ticket and tab.page.fpp.ticket.active))


@pytest.fixture
def tab():
    return load(Tab("page=kepler"))


def test_a_table_changes_the_rate_and_the_page_counts_its_matches(tab):
    expected = analyse_kepler(fpp=read_fpp(TABLE)).estimate.median
    assert float(tab.text("median")) == pytest.approx(expected, abs=0.005)
    assert expected < 0.85 * PAPER_BOX.estimate.median
    assert "matched 40 of 1,984" in tab.text("fpp-matched")
    assert "your FPP table" in tab.text("probability-note")
    assert "Only full reliability" in tab.set(reliability="none").text("fpp-matched")


@pytest.mark.skipif(not ARCHIVE.exists(), reason="../shared/reference is absent")
def test_the_archives_own_file_loads_and_survives_a_reload():
    tab = load(Tab("page=kepler"), ARCHIVE.read_bytes())
    assert "matched 1,984 of 1,984" in tab.text("fpp-matched")
    assert tab.reloaded().words == tab.words


def test_an_upload_survives_a_reload_and_nobody_else_sees_it(tab):
    assert tab.reloaded().words == tab.words
    other = Tab("page=kepler")
    assert other.text("median") != tab.text("median")
    assert "mine.csv" not in other.html


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"kepoi_name,score\nK00001.01,0.5\n", "fpp_prob"),
        (TABLE.replace(b"0.9", b"1.9"), "outside 0–1"),
        (TABLE + f"{NAMES[0]},0.1\n".encode(), "twice"),
    ],
    ids=["column", "range", "duplicate"],
)
def test_a_bad_file_is_named_with_its_cause_and_changes_nothing(tab, content, cause):
    before = tab.link, tab.text("median"), dict(tab.stores["tab"])
    load(tab, content, "bad.csv")
    assert "bad.csv" in tab.notices
    assert cause in tab.notices
    assert (tab.link, tab.text("median"), tab.stores["tab"]) == before


def test_a_file_over_the_limit_is_refused(tab):
    tab.do("upload_fpp", name="big.csv", size=20_000_001, offset=0, data="")
    assert "20 MB" in tab.notices
    assert "mine.csv" in tab.text("fpp-matched")


@pytest.mark.parametrize("view", ["", "&view=fit&abc=1"])
def test_a_link_that_needs_a_missing_table_shows_no_number(tab, view):
    stranger = Tab(tab.link + view)
    assert stranger.text("missing-table")
    assert stranger.text("candidates") is stranger.page.snippet() is stranger.page.table() is None
    assert not stranger.drawings
    export = stranger.do("show_dialog", name="export").words
    assert "Load the table of false-positive probabilities first" in export
    assert "give away" not in export
    assert stranger.do("run_abc").page.fitting.abc.ticket is None
    assert stranger.reloaded().text("missing-table")
    assert stranger.do("drop_fpp").text("candidates") == "103"
    assert "fpp=" not in stranger.link


def test_the_missing_table_is_recognised_by_its_values(tab):
    same = load(Tab(tab.link), TABLE.replace(b",", b";"), "renamed.csv")
    assert (same.link, same.text("median"), same.notices) == (tab.link, tab.text("median"), "")
    assert "not the table" in load(Tab(tab.link), TABLE.replace(b"0.9", b"0.8")).notices


def test_a_table_can_be_put_aside_and_used_again(tab):
    link, median = tab.link, tab.text("median")
    assert tab.set(fpp_source="approximation").text("median") == Tab("page=kepler").text("median")
    assert "mine.csv" in tab.text("fpp-unused")
    again = tab.reloaded().set(fpp_source="table")
    assert (again.link, again.text("median")) == (link, median)


def test_the_table_cannot_be_chosen_before_one_is_loaded():
    tab = Tab("page=kepler")
    assert "fpp_source" not in tab.session.slots
    assert "Load a table" in tab.set(fpp_source="table").notices


def test_damaged_storage_counts_as_a_missing_table(tab):
    assert Tab(tab.link, tab=dict.fromkeys(tab.stores["tab"], "\ud800")).text("missing-table")


def test_a_files_name_stays_text_and_the_snippet_reads_that_file(tmp_path, monkeypatch, capsys):
    name = "<img src=x>'); raise SystemExit #.csv"
    tab = load(Tab("page=kepler"), name=name).do("show_dialog", name="share")
    assert "<img" not in tab.html
    assert "does not carry" in tab.words
    (tmp_path / name).write_bytes(TABLE)
    monkeypatch.chdir(tmp_path)
    exec(tab.page.snippet(), {})
    assert f"median {tab.page.result.estimate.median}" in capsys.readouterr().out


def test_a_large_table_comes_in_pieces_and_leaves_no_file_behind(tab, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    large, other = b"#" + b" " * 400_000 + b"\n" + TABLE, Tab("page=kepler")
    assert "data-receiving" in send(other, large, end=300_000).html
    assert len(list(tmp_path.iterdir())) == 1
    send(other, large, start=300_000).wait_for(lambda: not other.page.fpp.ticket.active)
    assert (other.link, other.text("median")) == (tab.link, tab.text("median"))
    assert not list(tmp_path.iterdir())


def test_a_cancelled_upload_is_never_used():
    tab = send(Tab("page=kepler"), TABLE).do("cancel_fpp").do("refresh")
    assert (tab.link, tab.notices, tab.stores["tab"]) == ("?page=kepler", "", {})


def test_a_link_from_the_first_release_still_matches_its_file():
    """That release gave this fingerprint, from the G and K dwarfs' rows alone."""
    content = b"kepoi_name,fpp_prob\n" + b"".join(b"K%05d.01,0.5\n" % n for n in range(1, 400))
    tab = load(Tab("page=kepler&fpp=bfccab014e"), content)
    assert tab.text("median") and not tab.notices and "bfccab014e" not in tab.link
    assert Tab("page=kepler&fpp=bfccab014e", **tab.stores).text("median") == tab.text("median")
