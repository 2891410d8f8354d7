"""Taking a page's actions in a seeded random order, with good and bad arguments."""

import base64
import html
import inspect
import re
from pathlib import Path

from support.own_files import csv, planets
from support.tab import NONSENSE

from occurrence_app.session.actions import offers
from occurrence_app.session.slots import RangeSlot

TESTS = Path(__file__).parents[1]
FILES = {
    "upload_preset": (TESTS / "occurrence/fixtures/format-2.toml").read_bytes(),
    "upload_fpp": (TESTS / "occurrence/kepler/fixtures/fpp.csv").read_bytes(),
    "restore_progress": (TESTS / "app/lessons/progress-format-1.json").read_bytes(),
    "add_hand_in": (TESTS / "app/lessons/progress-format-1.json").read_bytes(),
    "add_roster": b"First name,Last name,Email address\nA,B,a@example.org\n",
    "upload_piece": csv(planets()),
}
# For the arguments that come from a pointer, a form or a script, and not from the page's HTML.
USUAL = {
    **{"x": 5, "y": 2, "x_beside": 5.1, "y_beside": 2.02},
    **{"left": 5, "right": 50, "bottom": 1, "top": 3},
    **{"value": 1, "rate": 0.5, "low": 0.2, "high": 0.9, "field": "high", "key": "tilt"},
    **{"place": 1, "offset": 0, "file": "planets", "step": "survey", "serial": 1},
    **{"parts": "[]"},
    **{"prompt": "Well?", "kind": "number", "number": "count", "title": "Mine", "device": "{}"},
    **{"fate": "DETECTED", "code": "BCDF"},
}
UNUSUAL = ["", "0", "-3", "1e400", "<b>", "9" * 50]
# These leave the page. The walk does so itself.
LEAVING = {"start", "open"}


def actions_of(kind):
    return {name: each for name, each in inspect.getmembers(kind) if hasattr(each, "offered_as")}


def arguments_for(tab, name, method, chance):
    parameters = [*method.offered_as.parameters.values()][1:]
    names = [each.name for each in parameters if each.kind != each.VAR_KEYWORD]
    if len(names) < len(parameters):
        names += [key for key in USUAL if key not in names]
    arguments = {key: USUAL.get(key, "") for key in names}
    if content := FILES.get(name):
        arguments |= {"name": "mine", "size": len(content)}
        arguments["data"] = base64.b64encode(content).decode()
    if tags := re.findall(rf'<[^<>]*data-action="{name}"[^<>]*', tab.html):
        given = re.findall(r' data-(\w+)="(.*?)"', chance.choice(tags))
        arguments |= {key: html.unescape(value) for key, value in given if key in names}
    if names and chance.random() < 0.2:
        arguments[chance.choice(names)] = chance.choice(UNUSUAL)
    return arguments


def move_a_widget(tab, chance):
    key, slot = chance.choice([*tab.session.slots.items()])
    if isinstance(slot, RangeSlot):
        tab.do(slot.action, value=slot.high)
    else:
        picker = tab.page.pickers().get(key)
        options = getattr(picker, "options", None) or ["2", *UNUSUAL]
        tab.set(**{key: chance.choice([*options])})


def walk(tab, chance, tried, *, rounds):
    """Each round takes every action that is not yet among those `tried`, and six others."""
    for _ in range(rounds):
        handlers, offered = tab.session.handlers(), {}
        for handler in reversed(handlers):
            offered |= actions_of(type(handler))
        names = sorted(offered.keys() - LEAVING)
        names = [name for name in names if offered[name] not in tried] + chance.sample(names, 6)
        for name in chance.sample(names, len(names)):
            if any(offers(handler, name) for handler in tab.session.handlers()):
                tab.do(name, **arguments_for(tab, name, offered[name], chance))
                tried.add(offered[name])
                if tab.session.slots and chance.random() < 0.2:
                    move_a_widget(tab, chance)
                # Some dialogs show Python, or explain how to type a formula.
                found = not tab.session.visit.dialog and NONSENSE.search(tab.words)
                assert not found, (tab.link, name, tab.words[found.start() - 50 :][:100])
    tab.session.close()
