"""What axe-core and the keyboard find wrong with a page."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
_FINDINGS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)}`));
}"""
_CONTROLS = (
    "#app :is(a[href], button, input, select, summary, .explained):not(:disabled, [type=radio])"
)


def findings(student):
    if not student.page.evaluate("'axe' in window"):
        student.page.evaluate(AXE)
    return student.page.evaluate(_FINDINGS)


def missed_by_the_tab_key(student):
    page = student.unfold().page
    page.evaluate(
        "window.reached = new Set(); addEventListener('focusin', e => reached.add(e.target))"
    )
    page.evaluate("document.activeElement.blur()")
    page.focus(".brand")
    for _ in range(page.locator(_CONTROLS).count() + 3):
        page.keyboard.press("Tab")
    missed = "all => all.filter(e => e.checkVisibility() && !reached.has(e)).map(e => e.outerHTML)"
    return page.eval_on_selector_all(_CONTROLS, missed)
