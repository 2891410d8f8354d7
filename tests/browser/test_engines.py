"""The site in WebKit and in Firefox. Each browser is started once, and follows in-app links."""

import base64
import os
from urllib.parse import quote

import numpy as np
import pytest
from browser.driver import LAPTOP, PHONE
from browser.engines import ENGINES, missing_programs
from browser.host import KEPT_FOR_OFFLINE, SUBFOLDER, hosting
from browser.layout import CRAMPED, UNPAINTED
from browser.slides import check_slide_of_the_map
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from support.pages import EVERY_PAGE, WORKBENCHES
from support.waiting import until

from occurrence.survey import SurveySettings, run_survey

_SLIDER = """() => [...document.querySelectorAll("#controls [type=range]:enabled")]
    .find((slider) => slider.offsetParent && !slider.closest("details:not([open])"))"""
_SAVED_IMAGE = """selector => new Promise((resolve) => {
    const { click } = HTMLAnchorElement.prototype;
    HTMLAnchorElement.prototype.click = async function () {
        HTMLAnchorElement.prototype.click = click;
        const reader = new FileReader();
        reader.onload = () => resolve(reader.result.split(",")[1]);
        reader.readAsDataURL(await (await fetch(this.href)).blob());
    };
    document.querySelector(selector).click();
})"""


def require(name):
    if missing := missing_programs(name):
        reason = f"Skipped {name}: the PATH has no {' and no '.join(missing)}."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    require(request.param)
    with ENGINES[request.param]() as window:
        yield window


@pytest.fixture
def any_window(engine):
    engine.resize(LAPTOP)
    yield engine
    assert engine.new_errors() == []


@pytest.fixture
def window(any_window, site):
    """A window on the site, which takes seconds to start and so stays open between tests."""
    at_the_site = any_window.driver.current_url.startswith(site)
    return any_window if at_the_site else any_window.open(site)


def drag(window, element, start, end):
    """Between two points, given in pixels from the element's centre."""
    pointer = ActionChains(window.driver, duration=20)
    pointer.move_to_element_with_offset(element, *start).click_and_hold()
    for step in range(1, 5):
        point = (round(a + (b - a) * step / 4) for a, b in zip(start, end, strict=True))
        pointer.move_to_element_with_offset(element, *point)
    pointer.release().perform()
    window.settle()


def test_every_page_paints_its_plots_before_and_after_a_slider_moves(window):
    faults, moved = {}, 0
    for query in EVERY_PAGE:
        found = window.go(query).evaluate(UNPAINTED) + window.evaluate(CRAMPED)
        if slider := window.evaluate(_SLIDER):
            before = slider.get_attribute("aria-valuetext")
            at_end = slider.get_property("value") == slider.get_property("max")
            slider.send_keys(Keys.LEFT if at_end else Keys.RIGHT)
            found += window.settle().evaluate(UNPAINTED)
            found += ["the slider is stuck"] * (slider.get_attribute("aria-valuetext") == before)
            moved += 1
        if found := found + window.new_errors():
            faults[query] = found
    assert faults == {}
    assert moved > 20


def test_a_page_is_never_seen_without_its_widgets(window):
    window.go("?page=sources").evaluate("""() => {
        window.bareFrames = [];
        const look = () => {
            const seen = getComputedStyle(document.querySelector("main")).opacity === "1";
            const bare = !!document.querySelector("[data-slot]:empty:not(details:not([open]) *)");
            if (seen && document.querySelector("[data-slot]")) window.bareFrames.push(bare);
            window.nextLook = requestAnimationFrame(look);
        };
        look();
    }""")
    for query in ("?page=lab", "?page=kepler", "?page=lessons&lesson=3"):
        window.go(query)
    frames = window.evaluate("() => (cancelAnimationFrame(window.nextLook), window.bareFrames)")
    assert frames
    assert not any(frames)


def test_plots_fill_their_boxes_in_the_narrowest_window(window):
    window.resize(PHONE)
    for query in [*WORKBENCHES, "?page=lessons&lesson=2"]:
        assert window.go(query).evaluate(UNPAINTED) + window.evaluate(CRAMPED) == [], query


def test_dragging_typing_and_choosing_reach_the_survey(window):
    window.go("?page=lab&preset=shallow-transits-hide&view=posterior")
    drag(window, window.find("#set-noise_ppm"), (15, 0), (90, 0))
    noise = float(window.find("#type-noise_ppm").get_property("value"))
    assert noise > 800
    window.find("#type-season_days").send_keys(Keys.END, 5 * Keys.BACKSPACE, "200", Keys.ENTER)
    window.settle().click(".more summary")
    Select(window.wait_for("#set-architecture")).select_by_value("flat")
    expected = run_survey(SurveySettings(noise_ppm=noise, season_days=200, architecture="flat"))
    assert window.settle().text("detected") == str(expected.detected)


def test_a_drag_out_of_a_plot_moves_the_region_and_selects_no_text(window):
    before = window.go("?page=kepler&view=rate").text("candidates")
    drag(window, window.find("#map"), (-100, -100), (330, 240))
    assert window.text("candidates") != before
    assert window.evaluate("() => String(getSelection())") == ""


def test_a_glossary_term_is_underlined_and_opens_a_dialog(window):
    term = window.go("?page=lessons&lesson=2&part=funnel").find(".term")
    assert term.value_of_css_property("text-decoration-line") == "underline"
    assert "transit" in window.click(".term").find("dialog[open] h2").text.lower()
    window.click("dialog [data-local=close]")
    assert window.evaluate("() => document.querySelector('dialog[open]')") is None


def test_a_plot_saved_from_a_narrow_window_fills_a_slide(window):
    window.resize(PHONE)
    detected = int(window.go("?page=lab&preset=shallow-transits-hide").text("detected"))
    png = base64.b64decode(window.evaluate(_SAVED_IMAGE, "#figure-map .save"))
    check_slide_of_the_map(png, detected)


def test_a_collapsed_plot_and_a_blank_one_would_be_noticed(window):
    window.go("?page=lab&view=posterior").evaluate(UNPAINTED)
    window.evaluate("""() => {
        document.querySelector("#map > *").style.setProperty("height", "60px", "important");
        const { model } = window.plotsModule.embeddedIn(document.getElementById("posterior"));
        for (const layer of model.renderers) layer.visible = false;
        model.renderers.at(-1).visible = true; // the guess, which has no data
        return new Promise((done) => setTimeout(done, 1000));
    }""")
    assert [fault.split()[0] for fault in window.evaluate(UNPAINTED)] == ["map", "posterior"]
    window.go("?page=sources")


def test_errors_and_refusals_by_the_security_policy_would_be_noticed(window):
    window.evaluate("""() => {
        document.body.appendChild(document.createElement("script")).text = "1";
        setTimeout(() => { throw new Error("on purpose"); });
        return new Promise((done) => setTimeout(done, 500));
    }""")
    errors = " ".join(window.new_errors())
    assert "script-src" in errors
    assert "on purpose" in errors


def test_a_second_visit_works_offline(any_window, web_root):
    window = any_window
    with hosting(web_root) as host:
        url = host.url + quote(SUBFOLDER)
        window.open(url)
        until(lambda: window.evaluate(KEPT_FOR_OFFLINE))
        host.unreachable = True
        assert window.open(url + "?seed=5").text("detected") == found_with(seed=5)


def test_the_served_app_works_too(any_window, server):
    window = any_window.open(server)
    window.find("#type-noise_ppm").send_keys(Keys.END, 3 * Keys.BACKSPACE, "99", Keys.ENTER)
    assert window.settle().text("detected") == found_with(noise_ppm=99)
    assert window.evaluate(UNPAINTED) + window.new_errors() == []


def test_webkit_shows_a_plot_that_was_moved_or_reused(server):
    require("webkit")
    part = "?page=lessons&lesson=3&part="
    with ENGINES["webkit"](compositing=True) as window:

        def shows_the_interval():
            """The rest of the page has about 2,500 pixels of its light blue."""
            red, _, blue = np.asarray(window.screen(), dtype=int).T
            return ((blue - red > 25) & (red > 150)).sum() > 6000

        window.resize(LAPTOP)
        for before in (part + "noise", "?page=sources"):
            window.open(server + part + "noise").go(before).go(part + "season")
            window.evaluate("() => new Promise((done) => setTimeout(done, 500))")
            until(shows_the_interval)


def found_with(**settings):
    return str(run_survey(SurveySettings(**settings)).detected)
