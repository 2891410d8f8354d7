from support.own_files import csv, grid, planets


def test_a_survey_goes_from_its_files_to_a_rate_and_survives_a_reload(student):
    page = student.open("?page=kepler").page
    student.click("your own survey", role="link")
    page.get_by_label("Method").select_option("rv")
    # Three pieces, of which the last holds the rows.
    large = b"#" + b" " * 2_500_000 + b"\n" + csv(grid(50, "mass", sizes=(1, 64)))
    for file, content in (("planets", csv(planets(size="M"))), ("completeness", large)):
        student.upload(f"upload-{file}", {f"{file}.csv": content})
        page.get_by_test_id(f"file-{file}").wait_for()
    student.type("star_count", "200")
    page.locator("#set-planets_mass").select_option(label="M")
    student.click("Analyse")
    page.get_by_text("if it is in percent, say so").wait_for()
    page.get_by_label("Unit of completeness").select_option("percent")
    student.click("Analyse")
    page.get_by_test_id("candidates").wait_for()
    for _ in range(2):
        student.settle()
        assert (student.number("candidates"), student.number("exposure")) == (40, 100)
        assert len(student.layer("map", "secure")["x"]) == 40
        student.reload()


def test_several_injection_files_and_a_status_that_is_asked(student):
    page = student.open("?page=survey").page
    page.get_by_label("Method").select_option("rv")
    found = planets(size="mass_earth").assign(status=["new", "alias", "known", "known"] * 10)
    many = planets(600, "mass_earth").assign(recovered=lambda x: x.index % 2)
    student.upload("upload-planets", {"planets.csv": csv(found)})
    student.upload("upload-injections", {"a.csv": csv(many[:200]), "b.csv": csv(many[200:])})
    page.get_by_text("with 600 rows").wait_for()
    student.type("star_count", "200")
    student.click("Analyse")
    page.get_by_text("say which of them are planets").wait_for()
    for value in ("new (10)", "known (20)"):
        student.click(value)
    student.click("Analyse")
    page.get_by_test_id("candidates").wait_for()
    assert student.number("candidates") == 30
    assert "planets.csv, a.csv and 1 more" in page.get_by_test_id("about").inner_text()
