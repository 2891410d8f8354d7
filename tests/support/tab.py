"""A browser tab without the browser: the real session, with its messages and storage."""

import base64
import html
import json
import re
import time
from importlib.resources import files

from occurrence_app.conversation import Session
from occurrence_app.installed import installed_site
from occurrence_app.jobs.stepper import Stepper
from occurrence_app.session.actions import offers

_INPUTS = (files("occurrence_app") / "static/js/inputs.js").read_text("utf-8")
# The timer, which reads `data-after`, sends no arguments.
NOT_SENT = {"after", *re.search(r"{ (.*), \.\.\.args }", _INPUTS)[1].lower().split(", ")}
NONSENSE = re.compile(r"\b(nan|inf|None)\b|∞|\{\{|\}\}|\*\*|\$")


# What each kind of widget sends.
WIDGET_MOVES = {
    "set": lambda key, value: {"key": key, "value": value},
    "slide": lambda key, value: {"key": key, "value": value, "slid": "yes"},
    "choose_preset": lambda name, own="": {"key": "preset", "value": "upload/" * bool(own) + name},
    "choose_region": lambda name: {"key": "region", "value": name},
}


class Tab:
    def __init__(self, query="", *, tab=None, device=None, site=None, address="http://localhost/"):
        self.stores = {"tab": dict(tab or {}), "device": {} if device is None else device}
        self.session = Session(site or installed_site())
        stored = {name: json.dumps(entries) for name, entries in self.stores.items()}
        self.do("start", address=address, query=query, **stored)

    def do(self, action, /, **arguments):
        """An action, or one of the moves in `WIDGET_MOVES`."""
        texts = {key: str(value) for key, value in arguments.items()}
        if move := WIDGET_MOVES.get(action):
            action, texts = "enter", move(**texts)
        message = {"id": 1, "action": action, "arguments": texts}
        self.reply = self.session.reply(json.dumps(message))
        assert "failed" not in self.reply, f"{action} {arguments} failed; see the log"
        if "html" in self.reply:
            self._lines = self.reply["html"].split("\n")
        for number, line in self.reply.get("lines", {}).items():
            self._lines[number] = line
        if self.reply.get("html") or self.reply.get("lines"):
            self._check_that_no_button_is_dead(self.html)
        json.dumps(self.reply, allow_nan=False)
        self.link = self.reply["link"]
        for name, changes in self.reply["store"].items():
            for key, value in changes.items():
                if value is None:
                    del self.stores[name][key]
                else:
                    self.stores[name][key] = value
        return self

    def _check_that_no_button_is_dead(self, markup):
        """Each action is on offer and takes its `data-*`. A button that is off says why."""
        handlers = self.session.handlers()
        for tag, kind, name in set(re.findall(r'(<[^<>]*data-(action|tap)="(\w+)"[^<>]*)', markup)):
            method = next((getattr(each, name) for each in handlers if offers(each, name)), None)
            assert method, f"{name} is dead"
            keys = {key.replace("-", "") for key in re.findall(r" data-([\w-]+)", tag)}
            unknown = keys - NOT_SENT - set(method.offered_as.parameters)
            assert kind == "tap" or not unknown, f"{name} does not take {unknown}"
            if re.search(r" disabled\b", tag):
                why = re.search(r'aria-describedby="(.+?)"', tag)
                assert why and f' id="{why[1]}"' in markup, f"{name} does not say why it is off"

    def set(self, **values):
        for key, value in values.items():
            self.do("set", key=key, value=value)
        return self

    def upload(self, action, name, content):
        return self.do(
            action, name=name, size=len(content), data=base64.b64encode(content).decode()
        )

    def download(self, action, /, **arguments):
        """The name and text of the file that `action` saves."""
        pieces = []
        self.do(action, **arguments)
        while (piece := self.reply["download"]["piece"]) is not None:
            pieces.append(piece)
            self.do("refresh")
        name, text = self.reply["download"]["name"], "".join(pieces)
        assert text.startswith("\N{BYTE ORDER MARK}") == name.endswith(".csv"), "as Excel needs"
        return name, text.removeprefix("\N{BYTE ORDER MARK}")

    def reloaded(self):
        return Tab(self.link, **self.stores, site=self.session.visit.site)

    def wait_for(self, condition, patience=120):
        """For a job. Refreshes as the server does when one reports."""
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline
            jobs = self.session.visit.site.jobs
            jobs.step() if isinstance(jobs, Stepper) else time.sleep(0.02)
        return self.do("refresh")

    @property
    def page(self):
        return self.session.page

    @property
    def html(self):
        """The page as a browser would put it together from the replies."""
        return "\n".join(self._lines)

    @property
    def drawings(self):
        return self.session.drawings

    @property
    def notices(self):
        return " ".join(self.session.visit.notices)

    @property
    def words(self):
        """All that is written on the page, with the plots' text equivalents."""
        summaries = [drawing.summary for drawing in self.drawings.values()]
        return " ".join([_plain(self.html), *summaries, *self._words_of_widgets()])

    def _words_of_widgets(self):
        controls, pickers = self.page.open_controls(), self.page.pickers()
        for key, slot in self.session.slots.items():
            if key in pickers:
                yield from getattr(pickers[key], "options", {}).values()
            elif getattr(slot, "style", "bare") != "bare":
                yield controls.settings.setting(key).label
                yield "predict first" * slot.locked + controls.problems.get(key, "")

    def text(self, testid):
        """The text of the element with this `data-testid`, or `None` if there is none."""
        found = re.search(rf'<(\w+)[^>]*data-testid="{testid}"[^>]*>(.*?)</\1>', self.html, re.S)
        return found and _plain(found[2])


def opened(lesson, part, more=""):
    """A tab at one part of a lesson, by number and key. `more` is the rest of the link."""
    return Tab(f"page=lessons&lesson={lesson}&part={part}&{more}")


def _plain(markup):
    without_inline = re.sub(r"</?(b|strong|em|span|a)\b[^>]*>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", without_inline)).split())
