import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.rooms import Lecturer, shows
from support.waiting import until

from occurrence.errors import InputError
from occurrence_app.exercises import Stage
from occurrence_app.rooms import store as limits
from occurrence_app.rooms.room import Topic, Vote, code_for
from occurrence_app.rooms.store import Store, rooms_file
from occurrence_app.rooms.watcher import Watch

HOUR = 3600


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(tmp_path, clock):
    store = Store(tmp_path / "rooms.sqlite", clock)
    with store.transaction():
        yield store
    store.close()


def ask(store, key="key", name="question", voters=1):
    store.present(key, Topic(name, "?link", {"prompt": "?"}, Stage.PREDICT))
    number = store.read(code_for(key)).poll.number
    for voter in range(voters):
        store.cast(code_for(key), number, 0, str(voter), Vote(0, 1))
    return number


def test_the_default_place_is_the_users_own(tmp_path, monkeypatch):
    monkeypatch.delenv("OCCURRENCE_LAB_DATA")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    path = rooms_file()
    assert path.is_relative_to(tmp_path)
    store = Store(path)
    with store.transaction():
        store.open_room("the key")
    files = list(path.parent.iterdir())
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    assert not any(b"the key" in file.read_bytes() for file in files)
    store.close()


def test_a_room_ends_when_idle_and_is_deleted_later(store, clock):
    for key in ("key", "unused"):
        store.open_room(key)
    clock.now += 5 * HOUR
    ask(store)
    clock.now += 5 * HOUR
    store.expire()
    assert store.read(code_for("unused")) is None
    assert not store.read(code_for("key")).ended
    clock.now += 6 * 24 * HOUR
    store.expire()
    with pytest.raises(InputError, match="has ended"):
        ask(store)
    assert len(store.results("key")) == 1
    clock.now += 24 * HOUR
    store.expire()
    with pytest.raises(InputError, match="expired"):
        store.results("key")


def test_each_stated_limit(store):
    for number in range(limits.MOST_ROOMS):
        store.open_room(str(number))
    with pytest.raises(InputError, match="200 rooms"):
        store.open_room("one more")

    number = ask(store, "0", voters=limits.MOST_VOTERS)
    store.cast(code_for("0"), number, 0, "7", Vote(1, 2))  # a change takes no more room
    with pytest.raises(InputError, match="500 browsers"):
        store.cast(code_for("0"), number, 0, "one more", Vote(0, 1))

    for number in range(3 * limits.MOST_QUESTIONS):
        ask(store, "1", str(number), voters=int(number % 3 == 2))  # unanswered ones do not count
    ask(store, "1", "2")
    with pytest.raises(InputError, match="60 questions"):
        ask(store, "1", "one more")
    with pytest.raises(InputError, match="50,000 characters"):
        store.present("2", Topic("long", "x" * 50_001, {}, Stage.PREDICT))


def test_a_vote_cannot_reach_into_another_room(store):
    for key in ("key", "other"):
        store.open_room(key)
    number = ask(store, voters=0)
    with pytest.raises(InputError, match="not counted"):
        store.cast(code_for("other"), number, 0, "voter", Vote(0, 1))


def test_connections_that_start_and_write_together_lose_nothing(tmp_path):
    together = threading.Barrier(4)

    def work(worker):
        together.wait()
        store = Store(tmp_path / "new" / "rooms.sqlite")
        if together.wait() == 0:
            with store.transaction():
                store.open_room("key")
                ask(store, voters=0)
        together.wait()
        for voter in range(10):
            with store.transaction():
                store.cast(code_for("key"), 1, 0, f"{worker} {voter}", Vote(worker, 1))
        together.wait()
        votes = store.read(code_for("key")).poll.votes
        store.close()
        return len(votes)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(work, range(4), timeout=60)) == [40] * 4


def test_one_thread_tells_each_page_only_of_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("OCCURRENCE_LAB_DATA", str(tmp_path))
    elsewhere = Store(rooms_file())  # as another process would
    with elsewhere.transaction():
        elsewhere.open_room("key")
        number = ask(elsewhere, voters=0)
    earlier, tellers, told = set(threading.enumerate()), set(), []

    def watch(voter):
        def tell():
            tellers.add(threading.current_thread())
            told.append(voter)

        return Watch(code_for("key"), tell, lambda room: room.poll.votes.get(voter))

    watches = [watch(str(voter)) for voter in range(50)]
    until(lambda: len(told) == 50)
    # Jobs left by other tests may start threads of their own.
    started = {each for each in set(threading.enumerate()) - earlier if each.name == "rooms"}
    assert len(started) == 1
    assert tellers == started
    with elsewhere.transaction():
        elsewhere.cast(code_for("key"), number, 0, "7", Vote(0, 1))
    until(lambda: all(each.room.poll.votes for each in watches) and told[50:])
    assert told[50:] == ["7"]
    elsewhere.close()


def test_a_vote_is_not_counted_while_the_file_is_locked_and_nobody_waits(tmp_path, monkeypatch):
    monkeypatch.setenv("OCCURRENCE_LAB_DATA", str(tmp_path))
    phone = Lecturer("question=share-that-transit").open_room().phone()
    lock = sqlite3.connect(rooms_file(), isolation_level=None)
    lock.execute("BEGIN IMMEDIATE")
    assert phone.do("vote", **phone.ballot(0)).do("refresh").text("receipt") == "Sending…"
    lock.close()
    shows(phone, lambda: "Counted" in phone.text("receipt"))
