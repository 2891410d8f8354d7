"""The tour in Chromium. The other engines visit its scenes with every other page."""

SHORT_PHONE = (390, 664)  # what Safari leaves of an iPhone's screen
PICTURE = "document.querySelector('#scene').shadowRoot.firstChild.toDataURL()"
OVERFLOW = "document.documentElement.scrollHeight - innerHeight"


def moves(student):
    before = student.page.evaluate(PICTURE)
    student.page.wait_for_timeout(400)
    return student.page.evaluate(PICTURE) != before


def test_a_clicker_shows_a_new_still_picture_at_each_step_and_ends_in_the_lab(new_student):
    student, pictures = (
        new_student(size=SHORT_PHONE, reduced_motion="reduce").open("?page=tour"),
        [],
    )
    assert not moves(student)
    while student.shows("tour-words"):
        pictures.append(student.page.evaluate(PICTURE))
        assert student.page.evaluate(OVERFLOW) <= 0, student.text("tour-words")
        student.page.keyboard.press("PageDown")
        student.settle()
    assert len(set(pictures)) == len(pictures) == 20
    assert student.shows("detected")


def test_it_plays_without_traffic_pauses_and_follows_a_drag(student):
    page, sent = student.page, []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    student.open("?page=tour")
    page.wait_for_timeout(300)
    sent.clear()
    assert moves(student)
    assert [frame for frame in sent if "ping" not in str(frame)] == []
    student.click("Pause")
    assert not moves(student)
    page.mouse.move(900, 280)
    page.mouse.down()
    page.mouse.move(900, 420, steps=5)
    page.mouse.up()
    assert "misses the star" in student.settle().page.get_attribute("#scene", "aria-label")
    assert float(student.slider("Tilt").input_value()) > 17
    student.nudge("Distance", "End")
    assert "almost edge-on" in student.text("tour-words")
