"""Firefox, and WebKit (the engine of Safari and of every iPhone), driven through Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from browser.driver import FOLLOW_LINK, PATIENCE, SETTLED
from PIL import ImageGrab
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

_SETTLE = """
    const [settled, done] = arguments;
    const look = () => document.querySelector(`${settled}, #banner:not(:empty)`)
        ? requestAnimationFrame(() => setTimeout(done))
        : setTimeout(look, 10);
    look();"""
# WebKit's driver has no console. The page is still connecting when this starts to listen.
_COLLECT_ERRORS = """() => {
    window.errors = [];
    const log = console.error;
    console.error = (...words) => (errors.push(words.join(" ")), log(...words));
    addEventListener("error", (event) => errors.push(event.message ?? event.target.src), true);
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}"""


def missing_programs(engine):
    needed = {
        "firefox": {"Firefox": _find_firefox(), "geckodriver": shutil.which("geckodriver")},
        "webkit": {name: shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")},
    }
    return [name for name, path in needed[engine].items() if not path]


def _find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _find_firefox()
    options.add_argument("-headless")
    options.enable_bidi = True
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    errors = []
    with webdriver.Firefox(options, service) as driver:
        driver.script.add_javascript_error_handler(lambda entry: errors.append(entry.text))
        driver.script.add_console_message_handler(
            lambda entry: entry.level == "error" and errors.append(entry.text)
        )
        yield Window(driver, lambda: [errors.pop() for _ in list(errors)])


@contextmanager
def webkit(*, compositing=False):
    options = webdriver.WebKitGTKOptions()
    # The driver can miss the end of a load on another origin, and then waits five minutes for it.
    options.page_load_strategy = "none"
    with _virtual_screen() as screen:
        # Compositing without a graphics card is several times slower.
        plain = {} if compositing else {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        environment = os.environ | {"DISPLAY": screen} | plain
        with webdriver.WebKitGTK(options, WebKitService(env=environment)) as driver:
            window = Window(
                driver, lambda: driver.execute_script("return errors.splice(0)"), _COLLECT_ERRORS
            )
            # The driver's own screenshots can hang.
            window.screen = lambda: ImageGrab.grab(xdisplay=screen)
            yield window


ENGINES = {"firefox": firefox, "webkit": webkit}


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


class Window:
    """One browser window. `new_errors()` gives the console's errors since it was last called."""

    def __init__(self, driver, new_errors, on_load="() => {}"):
        self.driver, self.new_errors, self._on_load = driver, new_errors, on_load
        driver.set_script_timeout(PATIENCE / 1000)

    def evaluate(self, function, argument=None):
        """Call a JavaScript function and await its result, as Playwright's `evaluate` does."""
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def resize(self, size):
        """Give the page this size, or the nearest that the browser allows."""
        for _ in range(2):
            outer = self.driver.get_window_size()
            inner = self.evaluate("() => [innerWidth, innerHeight]")
            self.driver.set_window_size(
                outer["width"] + size[0] - inner[0], outer["height"] + size[1] - inner[1]
            )
            self.evaluate("() => new Promise(done => setTimeout(done, 150))")

    def open(self, url):
        self.evaluate("() => (window.isLeaving = true)")
        self.driver.get(url)
        WebDriverWait(self.driver, PATIENCE / 1000, 0.02, [WebDriverException]).until(
            lambda _: self.evaluate("() => !window.isLeaving && document.readyState !== 'loading'")
        )
        self.evaluate(self._on_load)
        return self.settle()

    def go(self, query):
        """Follow a link within the app, which needs no new page load."""
        self.evaluate(FOLLOW_LINK, query)
        return self.settle()

    def settle(self):
        """Wait until the server has answered everything and the plots are painted."""
        self.driver.execute_async_script(_SETTLE, SETTLED)
        assert self.find("#banner").text == ""
        return self

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def wait_for(self, selector):
        return WebDriverWait(self.driver, PATIENCE / 1000, 0.02).until(
            lambda _: self.find(selector)
        )

    def click(self, selector):
        self.find(selector).click()
        return self.settle()

    def text(self, testid):
        return self.find(f"[data-testid={testid}]").text
