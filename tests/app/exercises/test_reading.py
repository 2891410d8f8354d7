import math
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from occurrence.errors import InputError
from occurrence_app.exercises import Number
from occurrence_app.exercises.reading import Blank

PLAIN, RATE, PLANETS, DAYS = Blank(), Blank("per star"), Blank("planets"), Blank("days")
SHARE, GROWTH = Blank(share=True), Blank(share=True, growth=True)
MISSES, WIDTH = Blank("intervals", out_of=100), Blank("per star", before=0.26)
EXPOSURE = Blank("stars", before=120)
BLANKS = [PLAIN, RATE, PLANETS, DAYS, SHARE, GROWTH, MISSES, WIDTH, EXPOSURE, Blank("R⊕")]

# Each entry, and what it is shown as. A bar divides the readings that are offered as a choice.
SHOWN = {
    PLAIN: {
        "10^1.5": "31.6",
        "10**1,5": "31.6",
        "√57": "7.55",
        "square root of 57": "7.55",
        "2*0.3": "0.6",
        "2 x 0,3": "0.6",
        "(170/324)√(28×1.88)": "3.81",
        "2√9 + 1": "7",
        "√4^2": "4",
        "1/√4": "0.5",
        "3²": "9",
        "-2^2": "−4",
        "2^3^2": "512",
        "2(5-3)": "4",
        "2 (5-3)": "2 | 4",
        "(1/2)(1/2)": "0.25",
        "2⅕": "2.2",
        "two point five": "2.5",
        "nought point two five": "0.25",
        "one and a half": "1.5",
        "two dozen": "24",
        "minus forty-two": "−42",
        "slope - 0.1": "0.1 | −0.1",
        "67 → 144": "144",
        "ln(10)/ln(100)": "0.5",
        "log10(1000)": "3",
        "6 / 2 × 10³": "0.003",
        "2*10^0.5": "6.32",
        "2π": "6.28",
        "1½": "1.5",
        "±8": "8",
        "+/- 8": "8",
        "S/N = 5.27.": "5.27",
        "S/N 5.27": "5.27",
        "minus 3": "−3",
        "half of 120": "60",
        "45% of 5000": "2250",
        "5.": "5",
        "007": "7",
        "9,038": "9038 | 9.038",
        "3.162": "3.162",
    },
    RATE: {
        "1,248/3,042": "0.41 planets per star",
        "1.248/3.042": "0.41 planets per star",
        "1248/5000": "0.25 planets per star",
        "1,248/5000": "0.25 planets per star | 0.00025 planets per star",
        "1,248 * 0.001": "1.25 planets per star",
        "79 planets / 121 stars": "0.653 planets per star",
        "79/121 = 0.65": "0.65 planets per star",
        "F0 = 0.196": "0.196 planets per star",
        "F0 is 0.196": "0.196 planets per star",
        "F₀ ≈ ,196": "0.196 planets per star",
        "less than 0.02": "0.02 planets per star",
        "<0.02": "0.02 planets per star",
        "below 1.58 × 10⁻²": "0.0158 planets per star",
        "0.25 planets/star": "0.25 planets per star",
        "0.25/star": "0.25 planets per star",
        "0.25 per star (0.21–0.30)": "0.25 planets per star",
        "0.25 (0.21–0.30) per star": "0.25 planets per star",
        "0.25 ± 0.04 per star": "0.25 planets per star",
        "0.25 (roughly)": "0.25 planets per star",
        "1,200": "1.2 planets per star",
        "65%": "0.65 planets per star",
        "1": "1 planet per star",
        "zero": "0 planets per star",
        "0.25 (1248/5000)": "0.25 planets per star",
        "0.25(1248/5000)": "0.25 planets per star",
        "0.25 per star (1248 planets / 5000 stars)": "0.25 planets per star",
        "1248/5000 (0.25)": "0.25 planets per star",
        "0.3 (1248/5000)": "0.3 planets per star | 0.0749 planets per star",
        "0.25(4)": "0.25 planets per star | 1 planet per star",
        "0.65 when n = 79": "0.65 planets per star | 79 planets per star",
        "25 planets per hundred stars": "0.25 planets per star",
        "a quarter": "0.25 planets per star",
        "a quarter (0.25)": "0.25 planets per star",
        "ten to the minus two": "0.01 planets per star",
        "half a planet per star": "0.5 planets per star",
        "no more than 0.02": "0.02 planets per star",
    },
    PLANETS: {
        "approx. 2.8k": "2800 planets",
        "approx.2800": "2800 planets",
        "2.8 thousand": "2800 planets",
        "about 1,600 detections.": "1600 planets",
        "two hundred and eighty": "280 planets",
        "2 hundred and 80": "280 planets",
        "two-hundred-and-eighty": "280 planets",
        "2.8k (2800)": "2800 planets",
        "a thousand": "1000 planets",
        "seventeen hundred": "1700 planets",
        "two thousand eight hundred and six planets": "2806 planets",
        "half a million": "500000 planets",
        "a quarter of 5000": "1250 planets",
        "1 592": "1592 planets",
        "1'592": "1592 planets",
        "1.700": "1.7 planets | 1700 planets",
        "1.592": "1.5920 planets | 1592 planets",
        "36/(5.7%*37%)": "1707 planets",
        "1700 planets around these stars": "1700 planets",
    },
    DAYS: {"≈32d": "32 days", "half a day": "0.5 days", "31,623": "31623 days | 31.623 days"},
    SHARE: {
        "45% of the stars": "45%",
        "45 per cent": "45%",
        "45": "45%",
        "1/2%": "0.5%",
        "0.45": "45%",
        "1-e^-0.6": "45.1%",
        "1 - exp(-0.6)": "45.1%",
        "100(1-exp(-0.6))": "45.1%",
        "100(1-exp(-0.6))%": "45.1%",
        "one in twenty": "5%",
        "about half": "50%",
        "two thirds": "66.7%",
        "a quarter of the stars": "25%",
        "half of a half": "25%",
        "one tenth": "10%",
        "half a per cent": "0.5%",
        "twenty-five percent": "25%",
        "25% (1 in 4)": "25%",
        "1 in twenty": "5%",
        "5 per thousand": "0.5%",
        "none at all": "0%",
        "all of them": "100%",
        "1": "1% | 100%",
    },
    GROWTH: {
        "4% wider": "4%",
        "4": "4%",
        "1.04": "4% | 1.04%",
        "104%": "4% | +104%",
        "1.04 times": "4%",
        "√(1+7.07/92.2)": "3.76% | 1.04%",
        "the same": "0%",
        "a quarter wider": "25%",
    },
    MISSES: {
        "5 surveys": "5 intervals",
        "5%": "5 intervals",
        "1 in 20": "5 intervals",
        "5 out of 100": "5 intervals",
        "5 surveys out of 100": "5 intervals",
        "0.05": "5 intervals | 0.05 intervals",
        "none": "0 intervals",
    },
    WIDTH: {
        "half": "0.13 planets per star",
        "it halves": "0.13 planets per star",
        "0.26/2": "0.13 planets per star",
        "half, so 0.13": "0.13 planets per star",
        "1/2": "0.13 planets per star | 0.5 planets per star",
        "4√268/480": "0.136 planets per star",
        "a quarter": "0.065 planets per star",
        "2 times smaller": "0.13 planets per star",
        "two times smaller": "0.13 planets per star",
        "falls to 0.1": "0.1 planets per star",
        "less than 0.2": "0.2 planets per star",
    },
    EXPOSURE: {
        "the same": "120 stars",
        "It doesn't change": "120 stars",
        "twice as large": "240 stars",
        "×2": "240 stars",
        "2x": "240 stars",
        "a factor of 2": "240 stars | 60 stars",
        "20% fewer": "96 stars",
        "+10%": "132 stars",
        "up by 10": "130 stars",
        "twice 120": "240 stars",
        "it doubles to 240": "240 stars",
        "falls by a quarter": "90 stars",
        "falls to a quarter": "30 stars",
        "twice as small": "60 stars",
        "a third more": "160 stars",
        "one and a half times": "180 stars",
    },
}


@pytest.mark.parametrize("blank", SHOWN)
def test_an_entry_is_shown_as_its_writer_meant_it(blank):
    def shown(typed):
        result = blank.show(typed)
        return result.problem or " | ".join(each.text for each in result.readings)

    assert {typed: shown(typed) for typed in SHOWN[blank]} == SHOWN[blank]


@pytest.mark.parametrize(
    ("blank", "typed", "problem"),
    [
        (PLAIN, "lots", "not a number"),
        (RATE, "twice", "not a number"),
        (PLANETS, "half", "not a share"),
        (RATE, "not 0.25", "what it is not"),
        (RATE, "it isn’t 0.25", "what it is not"),
        (RATE, "≠ 0.25", "what it is not"),
        (EXPOSURE, "not the same", "what it is not"),
        (EXPOSURE, "it doesn't double", "what it is not"),
        (EXPOSURE, "120 doubled", "“doubled” cannot be read"),
        (EXPOSURE, "half as much again", "“again” cannot be read"),
        (PLANETS, "3 thousands", "“thousands” cannot be read"),
        (SHARE, "all but 5%", "what it is not"),
        (SHARE, "50-50", "not a range"),
        (PLAIN, "1 or -1", "one number"),
        (PLANETS, "hundred and five", "how many hundred"),
        (DAYS, "half a year", "Answer in days"),
        (PLANETS, "two eighty", "one number"),
        (PLANETS, "200 or three hundred", "one number"),
        (RATE, "0.25 (95% interval)", "one number"),
        (PLAIN, "cube root of 8", "“cube” cannot be read"),
        (PLAIN, "log2(8)", "base 10"),
        (PLAIN, "0.5–0.8", "not a range"),
        (PLAIN, "between 3 and 4", "one number"),
        (PLAIN, "3 or (4)", "one number"),
        (PLAIN, "2/", "not complete"),
        (PLAIN, "2/E", "not complete"),
        (PLAIN, "(1+2", "not complete"),
        (PLAIN, "1/0", "by zero"),
        (PLAIN, "√(-1)", "no value"),
        (PLAIN, "(-8)^0.5", "no value"),
        (PLAIN, "9^9^9^9", "too large"),
        (PLAIN, "1e300*1e300", "too large"),
        (PLAIN, "1+" * 30 + "1", "60 characters"),
        (DAYS, "32 hours", "Answer in days"),
        (PLANETS, "0.4 per star", "Answer in planets"),
        (PLANETS, "5%", "not a share"),
        (PLANETS, "1.700", "1.7 planets or 1700 planets"),
    ],
)
def test_an_entry_without_one_meaning_is_refused_with_the_reason(blank, typed, problem):
    with pytest.raises(InputError, match=problem):
        blank.read(typed)


PIECES = [*"0123456789.,+-*/^()%√ ×²=ek", "1,248", "1.700", "ln", "half", " of ", "stars", "±"]
PIECES += ["two ", "hundred ", "and ", "a third", "point ", "½"]


@settings(max_examples=1000, derandomize=True, deadline=None)
@given(st.sampled_from(BLANKS), st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_whatever_is_shown_reads_back_as_that_number_alone(blank, typed):
    for reading in blank.show(typed).readings:
        if abs(reading.value) < 1e290:
            for text in (reading.text, blank.entry_for(reading)):
                assert blank.read(text) == pytest.approx(reading.value, rel=1e-12, abs=1e-300)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(*[st.integers(1, 999)] * 4)
def test_a_sum_agrees_with_a_calculator(a, b, c, d):
    assert PLAIN.read(f"{a} + {b}/{c} × √{d}") == pytest.approx(a + b / c * math.sqrt(d), rel=5e-3)


def in_words(number):
    small = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    small += " fifteen sixteen seventeen eighteen nineteen"
    tens = "- - twenty thirty forty fifty sixty seventy eighty ninety"
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            ending = f"{' and' * (rest < 100)} {in_words(rest)}" if rest else ""
            return f"{in_words(count)} {name}{ending}"
    if number < 20:
        return small.split()[number]
    return tens.split()[number // 10] + (f"-{in_words(number % 10)}" if number % 10 else "")


def test_a_whole_number_in_words_is_read_whole():
    for number in [*range(1300), *range(1300, 100_000, 997), 250_000, 1_200_005]:
        assert PLANETS.read(in_words(number)) == number


def test_the_reader_is_told_nothing_that_depends_on_the_answer():
    answer = Number(3038, "days", by_hand=[3000])
    assert answer.blank == replace(answer, value=3.038, by_hand=(), tolerance=0.5).blank


def test_the_evaluator_is_loaded_only_for_a_sum():
    code = (
        "import sys; from occurrence_app.exercises.reading import Blank\n"
        "for typed in ('about -1.5 × 10³', '3/2'):\n"
        "    print(Blank().read(typed), 'simpleeval' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True)
    assert done.stdout.split() == ["-1500.0", "False", "1.5", "True"]
