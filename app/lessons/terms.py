"""Marks the technical terms that have a glossary entry. terms.js shows the meanings."""

import json
import re
from functools import cache, lru_cache

from markupsafe import Markup

from ..text.prose import inline
from .glossary import glossary

# Only plain text is searched: not a tag, nor the inside of anything that can itself be pressed.
_NOT_PROSE = re.compile(
    r"((?:<(?:button|label|summary|math|svg|a)\b.*?</(?:button|label|summary|math|svg|a)>"
    r"|<[^>]*>|\s+(?=<))+)",
    re.DOTALL,
)


def explained(html: str) -> Markup:
    """Our own HTML, with the first use of each term marked."""
    # Mark each paragraph separately, so that those a slider leaves unchanged come from the cache.
    paragraphs, met = str(html).split("</p>"), frozenset[str]()
    for index, paragraph in enumerate(paragraphs):
        paragraphs[index], met = _marked(paragraph, met)
    return Markup("</p>".join(paragraphs))


def meanings_script() -> str:
    """A module for the browser, which can keep it, so that no reply has to carry the meanings."""
    meanings = [
        {"key": key, "word": term.words[0], "html": inline(f"**{term.name}.** {term.meaning}")}
        for key, term in glossary().items()
        if term.words
    ]
    return f"export const MEANINGS = {json.dumps(meanings)};\n"


@lru_cache(maxsize=2048)
def _marked(html: str, met: frozenset[str]) -> tuple[str, frozenset[str]]:
    """Mark the terms in `html` that are not among those already `met`.

    Returns the marked HTML, and `met` with those terms added.
    """
    pieces = _NOT_PROSE.split(html)
    for index in range(0, len(pieces), 2):
        for key, start, end in _terms_in(pieces[index]):
            if key not in met:
                met |= {key}
                text = pieces[index]
                pieces[index] = (
                    f'{text[:start]}<span class="explained" tabindex="0" '
                    f'aria-describedby="meaning-{key}">{text[start:end]}</span>{text[end:]}'
                )
    return "".join(pieces), met


@lru_cache(maxsize=2048)
def _terms_in(text: str) -> list[tuple[str, int, int]]:
    """Find each term's first use. The last comes first, so marking it does not move the others."""
    keys, pattern = _vocabulary()
    uses = reversed(list(pattern.finditer(text)))
    spans = {keys[found[0].lower()]: found.span() for found in uses}
    return sorted(((key, *span) for key, span in spans.items()), key=lambda use: -use[1])


@cache
def _vocabulary() -> tuple[dict[str, str], re.Pattern[str]]:
    keys = {words.lower(): key for key, term in glossary().items() for words in term.words}
    longest_first = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    return keys, re.compile(rf"(?<![\w.])(?:{longest_first})(?!\w)", re.IGNORECASE | re.ASCII)
