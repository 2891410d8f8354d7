"""After any actions, a reload gives the same page, and its link the same settings and question."""

import html
import json
import random
import re

import pytest
from support.marking import right_response, wrong_responses
from support.pages import LESSON_PARTS
from support.tab import Tab

from occurrence.presets import shipped_presets
from occurrence.settings import Choice
from occurrence_app.exercises.lab import LAB_EXERCISES

# These start a job, or leave the page for a file.
NOT_PRESSED = {"show_dialog", "repeat", "run_abc", "download_progress", "download_data"}
LAB_KEYS = ("noise_ppm", "season_days", "gap_fraction", "valley_strength", "rate", "prior_shape")
# A refusal answers the last action, and is no part of the state.
REFUSAL = re.compile(r'<p class="problem" role="alert">.*?</p>|\s+', re.S)


def card_of(tab):
    part = getattr(tab.page, "part", None)
    return part.card if part else getattr(tab.page, "card", None)


def controls_of(tab):
    return getattr(getattr(tab.page, "part", None) or tab.page, "controls", None)


def buttons(tab):
    for tag in re.findall(r"<button[^>]*data-action[^>]*>", tab.html):
        data = {key: html.unescape(text) for key, text in re.findall(r'data-(\w+)="([^"]*)"', tag)}
        action = data.pop("action")
        if action not in NOT_PRESSED and " disabled" not in tag:
            yield action, data


def move_a_control(tab, chance):
    controls, part = controls_of(tab), getattr(tab.page, "part", None)
    keys = [key for key in part.control_keys if key not in part.locked] if part else LAB_KEYS
    keys = [key for key in keys if controls and key in controls.settings.declared()]
    if not keys:
        return
    key = chance.choice(keys)
    setting = controls.settings.setting(key)
    if isinstance(setting, Choice):
        tab.set(**{key: chance.choice(list(setting.options))})
        return
    (low, high), now = controls.bounds(key), controls.value(key)
    value = min(max(chance.choice([low, now * 0.4, now * 0.8, now * 1.5, high / 4]), low), high)
    tab.set(**{key: round(value) if setting.whole else float(f"{value:.3g}")})


def act(tab, chance):
    """One thing that a student or a lecturer could do next."""
    card, kind = card_of(tab), chance.random()
    if kind < 0.3:
        move_a_control(tab, chance)
    elif kind < 0.5 and card and card.question and 'data-action="commit"' in tab.html:
        answer = card.question.answer
        response = chance.choice([right_response(answer), *wrong_responses(answer)])
        tab.do(chance.choice(["draft", "commit", "commit"]), value=response)
    elif kind < 0.55 and tab.page.name == "lab":
        tab.do("choose_preset", name=chance.choice(list(shipped_presets())[:5]))
    elif kind < 0.6 and tab.page.name == "lessons":
        link, bare = tab.link, tab.page.link_to(tab.page.step)
        tab.do("open", query="page=lessons").do("open", query=chance.choice([link, bare]))
    else:
        offered = list(buttons(tab))
        on_card = [each for each in offered if hasattr(card, each[0]) or each[0] == "skip"]
        action, data = chance.choice(on_card if on_card and kind < 0.75 else offered)
        tab.do(action, **data)


def the_page(tab):
    summaries = {name: drawing.summary for name, drawing in tab.drawings.items()}
    layers = {name: sorted(drawing.layers) for name, drawing in tab.drawings.items()}
    # Which folds are open is the browser's business, but a link opens one that it has changed.
    page = tab.html.replace('id="more-linked" open', 'id="more"')
    return tab.link, REFUSAL.sub("", page), summaries, layers


def what_is_shared(tab):
    card = card_of(tab)
    question = card and (card.exercise.key, card.asked_with, card.attempt.revealed)
    return controls_of(tab).settings, question, tab.text("prompt"), tab.text("outcome")


def copy_of(tab, link):
    stores = {name: dict(entries) for name, entries in tab.stores.items()}
    return Tab(link, **stores)


def walk(start, seed, steps):
    chance = random.Random(f"{start}/{seed}")
    sender, classmate = Tab(start), Tab(start)
    for step in range(steps):
        act(sender, chance)
        act(classmate, chance)
        # A refused action leaves a notice, which a reload rightly drops.
        sender.do("show_dialog", name="")
        assert the_page(copy_of(sender, sender.link)) == the_page(sender), (step, sender.link)
        link = sender.session.link(for_others=True)
        for receiver in (Tab(link), copy_of(classmate, link)):
            assert receiver.notices == "", link
            assert what_is_shared(receiver) == what_is_shared(sender), (step, link)


@pytest.mark.parametrize("seed", range(6))
def test_the_lab(seed):
    question = LAB_EXERCISES[3 + 2 * seed].key
    walk(["", f"question={question}", "present=1"][seed % 3], seed, steps=25)


@pytest.mark.parametrize("start", LESSON_PARTS)
def test_a_lesson(start):
    walk(start, 0, steps=6)


def test_the_kepler_page():
    walk("page=kepler", 0, steps=8)


@pytest.mark.parametrize("seed", range(8))
def test_no_action_in_one_tab_undoes_what_another_has_answered(seed):
    chance, device = random.Random(seed), {}
    start = f"page=lessons&lesson=1&part={1 + seed % 4}"
    idle, answering = Tab(start, device=device), Tab(start, device=device)
    answering.do("commit", value=right_response(card_of(answering).question.answer)).do("observe")
    idle.do("stored", device=json.dumps(device))
    for _ in range(8):
        move_a_control(idle, chance)
        idle.do(chance.choice(["skip", "retry", "reset", "step_back"]))
        idle.do("draft", value="1")
        assert Tab(start, device=dict(device)).text("feedback") == answering.text("feedback")
