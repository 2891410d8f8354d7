"""After a restart, a Wi-Fi drop or a lost replica, the page comes back by itself as it was."""

import os
import shutil
import socket
import subprocess
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from browser.driver import CLASSROOM_HOST, free_port, running_server, wait_until_served
from playwright.sync_api import expect

PRESET = b'format = 1\ntitle = "Uploaded one"\n[settings]\nseason_days = 200\n'


def answer(student):
    card = student.page.get_by_test_id("exercise")
    if card.get_by_role("radio").count():
        card.get_by_role("radio").first.check()
    else:
        card.get_by_label("Your answer", exact=True).fill("0.5")
    card.locator("button.primary").click()
    student.settle()
    assert card.get_attribute("data-stage") != "predict"


def work_in_the_lab(student):
    student.open("?seed=3").upload("upload_preset", {"mine.toml": PRESET})
    student.page.locator("[data-action=pin]").click()
    student.nudge("Detector noise", times=3)
    answer(student)
    assert student.shows("pinned")
    assert "Uploaded one" in student.page.inner_text("main")


def all_that_shows(student):
    values = "inputs => inputs.map(input => input.value)"
    return (
        student.link(),
        student.page.inner_text("main"),
        student.page.locator("input[data-key]").evaluate_all(values),
    )


@contextmanager
def comes_back(student):
    """Once the block has broken and mended the connection, the page must be as it was."""
    before = all_that_shows(student)
    with student.page.expect_event("load"):
        yield
    assert all_that_shows(student.settle()) == before
    forgive_the_outage(student)


def forgive_the_outage(*students):
    outage = ("net::ERR_", "WebSocket connection", "status of 502", "not connected so cannot send")
    for student in students:
        student.faults[:] = [each for each in student.faults if not any(o in each for o in outage)]


def says_that_it_is_offline(student):
    expect(student.page.locator("#banner")).to_contain_text("connection is lost")
    assert student.page.evaluate("document.getElementById('app').inert")


def test_a_server_restart(new_student):
    port, options = free_port(), ("--workers", "2")
    with ExitStack() as servers:
        first = servers.enter_context(running_server(*options, port=port))
        work_in_the_lab(student := new_student(first.url))
        planets = student.layer("map", "DETECTED")
        with comes_back(student):
            first.terminate()
            first.wait()
            says_that_it_is_offline(student)
            servers.enter_context(running_server(*options, port=port))
        assert student.layer("map", "DETECTED") == planets


class WiFi:
    """A relay on loopback. After `drop`, its connections stay open and carry nothing."""

    def __init__(self, server_url):
        self._server = ("127.0.0.1", int(server_url.rstrip("/").rpartition(":")[2]))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._dropped = [], threading.Event()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def drop(self):
        self._dropped.set()

    def mend(self):
        """The old connections are then found to be dead."""
        old, self._sockets, self._dropped = self._sockets, [], threading.Event()
        self._cut(old)

    def close(self):
        self._cut([self._listener, *self._sockets])

    @staticmethod
    def _cut(sockets):
        for each in sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = [self._listener.accept()[0], socket.create_connection(self._server)]
                self._sockets += ends
                for source, target in (ends, ends[::-1]):
                    arguments = (source, target, self._dropped)
                    threading.Thread(target=self._relay, args=arguments, daemon=True).start()

    @staticmethod
    def _relay(source, target, dropped):
        with suppress(OSError):
            while (data := source.recv(65536)) and not dropped.is_set():
                target.sendall(data)
            if not dropped.is_set():
                target.shutdown(socket.SHUT_WR)


def test_a_wifi_drop_that_leaves_the_socket_half_open(server, new_student, request):
    wifi = WiFi(server)
    request.addfinalizer(wifi.close)
    work_in_the_lab(student := new_student(wifi.url))
    with comes_back(student):
        wifi.drop()
        student.slider("Season length").press("ArrowRight")  # lost, so it must not stay moved
        says_that_it_is_offline(student)
        wifi.mend()


@contextmanager
def running_nginx(folder, port, replica_ports):
    """The shipped configuration, with only its name and ports changed."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed.")
    ours = (Path(__file__).parents[2] / "deploy/nginx.conf").read_text()
    ours = ours.replace("listen 80;", f"listen 127.0.0.1:{port};")
    for shipped, replica in zip((5006, 5007), replica_ports, strict=True):
        ours = ours.replace(f":{shipped} ", f":{replica} ")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {' '.join(f'{kind}_temp_path {kind};' for kind in kinds)}\n"
        f"{ours.replace('lab.example.edu', CLASSROOM_HOST)} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_until_served(f"http://127.0.0.1:{port}/lab/health", nginx)
            yield
        finally:
            nginx.terminate()


def connections(replica):
    return sum(
        each.status == "ESTABLISHED" for each in psutil.Process(replica.pid).net_connections()
    )


def test_losing_one_of_two_replicas_behind_nginx_in_mid_lesson(chromium, new_student, tmp_path):
    port, replica_ports = free_port(), (free_port(), free_port())
    url = f"http://{CLASSROOM_HOST}:{port}/lab/"
    with ExitStack() as stack:
        replicas = [
            stack.enter_context(running_server("--public-url", url, port=each, prefix="/lab"))
            for each in replica_ports
        ]
        stack.enter_context(running_nginx(tmp_path, port, replica_ports))
        student = new_student(url).open("?page=lessons&lesson=1")
        answer(student)
        student.link()
        [in_use] = [replica for replica in replicas if connections(replica)]
        with comes_back(student):
            in_use.kill()
        work_in_the_lab(student)
        student.click("Share")
        assert student.page.input_value("#shared-link").startswith(f"{url}?page=lab")


def test_an_unknown_name_gets_an_explanation_and_not_a_blank_page(server, new_student):
    student = new_student(server.replace("127.0.0.1", CLASSROOM_HOST))
    student.page.goto(student.url)
    assert "does not know this address" in student.page.inner_text("h1")
    student.faults[:] = [each for each in student.faults if "status of 40" not in each]
