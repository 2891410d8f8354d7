"""What the projector says when votes cannot be stored."""

import sqlite3

import pytest
from support.rooms import Lecturer, shows

from occurrence_app.rooms import store, tally, watcher
from occurrence_app.rooms.store import rooms_file

CHOICE = "question=share-that-transit"


@pytest.fixture
def lecturer(tmp_path, monkeypatch):
    monkeypatch.setenv("OCCURRENCE_LAB_DATA", str(tmp_path))
    monkeypatch.setattr(watcher, "_RETRY_AFTER", 0.05)
    lecturer = Lecturer(CHOICE)
    yield lecturer
    lecturer.session.close()


def allow_pages(lecturer, pages):
    """SQLite's own limit, at which it fails just as it does on a full disk."""

    def limit(store):
        store._db.execute("DELETE FROM trial")
        store._db.execute("CREATE TABLE IF NOT EXISTS ballast (filler BLOB)")
        while store._one("PRAGMA freelist_count"):
            store._db.execute("INSERT INTO ballast VALUES (zeroblob(3000))")
        store._one(f"PRAGMA max_page_count = {pages}")

    lecturer.session.host._watch.submit(limit).result()


def test_a_full_disk_is_named_before_a_vote_fails_and_the_results_can_still_be_saved(lecturer):
    phone = lecturer.open_room().phone().vote(0)
    allow_pages(lecturer, 1)
    shows(lecturer, lambda: "disk is full" in (lecturer.text("store-problem") or ""))
    assert "A. 1 in 200" in lecturer.results()
    allow_pages(lecturer, 10_000)
    shows(lecturer, lambda: lecturer.text("store-problem") is None)
    assert "Counted: B" in phone.vote(1).text("receipt")
    phone.session.close()


def test_a_file_that_is_damaged_during_a_vote_is_named_and_hands_take_over(lecturer):
    lecturer.open_room()
    with sqlite3.connect(rooms_file()) as other:
        other.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE junk';"
            "PRAGMA schema_version = 1000"
        )
    other.close()
    shows(lecturer, lambda: "rooms.sqlite is damaged" in (lecturer.text("store-problem") or ""))
    assert lecturer.do("toggle_hands").text("count") == "0 hands in round one"


def test_a_file_that_is_no_database_is_named_and_left_as_it_is(lecturer):
    rooms_file().write_bytes(junk := b"not a database" * 1000)
    assert "rooms.sqlite is damaged" in lecturer.do("open_room").settled().words
    assert rooms_file().read_bytes() == junk
    rooms_file().unlink()
    shows(lecturer, lambda: "damaged" not in lecturer.do("dismiss").words)
    assert lecturer.open_room().invitation


def test_a_full_room_says_so_on_the_projector(lecturer, monkeypatch):
    for module in (store, tally):
        monkeypatch.setattr(module, "MOST_VOTERS", 1)
    assert lecturer.open_room().text("tally-problem") is None
    lecturer.phone().vote(0).session.close()
    assert "room is full" in lecturer.counts(1).text("tally-problem")
