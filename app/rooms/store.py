"""The rooms, in one SQLite file that all of a user's server processes share.

Every rule is checked here, inside the transaction, so two processes cannot both pass a limit and
no vote slips in after the close.
"""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from occurrence.errors import InputError

from ..exercises import Stage
from .room import (
    IDLE_HOURS,
    KEPT_DAYS,
    MOST_VOTERS,
    TOO_LATE,
    PastRoom,
    Poll,
    Room,
    Step,
    Topic,
    Vote,
    code_for,
    digest,
)

FOLDER_VARIABLE = "OCCURRENCE_LAB_DATA"
MOST_ROOMS = 200
MOST_QUESTIONS = 60
LONGEST_QUESTION = 50_000  # characters, with its link

_PATIENCE = 10  # seconds to wait for another process's transaction
_SCHEMA = """
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    touched REAL NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    ended INTEGER NOT NULL DEFAULT 0,
    poll INTEGER
);
CREATE TABLE IF NOT EXISTS polls (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    name TEXT NOT NULL,
    link TEXT NOT NULL,
    content TEXT NOT NULL,
    stage INTEGER NOT NULL,
    step INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, name)
);
CREATE TABLE IF NOT EXISTS votes (
    arrival INTEGER PRIMARY KEY,
    poll INTEGER NOT NULL REFERENCES polls ON DELETE CASCADE,
    round INTEGER NOT NULL,
    voter TEXT NOT NULL,
    value TEXT NOT NULL,
    serial INTEGER NOT NULL,
    UNIQUE (poll, round, voter)
);
CREATE TABLE IF NOT EXISTS trial (filler BLOB);
"""
_TRIAL_BYTES = 16_000  # a little more than a vote writes
_HAS_VOTES = "EXISTS (SELECT 1 FROM votes WHERE votes.poll = polls.number)"


def rooms_file() -> Path:
    folder = os.environ.get(FOLDER_VARIABLE) or user_data_path("occurrence-lab", appauthor=False)
    return Path(folder).expanduser().absolute() / "rooms.sqlite"


class Store:
    """One connection, for one thread. Call the other methods inside a `transaction`."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # SQLite gives its other files the same permissions
        self._clock = clock
        self._db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
        self._use_a_write_ahead_log()
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, *, writing: bool = True) -> Iterator[None]:
        """What is written inside is on the disk when this ends."""
        self._db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
        with self._db:
            yield

    def changes_by_others(self) -> int:
        """A number that changes whenever another connection commits. It costs microseconds."""
        return int(self._one("PRAGMA data_version"))

    def read(self, code: str, known: Room | None = None) -> Room | None:
        """The room as it is now. Returns `known` itself if that is still up to date."""
        query = "SELECT owner, version, ended, poll FROM rooms WHERE code = ?"
        for owner, version, ended, number in self._db.execute(query, [code]).fetchall():
            if known and known.version == version:
                return known
            return Room(code, owner, version, bool(ended), self._poll(number) if number else None)
        return None

    def open_room(self, key: str) -> None:
        self.expire()
        if self._one("SELECT count(*) FROM rooms") >= MOST_ROOMS:
            raise InputError(
                f"This server already holds {MOST_ROOMS} rooms, which is its limit. A room is "
                f"deleted {KEPT_DAYS} days after its last use."
            )
        if self.read(code_for(key)):
            raise InputError("That room's code happens to be taken. Open the room again.")
        query = "INSERT INTO rooms (code, owner, touched) VALUES (?, ?, ?)"
        self._db.execute(query, [code_for(key), digest(key), self._clock()])

    def end_room(self, key: str) -> None:
        code = self._lead(key)
        self._db.execute("UPDATE rooms SET ended = 1, poll = NULL WHERE code = ?", [code])

    def present(self, key: str, topic: Topic) -> None:
        """Put `topic` on the phones. One that was asked before comes back with its votes."""
        code, content = self._lead(key), json.dumps(topic.content, default=lambda n: n.item())
        self._db.execute("UPDATE rooms SET poll = NULL WHERE code = ?", [code])
        others = "FROM polls WHERE room = ? AND name != ?", [code, topic.name]
        self._db.execute(f"DELETE {others[0]} AND NOT {_HAS_VOTES}", others[1])
        if self._one(f"SELECT count(*) {others[0]}", *others[1]) >= MOST_QUESTIONS:
            raise InputError(
                f"A room holds {MOST_QUESTIONS} questions. Download the results, end this room "
                "and open another."
            )
        if len(content) + len(topic.link) > LONGEST_QUESTION:
            raise InputError(f"A vote cannot hold more than {LONGEST_QUESTION:,} characters.")
        self._db.execute(
            "INSERT INTO polls (room, name, link, content, stage) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (room, name) DO UPDATE "
            "SET stage = excluded.stage, content = excluded.content",
            [code, topic.name, topic.link, content, int(topic.stage)],
        )
        number = self._one("SELECT number FROM polls WHERE room = ? AND name = ?", code, topic.name)
        self._db.execute("UPDATE rooms SET poll = ? WHERE code = ?", [number, code])

    def withdraw(self, key: str, name: str) -> None:
        """Take the topic `name` off the phones, unless another has taken its place."""
        code = self._lead(key)
        self._db.execute(
            "UPDATE rooms SET poll = NULL WHERE code = ?1 "
            "AND poll = (SELECT number FROM polls WHERE room = ?1 AND name = ?2)",
            [code, name],
        )

    def go_to(self, key: str, name: str, step: Step) -> None:
        query = "UPDATE polls SET step = ? WHERE room = ? AND name = ?"
        self._db.execute(query, [int(step), self._lead(key), name])

    def cast(self, code: str, number: int, round_: int, voter: str, vote: Vote) -> None:
        """Count a vote in one round of the poll `number`, in place of the voter's earlier one."""
        place = [number, round_, voter]
        query = "SELECT serial FROM votes WHERE poll = ? AND round = ? AND voter = ?"
        earlier = self._one(query, *place)
        if earlier is not None and earlier >= vote.serial:
            return
        current = self._one("SELECT poll FROM rooms WHERE code = ?", code)
        poll = self._poll(number, with_votes=False) if current == number else None
        if not (poll and poll.is_open and poll.round == round_):
            raise InputError(TOO_LATE)
        query = "SELECT count(*) FROM votes WHERE poll = ? AND round = ?"
        if earlier is None and self._one(query, number, round_) >= MOST_VOTERS:
            raise InputError(f"This room is full: it counts {MOST_VOTERS} browsers.")
        self._db.execute(
            "INSERT INTO votes (poll, round, voter, value, serial) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (poll, round, voter) DO UPDATE "
            "SET value = excluded.value, serial = excluded.serial",
            [*place, json.dumps(vote.value), vote.serial],
        )
        self._db.execute("UPDATE rooms SET version = version + 1 WHERE code = ?", [code])

    def results(self, key: str) -> list[Poll]:
        """Every poll that has votes, in the order in which they were first asked."""
        query = f"SELECT number FROM polls WHERE room = ? AND {_HAS_VOTES} ORDER BY number"
        rows = self._db.execute(query, [self._own(key).code]).fetchall()
        return [self._poll(number) for (number,) in rows]

    def past_room(self, key: str) -> PastRoom | None:
        """`None` if the room of `key` has been deleted, or has no votes."""
        query = (
            "SELECT code, touched, count(*) FROM rooms JOIN polls ON room = code "
            f"WHERE code = ? AND owner = ? AND {_HAS_VOTES} GROUP BY code"
        )
        rows = self._db.execute(query, [code_for(key), digest(key)]).fetchall()
        return PastRoom(*rows[0]) if rows else None

    def try_writing(self) -> None:
        """Write something of no use, so that the transaction fails if a vote would."""
        self._db.execute("DELETE FROM trial")
        self._db.execute("INSERT INTO trial VALUES (randomblob(?))", [_TRIAL_BYTES])

    def expire(self) -> None:
        """End idle rooms. Delete old ones, and those that ended with no votes."""
        now = self._clock()
        self._db.execute(
            "UPDATE rooms SET ended = 1, poll = NULL, version = version + 1 "
            "WHERE NOT ended AND touched < ?",
            [now - IDLE_HOURS * 3600],
        )
        self._db.execute(
            "DELETE FROM rooms WHERE touched < ? OR ended AND NOT EXISTS "
            f"(SELECT 1 FROM polls WHERE room = rooms.code AND {_HAS_VOTES})",
            [now - KEPT_DAYS * 86_400],
        )

    def _own(self, key: str) -> Room:
        code = code_for(key)
        query = "SELECT version, ended FROM rooms WHERE code = ? AND owner = ?"
        for version, ended in self._db.execute(query, [code, digest(key)]).fetchall():
            return Room(code, digest(key), version, bool(ended), None)
        raise InputError("This browser has no room. It may have expired.")

    def _lead(self, key: str) -> str:
        """The code of the room that `key` is about to change."""
        room = self._own(key)
        if room.ended:
            raise InputError("This room has ended.")
        query = "UPDATE rooms SET touched = ?, version = version + 1 WHERE code = ?"
        self._db.execute(query, [self._clock(), room.code])
        return room.code

    def _poll(self, number: int, *, with_votes: bool = True) -> Poll:
        query = "SELECT name, link, content, stage, step FROM polls WHERE number = ?"
        [(name, link, content, stage, step)] = self._db.execute(query, [number]).fetchall()
        poll = Poll(number, Topic(name, link, json.loads(content), Stage(stage)), Step(step))
        query = "SELECT round, voter, value, serial FROM votes WHERE poll = ? ORDER BY arrival"
        for round_, voter, value, serial in self._db.execute(query, [number]) if with_votes else ():
            poll.rounds[round_][voter] = Vote(json.loads(value), serial)
        return poll

    def _one(self, query: str, *values: object) -> Any:
        rows = self._db.execute(query, values).fetchall()
        return rows[0][0] if rows else None

    def _use_a_write_ahead_log(self) -> None:
        """Switch to a write-ahead log, so that readers never wait.

        SQLite's own timeout does not apply when two processes switch at once.
        """
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                self._one("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
