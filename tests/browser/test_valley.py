PIXELS = "document.querySelector('#evaporation').shadowRoot.firstChild.toDataURL()"


def test_the_planet_moves_until_it_is_paused(student):
    page = student.open("?page=lessons&lesson=11").page
    page.wait_for_function(f"before => {PIXELS} !== before", arg=page.evaluate(PIXELS))
    student.click("Pause or resume")
    held = student.settle().page.evaluate(PIXELS)
    assert student.settle().settle().page.evaluate(PIXELS) == held
    student.click("Play again")
    page.wait_for_function(f"before => {PIXELS} !== before", arg=held)


def test_the_lab_draws_the_line_that_it_measures(student):
    student.open("?preset=valley-born-rocky")
    heights = student.settle().layer("valley-line", "first")["y"]
    assert heights[0] < 1.72 < heights[-1]
