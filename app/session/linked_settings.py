"""A second group of settings in a link, under keys with a prefix: `pin.noise_ppm=300`."""

from typing import TypeVar

from occurrence.settings import Settings

SettingsType = TypeVar("SettingsType", bound=Settings)


def prefixed(prefix: str, settings: Settings, base: Settings) -> dict[str, object]:
    """The keys that turn `base` into `settings`."""
    return {f"{prefix}.{key}": value for key, value in settings.differences(base).items()}


def take_prefixed(
    prefix: str, query: dict[str, str], base: SettingsType
) -> tuple[SettingsType | None, list[str]]:
    """Remove the keys with this prefix from `query`.

    Return the settings that they describe, or `None` if there are no such keys, and a message for
    each invalid value.
    """
    keys = [key for key in query if key.startswith(f"{prefix}.")]
    if not keys:
        return None, []
    settings, problems = base.salvage({key.partition(".")[2]: query.pop(key) for key in keys})
    return settings, [f"A “{prefix}” value in this link was left out. {each}" for each in problems]
