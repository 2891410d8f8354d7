"""What a session and its pages need from an assignment. `assignments` has the real thing."""

from collections.abc import Mapping
from typing import Any, Protocol


class StudentWork(Protocol):
    @property
    def lessons(self) -> Mapping[int, Any]: ...

    def permitted(self, query: Mapping[str, str]) -> dict[str, str]: ...

    def in_own_universe(self, part: Any) -> Any: ...

    def finish_tour(self) -> None: ...

    def report(self) -> dict[str, str] | None: ...
