"""The site of an installed app, which has processes for its jobs and a file for its rooms."""

from collections.abc import Iterable, Mapping

from occurrence.presets import Preset, shipped_presets

from .jobs.runner import Runner
from .rooms.watcher import StoredRooms
from .session.visit import Site

_RUNNER = Runner()  # all of a process's pages share its queues


def installed_site(
    presets: Mapping[str, Preset] | None = None,
    room_url: str | None = None,
    preset_problems: Iterable[str] = (),
) -> Site:
    """`presets` are offered beside the shipped ones, and replace any of the same name."""
    return Site(
        {**shipped_presets(), **(presets or {})},
        room_url,
        tuple(preset_problems),
        jobs=_RUNNER,
        rooms=StoredRooms(),
    )
