"""Reading what a browser sends or stores, none of which can be trusted to be well formed."""

import base64
import json
from typing import Any

from occurrence.errors import InputError


def json_object(text: object) -> dict[str, Any] | None:
    try:
        value = json.loads(text) if isinstance(text, str | bytes) else None
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def only_texts(value: object) -> dict[str, str] | None:
    if isinstance(value, dict) and all(isinstance(each, str) for each in value.values()):
        return value
    return None


def read_message(text: object) -> tuple[int | None, str, dict[str, str]]:
    """A message's number, action and arguments. An unreadable one has no action."""
    message = json_object(text) or {}
    number = message["id"] if isinstance(message.get("id"), int) else None
    name, arguments = message.get("action"), only_texts(message.get("arguments", {}))
    if isinstance(name, str) and arguments is not None:
        return number, name, arguments
    return number, "", {}


def uploaded_bytes(name: str, size: str, data: str, *, limit: int) -> bytes:
    """The content of an upload. For a file over its input's `data-limit`, only the size is sent."""
    try:
        content = base64.b64decode(data, validate=True)
        largest = max(int(size), len(content))
    except ValueError:
        raise InputError(f"{name[:100]} did not arrive whole. Try again.") from None
    if largest > limit:
        allowed = f"{limit / 1e6:.0f} MB" if limit >= 1e6 else f"{limit / 1e3:.0f} kB"
        raise InputError(f"{name[:100]} is larger than the limit of {allowed}.")
    return content
