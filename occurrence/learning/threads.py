"""Keeping the linear algebra to one thread while a population is fitted or integrated.

The matrices are small, and NumPy and SciPy each bring a pool of threads. Calls that alternate
between the two leave those threads spinning, which made a fit fifty times slower on a busy machine.
"""

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any


def one_thread() -> AbstractContextManager[Any]:
    """A context manager in which BLAS uses a single thread."""
    if sys.platform == "emscripten":  # a browser has only one
        return nullcontext()
    limit: AbstractContextManager[Any] = _controller().limit(limits=1, user_api="blas")
    return limit


@cache
def _controller() -> Any:
    """It finds the libraries that are loaded, so it is made at first use and not at import."""
    import scipy.linalg  # noqa: F401
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
