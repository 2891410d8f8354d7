"""The project as others get it: from a wheel, from a git URL, and by the Dockerfile's steps."""

import ast
import json
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import contextmanager
from importlib.metadata import packages_distributions
from pathlib import Path

from browser.driver import free_port, wait_until_served
from support.live_client import LiveClient
from support.rooms import open_room
from support.visits import get, page_html, run

from occurrence.presets import shipped_presets
from occurrence_app.pages import PAGES

FOLDERS = {"app": "occurrence_app", "occurrence": "occurrence", "presets": "occurrence_presets"}


@contextmanager
def serving(machine, *command, port):
    with machine.start(*command, stdout=subprocess.DEVNULL) as server:
        try:
            wait_until_served(f"http://127.0.0.1:{port}/health", server)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def _titles(url):
    """The Lab's presets are in a widget, and not in the page's HTML."""

    async def visit():
        client = await LiveClient(url).start("page=lab")
        widget = await client.widget("preset")
        client.close()
        return str(widget)

    return run(visit())


def check_the_app(url):
    for asset in re.findall(r'"(assets/[^"]+)"', get(url).body.decode()):
        assert get(url + asset).status == 200
    pages = {name: page_html(url, f"page={name}") for name in PAGES}
    assert all(f'id="page-{name}"' in html for name, html in pages.items())
    titles = _titles(url)
    assert all(preset.title in titles for preset in shipped_presets().values())


def test_the_wheel_holds_every_source_file_under_our_own_names(checkout, machine):
    sources = {
        f"{package}/{path.relative_to(checkout / folder).as_posix()}"
        for folder, package in FOLDERS.items()
        for path in (checkout / folder).rglob("*")
        if path.is_file() and not path.name.startswith(".")
    }
    machine.run("python", "-m", "build", "--no-isolation", checkout)  # by way of the sdist
    [wheel] = checkout.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == sources


def test_an_install_from_a_git_url_runs_with_its_presets_and_data(checkout, machine):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        machine.run("git", "-C", checkout, *author, *command)
    machine.run("python", "-m", "pip", "install", f"git+{checkout.as_uri()}")
    shutil.rmtree(checkout)

    assert not {"app", "presets"} & {path.name for path in machine.packages.iterdir()}
    where = machine.run("python", "-c", "import occurrence_app; print(occurrence_app.__file__)")
    assert where.startswith(str(machine.packages))
    region = ("--period", "50", "200", "--radius", "1", "2")
    assert json.loads(machine.run("occurrence-lab", "kepler", *region, "--json"))["candidates"] > 0
    port = free_port()
    command = ("occurrence-lab", "--no-browser", "--port", str(port), "--workers", "2")
    with serving(machine, *command, port=port) as url:
        check_the_app(url)


def test_the_dockerfiles_steps_give_a_healthy_server(checkout, machine, tmp_path):
    """The image's folders move into a temporary one, and its address to loopback."""
    port, text = free_port(), (checkout / "Dockerfile").read_text()
    text = re.sub(r"(?<=[ =])/(source|wheels|data)", rf"{tmp_path}/\1", text)
    text = text.replace("5006", str(port)).replace("0.0.0.0", "127.0.0.1")
    steps = [line.split(" ", 1) for line in text.splitlines() if line]
    sent = re.findall(r"^!(.+)", (checkout / ".dockerignore").read_text(), re.M)
    for instruction, rest in steps:
        if instruction == "COPY" and rest.startswith(". "):
            machine.run("mkdir", rest[2:])
            machine.run("cp", "-r", *(checkout / name for name in sent), rest[2:])
        elif instruction == "RUN":
            machine.run("sh", "-c", rest)
        elif instruction == "ENV":
            machine.variables.update([rest.split("=", 1)])
    shutil.rmtree(tmp_path / "source")

    image = dict(steps)
    assert re.fullmatch(r"python:3\.\d\d-slim", image["FROM"])
    assert int(image["USER"].partition(":")[0]) > 0
    health_check = json.loads(image["HEALTHCHECK"].partition("CMD")[2])
    with serving(machine, *json.loads(image["ENTRYPOINT"]), port=int(image["EXPOSE"])) as url:
        machine.run(*health_check)
        check_the_app(url)
        run(open_room(url))
    assert list(Path(image["VOLUME"]).glob("*/rooms.sqlite"))
    assert machine.start(*health_check, stderr=subprocess.DEVNULL).wait() == 1


def test_everything_that_the_source_imports_is_a_declared_dependency(checkout):
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    lines = [*project["dependencies"], *project["optional-dependencies"]["png"]]
    declared = {re.match(r"[\w-]+", line)[0] for line in lines}
    imported = set()
    for path in (path for folder in FOLDERS for path in (checkout / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    others = imported - sys.stdlib_module_names - {"occurrence", "IPython"}  # a notebook has it
    assert {providers[name][0].lower().replace("_", "-") for name in others} <= declared
