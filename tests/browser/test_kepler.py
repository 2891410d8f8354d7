import pytest
from browser.driver import LAPTOP
from playwright.sync_api import expect

from occurrence.kepler import KeplerSettings, analyse_kepler


def shown_settings(student):
    boxes = student.page.eval_on_selector_all(
        "[data-key]:not([type=range])", "all => all.map(box => [box.dataset.key, box.value])"
    )
    return KeplerSettings(**dict(boxes))


def agrees(student):
    """Whether the controls, the headline and the plots all show the same analysis."""
    result = analyse_kepler(shown_settings(student))
    return (
        student.number("candidates") == result.candidates
        and student.number("median") == pytest.approx(result.estimate.median, abs=0.006)
        and student.layer("map", "region")["x"][0] == pytest.approx(result.settings.period_min)
        and student.layer("posterior", "band")["x"][0] == pytest.approx(result.estimate.interval[0])
    )


def fits_the_window(student):
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    return tuple(student.page.evaluate(size)) == LAPTOP


def drag(student, start, end):
    mouse = student.page.mouse
    mouse.move(*student.point("map", *start))
    mouse.down()
    mouse.move(*student.point("map", *end), steps=3)
    mouse.up()
    student.settle()


def test_every_control_moves_the_rate(student):
    page = student.open("?page=kepler").page
    assert fits_the_window(student)
    drag(student, (2, 10), (20, 1))
    region = shown_settings(student).region
    assert (*region.period, *region.radius) == pytest.approx((2, 20, 1, 10), rel=0.05)
    assert agrees(student)

    student.click("Sub-Neptunes")
    student.type("period_min", "20")
    page.click("#more summary")
    sliders = ["False-positive probability", "Stellar radius shift", "MES scale"]
    for name in (*sliders, "Prior shape", "Prior rate"):
        student.nudge(name)
    page.get_by_label("Reliability", exact=True).select_option("false-alarms")
    student.settle()
    assert student.shows("membership-only")
    assert agrees(student)
    median = student.text("median")
    assert student.reload().text("median") == median

    student.click("Habitable zone (SAG13)")
    assert (student.shows("envelope"), student.shows("median")) == (True, False)
    assert student.layer("posterior", "band")["x"] == []
    student.click("By size")
    assert student.layer("radii", "blind")["left"]
    student.click("Reset")
    assert shown_settings(student) == KeplerSettings()

    catalogue = analyse_kepler().catalogue
    largest = catalogue.radius.argmax()
    page.mouse.move(*student.point("map", catalogue.period[largest], catalogue.radius[largest]))
    expect(page.get_by_text(f"KOI {catalogue.name[largest].lstrip('K0')}")).to_be_visible()


def test_an_upload_survives_a_reload_and_a_strangers_link_asks_for_it(student, new_student):
    table = {"mine.csv": f"kepoi_name,fpp_prob\n{analyse_kepler().catalogue.name[0]},1\n".encode()}
    student.open("?page=kepler").upload("upload_fpp", table)
    expect(student.page.get_by_test_id("fpp-matched")).to_be_visible()
    assert "matched 1 of" in student.reload().text("fpp-matched")
    student.click("Approximation")
    assert student.shows("fpp-unused") and "fpp=" not in student.link()
    student.click("Your table")
    stranger = new_student().open(student.link().removeprefix(student.url))
    assert (stranger.shows("missing-table"), stranger.shows("median")) == (True, False)
    stranger.upload("upload_fpp", table)
    expect(stranger.page.get_by_test_id("median")).to_be_visible()


def test_abc_runs_replays_and_goes_stale_by_keyboard(student):
    page = student.open("?page=kepler&present=1").page
    status = page.get_by_test_id("abc-status")
    for _ in ("map", "table", "valley", "fit"):
        page.keyboard.press("v")
        student.settle()
    page.get_by_role("button", name="Run ABC").press("Enter")
    expect(status).to_contain_text("5 runs pooled")
    assert student.settle().layer("corner", "abc")["x"]
    assert fits_the_window(student)

    page.keyboard.press("p")
    expect(status).not_to_contain_text("pooled")
    page.wait_for_function("() => document.getElementById('abc-step').value >= 2")
    student.nudge("Generation", "Home")
    assert "Run 1, generation 0" in student.text("abc-status")
    student.click("Thresholds")
    assert len(student.layer("generations", "count")["x"]) == 1

    student.click("Map")
    assert student.shows("f0")
    drag(student, (2, 10), (20, 1))
    assert student.shows("no-rate")
    assert "For earlier settings" in student.text("abc-status")


def test_the_map_the_table_and_the_valley(student):
    page = student.open("?page=kepler&view=map").page
    assert student.layer("occurrence", "there 0.1")["x"] and fits_the_window(student)
    student.click("What Kepler found")
    assert len(student.layer("occurrence", "candidates")["x"]) == 1984
    assert student.layer("occurrence", "there 0.1")["x"] == []

    student.click("Table")
    edges = page.get_by_label("Period edges")
    for typed, shown in (("8, 4", "8, 4"), ("2, 4, 8", "2 4 8")):
        edges.fill(typed)
        edges.press("Enter")
        student.settle()
        expect(edges).to_have_value(shown)
        assert page.get_by_text("rising").count() == (typed == shown), "a refused entry stays"
    assert "4–8 d" in student.settle().reload().text("rates")
    assert fits_the_window(student)

    student.click("Valley")
    student.click("Transit depth")
    student.click("K")
    assert student.layer("valley", "second")["x"] and student.shows("valley-K")
    assert fits_the_window(student)
