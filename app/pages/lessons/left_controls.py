"""Bringing a part's controls back as the student left them, such as a fit made by hand."""

import json
from contextlib import suppress
from typing import Any

from occurrence.errors import InputError
from occurrence.settings import Settings

from ...lessons import Part
from ...session.messages import json_object
from ...session.visit import Visit

_PREFIX = "controls/"


class LeftControls:
    """Stores the settings only while they differ from those at which the part would resume.

    Only the student's own moves are stored, so opening someone's link loses nothing.
    """

    def __init__(self, visit: Visit, key: str, part: Part[Any]) -> None:
        self._device, self._key, self._part = visit.device, _PREFIX + key, part
        part.controls.watchers.append(lambda _before: self.keep())

    @staticmethod
    def forget_all(visit: Visit) -> None:
        for key in [key for key in visit.device if key.startswith(_PREFIX)]:
            del visit.device[key]

    def keep(self) -> None:
        settings = self._part.controls.settings
        if settings == (self._of_attempt or self._part.start):
            self._device.pop(self._key, None)
        else:
            self._device[self._key] = json.dumps(settings.differences(self._part.start))

    def resume(self) -> None:
        """Call this once the stored attempt is on the card."""
        part, values = self._part, json_object(self._device.get(self._key))
        if values is None:
            return
        with suppress(InputError):
            part.controls.show(part.start.but(**values))
            if part.card and not self._of_attempt:
                part.card.follow_controls()

    @property
    def _of_attempt(self) -> Settings | None:
        card = self._part.card
        return card.its_settings if card and card.attempt.begun else None
