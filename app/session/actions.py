"""The methods that a browser may call. Every argument is text."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from occurrence.errors import InputError

Method = TypeVar("Method", bound=Callable[..., None])

_DECLARED: set[str] = set()


def action(method: Method) -> Method:
    """Offer `method` to elements with `data-action="its_name"`. Their `data-*` are arguments."""
    method.__dict__["offered_as"] = inspect.signature(method)
    _DECLARED.add(method.__name__)
    return method


def offers(handler: object, name: str) -> bool:
    return hasattr(getattr(type(handler), name, None), "offered_as")


def perform(handlers: Iterable[object], name: str, arguments: Mapping[str, Any]) -> None:
    """Call the first handler that offers `name`.

    It is not an error if no handler does: a click can still be on its way when its page is
    replaced.
    """
    if name not in _DECLARED:
        raise InputError(f"The page asked for “{name[:60]}”, which the app does not have.")
    for handler in handlers:
        if offers(handler, name):
            method = getattr(type(handler), name)
            try:
                method.offered_as.bind(handler, **arguments)
            except TypeError:
                raise InputError("The page sent a request that the app cannot read.") from None
            method(handler, **arguments)
            return
