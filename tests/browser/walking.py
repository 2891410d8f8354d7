"""Seeded random input on a page."""

import random

from support.tab import NONSENSE

# Leaving the page, opening the system's dialogs and erasing are tested elsewhere.
CONTROLS = (
    "main :is(input:not([type=file]), select, button):visible:enabled"
    ":not([data-local=print], [data-action=show_dialog], [data-action^=download], #set-variants)"
)
TYPED = ["0", "1", "-3", "0,5", "2/3", "50%", "1e9", "3,038", "", "nan", "<b>", "7", "300"]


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
    page, chance, used = student.page, random.Random(query), set()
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
