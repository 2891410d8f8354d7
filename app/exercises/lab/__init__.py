"""The Lab's questions, in the order in which they are offered.

A question that applies only to unusual settings is listed early. Otherwise the questions that
nearly always apply would be offered first, and a student would seldom reach it.
"""

from . import analyst, hidden_numbers, mission, telescope, universe, valley

LAB_EXERCISES = (
    mission.another_real_universe,
    telescope.close_the_gaps,
    valley.which_bank,
    analyst.assume_the_wrong_shape,
    valley.tilt_the_valley,
    hidden_numbers.upper_limit,
    telescope.halve_the_noise,
    telescope.double_the_season,
    hidden_numbers.place_the_median,
    telescope.more_stars,
    universe.double_the_rate,
    hidden_numbers.count_the_planets,
    telescope.open_gaps,
    universe.open_the_valley,
    hidden_numbers.share_that_transit,
    analyst.blur_the_radii,
    hidden_numbers.find_the_exposure,
    universe.another_universe,
    analyst.change_the_prior,
    mission.one_more_transit,
    mission.smaller_stars,
    mission.raise_the_threshold,
    mission.spread_the_noise,
)

STATING_THE_TRUTH = (hidden_numbers.find_the_exposure, universe.another_universe)
"""Their prompts give the true rate, or the mean count from which it follows."""

REVEALING_THE_TRUTH = (
    hidden_numbers.count_the_planets,
    hidden_numbers.share_that_transit,
    universe.double_the_rate,
    mission.another_real_universe,
)
"""Their outcomes or solutions give the number of planets, or the mean count."""
