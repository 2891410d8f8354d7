from support.tab import opened


def test_the_bars_that_are_asked_about_are_withheld():
    tab = opened(5, "how-many")
    assert list(tab.drawings["counts"].layers["bars"]["top"][1:3]) == [0, 0]
    assert "34.4" not in tab.words
    assert "0.032, 0.344, 0.516 and 0.108" in tab.do("skip").words


def test_the_three_candidates_appear_with_their_results_but_not_before_the_prediction():
    tab = opened(5, "fractional-count")
    assert set(tab.drawings["mixture"].layers) == {"ghost"}
    assert "0.60" not in tab.words
    words = tab.do("skip").words
    assert "Mixture 0.0126 0.1753 0.6000" in words
    assert "Shortcut 0.0293 0.1788 0.5633" in words


def test_sure_candidates_leave_no_question_about_the_spread():
    tab = opened(5, "fractional-count").set(chance_a=1, chance_b=1, chance_c=0)
    assert tab.page.part.card.exercise.pose(tab.page.part.result) is None


def test_the_side_on_which_a_cut_errs_follows_the_cut():
    tab = opened(5, "keep-the-best")
    assert tab.page.part.card.question.answer.correct == "above"
    assert tab.set(threshold=0.7).page.part.card.question.answer.correct == "below"


def test_the_control_sample_gives_the_known_rate():
    assert "0.51 (0.26–0.82)" in opened(5, "false-events").do("skip").text("readout")
