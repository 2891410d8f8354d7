import html
import re

from support.tab import Tab

from occurrence.presets import presets_in, shipped_presets
from occurrence_app.lessons import course
from occurrence_app.pages.teach.lectures import plans
from occurrence_app.session.visit import Site

GOOD = b'format = 1\ntitle = "Week 3"\n[settings]\nnoise_ppm = 99\n'


def test_four_plans_of_fifty_minutes_link_to_states_that_open():
    assert [sum(step.minutes for step in plan.steps) for plan in plans()] == [50] * 4
    assert [number for plan in plans() for number in plan.lessons] == list(course())
    for step in (step for plan in plans() for step in plan.steps):
        assert Tab(step.link).notices == "", step.link


def test_an_uploaded_preset_opens_in_the_lab():
    tab = Tab("page=teach").upload("upload_preset", "week3.toml", GOOD)
    tab.do("open", query=html.unescape(re.search(r'href="([^"]*)">Week 3', tab.html)[1]))
    assert (tab.page.controls.settings.noise_ppm, tab.page.presets.current.title) == (99, "Week 3")


def test_a_served_folder_offers_its_good_presets_and_names_the_bad(tmp_path):
    (tmp_path / "good.toml").write_bytes(GOOD)
    (tmp_path / "bad.toml").write_bytes(GOOD.replace(b"noise", b"nose"))
    presets, problems = presets_in(tmp_path)
    site = Site({**shipped_presets(), **presets}, preset_problems=tuple(problems))
    assert all(
        word in Tab("page=teach", site=site).words for word in ("Week 3", "bad.toml", "nose")
    )
    assert Tab("preset=good", site=site).page.controls.settings.noise_ppm == 99
