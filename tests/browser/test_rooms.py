"""A lecturer and phones in real browsers, through outages."""

from contextlib import ExitStack

from browser.driver import CLASSROOM_HOST, PHONE, PROJECTOR, free_port, running_server
from browser.test_access import findings
from browser.test_recovery import WiFi, forgive_the_outage, running_nginx
from playwright.sync_api import expect


def open_room(lecturer, query):
    lecturer.open(query).click("Live vote")
    lecturer.click("Open a room")
    return lecturer.text("room-link")


def sees(student, testid, text):
    expect(student.page.get_by_test_id(testid)).to_contain_text(text)


def click_on(lecturer, label):
    expect(lecturer.page.locator("#step-on")).to_contain_text(label)
    lecturer.page.keyboard.press("PageDown")
    lecturer.settle()


def test_a_vote_cast_into_a_dead_connection_is_counted_when_it_mends(server, new_student, request):
    wifi = WiFi(server)
    request.addfinalizer(wifi.close)
    lecturer, phone = new_student(size=PROJECTOR), new_student(wifi.url, size=PHONE)
    link = open_room(lecturer, "?question=place-the-median")
    lecturer.page.keyboard.press("PageDown")  # puts the QR code away
    phone.open(link.removeprefix(server))
    sees(phone, "receipt", "not voted yet")
    phone.settle().page.mouse.click(*phone.point("guess-axis", 0.3, 0.5))
    phone.settle().click("Vote")
    sees(phone, "receipt", "Counted: 0.")
    assert findings(phone) == []

    wifi.drop()
    phone.page.fill("#answer", "0,9")
    phone.page.press("#answer", "Enter")
    expect(phone.page.locator(".on-its-way")).to_be_visible()
    assert "0.9" not in phone.text("receipt")
    wifi.mend()
    sees(phone, "receipt", "Counted: 0.900")
    sees(lecturer, "votes", "1")
    click_on(lecturer, "Show the votes")
    sees(lecturer, "count", "closed")
    [guess] = lecturer.settle().layer("posterior", "first vote")["x"]
    assert abs(guess - 0.9) < 0.03
    assert findings(lecturer) == []

    lecturer.go("?page=room&view=experiment")
    phone.click("Survey my universe")
    click_on(lecturer, "Assume the wrong shape")
    sees(lecturer, "arrived-wrong", "1")
    sees(phone, "own-survey", "Assuming log-uniform radii")
    assert findings(lecturer) + findings(phone) == []
    forgive_the_outage(phone)


def test_two_replicas_behind_nginx_share_a_room_and_a_crash_loses_no_vote(new_student, tmp_path):
    port, replica_ports = free_port(), (free_port(), free_port())
    url = f"http://{CLASSROOM_HOST}:{port}/lab/"
    with ExitStack() as stack:

        def start(on):
            return stack.enter_context(running_server("--public-url", url, port=on, prefix="/lab"))

        # Only one replica is up when the lecturer connects, and the phone names the other.
        first = start(replica_ports[0])
        stack.enter_context(running_nginx(tmp_path, port, replica_ports))
        lecturer = new_student(url, size=PROJECTOR)
        query = open_room(lecturer, "?question=share-that-transit").removeprefix(url)
        assert query.startswith("?room=")
        lecturer.click("Carry on")
        second = start(replica_ports[1])
        phones = [new_student(each, size=PHONE).open(query) for each in (url, second.url)]
        for phone, choice in zip(phones, ("A 1 in 200", "B 1 in 20"), strict=True):
            phone.click(choice)
            sees(phone, "receipt", "Counted")
        sees(lecturer, "votes", "2")
        phones.pop().page.close()

        with lecturer.page.expect_event("load"):
            first.kill()
            second.kill()
            second.wait()
            start(replica_ports[1])
        click_on(lecturer, "Show the votes")
        sees(lecturer, "bars", "1 in 200 1 B 1 in 20 1 C 1 in 4 0")
        sees(phones[0], "receipt", "Counted: A. 1 in 200. The voting has closed.")
        lecturer.page.keyboard.press("q")
        button = lecturer.page.get_by_role("button", name="Download the results")
        assert lecturer.download(button)[1].count(b"How many transit?") == 2
        for student in (lecturer, *phones):
            student.page.close()
        forgive_the_outage(lecturer, *phones)
