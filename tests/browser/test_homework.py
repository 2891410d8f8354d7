import io
import json
import zipfile
from pathlib import Path

from support.hand_ins import hand_in, zipped


def test_a_question_goes_from_the_form_to_a_student_and_into_a_bank(new_student):
    teacher = new_student().open("?page=lab")
    teacher.click("Export")
    teacher.page.locator("dialog").get_by_role("button", name="Write a question").click()
    teacher.page.get_by_label("Question", exact=True).fill(r"Does $\beta$ <b>rise</b>?")
    teacher.page.get_by_label("Choice 1", exact=True).fill("Yes")
    teacher.page.get_by_label("Choice 2", exact=True).fill("No")
    teacher.page.keyboard.press("Escape")  # by accident: the form must come back as it was
    teacher.page.locator("dialog").wait_for(state="detached")
    teacher.click("Export")
    teacher.page.locator("dialog").get_by_role("button", name="Write a question").click()
    teacher.click("Put it on the card")
    assert "exactly one" in teacher.page.inner_text("#question-problem")
    teacher.page.get_by_label("Choice 2 is right").check()
    teacher.click("Put it on the card")

    student = new_student().open("?" + teacher.link().partition("?")[2])
    assert student.text("prompt").endswith("<b>rise</b>?")
    assert student.page.get_by_test_id("prompt").locator("math").count() == 1

    teacher.click("Print or export", role="link")
    name, content = teacher.download(teacher.page.get_by_role("button", name="QTI for Canvas"))
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        assert (name, package.testzip()) == ("my-questions-canvas-qti.zip", None)
        assert "imsmanifest.xml" in package.namelist()


def test_files_chosen_together_are_all_marked(student):
    entries = (Path(__file__).parents[1] / "app/lessons/progress-format-1.json").read_text()
    files = {
        f"{name}.json": json.dumps(json.loads(entries) | {"name": name}).encode() for name in "ABC"
    }
    student.open("?page=teach&view=marks").upload("add_hand_in", files)
    assert student.text("marked") == "3 students from 3 files"


def test_a_zip_and_a_roster_come_back_as_marks(student):
    files = {
        "Student A_1_assignsubmission_file/a.json": hand_in("A", "Up"),
        "Student C_2_assignsubmission_file/a.json": hand_in("C", "Right"),
    }
    roster = b"First name,Last name,Email address\nStudent,A,a@example.org\nStudent,B,b@example.org"
    student.open("?page=teach&view=marks")
    student.upload("add_hand_in", {"all.zip": zipped(files), "grades.csv": roster})
    student.page.get_by_label("An exercise earns").select_option(label="Answered")
    student.settle()
    _, content = student.download(student.page.get_by_role("button", name="Download the roster"))
    _, first, second = content.decode().splitlines()
    assert float(first.removeprefix("Student,A,a@example.org,")) > 0
    assert second == "Student,B,b@example.org,"
