"""The browser's Python and the installed one, given the same messages, show the same pages."""

import base64
import json
import random
import re

import numpy as np
import pytest
import scipy.special
from browser.driver import Student
from browser.host import OWN_PRESET
from support.actions import walk
from support.marking import right_response, wrong_responses
from support.pages import EVERY_PAGE, LESSON_PARTS
from support.tab import Tab

from occurrence import special
from occurrence.kepler import KeplerSettings
from occurrence.presets import presets_in, shipped_presets
from occurrence.settings import Quantity
from occurrence.survey import SurveySettings
from occurrence_app.conversation import Session
from occurrence_app.session.links import href
from occurrence_app.session.visit import Site

_PRELUDE = """
import json, numpy as np
from occurrence import special
from occurrence_app.conversation import Session
from occurrence_app.jobs.stepper import Stepper
from occurrence_app.site.worker import browser_site
session = Session(site := browser_site(Stepper()))
import logging.handlers
logging.getLogger().addHandler(log := logging.handlers.BufferingHandler(1000))
def finish_jobs():
    while site.jobs.busy:
        site.jobs.step()
"""


@pytest.fixture(scope="module")
def in_browser(chromium, site):
    """Evaluates a Python expression in the site's worker."""
    with chromium.new_context() as context:
        (worker,) = Student(context.new_page(), site).open("?page=sources").page.workers

        def evaluate(code):
            return worker.evaluate("code => pyodide.runPython(code)", code)

        evaluate(_PRELUDE)
        yield evaluate


@pytest.fixture
def twin(in_browser, web_root, monkeypatch):
    """Makes a `Tab` whose every message also goes to the browser, and compares the replies."""
    site = Site({**shipped_presets(), **presets_in(web_root / "presets")[0]})
    assert site.presets["week-3"].title in OWN_PRESET.read_text()
    installed_reply, alike = Session.reply, True

    def reply(session, text):
        ours = installed_reply(session, text)
        theirs = in_browser(f"json.dumps(session.reply({text!r}))")
        assert in_browser("' '.join(str(each.exc_info) for each in log.buffer)") == "", text
        if alike:
            assert_alike(*map(without_own_survey, (theirs, json.dumps(ours))), text)
        return ours

    def make(query, *, compared=True):
        nonlocal alike
        alike = compared
        in_browser("session.close(); session = Session(site)")
        return Tab(query, site=site)

    monkeypatch.setattr(Session, "reply", reply)
    return make


def without_own_survey(text):
    """A loaded survey stays in its tab, under a hash of its numbers down to their last bit."""
    reply = json.loads(re.sub(r"survey=[0-9a-f]{10}", "survey=", text))
    reply["store"].get("tab", {}).pop("survey/loaded", None)
    return reply


def assert_alike(theirs, ours, message):
    assert theirs.keys() == ours.keys(), message
    for key in ours.keys() - {"plots", "figures", "html", "store"}:
        assert theirs[key] == ours[key], (message, key)
    assert_same_html(theirs.get("html", ""), ours.get("html", ""), message)
    assert undated(theirs["store"]) == undated(ours["store"]), message
    if "html" not in ours:
        return  # a later reply leaves out the columns that are unchanged to the last bit
    for plot, parts in ours["plots"].items():
        for name, layer in parts.items():
            if name.startswith("layer:"):
                for column, values in layer.items():
                    other = theirs["plots"][plot][name][column]
                    assert_same_column(other, values, f"{message} {plot} {name} {column}")


def assert_same_html(theirs, ours, message):
    pages, script = (theirs, ours), re.compile(r'data-script="([^"]*)"')
    theirs, ours = (script.sub("", page).split("\n") for page in pages)
    assert theirs == ours, message
    # An animation's dots are dealt by a running sum, whose last bit moves a few by one cell.
    theirs, ours = (",".join(script.findall(page)).split(",") for page in pages)
    assert sum(a != b for a, b in zip(theirs, ours, strict=True)) <= 0.01 * len(ours), message


def undated(stores):
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:+]+", "", json.dumps(stores, sort_keys=True))


def assert_same_column(theirs, ours, where):
    if not isinstance(ours, str | dict):
        assert theirs == ours, where
        return
    texts = [each["image"] if isinstance(each, dict) else each for each in (theirs, ours)]
    theirs, ours = (np.frombuffer(base64.b64decode(text), "<f4") for text in texts)
    # Kepler's posterior is drawn in single precision, whose last bit depends on the processor.
    scale = np.abs(ours[np.isfinite(ours)]).max(initial=0)
    np.testing.assert_allclose(theirs, ours, rtol=1e-4, atol=1e-3 * scale, err_msg=where)


def random_link(kind, chance):
    changes = {}
    for key, setting in chance.sample(sorted(kind.declared().items()), 5):
        if isinstance(setting, Quantity):
            low, high = setting.bounds
            value = low * (high / low) ** chance.random() if low > 0 else chance.uniform(low, high)
            changes[key] = round(value) if setting.whole else float(f"{value:.3g}")
        else:
            changes[key] = chance.choice(sorted(setting.options))
    return changes


def test_every_preset_and_page_has_the_same_planets_and_numbers(twin):
    for name in [*shipped_presets(), "week-3"]:
        tab = twin(href(preset=name))
        assert tab.text("detected")
        tab.do("new_universe")
    for query in EVERY_PAGE:
        if query not in LESSON_PARTS and "worksheet" not in query:  # it is made against a clock
            twin(query)


def test_every_lesson_part_gives_the_same_marks(twin):
    marked = 0
    for query in LESSON_PARTS:
        tab = twin(query)
        if card := tab.page.part.card:
            answer = card.question.answer
            for response in (*[*wrong_responses(answer)][:1], right_response(answer)):
                tab.do("retry").do("commit", value=response).do("observe")
            marked += tab.text("feedback").startswith("Right")
    assert marked == sum(bool(Tab(query).page.part.card) for query in LESSON_PARTS) > 30


def test_random_links_have_the_same_planets_and_numbers(twin):
    chance = random.Random(20)
    for _ in range(40):
        twin(href(random_link(SurveySettings, chance)))
    for view in 3 * ("rate", "map", "valley", "fit"):
        twin(href(random_link(KeplerSettings, chance), page="kepler", view=view))


def finish_jobs(tab, in_browser):
    in_browser("finish_jobs()")
    return tab.wait_for(lambda: not tab.session.visit.site.jobs.busy)


@pytest.mark.parametrize(
    ("query", "action", "words"),
    [
        ("view=repeats&architecture=flat", "repeat", "of 1,000 intervals"),
        ("page=kepler&view=fit", "run_abc", "runs pooled"),
    ],
)
def test_long_work_ends_alike(twin, in_browser, query, action, words):
    tab = finish_jobs(twin(query).do(action), in_browser)
    assert words in tab.words + str(tab.session.slots)


@pytest.mark.parametrize("lesson", [4, 10, 11])
def test_an_answer_key_is_the_same(twin, in_browser, lesson):
    tab = twin(f"page=teach&worksheet={lesson}&variants=3", compared=False).do("export", kind="key")
    theirs = in_browser("finish_jobs(); session.page.exporter.ticket.updates[-1]")
    while (jobs := tab.session.visit.site.jobs).busy:
        jobs.step()
    assert theirs == tab.page.exporter.ticket.updates[-1]


def test_a_labs_export_is_analysed_alike(twin, in_browser):
    lab = twin("preset=quieter-detector").do("show_dialog", name="export")
    files = re.findall(r'data-action="download_survey_file" data-file="(\w+)"', lab.html)
    saved = {file: lab.download("download_survey_file", file=file)[1].encode() for file in files}
    tab = twin("page=survey")
    for file, content in saved.items():
        sent = {"name": f"{file}.csv", "size": len(content), "offset": 0}
        tab.do("upload_piece", file=file, data=base64.b64encode(content).decode(), **sent)
        finish_jobs(tab, in_browser)
    tab.set(method="transit", geometry="missing")
    assert finish_jobs(tab.do("analyse_files"), in_browser).text("truth")
    for view in ("map", "table", "fit"):
        assert tab.do("show_view", view=view).notices == ""


def test_no_action_of_any_page_fails_in_the_browser(twin, in_browser):
    """There whole numbers have 32 bits, and some libraries are missing."""
    chance, tried = random.Random(3), set()
    for query in EVERY_PAGE:
        tab = twin(query, compared=False)
        walk(tab, chance, tried, rounds=1)
        in_browser("[site.jobs.step() for _ in range(8)]; session.close()")
    assert len(tried) > 80


def test_typed_arithmetic_is_marked_alike(twin):
    tab = twin("question=place-the-median").do("commit", value="√(1248/5000)").do("observe")
    assert tab.text("feedback")


SHAPES = [0.01, 0.5, 1, 2.5, 10, 67.5, 171, 499, 501, 560, 990, 1010, 2900, 3000, 2e5, 200_300]
CHANCES = [0, 1e-12, 1e-4, 0.025, 0.5, 0.84, 0.975, 1 - 1e-9, 1]
REALS = [-np.inf, -700, -37, -3, -1e-9, 0, 0.3, 5, 40, 700]
ARGUMENTS = {
    **dict.fromkeys(
        ("gammainc", "gammaincc", "chdtrc", "pdtr"), (SHAPES, [0, 1e-9, *SHAPES, 1e7, np.inf])
    ),
    **dict.fromkeys(("gammaincinv", "gammainccinv"), (SHAPES, CHANCES)),
    **dict.fromkeys(("xlogy", "kl_div"), ([0, *SHAPES], [0, *SHAPES])),
    **dict.fromkeys(("ndtr", "expit", "exprel", "logsumexp", "softmax"), (REALS,)),
    **dict.fromkeys(("ndtri", "logit"), (CHANCES,)),
    "gammaln": (SHAPES,),
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_the_browsers_special_functions_are_scipys(in_browser, name):
    grid = f"np.meshgrid(*json.loads({json.dumps(ARGUMENTS[name])!r}))"
    theirs = json.loads(in_browser(f"json.dumps(special.{name}(*{grid}).tolist())"))
    expected = getattr(scipy.special, name)(*np.meshgrid(*ARGUMENTS[name]))
    np.testing.assert_allclose(theirs, expected, rtol=1e-7, atol=1e-40)


def test_the_browsers_numerical_methods_are_scipys(in_browser):
    points = np.random.default_rng(1).normal(size=(600, 3))
    square = points[:8] @ points[:8].T + np.eye(8)
    calls = {
        "cholesky": "square",
        "invert_positive": "square",
        "matmul": "points[:8], points[:5].T",
        "nearest_points": "points[:50], points[50:]",
        "find_root": "lambda x: 2 - x**3, -4, 9",
    }
    in_browser(f"points = np.array({points.tolist()}); square = np.array({square.tolist()})")
    for name, arguments in calls.items():
        call = f"special.{name}({arguments})"
        theirs = json.loads(in_browser(f"json.dumps(np.asarray({call}).tolist())"))
        expected = eval(call, {"special": special, "points": points, "square": square})
        np.testing.assert_allclose(theirs, expected, rtol=1e-9, atol=1e-12)
    assert {*ARGUMENTS, *calls} == set(special.__all__)


@pytest.mark.parametrize("size", [1, 39, 40, 41, 81, 299])
def test_the_browsers_large_products_and_inverses_are_numpys(in_browser, size):
    """The matrix is as badly conditioned as the precision of a learned population."""
    in_browser(f"""
wide = np.random.default_rng({size}).normal(size=({size} + 3, {size}))
turn = np.linalg.qr(wide[:{size}])[0]
scales = np.geomspace(1, 1e8, {size})
inverse = special.invert_positive(turn * scales @ turn.T)
mask, single = wide.T > 0, wide.astype("f4")
""")
    assert in_browser("float(abs(inverse - turn / scales @ turn.T).max())") < 1e-7
    assert in_browser("bool((inverse == inverse.T).all())")
    assert in_browser("float(abs(special.matmul(wide, mask) - wide @ mask).max())") < 1e-12
    assert in_browser("special.matmul(single, single.T).dtype.name") == "float32"
