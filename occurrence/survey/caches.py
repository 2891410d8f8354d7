"""The caches that all surveys share, within a fixed budget of memory.

A `SurveyResult` holds no large array. It looks them up here, and an array that has been dropped is
computed again. There are several caches, so that a few very large arrays cannot evict all the small
ones.
"""

from ..cache import IN_BROWSER, BoundedCache

LIFETIME = 60.0
"""An entry is dropped this long after its last use [s]."""

_MB = 0.3e6 if IN_BROWSER else 1e6
_CLASS_MB = 0.16e6 if IN_BROWSER else 1e6  # of a cache that is sized for a whole class

WHOLE_UNIVERSES = BoundedCache.of_bytes(96 * _MB, LIFETIME)
"""Arrays with an entry for every planet. Moving the telescope's sliders needs none of them."""

SHORTLISTS = BoundedCache.of_bytes(96 * _CLASS_MB, LIFETIME)
"""Each universe's transiting planets and plotted sample. About 35 of the largest ones fit."""

TRANSITING = BoundedCache.of_bytes(64 * _CLASS_MB, LIFETIME)
"""The transiting planets, which the telescope's sliders search again at each move.

It has room for 350 universes of the usual size, or 35 of the largest.
"""

TABLES = BoundedCache.of_bytes(24 * _MB, LIFETIME)
"""Tables that are quick to compute, and change with most moves of a slider."""

AVERAGES = BoundedCache.of_bytes(32 * _CLASS_MB, LIFETIME)
"""Small results that do not depend on the seed, so a whole class shares them."""
