"""Markdown, with formulas as MathML. A user's text comes here only through `own_text`."""

import re
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import tostring

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

_MENDED_MATHML = {
    # The converter leaves too little space around some operators, and too much around others.
    "<mi>ln</mi>": '<mo lspace="0.1em" rspace="0.17em">ln</mo>',
    "<mi>&#x000B1;</mi>": "<mo>±</mo>",
    '<mo movablelimits="true">Pr': '<mo rspace="0">Pr',
    "<mo>&#x0002F;": '<mo lspace="0" rspace="0">/',
    '"false">&#x0007C;': '"false" lspace="0" rspace="0">|',
    # A radical hangs from its bar, so over a short letter it would sink below the line.
    "<msqrt>": '<msqrt><mspace height="0.68em"></mspace>',
}
# LaTeX can also ask for links, styles and classes, which a teacher's formula must not bring.
_LAYOUT_ATTRIBUTE = re.compile(
    r"xmlns|display(style)?|math(variant|size)|(min|max)size|[lr]space|accent(under)?|stretchy"
    r"|fence|form|separator|largeop|movablelimits|linethickness|scriptlevel|notation"
    r"|width|height|depth|(column|row)(align|spacing|lines)"
)


@lru_cache(maxsize=1024)
def mathml(latex: str, display: bool) -> str:
    from latex2mathml.converter import convert_to_element

    tree = convert_to_element(latex, display="block" if display else "inline")
    for element in tree.iter():
        element.attrib = {k: v for k, v in element.items() if _LAYOUT_ATTRIBUTE.fullmatch(k)}
    # The converter writes symbols as character references. All its other text stays escaped.
    text = re.sub(r"&amp;(?=#x[0-9A-Fa-f]+;)", "&", tostring(tree, encoding="unicode"))
    for plain, mended in _MENDED_MATHML.items():
        text = text.replace(plain, mended)
    return text


def _formula(latex: str, options: dict[str, Any]) -> str:
    return mathml(latex, options["display_mode"])


_TERM_LINK = re.compile(r'<a href="term:([\w-]+)">(.*?)</a>([.,;:?)”]*)', re.DOTALL)
_TERM_BUTTON = (
    r'<span class="unbroken"><button type="button" class="term" data-action="show_dialog" '
    r'data-name="term:\1">\2</button>\3</span>'
)

_NUMBER = r"−?\d+(?:[.,]\d+)*%?"
_UNIT = r"(?: (?:R⊕|ppm|d)(?!\w))"
# What a line must not break inside. Any other tag is matched too, so as to be passed over.
_UNBROKEN = re.compile(
    rf"""(?P<whole>[(“]?<span class="math inline">.*?</span>(?: = {_NUMBER})?[.,;:?)”]*"""
    rf"|{_NUMBER}(?:(?:–| ± ){_NUMBER}{_UNIT}?|{_UNIT})"
    rf"|\b(?:[Ll]esson|[Pp]art) \d+|[αβε] = {_NUMBER}|\bf × E\b)"
    r"|<math.*?</math>|<[^>]*>",
    re.DOTALL,
)


def _finish(html: str) -> str:
    def keep_whole(found: re.Match[str]) -> str:
        return f'<span class="unbroken">{found[0]}</span>' if found["whole"] else found[0]

    return _TERM_LINK.sub(_TERM_BUTTON, _UNBROKEN.sub(keep_whole, html))


_DIGITS = re.compile(r"([0-9]+)")
_NUMBERS_MAY_MATTER = re.compile(r"[$\[&<]")  # a formula, a link or a character reference

markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
markdown.use(dollarmath_plugin, renderer=_formula)


@lru_cache(maxsize=512)
def inline(text: str) -> Markup:
    """The HTML for one paragraph, without the enclosing `<p>`."""
    if _NUMBERS_MAY_MATTER.search(text):
        return Markup(_rendered(text))
    # A moving slider changes only the numbers in a sentence, so the rest is rendered once.
    pieces = _DIGITS.split(text)
    pieces[::2] = _rendered("0".join(pieces[::2])).split("0")
    return Markup("".join(pieces))


@lru_cache(maxsize=512)
def _rendered(text: str) -> str:
    return _finish(markdown.renderInline(text))


def plain(text: str) -> str:
    """One paragraph with no markup, for text that is stored and must later be shown as it is."""
    return inline(text).striptags()


def blocks(text: str) -> Markup:
    """The HTML for a whole text.

    It is converted block by block, so that after a slider's move only the paragraphs whose numbers
    changed are converted again.
    """
    return Markup("".join(_block(block) for block in re.split(r"\n\s*\n", text)))


@lru_cache(maxsize=2048)
def _block(text: str) -> str:
    return _finish(markdown.render(text))
