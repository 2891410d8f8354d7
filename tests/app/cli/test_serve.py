import io
import os
import signal
import socket
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

import psutil
import pytest
import segno
from support.live_client import LiveClient
from support.visits import get, run
from support.waiting import has_ended, until

from occurrence_app.cli import main, serve
from occurrence_app.server import listening

MODULE = (sys.executable, "-m", "occurrence_app")


@pytest.fixture
def plan(monkeypatch, capsys):
    """Runs the command up to the point of serving, on loopback whatever it asks for."""
    seen = {}

    def listen(address, port):
        seen["address"] = address
        return listening.listen("127.0.0.1", port)

    def record(site, addresses, sockets):
        seen.update(site=site(), addresses=addresses, port=sockets[0].getsockname()[1])
        sockets[0].close()

    monkeypatch.setattr(serve, "listen", listen)
    monkeypatch.setattr(serve, "_serve", record)
    monkeypatch.setattr(
        serve, "supervise", lambda work, count: (seen.update(workers=count), work())
    )
    monkeypatch.setattr(serve, "network_addresses", lambda: ["192.0.2.7", "198.51.100.7"])
    monkeypatch.setattr(serve.webbrowser, "open", lambda url: seen.update(opened=url))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(os, "environ", dict(os.environ))

    def plan(*words):
        seen["code"] = main(words)
        seen["out"], seen["err"] = capsys.readouterr()
        return seen

    return plan


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        yield occupant.getsockname()[1]


def test_the_default_is_loopback_and_a_browser_even_if_its_port_is_busy(
    plan, busy_port, monkeypatch
):
    monkeypatch.setattr(listening, "USUAL_PORT", busy_port)
    seen = plan()
    assert (seen["address"], seen["site"].room_url) == ("localhost", None)
    assert seen["port"] > busy_port
    assert until(lambda: seen.get("opened")) == f"http://localhost:{seen['port']}/"
    assert "is busy" in seen["out"]


def test_a_chosen_port_that_is_busy_is_explained(plan, busy_port):
    seen = plan("--port", str(busy_port))
    assert (seen["code"], seen["out"]) == (2, "")
    assert f"Port {busy_port} is already in use" in seen["err"]


def test_a_classroom_gets_its_address_a_code_and_advice(plan, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3), raising=False)
    seen = plan("--classroom", "--port", "0", "--prefix", "lab")
    url = f"http://192.0.2.7:{seen['port']}/lab/"
    assert (seen["address"], seen["site"].room_url, seen["workers"]) == ("0.0.0.0", url, 3)
    code = io.StringIO()
    segno.make_qr(url, error="L").terminal(code, compact=True, border=2)
    for part in (url, code.getvalue(), "firewall", "198.51.100.7"):
        assert part in seen["out"]
    assert seen["addresses"].allows_host(socket.gethostname())


def test_a_classroom_with_no_network_is_told_so(plan, monkeypatch):
    monkeypatch.setattr(serve, "network_addresses", list)
    seen = plan("--classroom", "--port", "0")
    assert seen["site"].room_url is None
    assert "on no network" in seen["out"]


@pytest.mark.parametrize(
    ("options", "room_url", "prefix"),
    [
        ("--public-url https://a.test", "https://a.test/", ""),
        ("--public-url https://a.test/lab", "https://a.test/lab/", "/lab"),
        ("--public-url https://a.test --prefix lab --classroom", "https://a.test/lab/", "/lab"),
        ("--public-url https://a.test/lab --prefix /", "https://a.test/lab/", ""),
    ],
)
def test_the_public_url_and_the_prefix_complete_each_other(plan, options, room_url, prefix):
    seen = plan("--port", "0", *options.split())
    assert (seen["site"].room_url, seen["addresses"].prefix) == (room_url, prefix)


def test_one_bad_preset_does_not_take_the_others_down(plan, tmp_path):
    (tmp_path / "good.toml").write_text("format = 1")
    (tmp_path / "bad.toml").write_text("format = 1\n[settings]\nnoise_ppm = -1")
    seen = plan("--port", "0", "--presets", str(tmp_path))
    assert {"good", "quieter-detector"} <= seen["site"].presets.keys()
    [problem] = seen["site"].preset_problems
    assert problem.startswith("bad.toml")
    assert problem in seen["err"]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--port 70000", "--port"),
        ("--workers 0", "--workers"),
        ("--public-url lab.test", "public URL"),
        ("--port 0 --presets no-such-folder", "no-such-folder"),
    ],
)
def test_a_bad_option_gets_one_line(plan, options, named):
    seen = plan(*options.split())
    [line] = seen["err"].splitlines()
    assert (seen["code"], seen["out"]) == (2, "")
    assert named in line


def test_an_address_that_cannot_be_listened_on_gets_one_line(capsys):
    assert (
        main(["--address", "a..b", "--port", "0"]) == 2
    )  # no name at all, so nothing is looked up
    assert "one of this computer's own addresses" in capsys.readouterr().err


@contextmanager
def started(*command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    words = [*command, "--port", "0", "--no-browser", "--address", "127.0.0.1"]
    with subprocess.Popen(words, process_group=0, **pipes, **options) as server:
        try:
            server.url = server.stdout.readline().split()[-1]
            yield server
        finally:
            server.kill()


async def join(url, students):
    return [await LiveClient(url).start() for _ in range(students)]


async def offered_presets(url):
    client = await LiveClient(url).start()
    picker = await client.widget("preset")
    client.close()
    return str(picker["look"])


async def finish_a_job(url):
    client = await LiveClient(url).start("view=repeats")
    await client.do("repeat")
    while 'data-testid="coverage"' not in client.page["html"]:
        await client.next_reply()


@pytest.mark.parametrize(
    ("workers", "stop", "code"),
    [
        (1, signal.SIGINT, 130),
        (1, signal.SIGTERM, 0),
        (2, signal.SIGINT, 130),
        (2, signal.SIGTERM, 0),
        (2, signal.SIGKILL, -signal.SIGKILL),
    ],
)
def test_stopping_is_quiet_and_leaves_no_process_behind(workers, stop, code):
    with started(*MODULE, "--workers", str(workers)) as server:
        run(finish_a_job(server.url))
        family = psutil.Process(server.pid).children(recursive=True)
        assert len(family) >= workers
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if stop == signal.SIGINT else os.kill)(server.pid, stop)
        assert (server.communicate(timeout=60)[1], server.returncode) == ("", code)
        until(lambda: all(has_ended(process.pid) for process in family))


def test_workers_share_a_class_and_a_lost_one_is_replaced(tmp_path):
    """Started by a script with no `__main__` guard, whose output cannot hold a QR code."""
    (tmp_path / "script.py").write_text("from occurrence_app.cli import main\nmain()\n")
    (tmp_path / "ours.toml").write_text('format = 1\ntitle = "Our own preset"')
    options = ("--classroom", "--workers", "2", "--presets", tmp_path)
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    with started(sys.executable, tmp_path / "script.py", *options, env=plain) as server:

        async def students_by_worker():
            clients = await join(server.url, 30)
            ports = {client.socket.protocol.stream.socket.getsockname()[1] for client in clients}
            return Counter(
                worker
                for worker in psutil.Process(server.pid).children()
                for connection in worker.net_connections()
                if connection.raddr and connection.raddr.port in ports
            )

        def well_shared():
            shares = run(students_by_worker())
            return len(shares) == 2 and min(shares.values()) >= 10 and set(shares)

        lost, kept = until(well_shared)
        lost.kill()
        until(lambda: has_ended(lost.pid))
        assert get(server.url + "health").status == 200
        assert "Our own preset" in run(offered_presets(server.url))
        assert until(well_shared) & {lost, kept} == {kept}
        server.terminate()
        assert "Occurrence Lab is at" not in server.stdout.read()
