"""A question's Markdown as the HTML that each course system keeps whole."""

import re
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..text.prose import inline

_TERM = re.compile(r"\[([^\[\]]*)\]\(term:[\w-]+\)")
# MathJax would obey these, and a teacher's formula must bring no link, style or code.
_BEYOND_MATHS = re.compile(r"\\(?:href|style|class|cssId|data|require|mmlToken|bbox|unicode|[()])")
_DELIMITER = re.compile(r"\\(?=[()\[\]]|begin|(?:eq)?ref)|\$(?=\$)")


def with_mathml(markdown: str) -> Markup:
    """For Canvas."""
    return inline(_without_glossary(markdown))


def with_tex(markdown: str) -> Markup:
    """For Moodle, whose editor strips MathML and whose MathJax filter typesets TeX."""
    return Markup(_for_mathjax.renderInline(_without_glossary(markdown)))


def _without_glossary(markdown: str) -> str:
    return _TERM.sub(r"\1", markdown)


def _words(text: str) -> str:
    """An invisible character splits whatever MathJax would take for the start of a formula."""
    return str(escape(_DELIMITER.sub("\\g<0>\N{WORD JOINER}", text)))


def _formula(latex: str, options: dict[str, Any]) -> str:
    return _words(latex) if _BEYOND_MATHS.search(latex) else rf"\({escape(latex)}\)"


_for_mathjax = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, renderer=_formula)
_for_mathjax.add_render_rule("text", lambda _, tokens, at, *rest: _words(tokens[at].content))
