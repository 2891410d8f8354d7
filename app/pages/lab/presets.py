"""The preset that the Lab's settings started from."""

from collections.abc import Callable, Collection
from itertools import chain, count

from occurrence.presets import LARGEST_FILE, Preset, shipped_presets
from occurrence.survey import SurveyResult, SurveySettings

from ...components.own_presets import keep_preset, named_preset, own_presets, served_preset
from ...components.preset_link import preset_keys, why_not_linked
from ...session.actions import action
from ...session.survey_controls import SurveyControls
from ...session.visit import Visit

_UPLOAD = "upload/"  # no file's name has a slash, so this cannot clash with a served preset
_UNGROUPED = "Yours"


class PresetPicker:
    """`own` says that the `current` preset is not the server's, so a link has to carry it."""

    label, upload_limit = "Presets", LARGEST_FILE

    def __init__(self, controls: SurveyControls[SurveyResult], visit: Visit) -> None:
        self._controls, self._visit = controls, visit
        # A teacher's file with the name of the first preset takes its place.
        self.default = served_preset(visit, next(iter(shipped_presets())))
        self.current, self.own = self.default, False
        self.on_choice: Callable[[], None] = lambda: None

    @property
    def options(self) -> dict[str, str]:
        """Files and links may bring titles that are taken, so those are numbered."""
        titles: dict[str, str] = {}
        for name, preset in self._offered().items():
            titles[name] = unused_title(preset.title, titles.values())
        return titles

    def groups(self) -> list[str]:
        return [_group(name, preset) for name, preset in self._offered().items()]

    def first_group(self) -> str:
        return _group(_UPLOAD * self.own + self.current.name, self.current)

    @property
    def chosen(self) -> str | None:
        return None if self.edited else _UPLOAD * self.own + self.current.name

    @property
    def link_base(self) -> SurveySettings:
        """The settings from which a link lists its differences.

        For an uploaded preset these are the built-in defaults, so the link holds all of the
        preset's values.
        """
        return SurveySettings() if self.own else self.current.settings

    @property
    def edited(self) -> bool:
        return bool(self._controls.settings.differences(self.current.settings).keys() - {"seed"})

    @property
    def why_not_linked(self) -> str:
        return why_not_linked(self.current) if self.own else ""

    def link(self) -> dict[str, str]:
        return preset_keys(self.current) if self.own else {"preset": self.current.name}

    def follow_link(self, query: dict[str, str]) -> None:
        """Remove the preset from `query`, and apply it.

        If the link names no preset, its values are changes to the built-in survey.
        """
        named = named_preset(self._visit, query) if query else (self.default, False)
        if named:
            self.current, self.own = named
            if not self.own:
                self._controls.show(self.current.settings)

    def choose(self, name: str) -> None:
        if name.startswith(_UPLOAD) and (own := self._own_presets().get(name[len(_UPLOAD) :])):
            self.choose_own(own)
        else:
            self._take(served_preset(self._visit, name), own=False)

    def choose_own(self, preset: Preset) -> None:
        self._take(preset, own=True)

    @action
    def upload_preset(self, name: str, size: str, data: str) -> None:
        self.choose_own(keep_preset(self._visit, name, size, data))

    def _offered(self) -> dict[str, Preset]:
        own = {_UPLOAD + name: preset for name, preset in self._own_presets().items()}
        return {**self._visit.site.presets, **own}

    def _own_presets(self) -> dict[str, Preset]:
        """The stored presets, and any that came in a link. That one is offered but not stored."""
        return own_presets(self._visit) | ({self.current.name: self.current} if self.own else {})

    def _take(self, preset: Preset, *, own: bool) -> None:
        self.current, self.own = preset, own
        values = preset.settings.values()
        # The shipped presets are meant to be compared, so switching keeps the present seed.
        if preset in shipped_presets().values():
            del values["seed"]
        self._controls.change(values)
        self.on_choice()


def unused_title(title: str, taken: Collection[str]) -> str:
    numbered = (f"{title} {number}" for number in count(2))
    return next(each for each in chain([title], numbered) if each not in taken)


def _group(name: str, preset: Preset) -> str:
    """A file that takes a shipped preset's place stays in that one's group."""
    return preset.group or shipped_presets().get(name, preset).group or _UNGROUPED
