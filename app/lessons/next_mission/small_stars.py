"""Small stars: deeper transits, and fewer of them."""

from occurrence.presets import load_preset

from ...exercises.lab.mission import smaller_stars
from .flight import Flight


class SmallStars(Flight):
    key, title = "small-stars", "Why small stars are easy"
    start = load_preset("tess").settings.but(stars=50_000)
    control_keys = ("star_radius",)
    exercise = smaller_stars
    on_paper = None  # the worksheet's calculation asks this with numbers that vary more
