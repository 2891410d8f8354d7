import re
from zlib import crc32

import pytest
from browser.driver import PHONE, PROJECTOR

from occurrence.presets import shipped_presets
from occurrence.survey import SurveySettings, run_survey


def agrees(student, settings):
    """Whether the headline and the plots all show the survey with these settings."""
    result = run_survey(settings)
    return (
        student.number("detected") == len(student.layer("map", "DETECTED")["x"]) == result.detected
        and student.number("exposure") == pytest.approx(result.exposure, rel=0.005)
        and student.number("median") == pytest.approx(result.posterior.median, abs=0.006)
        and student.layer("posterior", "band")["x"][0]
        == pytest.approx(result.posterior.interval[0])
    )


def typed_value(student, key):
    return student.page.input_value(f"input[type=text][data-key={key}]")


def test_dragging_the_noise_moves_planets_posterior_and_prompt(student):
    page = student.open().page
    assert agrees(student, SurveySettings())
    prompt, history = student.text("prompt"), page.evaluate("history.length")
    corner, pixels = student.point("posterior", 1, 1), page.locator("#map").screenshot()
    track = student.slider("Detector noise").bounding_box()
    page.mouse.move(track["x"] + 0.57 * track["width"], track["y"] + track["height"] / 2)
    page.mouse.down()
    page.mouse.move(track["x"] + 0.9 * track["width"], track["y"] + track["height"] / 2, steps=25)
    student.settle()
    noise = float(typed_value(student, "noise_ppm"))
    assert noise > 1000
    assert agrees(student, SurveySettings(noise_ppm=noise))
    assert student.point("posterior", 1, 1) == corner, "the axes moved during the drag"
    page.mouse.up()
    assert student.text("prompt") != prompt
    assert page.locator("#map").screenshot() != pixels
    assert f"noise_ppm={noise:g}" in student.link()
    assert page.evaluate("history.length") == history


def test_every_control_reaches_the_link_and_the_plots(student):
    page = student.open().page
    page.click("summary:text('More')")
    page.get_by_label("Architecture").select_option("flat")
    page.get_by_label("Assumed shape").select_option("log-uniform")
    student.nudge("Radius error")
    names = page.locator("#controls .control:has([type=range]) label").all_inner_texts()
    assert {"Detector noise", "Season length", "Gap fraction", "Radius valley"} < set(names)
    for name in names:
        inward = "ArrowLeft" if name.startswith(("Longest", "Largest", "Stars")) else "ArrowRight"
        student.nudge(name, inward, times=2)
    student.type("seed", "12")
    values = dict(pair.split("=") for pair in student.link().split("&")[2:])
    assert len(values) == len(names) + 3
    settings = SurveySettings(**values)
    assert student.number("detected") == run_survey(settings).detected
    student.click("Radii")
    assert student.layer("radii", "measured")["x"]
    assert student.layer("window", "gaps")["left"] == pytest.approx(settings.window.gaps[:, 0])
    assert student.reload().number("detected") == run_survey(settings).detected


def test_the_other_controls_stay_when_one_comes_and_goes(student):
    page = student.open("?radius_error=0.1").page
    page.click("summary:text('More')")
    sliders = student.unfold().page.locator("#controls [type=range]:visible")
    before = sliders.count()
    for key, count in (("Home", before - 1), ("ArrowRight", before)) * 2:
        student.nudge("Radius error", key)
        page.wait_for_timeout(200)
        assert sliders.count() == count
        assert page.evaluate("document.activeElement.id") == "set-radius_error"


def test_presets_pin_new_universe_and_reset(student):
    student.open().click("Pin")
    pinned = student.layer("posterior", "curve")
    for preset in list(shipped_presets().values())[:5]:
        student.click(preset.title)
        assert agrees(student, preset.settings)
    assert student.layer("posterior", "ghost") == pinned
    student.click("New universe")
    assert agrees(student, preset.settings.but(seed=2))
    student.click("Reset")
    assert agrees(student, preset.settings)
    assert not student.shows("pinned")


def test_bad_values_are_named_and_the_good_picture_stays(student):
    page = student.open("?page=lab&seed=3&stars=lots&noise_ppm=300").page
    assert "Stars must be" in page.inner_text("#notices")
    student.click("Dismiss")
    student.type("noise_ppm", "1e9")
    assert "from 20 to 2,000 ppm" in page.inner_text("#control-noise_ppm")
    assert typed_value(student, "noise_ppm") == "300"
    assert agrees(student, SurveySettings(seed=3, noise_ppm=300))


def test_a_planet_says_why_it_was_missed_and_shows_its_light_curve(student):
    shallow = student.open().layer("map", "TOO_SHALLOW")
    index = shallow["y"].index(max(shallow["y"]))
    where = student.point("map", shallow["x"][index], shallow["y"][index])
    student.page.mouse.move(*where, steps=3)
    reason = re.compile(rf"Too shallow.*S/N(:| is) {shallow['snr'][index]:.1f}")
    student.page.get_by_text(reason).wait_for()
    student.page.mouse.click(*where)
    assert reason.search(student.settle().text("planet-story"))
    assert min(student.layer("fold", "model")["y"]) < 0
    student.click("Never transits")
    assert min(student.layer("fold", "model")["y"], default=0) == 0

    # The next visit reuses the figures, which must keep nothing of this one.
    where = student.point("map", shallow["x"][index], shallow["y"][index])
    student.page.mouse.move(where[0] + 1, where[1], steps=3)
    student.page.get_by_text(reason).wait_for()
    student.go("?page=sources").page.mouse.move(0, 0)
    pixels = student.go("?noise_ppm=100").page.locator("#map").screenshot()
    assert not student.page.get_by_text(reason).is_visible()
    assert agrees(student, SurveySettings(noise_ppm=100))
    afresh = student.reload().page.locator("#map").screenshot()
    assert crc32(pixels) == crc32(afresh)  # pytest would take minutes to show how the bytes differ


def test_predict_observe_explain_by_pointer_and_by_keyboard(student):
    page = student.open("?question=place-the-median").page
    assert not student.shows("median")
    assert student.layer("posterior", "curve")["x"] == []
    page.mouse.click(*student.point("posterior", 0.4, 0.5))
    assert student.settle().layer("posterior", "guess")["x"] == pytest.approx([0.4], abs=0.01)
    student.nudge("Your guess on the plot", "Home")
    student.nudge("Your guess on the plot", "PageUp")
    page.get_by_role("textbox", name="Your answer").fill("0,55")
    for stage in ("committed", "observed", "explained", "predict"):
        page.keyboard.press("Enter")
        student.settle()
        assert page.get_attribute("#exercise", "data-stage") == stage
        if stage == "observed":
            assert student.text("feedback").startswith("Right: 0.55")
            assert agrees(student, SurveySettings())


def test_repeats_are_drawn_against_the_truth(student):
    student.open().click("Repeats")
    student.click("Repeat 1,000 times")
    student.page.get_by_text("of 1,000 intervals").wait_for()
    assert 930 < len(student.settle().layer("coverage", "holding")["x0"]) < 970


def test_data_snippet_and_presets_can_be_taken_away(student):
    page = student.open("?noise_ppm=111").page
    student.click("Export")
    assert "noise_ppm=111" in page.input_value("#snippet")
    table = student.download(page.get_by_role("button", name="Download CSV"))[1]
    assert table.startswith(b"\xef\xbb\xbfstar,")  # the byte-order mark that Excel needs
    assert table.count(b",detected,") == student.number("detected")
    page.keyboard.press("Escape")
    page.click("summary:text('More')")
    student.click("Save a preset")
    page.get_by_label("Title").fill("Week 3")
    saved = student.download(page.get_by_role("button", name="Download the preset file"))
    student.open().upload(
        "upload_preset", {"bad.toml": b"format = 1\nnosie = 3", saved[0]: saved[1]}
    )
    assert "bad.toml" in page.inner_text("#notices")
    assert agrees(student, SurveySettings(noise_ppm=111))


def test_back_returns_to_each_page_preset_and_scene(student):
    student.open().nudge("Season length")
    left = student.link()
    student.click("Lessons", role="link")
    student.page.go_back()
    student.slider("Season length").wait_for()
    assert student.settle().link() == left

    def back():
        student.page.go_back()
        return student.settle().link()

    student.click("Missions")
    student.click("PLATO")
    student.nudge("Detector noise")
    assert back() == left
    assert student.page.get_by_role("button", name="Repeated gaps").is_visible()
    student.go("?page=tour&scene=5&step=2")
    while "scene=5" in (link := student.link()):
        left = link
        student.page.click("#tour-on")
        student.settle()
    assert back() == left


@pytest.mark.parametrize("size", [(1366, 657), (1024, 768), PROJECTOR])
def test_the_lab_fits_the_screen_and_its_map_holds_still(new_student, size):
    student, root = new_student(size=size).open(), "document.documentElement"
    page, card = student.page, student.page.locator("#map-card")
    assert page.evaluate(f"[{root}.scrollWidth, {root}.scrollHeight]") == list(size)
    assert page.locator("#posterior").bounding_box()["height"] > 0.4 * size[1]
    place = pytest.approx(card.bounding_box(), abs=1)
    found = student.layer("map", "DETECTED")
    page.mouse.click(*student.point("map", found["x"][0], found["y"][0]))
    assert student.settle().shows("planet-story") and card.bounding_box() == place
    for key, value in (("season_days", "10"), ("noise_ppm", "2000")):
        student.type(key, value)
        assert student.shows("unseen") and card.bounding_box() == place, key


def test_on_a_phone_a_slider_and_its_plot_are_visible_together(new_student):
    student = new_student(size=PHONE).open()
    plot, slider = student.page.locator("#map").bounding_box(), student.slider("Detector noise")
    assert plot["y"] + plot["height"] < slider.bounding_box()["y"] < PHONE[1] - 20


def test_after_many_moves_the_page_is_what_its_link_draws_afresh(student):
    def shown():
        layers = [("map", "contours"), ("map", "DETECTED"), ("radii", "selected")]
        return student.page.inner_text("#result"), str([student.layer(*each) for each in layers])

    student.open("?seed=5&view=radii")
    for key in ("End", "Home", "PageUp", "PageUp", "ArrowRight"):
        student.nudge("Detector noise", key)
        student.nudge("Gap fraction")
    moved = shown()
    student.reload()
    assert shown() == moved


def test_presets_are_shown_one_group_at_a_time(student):
    page = student.open().page
    assert page.locator("#presets button:visible").count() == 6
    student.click("Missions")
    assert page.locator("#presets button:visible").all_inner_texts()[:2] == ["Kepler", "TESS"]
    student.click("PLATO")
    assert student.shows("yields")
    student.type("noise_ppm", "60")
    assert student.reload().page.get_by_role("button", name="PLATO").is_visible()
