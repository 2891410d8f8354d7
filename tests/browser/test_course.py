import pytest
from browser.driver import PHONE
from browser.lessons import answer_rightly

from occurrence_app.lessons import course


def test_a_student_completes_the_whole_course_on_the_site(new_student, site):
    student = new_student(site)
    student.open("?page=lessons").page.get_by_test_id("continue").click()
    for lesson in course().values():
        if lesson.number == 11:  # the challenge comes before the further lessons
            assert "challenge" in student.settle().page.title()
            student.go("?page=lessons&lesson=11")
        for part in [*lesson.parts, None]:
            page = student.settle().page
            if part:
                assert page.inner_text("h1") == part.title
                assert page.locator("#figures canvas").count() > 0
            if part and part.exercise:
                answer_rightly(student, f"page=lessons&lesson={lesson.number}&part={part.key}")
            page.get_by_test_id("next").click()
    assert "challenge" in student.settle().page.title()
    student.reload().click("Lessons", role="link")
    assert {student.text(f"progress-{number}") for number in course()} == {"Finished"}


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_on_a_phone_the_figure_comes_into_view_to_show_the_change(student, motion):
    page = student.page
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.emulate_media(reduced_motion=motion)
    student.open("?page=lessons&lesson=3&part=noise")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert page.locator("#figures").bounding_box()["y"] < 0
    answer_rightly(student)
    figures, controls = (page.locator(name).bounding_box() for name in ("#figures", "#controls"))
    assert figures["y"] >= 0
    assert controls["y"] + controls["height"] <= PHONE[1]
