"""Starting the real server and a real Chromium, and using a page as a student would."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from urllib.parse import urlsplit

LAPTOP, PROJECTOR, PHONE = (1366, 768), (1920, 1080), (390, 844)
SMALLEST_WIDE = (870, 600)  # a little narrower, and the layout is that of a phone
CLASSROOM_HOST = "classroom.test"
PATIENCE = 120_000  # milliseconds for any wait, since no test may depend on the machine's speed
SETTLED = "html:not([data-busy], [data-starting])"
FOLLOW_LINK = """query => {
    const link = document.body.appendChild(document.createElement("a"));
    link.href = query;
    link.click();
    link.remove();
}"""

_MATCHES = "selector => document.querySelector(selector) !== null"
_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    f"--host-resolver-rules=MAP {CLASSROOM_HOST} 127.0.0.1",
]


def find_chromium():
    # The headless shell is the same engine, and takes about a quarter less processor time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_CHROMIUM_FLAGS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_served(url, process, patience=90):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + patience
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return direct.open(url, timeout=patience).close()
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"Nothing came up at {url}")


@contextmanager
def running_server(*options, port=None, prefix="", log=None):
    """The `serve` command on loopback. Yields its process, whose `url` ends in a slash."""
    port = port or free_port()
    command = [sys.executable, "-m", "occurrence_app", "serve", "--no-browser", "--port", str(port)]
    process = subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL, stderr=log)
    try:
        process.url = f"http://127.0.0.1:{port}{prefix}/"
        wait_until_served(process.url + "health", process)
        yield process
    finally:
        process.terminate()
        process.wait(30)


class Student:
    """One tab. Console errors and requests to any other host collect in `faults`."""

    def __init__(self, page, url):
        self.page, self.url, self.faults = page, url, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(f"{error}\n{error.stack}"))
        page.on("console", self._heard)
        page.on("request", lambda request: self._asked(request.url))
        page.on("websocket", lambda connection: self._asked(connection.url))

    def _heard(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _asked(self, url):
        parts = urlsplit(url)
        if parts.scheme not in ("blob", "data") and parts.netloc != urlsplit(self.url).netloc:
            self.faults.append(f"A request to another host: {url}")

    def open(self, query=""):
        self.page.goto(self.url + query)
        return self.settle()

    def go(self, query):
        """Follow a link within the app, which needs no new page load."""
        self.page.evaluate(FOLLOW_LINK, query)
        return self.settle()

    def reload(self):
        self.link()
        self.page.reload()
        return self.settle()

    def settle(self):
        """Wait until the server has answered everything and the plots are painted."""
        # This looks at every frame, where waiting for a selector backs off to half a second.
        self.page.wait_for_function(_MATCHES, arg=SETTLED)
        self.page.evaluate(
            "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
        )
        banner = self.page.inner_text("#banner")
        assert banner == "", (banner, self.faults)
        return self

    def unfold(self):
        """Open every fold, and wait for its widgets."""
        self.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        self.page.wait_for_function("() => !document.querySelector('[data-slot]:empty')")
        return self.settle()

    def link(self):
        """The address bar, which may lag a moment behind a drag."""
        self.page.wait_for_timeout(450)
        return self.page.evaluate("location.href")

    def text(self, testid):
        return " ".join(self.page.get_by_test_id(testid).inner_text().split())

    def number(self, testid):
        return float(re.sub(r"[,\s]", "", self.text(testid)))

    def shows(self, testid):
        return self.page.get_by_test_id(testid).count() > 0

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def nudge(self, name, key="ArrowRight", times=1):
        for _ in range(times):
            self.slider(name).press(key)
        self.settle()

    def type(self, key, text):
        box = self.page.locator(f"input[type=text][data-key={key}]")
        box.fill(text)
        box.press("Enter")
        self.settle()

    def upload(self, action, files):
        """`files` maps names to bytes."""
        chosen = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
        self.page.set_input_files(f"#{action}", chosen)
        # The page empties the input once it has read every file.
        while self.page.evaluate("id => document.getElementById(id)?.value", action):
            self.page.wait_for_timeout(20)
        self.settle()

    def download(self, button):
        """Click the locator `button`, and return the saved file's name and bytes."""
        with self.page.expect_download() as saving:
            button.click()
        self.settle()
        return saving.value.suggested_filename, saving.value.path().read_bytes()

    def layer(self, plot, name):
        """The columns that Bokeh holds for one layer of the plot in the element `plot`."""
        return self._ask_plot(
            plot,
            """(plot, name) => Object.fromEntries(
                Object.entries(plot.doc.get_model_by_name(name).data_source.data)
                    .map(([column, values]) => [column, [...values]]))""",
            name,
        )

    def point(self, plot, x, y):
        """Where the data point (x, y) of a plot is on the page."""
        self.page.locator(f"#{plot}").scroll_into_view_if_needed()
        return self._ask_plot(
            plot,
            """(figure, [x, y]) => {
                const [{left, top}, frame] = [figure.box(), figure.frame()];
                return [left + frame.x.toPixel(x), top + frame.y.toPixel(y)];
            }""",
            [x, y],
        )

    def _ask_plot(self, plot, function, argument):
        return self.page.evaluate(
            f"""async ([id, argument]) => {{
                const main = document.querySelector("script[type=module]").src;
                const {{ embeddedIn }} = await import(new URL("plots.js", main));
                return ({function})(embeddedIn(document.getElementById(id)), argument);
            }}""",
            [plot, argument],
        )
