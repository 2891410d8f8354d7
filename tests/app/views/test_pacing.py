import threading
import time

import pytest

from occurrence.presets import parse_preset, shipped_presets
from occurrence_app.session.visit import Site
from occurrence_app.views.pacing import Pacer, opens_large_survey

LARGE = parse_preset(b'format = 1\ntitle = "Large"\n[settings]\nstars = 90000', "large.toml")


@pytest.mark.parametrize(
    ("link", "large"),
    [
        ("", False),
        ("?seed=3&stars=5000&preset=quieter-detector", False),
        ("?stars=many", False),
        ("?stars=100,000", True),
        ("?pin.stars=50000", True),
        ("?preset=Large", True),
        ("?own=abc", True),
    ],
)
def test_a_link_is_judged_by_the_survey_that_it_would_open(link, large):
    assert opens_large_survey(link, Site({**shipped_presets(), "large": LARGE})) is large


def test_requests_behind_a_large_one_keep_their_order_and_hold_up_no_other_student():
    heavy, light, done, release = Pacer(), Pacer(), [], threading.Event()
    heavy.run(lambda: (release.wait(30), done.append("large")), large=True)
    heavy.run(lambda: done.append("after it"))
    light.run(lambda: done.append("another student's"))
    release.set()
    deadline = time.monotonic() + 30
    while len(done) < 3 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert done == ["another student's", "large", "after it"]
