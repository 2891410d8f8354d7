"""Each bank is read back by the rules that Moodle and Canvas apply, and marked against the app."""

import base64
import csv
import io
import re
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from support.tab import Tab

from occurrence.presets import parse_preset, shipped_presets
from occurrence_app.exercises import Choices, Number, Slip
from occurrence_app.homework.answer_key import answer_key
from occurrence_app.homework.bank_text import with_mathml, with_tex
from occurrence_app.homework.banks import canvas_package, moodle_xml
from occurrence_app.homework.exports import Source
from occurrence_app.homework.variants import Task
from occurrence_app.lessons import course
from occurrence_app.session.visit import Site, Visit

WEEK = (Path(__file__).parents[2] / "occurrence/fixtures/format-2.toml").read_bytes()
AWKWARD = r"""
format = 2
title = "A/B <i> & ]]> \u0001"
[[questions]]
title = '=1+1 "<b>"'
prompt = '<script>x</script> ]]> $\text{<img src=x>}$'
solution = "@SUM(A1)"
choices = [{ text = "-1+<u>", correct = true }, { text = "b", reply = "<u>\u0002" }]
"""
SOURCES = [*course(), "week"]


@cache
def variants(of, count=2):
    of = {"week": WEEK, "awkward": AWKWARD.encode()}.get(of, of)
    source = Source(parse_preset(of, "a.toml") if isinstance(of, bytes) else of)
    visit = Visit(Site(shipped_presets()))
    return source.title, {each: list(source.variant(each, visit)) for each in range(1, count + 1)}


def in_bank_order(made):
    return [task for group in zip(*made.values(), strict=True) for task in group]


def probes(answer):
    """Numbers on both sides of each end of the accepted range, and at each slip."""
    low, high = answer.accepted
    step = (high - low) / 1000
    ends = [low - step, low + step, high - step, high + step]
    return [answer.value, *ends, *(slip.value for slip in answer.distinct_slips)]


def as_typed(answer, number):
    return 100 * number if answer.share else number


def moodle_match(question, number):
    for each in question.findall("answer"):
        value, tolerance = each.findtext("text"), float(each.findtext("tolerance"))
        if value == "*" or abs(number - float(value)) <= tolerance:
            return each
    return None


def opened(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    listed = {each.get("href") for each in manifest.findall(".//{*}file")}
    assert listed == files.keys() - {"imsmanifest.xml"}
    quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    return ElementTree.fromstring(files[quiz]), files


@pytest.mark.parametrize("of", SOURCES)
def test_moodle_marks_and_replies_as_the_app_does(of):
    title, made = variants(of)
    quiz = ElementTree.fromstring(moodle_xml(title, made))
    assert not re.search("<math|<button|term:", "".join(quiz.itertext()))
    assert [each.get("type") == "category" for each in quiz] == [True, False, False] * len(made[1])
    questions = [each for each in quiz if each.get("type") != "category"]
    for question, task in zip(questions, in_bank_order(made), strict=True):
        text, answer = question.findtext("questiontext/text"), task.answer
        files = {each.get("name"): each.text for each in question.findall("questiontext/file")}
        assert with_tex(task.prompt) in text
        assert re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', text) == list(files)
        assert len(files) == len(task.figures)
        for content in files.values():
            assert ElementTree.fromstring(base64.b64decode(content)).tag.endswith("}svg")
        if isinstance(answer, Choices):
            found = question.findall("answer")
            verdicts = [answer.judge(option.key) for option in answer.options]
        else:
            found = [moodle_match(question, as_typed(answer, each)) for each in probes(answer)]
            verdicts = [answer.mark(each) for each in probes(answer)]
        for each, verdict in zip(found, verdicts, strict=True):
            assert each.get("fraction") == ("100" if verdict.correct else "0")
            if not verdict.reply.startswith("That is too"):
                assert with_tex(verdict.reply) in each.findtext("feedback/text")


@pytest.mark.parametrize("of", SOURCES)
def test_canvas_draws_one_variant_of_each_and_marks_as_the_app_does(of):
    title, made = variants(of)
    quiz, files = opened(canvas_package(title, made))
    groups = quiz.findall(".//{*}section/{*}section")
    assert [each.findtext(".//{*}selection_number") for each in groups] == ["1"] * len(made[1])
    items = quiz.findall(".//{*}item")
    assert len({item.get("ident") for item in items}) == len(items)
    for item, task in zip(items, in_bank_order(made), strict=True):
        text, answer = item.findtext("{*}presentation/{*}material/{*}mattext"), task.answer
        images = [unquote(each).split("$/")[1] for each in re.findall(r'src="([^"]+)"', text)]
        assert len(images) == len(task.figures)
        assert set(images) <= files.keys()
        replies = {
            e.get("ident"): e.findtext(".//{*}mattext") for e in item.findall("{*}itemfeedback")
        }
        assert {e.get("linkrefid") for e in item.findall(".//{*}displayfeedback")} == replies.keys()
        (scoring,) = item.findall(".//{*}respcondition[{*}setvar]")
        if isinstance(answer, Choices):
            for label, option in zip(
                item.findall(".//{*}response_label"), answer.options, strict=True
            ):
                verdict = answer.judge(option.key)
                assert with_mathml(option.label) in label.findtext(".//{*}mattext")
                assert (label.get("ident") == scoring.findtext(".//{*}varequal")) == verdict.correct
                assert with_mathml(verdict.reply) in replies.get(label.get("ident") + "_fb", "")
        else:
            # Canvas would take a second range for a second right answer.
            (low,), (high,) = (item.findall(f".//{{*}}{end}") for end in ("vargte", "varlte"))
            for number in probes(answer):
                inside = float(low.text) <= as_typed(answer, number) <= float(high.text)
                assert inside == answer.accepts(number)
            for slip in answer.distinct_slips:
                assert with_mathml(slip.reply) in replies["general_incorrect_fb"]


def test_a_share_is_asked_for_in_per_cent():
    answer = Number(0.4, share=True, tolerance=0.1, slips=[Slip(0.6, "The other share.")])
    quiz = ElementTree.fromstring(moodle_xml("T", {1: [Task("T", "What share?", answer, "So.")]}))
    assert "per cent" in quiz[1].findtext("questiontext/text")
    assert [moodle_match(quiz[1], n).get("fraction") for n in (0.4, 36, 44, 45)] == [
        *("0", "100", "100", "0")
    ]
    assert "other share" in moodle_match(quiz[1], 62).findtext("feedback/text")


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("So $10^{0.6} < x$.", r"So <span class=\"math inline\">\(10^{0.6} &lt; x\)</span>."),
        ("An [exposure](term:exposure) & *more*", "An exposure &amp; <em>more</em>"),
        (r"&#92;(x&#92;) costs \$\$", "\\\u2060(x\\\u2060) costs $\u2060$"),
        (r"$\href{a}{b}$", r"<span class=\"math inline\">\href{a}{b}</span>"),
    ],
)
def test_moodle_gets_tex_for_formulas_and_for_nothing_else(markdown, html):
    assert with_tex(markdown) == html.replace(r"\"", '"')


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (Number(0.6415098902), "0.642"),
        (Number(0.6415098902, share=True), "64.2"),
        (Number(1592.37), "1592"),
        (Number(-0.0012345), "-0.00123"),
        (Number(1.23456, tolerance=0.0001, exact=True), "1.2346"),
        (Number(0, margin=0.5), "0"),
    ],
)
def test_moodles_review_shows_a_short_right_answer(answer, shown):
    question = ElementTree.fromstring(moodle_xml("T", {1: [Task("T", "What?", answer, "So.")]}))[1]
    assert question.findtext("answer[@fraction='100']/text") == shown
    assert "point as the decimal mark" in question.findtext("questiontext/text")


def test_canvas_takes_no_choice_or_reply_for_plain_text():
    """It unwraps a paragraph that has no attribute, and words alone then keep their entities."""
    quiz, _ = opened(canvas_package(*variants("awkward")))
    places = quiz.findall(".//{*}response_label") + quiz.findall(".//{*}itemfeedback")
    texts = [each.findtext(".//{*}mattext") for each in places]
    assert sum("&lt;u&gt;" in text for text in texts) >= 4
    assert not [text for text in texts if re.fullmatch(r"\s*<p>[^<]*&[^<]*</p>\s*", text)]


def test_a_teachers_text_stays_text_in_every_export():
    title, made = variants("awkward")
    moodle, (canvas, _) = (
        ElementTree.fromstring(moodle_xml(title, made)),
        opened(canvas_package(title, made)),
    )
    assert moodle.findtext("question/category/text").count("/") == 4
    assert canvas.find("{*}assessment").get("title") == "A/B <i> & ]]>"
    texts = [*moodle.findall(".//*[@format='html']/text"), *canvas.findall(".//{*}mattext")]
    markup = " ".join(each.text or "" for each in texts)
    assert markup.count("&lt;script&gt;x") == 4
    assert not re.search("<(script|u>|img src=x)", markup)
    row = next(csv.DictReader(io.StringIO(answer_key(made))))
    assert [row["title"], row["answer"], row["solution"]] == [
        '\'=1+1 "<b>"',
        "'-1+<u>",
        "'@SUM(A1)",
    ]


def test_the_key_keeps_a_fraction_readable():
    row = next(csv.DictReader(io.StringIO(answer_key(variants("week")[1]))))
    assert r"$\frac{n}{E}$? (The change: Detector noise from 300 ppm to 150" in row["question"]
    assert row["answer"] == "$n/E$ stays *about* the same"


def test_own_questions_print_with_a_universe_for_each_variant_and_no_answer():
    tab = Tab("page=lab").upload("upload_preset", "week.toml", WEEK)
    sheet = Tab(tab.page.own_questions.homework_link)
    while "Making the variants" in sheet.words:
        sheet.do("refresh")
    first, second = sheet.page.sheets().values()
    assert (sheet.notices, sheet.reloaded().page.title) == ("", "Worksheet: Week 3")
    assert sheet.words.count("How many will you find with 20,000 stars?") == 2
    assert first[1].answer.value != second[1].answer.value
    assert first[2].answer.right_answer not in first[2].prompt
    assert "no preset with questions" in Tab("page=teach&worksheet=own&upload=gone").notices


def test_the_key_is_made_by_a_job_and_agrees_with_the_printed_one():
    tab = Tab("page=teach&worksheet=6&show=key&first=7&variants=1").do("export", kind="key")
    assert "Cancel" in tab.words
    tab.wait_for(lambda: not tab.page.exporter.ticket.active)
    name, text = tab.download("refresh")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert name == "lesson-6-answer-key.csv"
    for row, task in zip(rows, tab.page.sheets()[7], strict=True):
        assert (row["variant"], row["title"]) == ("7", task.title)
        if row["choice"]:
            assert task.answer.options[int(row["choice"]) - 1].key == task.answer.correct
        else:
            assert float(row["lowest"]) <= task.answer.value <= float(row["highest"])
            assert row["answer"] in tab.words
