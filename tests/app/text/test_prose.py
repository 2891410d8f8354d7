import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from occurrence_app.text import prose
from occurrence_app.text.prose import blocks, inline


def unbroken(html):
    """The text of each stretch that a line may not break inside."""
    without_maths = re.sub(r'<span class="math inline">.*?</span>', "M", html)
    return re.findall(r'<span class="unbroken">(.*?)</span>', without_maths)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the rate ($f$), or $n$.", ["(M),", "M."]),
        ("**0.65 (0.52–0.81)** at 1.5–2 R⊕", ["0.52–0.81", "1.5–2 R⊕"]),
        ("92.0% ± 2.7% in lesson 4", ["92.0% ± 2.7%", "lesson 4"]),
        ("10 d, but 3 detections", ["10 d"]),
        ('[a link](?page=lab "lesson 4")', []),
    ],
)
def test_what_belongs_together_stays_on_one_line(text, expected):
    assert unbroken(inline(text)) == unbroken(blocks(text)) == expected


def test_nothing_is_put_inside_a_displayed_formula():
    assert "<span" not in blocks(r"$$\text{1–2 ppm}$$")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            [*'0179,.*_ `%–−\\"\n&#;[]()<>', "12", " d", " R⊕", "**", "lesson ", "a", " $x_1$ "]
        ),
        max_size=16,
    ).map("".join)
)
def test_a_sentence_with_other_numbers_is_rendered_as_if_it_were_new(text):
    assert inline(text) == prose._finish(prose.markdown.renderInline(text))
