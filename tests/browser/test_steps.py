"""What only a browser can show of stepping, keeping a copy and printing."""

from browser.lessons import answer_rightly


def stage(student):
    return student.settle().page.get_attribute("#exercise", "data-stage")


def double_click(student, button):
    """Slowly enough for the first click's reply to have changed the page."""
    button.hover()
    for count in (1, 2):
        student.page.mouse.down(click_count=count)
        student.page.mouse.up(click_count=count)
        student.settle()


def test_a_double_click_takes_one_step(student):
    page = student.open("?question=halve-the-noise").page
    page.check("#exercise input[value='less']")
    for name, reached in (
        ("Commit", "committed"),
        ("Apply the change", "observed"),
        ("Worked solution", "explained"),
    ):
        double_click(student, page.get_by_role("button", name=name))
        assert stage(student) == reached
    student.go("?page=lessons&lesson=1&present=1")
    double_click(student, page.locator("#step-on"))
    assert stage(student) == "observed"
    student.go("?page=lessons&lesson=1&part=3&present=0")
    double_click(student, page.get_by_test_id("next"))
    assert "part=log-uniform" in student.link()


def test_the_clicker_crosses_parts_both_ways_even_from_the_answer_box(student):
    page = student.open("?page=lessons&lesson=1&present=1").page
    for _ in range(3):
        page.keyboard.press("PageDown")
        student.settle()
    assert "part=more-planets" in student.link()
    page.keyboard.press("PageUp")
    assert stage(student) == "explained"
    student.go("?page=lessons&lesson=1&part=3").page.press("#answer", "PageUp")
    assert "part=more-planets" in student.settle().link()


def test_a_progress_link_restores_in_another_browser_and_is_used_once(new_student):
    home = new_student().open("?page=lessons&lesson=1")
    answer_rightly(home)
    link = home.go("?page=lessons&lesson=1&part=summary").page.input_value("#progress-link")
    for already_there in (False, True):
        erased = new_student()
        if already_there:
            erased.open("?page=lessons")
        erased.page.goto(link)
        erased.page.get_by_text("Restored 1 of your steps").wait_for()
        assert erased.reload().text("progress-1").startswith("1 of")
        assert "#" not in erased.link()


def test_a_long_name_is_printed_whole_after_a_reload(student):
    name = "Wolfeschlegelsteinhausenbergerdorff " * 4 + "Senior"
    student.open("?page=lessons&view=report").page.fill("#student", name)
    page = student.settle().reload().page
    page.emulate_media(media="print")
    assert student.text("student") == f"Name: {name}"
    assert page.get_by_test_id("student").evaluate(
        "e => 0 < e.scrollWidth && e.scrollWidth <= e.clientWidth"
    )


def test_every_figure_of_many_variants_is_there_when_they_are_printed(student):
    page = student.open("?page=teach&worksheet=2&variants=1").page
    page.evaluate(
        """() => {
            window.print = () => (window.printed = [...document.querySelectorAll("[data-picture]")]
                .map((each) => each.shadowRoot.querySelector("title").textContent));
        }"""
    )
    student.go("?page=teach&worksheet=3&variants=12")
    for show in ("key", "sheets"):
        page.get_by_label("Print", exact=True).select_option(show)
        student.settle()
    student.click("Print, or save as PDF")
    titles = page.wait_for_function("() => window.printed").json_value()
    assert titles == 12 * titles[:3]
    assert titles[1] == "What the detections say about the rate"
