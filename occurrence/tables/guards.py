"""Turning what goes wrong in another library's reader into a sentence for the user."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError


@contextmanager
def blaming_the_file(kind: str) -> Iterator[None]:
    """A context in which a file of this `kind`, such as "a FITS file", is read.

    Readers raise many kinds of error for a damaged file. In a browser, astropy cannot be imported.
    """
    try:
        yield
    except InputError:
        raise
    except ImportError:
        raise InputError(
            f"This is {kind}, which needs the installed app: open it there, or save it as CSV."
        ) from None
    except Exception as error:
        cause = str(error).strip().partition("\n")[0][:200].rstrip(".")
        raise InputError(f"This looks like {kind}, but is damaged ({cause}).") from None
