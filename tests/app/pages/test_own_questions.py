import random
from pathlib import Path

import pytest
from support.rooms import Lecturer, shows
from support.tab import Tab

from occurrence.own_questions import MEASURES
from occurrence.presets import parse_preset, shipped_presets
from occurrence.survey import SurveySettings, run_survey
from occurrence_app.session.visit import Site

WEEK = (Path(__file__).parents[2] / "occurrence/fixtures/format-2.toml").read_bytes()
CHOICES = {"text_1": "Up", "reply_1": "No <b>way</b>.", "text_2": "Down", "right": "2"}


def loaded():
    return Tab("page=lab").upload("upload_preset", "week.toml", WEEK)


def write(tab, place="", **form):
    fields = {"prompt": "Which way?", "preset_title": "Mine"} | form
    return tab.do("write_question", place=place).do("keep_question", **fields)


def test_a_question_from_a_file_goes_through_the_usual_card():
    tab = loaded()
    assert "from 300 ppm to 150 ppm" in tab.text("prompt")
    tab.do("commit", value="1").do("observe")
    assert tab.page.controls.settings.noise_ppm == 150
    assert tab.text("feedback") == "You said: They rise. A detector makes no planets."
    assert "stays *about* the same. Yes. Both" in tab.do("explain").text("solution")
    assert tab.reloaded().text("solution") == tab.text("solution")


def test_share_warns_that_a_link_with_own_questions_holds_their_answers():
    assert "answers" in loaded().do("show_dialog", name="share").text("answers-in-link")
    assert Tab("page=lab").do("show_dialog", name="share").text("answers-in-link") is None


def test_a_presenter_steps_through_all_of_a_presets_questions():
    site = Site({**shipped_presets(), "week": parse_preset(WEEK, "week.toml")})
    tab = Tab("preset=week&present=1", site=site)
    tab.do("observe").do("explain").do("next_question")
    assert "20,000 stars" in tab.text("prompt")
    count = run_survey(SurveySettings(noise_ppm=300, stars=20000)).detected
    assert f"after the change: {count} planets" in tab.do("observe").text("outcome")
    assert "worth" in tab.do("explain").do("next_question").text("prompt")
    assert tab.page.hidden.exposure
    assert "20,000 stars" in tab.do("step_back").text("prompt")


def test_the_link_carries_title_note_and_questions_to_another_browser():
    tab = loaded().do("ask_own", place=2)
    other = Tab(tab.link)
    assert (other.notices, other.text("prompt")) == ("", tab.text("prompt"))
    assert other.page.presets.current == tab.page.presets.current
    assert "Week 3" in other.words
    assert ("Edit" in tab.words, "Edit" in other.words) == (True, False)
    assert other.text("preset-note").startswith("The mean count is")
    assert "damaged" in Tab(tab.link.replace("own=", "own=A")).notices


def test_what_cannot_fit_in_a_link_is_named_and_stays_in_the_tab():
    tab, noise = Tab("page=lab"), random.Random(1)
    for _ in range(9):
        write(tab, prompt=noise.randbytes(300).hex(), solution=noise.randbytes(90).hex(), **CHOICES)
        assert len(tab.link) < 4300
    assert "has room for 4,000" in tab.notices
    assert "cannot travel in a link" in tab.do("show_dialog", name="share").words
    assert len(tab.reloaded().page.presets.current.questions) == 9


def test_a_question_is_not_asked_at_settings_that_it_was_not_written_for():
    tab = loaded().set(season_days=200)
    assert "What happens to" not in tab.text("prompt")
    assert "What happens to" in tab.do("ask_own", place=1).text("prompt")
    assert tab.page.controls.settings.season_days == 90
    assert "What happens to" in tab.set(seed=5).text("prompt")
    assert tab.do("ask_own", place=3).page.controls.settings.seed == 1
    tab.do("choose_preset", name="longer-season").do("step_back")
    assert not tab.page.card.exercise.key.startswith("own")


def test_questions_are_written_edited_saved_and_removed_in_the_form():
    tab = write(Tab("page=lab&noise_ppm=200"), **CHOICES)
    assert "No &lt;b&gt;way" in tab.do("commit", value="1").html
    write(tab, kind="number", number="exposure", tolerance="5", setting_1="stars", value_1="9,000")
    write(tab.do("observe"), place=1, prompt="Edited?", **CHOICES)
    name, text = tab.download("save_preset", title="Mine", with_questions="on")
    saved = parse_preset(text.encode(), name)
    assert saved.settings == SurveySettings(noise_ppm=200)
    assert [each.prompt for each in saved.questions] == ["Edited?", "Which way?"]
    assert (saved.questions[1].change, saved.questions[1].tolerance) == ((("stars", 9000),), 0.05)
    tab.do("write_question", place=1).do("remove_question")
    assert tab.reloaded().page.presets.current.questions == saved.questions[1:]


def test_a_question_at_other_settings_starts_a_preset_and_leaves_the_first_alone():
    tab = write(write(Tab("page=lab"), **CHOICES).set(stars=900), prompt="Second?", **CHOICES)
    assert tab.text("prompt") == "Second?"
    assert tab.do("choose_preset", name="mine", own="1").text("prompt") == "Which way?"


def test_no_two_presets_have_one_title():
    tab = write(Tab("page=lab"), preset_title="My questions", **CHOICES).set(stars=900)
    assert 'value="My questions 2"' in tab.do("write_question").html
    write(tab, preset_title="My questions", **CHOICES)
    tab.upload("upload_preset", "other.toml", b'format = 2\ntitle = "My questions"')
    titles = [title for name, title in tab.page.presets.options.items() if "upload/" in name]
    assert titles == ["My questions", "My questions 2", "My questions 3"]


def test_editing_in_another_universe_keeps_the_presets_seed_and_its_other_questions():
    preset = write(loaded().set(seed=9), place=2, **CHOICES).page.presets.current
    assert (preset.settings.seed, len(preset.questions)) == (1, 3)


def test_a_class_votes_on_an_own_question_and_is_not_sent_its_answer():
    lecturer = Lecturer(loaded().link + "&present=1").open_room()
    phone = lecturer.phone()
    shows(phone, lambda: "stays *about* the same" in phone.words).vote(0)
    lecturer.counts(1)
    assert "own=" not in phone.heard
    assert "makes no planets" not in phone.heard
    assert "They rise" in lecturer.results()
    lecturer.session.close()
    phone.session.close()


def test_a_faulty_form_stays_open_and_says_why():
    tab = write(Tab("page=lab"), text_1="Up", text_2="Down")
    assert "Mark exactly one choice as right" in tab.words
    assert tab.session.visit.dialog == "own-question"


@pytest.mark.parametrize("number", MEASURES)
@pytest.mark.parametrize("survey", ["seed=4", "season_days=3&rate=0"])
def test_every_number_is_marked_and_told(number, survey):
    tab = write(Tab(survey), kind="number", number=number)
    result = tab.page.result
    right = {
        "count": result.detected,
        "expected-count": result.true_rate * result.exposure,
        "exposure": result.exposure,
        "rate": result.posterior.median,
        "upper-limit": result.posterior.upper_limit,
        "planets": result.planet_count,
    }[number]
    answer = tab.page.card.question.answer
    assert not answer.accepts(2 * right + 1)
    assert answer.tolerance_in_words
    assert tab.do("commit", value=f"{right:.5e}").do("observe").text("feedback").startswith("Right")


def test_a_hidden_truth_is_not_told_by_an_own_question():
    tab = write(Tab("page=lab"), kind="number", number="planets").do("toggle", flag="hide_truth")
    assert "would give the truth away" in tab.do("observe").words
