import csv
import io
import re

import pytest
from support.tab import Tab

from occurrence.cache import clear_caches
from occurrence.fitting import LABELS, fit_likelihood, observe_kepler
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.presets import shipped_presets
from occurrence_app.jobs import State
from occurrence_app.session.visit import Site


def fit_view(query=""):
    return Tab(f"page=kepler&view=fit&{query}")


def median(tab, cell):
    return float(tab.text(cell).split()[0].replace("−", "-"))


@pytest.fixture(scope="module")
def finished():
    tab = fit_view("seed=2").do("run_abc")
    return tab.wait_for(lambda: not tab.page.fitting.abc.active)


@pytest.fixture
def tab(finished):
    """One ABC fit serves every test, so each leaves it as it found it."""
    yield finished
    finished.set(mes_scale=1, period_max=400).set(seed=2)
    finished.do("show_generation", value=999).do("show_detail", view="counts")


@pytest.mark.parametrize(
    "change", [{"reliability": "none"}, {"stellar_radius_shift": 0.1}, {"period_min": 20}]
)
def test_the_likelihood_follows_the_controls(change):
    tab = fit_view().set(**change)
    expected = fit_likelihood(observe_kepler(analyse_kepler(KeplerSettings(**change))))
    for name, percentiles in expected.summary().items():
        assert tab.text(f"likelihood-{name}") == str(percentiles or "not given")
    assert {"corner", "periods", "radii"} <= tab.reply["plots"].keys()


def test_the_seed_serves_the_likelihood_as_on_the_command_line(capsys):
    expected = fit_likelihood(observe_kepler(analyse_kepler()), seed=5).f0
    assert fit_view().page.fitting.fit.f0 != expected
    for tab in (fit_view("seed=5"), fit_view().set(seed=5)):
        assert tab.page.fitting.fit.f0 == expected
        exec(tab.page.snippet(), {})
        assert str(expected.median) in capsys.readouterr().out


def test_the_published_fits_match_the_reliability_and_appear_only_for_their_region():
    tab = fit_view()
    assert tab.text("published-abc-f0") == "0.421 +0.086 −0.072"
    assert "sample of stars differs" in tab.text("comparison")
    assert tab.set(reliability="none").text("published-likelihood-f0") == "0.608 +0.110 −0.090"
    assert fit_view("hosts=F").text("published-likelihood-f0") is None
    assert tab.set(period_min=40).text("published-likelihood-f0") is None


def test_the_extrapolations_are_marked():
    table = fit_view().text("fit-table")
    assert table.count("extrapolated") == 2
    assert "Γ⊕ extrapolated" in table
    assert "η⊕ extrapolated" in table


def test_an_uncalibrated_region_is_not_fitted():
    tab = fit_view("region=habitable-zone&abc=1")
    assert "uncalibrated" in tab.text("no-fit")
    assert tab.text("f0") is tab.text("fit-table") is None
    assert "uncalibrated" in tab.do("run_abc").notices
    assert tab.page.fitting.abc.ticket is None


WHOLE_SKY = "period_min=0.5&period_max=500&radius_min=0.5&radius_max=20"
WIDE = "period_min=2&period_max=400&radius_min=1&radius_max=6"


def saved_rows(tab):
    rows = csv.DictReader(io.StringIO(tab.download("download_data")[1]))
    return {f"{row['fit']}-{row['quantity']}": row for row in rows}


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        (WHOLE_SKY, "poor description of the periods and the radii"),
        (f"{WHOLE_SKY}&model=broken-power-law", "poor description of the radii"),
        ("radius_min=0.2&radius_max=0.3", "no candidates"),
        ("radius_min=2&radius_max=2.05", "the radius slope α sits on the prior's limit"),
    ],
)
def test_an_untrustworthy_rate_is_in_neither_the_page_nor_its_exports(query, reason, capsys):
    tab = fit_view(query)
    assert tab.text("f0") is None and tab.text("no-rate")
    assert reason in tab.text("fit-warnings")
    exec(tab.page.snippet(), {})
    printed, saved = capsys.readouterr().out, saved_rows(tab)
    assert reason in printed
    for name in ("f0", "gamma_earth", "eta_earth"):
        assert tab.text(f"likelihood-{name}") == "not given"
        assert f"likelihood {name} not given" in printed
        assert saved[f"likelihood-{name}"]["median"] == ""
        assert reason in saved[f"likelihood-{name}"]["notes"]
    assert not re.search(r"F0 \d", tab.words)


def test_the_broken_power_law_is_shown_linked_and_exported_with_its_caution(capsys):
    assert "prefer a single power law" in fit_view().text("preference")
    tab = fit_view().set(model="broken-power-law").do("choose_wide_region")
    assert tab.reloaded().words == tab.words
    assert "prefer a broken power law" in tab.text("preference")
    assert {"period-shape", "radius-shape", "periods", "radii"} == tab.drawings.keys()
    assert median(tab, "likelihood-period_break") == pytest.approx(10, abs=1.5)
    assert median(tab, "likelihood-radius_break") == pytest.approx(2.6, abs=0.15)
    tab.set(period_max=30, radius_min=1)
    exec(tab.page.snippet(), {})
    printed, saved = capsys.readouterr().out, saved_rows(tab)["likelihood-f0"]
    assert median(tab, "f0") == pytest.approx(float(saved["median"]), abs=0.005)
    assert saved["median"][:8] in printed
    for words in (tab.words, printed, saved["notes"]):
        assert "finer structure" in words and "prefer a broken" in words


def test_a_broken_power_law_needs_enough_planets_and_has_no_abc():
    tab = fit_view("model=broken-power-law&period_min=300&abc=1")
    assert "at least 10" in tab.text("no-fit")
    assert fit_view(f"model=broken-power-law&{WIDE}&abc=1").page.fitting.abc.ticket is None
    assert "model" in fit_view("model=cubic").notices


def test_the_corner_plots_axes_hold_still_under_a_slider():
    tab = fit_view()
    for scale in (1.01, 1.02, 1.03):
        changed = tab.do("slide", key="mes_scale", value=scale).reply["plots"]["corner"]
        assert "layer:likelihood" in changed
        assert "layer:x ticks" not in changed


def test_both_methods_are_overlaid_and_agree(tab):
    assert {"likelihood", "abc"} <= tab.drawings["corner"].layers.keys()
    assert {"predicted", "abc"} <= tab.drawings["periods"].layers.keys()
    assert median(tab, "abc-f0") == pytest.approx(median(tab, "likelihood-f0"), abs=0.08)
    assert tab.link == "?page=kepler&view=fit&seed=2&abc=1"


@pytest.mark.parametrize(
    ("action", "arguments"),
    [("set", {"key": "mes_scale", "value": 0.9}), ("set", {"key": "seed", "value": 3})],
)
def test_a_result_for_other_settings_is_marked_stale_and_not_exported(tab, action, arguments):
    assert "earlier settings" not in tab.words
    tab.do(action, **arguments)
    assert "For earlier settings" in tab.text("abc-status")
    assert "Stale" in tab.text("fit-table")
    assert "ABC, for earlier settings" in tab.words
    assert "abc" not in tab.link + tab.page.snippet()
    assert "abc" not in tab.drawings["periods"].layers
    assert "\nabc," not in tab.download("download_data")[1]


def test_the_slider_shows_each_generations_particles_and_numbers(tab):
    tab.do("show_detail", view="generations").do("show_generation", value=3)
    snapshot = tab.page.fitting.abc.snapshots[3]
    assert f"generation 3: 200 of {snapshot.draws:,} draws" in tab.text("abc-status")
    assert "particles" in tab.drawings["corner"].layers
    assert list(tab.drawings["generations"].layers["shown"]["y"]) == list(snapshot.thresholds)
    assert "no generation" in tab.do("show_generation", value="-1").notices


def test_the_replay_plays_pauses_and_ends_on_the_pooled_fit(tab):
    abc = tab.page.fitting.abc
    assert "data-after" in tab.do("play_generations").html
    tab.do("next_generation").do("play_generations").do("next_generation")
    assert (abc.step, "data-after" in tab.html) == (1, False)
    tab.do("show_generation", value=abc.last_step - 1).do("play_generations").do("next_generation")
    assert not abc.playing
    assert "5 runs pooled" in tab.text("abc-status")


def test_the_snippet_and_the_csv_reproduce_the_table(tab, capsys):
    exec(tab.page.snippet(), {})
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    lines = [words for words in lines if words[0] in ("likelihood", "abc")]
    printed = {f"{method}-{name}": float(middle) for method, name, _, middle, _ in lines}
    saved = {cell: float(row["median"]) for cell, row in saved_rows(tab).items()}
    assert len(printed) == 2 * len(LABELS)
    for cell, value in printed.items():
        assert median(tab, cell) == pytest.approx(value, abs=0.005)
        assert saved[cell] == pytest.approx(value, rel=1e-6)


def test_a_run_streams_and_can_be_cancelled_while_another_waits_its_turn():
    first, second = fit_view("seed=11&abc=1"), fit_view("seed=12&abc=1")
    assert "Number 1 in the queue" in second.words
    queued = second.page.fitting.abc.ticket
    second.do("open", query="page=lab")
    assert queued.state is State.CANCELLED
    first.wait_for(lambda: first.page.fitting.abc.snapshots).do("cancel_abc")
    assert first.text("abc-status").startswith("Cancelled. Run ")
    assert first.text("abc-f0") == "not run"
    assert "abc=" not in first.link


def test_cancelling_a_second_run_keeps_the_first_result(tab):
    before, link = tab.text("abc-f0"), tab.link
    for seed in (21, 22):
        tab.set(seed=seed).do("run_abc")
        assert tab.page.fitting.abc.active
    tab.do("cancel_abc")
    assert tab.text("abc-f0") == before != "not run"
    assert "Cancelled. This is the earlier result. 5 runs pooled" in tab.text("abc-status")
    assert tab.set(seed=2).link == link


def test_a_run_for_earlier_settings_can_be_replaced_without_waiting_for_it():
    tab = Tab("page=kepler&view=fit&abc=1", site=Site(shipped_presets()))
    first = tab.page.fitting.abc.ticket
    assert 'id="run-abc"' not in tab.html
    assert 'id="run-abc"' in tab.set(period_min=80).html
    assert first.active
    assert 'id="run-abc"' not in tab.do("run_abc").html
    assert first.state is State.CANCELLED


def test_closing_the_tab_ends_its_run():
    tab = fit_view("seed=13&abc=1")
    tab.session.close()
    assert tab.page.fitting.abc.ticket.state is State.CANCELLED


def test_a_redraw_does_not_fit_again_when_classmates_have_filled_the_caches():
    tab = fit_view("seed=7")
    fit = tab.page.fitting.fit
    clear_caches()
    assert tab.do("refresh").page.fitting.fit is fit
