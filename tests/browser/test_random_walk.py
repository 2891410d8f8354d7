"""Seeded random input on every page. Nothing may break, and no number may go stale.

`tests/app/test_random_walk.py` also reaches the dialogs, uploads, rooms and presenter's keys.
"""

import random

import pytest
from browser.driver import running_server
from support.pages import LESSON_PARTS, OTHER_PAGES, WORKBENCHES
from support.tab import NONSENSE, Tab

# Leaving the page, opening the system's dialogs and erasing are tested elsewhere.
CONTROLS = (
    "main :is(input:not([type=file]), select, button):visible:enabled"
    ":not([data-local=print], [data-action=show_dialog], [data-action^=download], #set-variants)"
)
TYPED = ["0", "1", "-3", "0,5", "2/3", "50%", "1e9", "3,038", "", "nan", "<b>", "7", "300"]
NUMBERS = ("detected", "candidates", "exposure", "median", "envelope", "readout")


@pytest.fixture(scope="module")
def logged_server(chromium, tmp_path_factory):
    path = tmp_path_factory.mktemp("walk") / "log"
    with path.open("w") as log, running_server(log=log) as process:
        yield process.url, path


def use(control, chance):
    kind = control.evaluate("element => element.type")
    if kind == "range":
        control.press(chance.choice(["Home", "End", "PageUp", "PageDown", "ArrowLeft"]))
    elif kind == "text":
        control.fill(chance.choice(TYPED))
        control.press("Enter")
    elif kind == "select-one":
        control.select_option(index=chance.randrange(control.locator("option").count()))
    else:
        control.press("Space")


def walk(student, query, steps):
    """Use every control once, in random order, and go on for at least `steps` in all."""
    page, chance, used = student.go(query).page, random.Random(query), set()
    for step in range(150):
        student.unfold()
        controls = page.locator(CONTROLS)
        names = controls.evaluate_all("all => all.map(e => e.id || e.textContent || e.value)")
        fresh = [index for index, name in enumerate(names) if name not in used]
        if not names or (not fresh and step >= steps):
            break
        index = chance.choice(fresh or range(len(names)))
        used.add(names[index])
        use(controls.nth(index), chance)
        student.settle()
        assert not NONSENSE.search(page.inner_text("main").replace("“nan”", "")), (query, used)
        assert page.evaluate(_PLOTS_WITHOUT_CANVAS) == [], (query, used)


_PLOTS_WITHOUT_CANVAS = """[...document.querySelectorAll("[data-plot]")]
    .filter((plot) => plot.checkVisibility() && !(plot.firstChild?.offsetHeight > 30))
    .map((plot) => plot.id)"""


@pytest.mark.parametrize("query", [WORKBENCHES[0], WORKBENCHES[3], WORKBENCHES[-1]])
def test_a_walk_over_a_workbench_ends_on_the_numbers_of_its_link(new_student, logged_server, query):
    student = new_student(logged_server[0]).open()
    walk(student, query, steps=70)
    afresh = Tab(student.link().partition("?")[2])
    for name in NUMBERS:
        if student.shows(name) and afresh.text(name):
            assert student.text(name) == afresh.text(name)
    assert "Traceback" not in logged_server[1].read_text()


@pytest.mark.parametrize("half", [0, 1])
def test_a_walk_over_the_lessons_and_the_other_pages(new_student, logged_server, half):
    student = new_student(logged_server[0]).open()
    for query in [*LESSON_PARTS, *OTHER_PAGES][half::2]:
        walk(student, query, steps=5)
    assert "Traceback" not in logged_server[1].read_text()
