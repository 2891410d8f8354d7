"""A teacher's text as Markdown, with everything except its formulas escaped."""

import re

from .prose import mathml

# As in Pandoc, "$5 or $6" is not a formula.
_FORMULA = re.compile(
    r"(\$\$?)(?![\s$])(?P<dollars>(?:\\.|[^$\\])+?)(?<!\s)\1(?!\d)|\\\((?P<brackets>[^$]+?)\\\)"
)
_MARKUP = re.compile(r"[\\`*_\[\]<&$]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# Macros and environments can expand without limit.
_EXPANDING = re.compile(r"\\(?:(?:re)?new(?:command|environment)|def|let|Declare|begin)(?![a-z])")
_LONGEST_FORMULA = 200


def one_line(text: str) -> str:
    """`text` without the control characters, which XML cannot hold."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def as_markdown(text: str) -> str:
    """A formula that cannot be typeset is shown as it was typed."""
    text, pieces, end = one_line(text), [], 0
    for found in _FORMULA.finditer(text):
        latex = (found["dollars"] or found["brackets"]).strip()
        if _can_be_typeset(latex):
            before = _escaped(text[end : found.start()])
            pieces += [before or " " * bool(end), f"${latex}$"]
            end = found.end()
    return "".join(pieces) + _escaped(text[end:])


def _escaped(text: str) -> str:
    # Entities, because a backslash just before a formula would confuse the search for its start.
    return _MARKUP.sub(lambda mark: "&#92;" if mark[0] == "\\" else f"\\{mark[0]}", text)


def _can_be_typeset(latex: str) -> bool:
    if not 0 < len(latex) <= _LONGEST_FORMULA or _EXPANDING.search(latex) or latex[-1] == "\\":
        return False
    try:
        mathml(latex, False)
    except Exception:  # the converter's errors have no common base
        return False
    return True
