import csv
import io
import re

import pytest
from support.tab import NONSENSE, Tab

from occurrence.kepler.tables import load_candidates
from occurrence_app.lessons import course
from occurrence_app.lessons.progress import Answer, Entry, Progress


def test_the_lab_offers_the_valley_only_where_there_is_one():
    assert "valley" not in Tab("").page.views
    tab = Tab("preset=valley-born-rocky")
    assert "the slope is +0.1" in tab.text("valley") and tab.reloaded().words == tab.words
    assert tab.text("theories").count("does not fit") == 2
    assert {"first", "truth"} < set(tab.drawings["valley-line"].layers)
    assert "no clear valley" in tab.set(valley_strength=0).text("valley")
    assert list(tab.drawings["valley-line"].layers) == ["first planets"]


def test_a_hidden_truth_hides_the_true_floor():
    tab = Tab("preset=valley-starlight&view=valley").do("toggle", flag="hide_truth")
    assert "truth" not in tab.drawings["valley-line"].layers


@pytest.mark.parametrize(
    "link",
    [
        "rate=0",
        "radius_min=3.5",
        "valley_slope=0.3&valley_radius=2.6&noise_ppm=20",
        "valley_slope=-0.3&valley_radius=1.2&universe_period_max=1000&universe_radius_max=20",
        "universe_radius_min=15&universe_radius_max=20",
    ],
)
def test_the_tab_has_words_and_a_snippet_at_the_ends_of_the_controls(link, capsys):
    tab = Tab(f"preset=valley-starlight&view=valley&{link}")
    assert tab.notices == "" and not NONSENSE.search(tab.words)
    exec(tab.page.snippet(), {})
    assert str(tab.page.valley) in capsys.readouterr().out


def test_kepler_s_f_dwarfs_get_no_number_and_no_line():
    tab = Tab("page=kepler&view=valley&hosts=F&compare=K")
    assert "R⊕" not in tab.text("valley-F") and "R⊕" in tab.text("valley-K")
    assert {"first", "second"} & set(tab.drawings["valley-line"].layers) == {"second"}
    assert "valley" not in tab.drawings["valley"].layers


def test_kepler_s_export_has_each_host():
    text = Tab("page=kepler&stellar_radius_shift=0.1").download("download_data")[1]
    row, table = next(csv.DictReader(io.StringIO(text))), load_candidates()
    host = [float(row[f"star_{key}"]) for key in ("mass_solar", "radius_solar", "temperature_k")]
    first = [table.star_mass[0], 1.1 * table.star_radius[0], table.temperature[0]]
    assert host == pytest.approx(first, rel=1e-4)


def test_the_further_lessons_leave_a_finished_course_finished():
    device = {}
    for lesson in list(course().values())[:10]:
        for part in lesson.parts:
            answer = Answer("Well?", "Yes", True)
            Progress(device)[lesson.progress_key(part)] = Entry(True, answers=(answer,))
    assert "final challenge" in Tab("page=lessons", device=device).text("continue")
    assert "challenge" in Tab("page=lessons&lesson=10&part=summary", device=device).text("next")
    assert "11." not in Tab("page=lessons&view=report", device=device).words

    Tab("page=lessons&lesson=11", device=device).do("commit", value="bare").do("observe")
    assert "lesson 11" in Tab("page=lessons", device=device).text("continue")
    assert "11. Why is there" in Tab("page=lessons&view=report", device=device).words


def test_the_moving_picture_pauses_and_plays_again():
    tab = Tab("page=lessons&lesson=11").do("skip").set(period=4)
    cue = tab.page.part.animation.script["cue"]
    assert "data-paused" in tab.do("pause").html
    assert "data-paused" not in tab.set(period=5).html
    assert "data-paused" not in tab.set(period=4).do("play_again").html
    assert tab.page.part.animation.script["cue"] != cue


def test_a_survey_of_one_s_own_has_the_view_too(capsys):
    tab = Tab("page=survey&survey=example&view=valley")
    assert tab.notices == "" and "no clear valley" in tab.text("valley")
    assert tab.download("download_data")[1].count("\n") == 1 + len(tab.page.valley.fit.period)
    exec(tab.page.snippet(), {})
    assert tab.text("valley") in capsys.readouterr().out


def test_the_tour_and_lesson_10_give_the_floor_that_the_valley_view_fits():
    words = Tab("page=kepler&view=valley").words
    floor = re.search(r"floor at 10 days is (\d\.\d\d)", words)[1]
    lesson = Tab("page=lessons&lesson=10&part=valley&stage=explain")
    assert lesson.text("solution").startswith(f"The answer: {floor} R⊕")
    assert f"fitted floor is at {floor} R⊕" in lesson.drawings["radii"].summary
    assert f"is at {float(floor):.1f} for a year of 10 days" in Tab("page=tour&scene=6&step=3").html
    # Release 0.1.0 took anything within 10% of the lowest bin, at 1.756 R⊕.
    assert all(map(lesson.page.part.card.question.answer.accepts, (1.581, 1.931)))
