from playwright.sync_api import expect


def test_the_reading_appears_during_typing_and_a_choice_fills_the_box(student):
    page = student.open("?page=lessons&lesson=1&part=region").page
    box, reading = page.locator("#answer"), page.get_by_test_id("answer-reading")
    commit = page.get_by_role("button", name="Commit")
    box.click()
    place = commit.bounding_box()
    box.press_sequentially("1,248/3,42", delay=15)
    box.press("ArrowLeft")
    box.press("ArrowLeft")
    expect(reading).to_contain_text("0.365")
    page.keyboard.type("0")  # the reply has not moved the caret
    expect(reading).to_have_text("= 0.41 planets per star")
    expect(box).to_have_value("1,248/3,042")
    assert commit.bounding_box() == place

    box.fill("1,248/5000")
    reading.get_by_role("button", name="0.25 planets per star").click()
    expect(box).to_have_value("0.25")
    expect(commit).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("exercise")).to_contain_text("You predict: 0.250 per star")

    sliders = page.locator("#controls [type=range]")
    sliders.first.press("End")
    expect(page.locator("#controls .problem")).to_be_visible()
    assert len({slider.bounding_box()["y"] for slider in sliders.all()}) == 1
