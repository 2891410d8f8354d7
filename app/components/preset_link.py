"""A whole preset as one value in a link, for people who lack its file."""

import base64
import zlib
from functools import lru_cache

from occurrence.errors import InputError
from occurrence.presets import LARGEST_FILE, Preset, parse_preset, preset_text

from ..session.links import LONGEST_QUERY

LONGEST_PACKED = LONGEST_QUERY // 2
"""In characters. The other half of a query is for the settings, so that a link fits in 8 kB."""


def preset_keys(preset: Preset) -> dict[str, str]:
    """The link's keys for `preset`.

    If it is too long for a link, only its name is given, which works only in the tab where it is
    stored.
    """
    return {"upload": preset.name} | ({} if why_not_linked(preset) else {"own": _packed(preset)})


def why_not_linked(preset: Preset) -> str:
    length = len(_packed(preset))
    if length <= LONGEST_PACKED:
        return ""
    return (
        f"The note and questions of “{preset.title}” cannot travel in a link: they take {length:,} "
        f"characters when compressed, and a link has room for {LONGEST_PACKED:,}. Split them "
        "between presets, or publish the file with the app, using “--presets FOLDER”."
    )


def unpacked(text: str, name: str | None) -> Preset:
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(base64.urlsafe_b64decode(text + "=="), LARGEST_FILE + 1)
    except (ValueError, zlib.error):
        content = b""
    if not stream.eof:
        raise InputError("The preset in this link is damaged. Part of the link may be missing.")
    return parse_preset(content, f"{(name or 'shared')[:100]}.toml")


@lru_cache(maxsize=128)
def _packed(preset: Preset) -> str:
    content = zlib.compress(preset_text(preset, brief=True).encode(errors="replace"), 9)
    return base64.urlsafe_b64encode(content).decode().rstrip("=")
