"""A visitor's own false-positive probabilities. They live in that visitor's tab alone."""

import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from occurrence.errors import InputError
from occurrence.kepler import LARGEST_FPP_BYTES, FppTable
from occurrence.kepler.tables import load_candidates

from ...components.arrival import PIECE, Arrivals
from ...jobs import State, Ticket
from ...session.actions import action
from ...session.links import one_of
from ...session.visit import Visit
from ...work.files import fpp_table

_STORED_NAME, _STORED_TABLE = "kepler/fpp-name", "kepler/fpp"
_LONGEST_STORED = 100_000  # characters, which is room for every candidate
_LONGEST_NAME = 100
_FILE = "fpp"


@dataclass(frozen=True)
class OwnTable:
    name: str
    table: FppTable

    @cached_property
    def fingerprint(self) -> str:
        """Identifies the table in a link. It depends only on the values, not on the file."""
        return _hashed(self.table.to_csv())

    @cached_property
    def fingerprints(self) -> tuple[str, str]:
        """The table's fingerprint, and the one in 0.1.0's links, which had only G and K dwarfs."""
        header, *rows = self.table.to_csv().splitlines(keepends=True)
        names = set(load_candidates("GK").name.tolist())
        earlier = [row for row in rows if row.partition(",")[0] in names]
        return self.fingerprint, _hashed("".join([header, *earlier]))


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


class FppUpload:
    """An uploaded table. The link names the one that is `wanted`, and the tab holds one `kept`.

    It is also the `Picker` that switches between that table and the approximation.
    """

    limit, piece = LARGEST_FPP_BYTES, PIECE
    label = "False-positive probabilities"
    options: Mapping[str, str] = {"table": "Your table", "approximation": "Approximation"}

    def __init__(self, visit: Visit, wanted: str, on_change: Callable[[], None]) -> None:
        self._visit, self._on_change = visit, on_change
        self.wanted = wanted[:20]
        self.kept: OwnTable | None = None
        self.ticket: Ticket | None = None
        self.arrivals = Arrivals(self.limit)
        if stored := visit.tab.get(_STORED_TABLE, "")[:_LONGEST_STORED]:
            with suppress(InputError):
                name = visit.tab.get(_STORED_NAME, "fpp.csv")[:_LONGEST_NAME]
                self.kept = OwnTable(name, FppTable.from_csv(stored))

    @property
    def in_use(self) -> OwnTable | None:
        return self.kept if self.kept and self.wanted in self.kept.fingerprints else None

    @property
    def missing(self) -> bool:
        return bool(self.wanted) and self.in_use is None

    @property
    def chosen(self) -> str | None:
        return "table" if self.in_use else None if self.missing else "approximation"

    def choose(self, name: str) -> None:
        if one_of(self.options, name, "source of probabilities") == "approximation":
            self.wanted = ""
        elif self.kept:
            self.wanted = self.kept.fingerprint
        else:
            raise InputError("Load a table of false-positive probabilities first.")
        self._on_change()

    def link(self) -> dict[str, str]:
        return {"fpp": self.wanted} if self.wanted else {}

    @action
    def upload_fpp(self, name: str, size: str, offset: str, data: str) -> None:
        if offset == "0":
            self.cancel_fpp()
        try:
            if whole := self.arrivals.receive(_FILE, name, size, offset, data):
                self.ticket = self._visit.submit(fpp_table, whole)
        except InputError:
            self.cancel_fpp()
            raise

    @action
    def cancel_fpp(self) -> None:
        if self.ticket:
            self.ticket.cancel()
        self.ticket = None
        self.arrivals.discard(_FILE)

    @action
    def refresh(self) -> None:
        """Check the job that reads the file, which has reported progress or finished."""
        ticket = self.ticket
        if ticket is None or ticket.active:
            return
        name = self.arrivals[_FILE].name
        self.cancel_fpp()
        if ticket.state is not State.DONE:
            raise InputError(f"{name} was not loaded. {ticket.error}")
        own = OwnTable(name, ticket.updates[0])
        if self.missing and self.wanted not in own.fingerprints:
            self._visit.notices.append(
                f"{own.name} is not the table that this link was made with, so the numbers may "
                "differ from its author's."
            )
        self.kept = own
        self._visit.tab.update({_STORED_NAME: own.name, _STORED_TABLE: own.table.to_csv()})
        self.choose("table")

    @action
    def drop_fpp(self) -> None:
        """Go back to the approximation. The table stays in the tab, to be used again."""
        self.choose("approximation")
