"""A real Jupyter server on loopback, and a browser that can reach nothing else."""

import json
import os
import subprocess
import sys
import uuid
from contextlib import contextmanager

import nbformat
from browser.driver import free_port, wait_until_served
from playwright.sync_api import expect

from occurrence.survey import SurveySettings, run_survey

_KERNEL_IS_IDLE = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}"""
_START_COMMAND = """name => {
    window.commandDone = false;
    jupyterapp.commands.execute(name).then(() => (window.commandDone = true));
}"""


@contextmanager
def running(*command, url, folder):
    environment = os.environ | {"HOME": str(folder), "JUPYTER_RUNTIME_DIR": str(folder / "run")}
    process = subprocess.Popen([sys.executable, "-m", *command], cwd=folder, env=environment)
    try:
        wait_until_served(url, process)
        yield url
    finally:
        process.terminate()
        process.wait(60)


def jupyter_server(folder, prefix="/"):
    """Serves both JupyterLab and Notebook 7. JupyterHub gives each user such a `prefix`."""
    port = free_port()
    settings = folder / ".jupyter/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    # A cell that is out of view would have no output to test.
    (settings / "tracker.jupyterlab-settings").write_text(json.dumps({"windowingMode": "none"}))
    options = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        *("--IdentityProvider.token=test", f"--ServerApp.base_url={prefix}"),
        "--ServerApp.shutdown_no_activity_timeout=600",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return running("jupyterlab", *options, url=f"http://127.0.0.1:{port}{prefix}", folder=folder)


def write_notebook(path, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    made = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=made, metadata=kernel), path)


def open_notebook(student, front_end, name):
    page, origin = student.page, "/".join(student.url.split("/")[:3])
    page.route(lambda url: not url.startswith((origin, "blob:")), lambda route: route.abort())
    # In a workspace of its own, JupyterLab does not reopen the last test's notebook.
    place = {"lab": f"lab/workspaces/{uuid.uuid4().hex}/tree", "notebook": "notebooks"}[front_end]
    page.goto(f"{student.url}{place}/{name}?token=test")
    expect(page.locator(".jp-Notebook .jp-Cell").first).to_be_visible()
    page.wait_for_function(_KERNEL_IS_IDLE)
    return page


def command(page, name):
    """Run one of Jupyter's commands to its end."""
    page.evaluate(_START_COMMAND, name)
    page.wait_for_function("window.commandDone")


def found(**settings):
    return f"{run_survey(SurveySettings(**settings)).detected:,}"


def changes_picture(locator, act):
    expect(locator.locator("canvas").first).to_be_visible()
    locator.page.wait_for_timeout(500)
    before = locator.screenshot()
    act()
    return locator.screenshot() != before
