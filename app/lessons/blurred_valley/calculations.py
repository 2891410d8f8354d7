"""Calculations for the worksheet: where a planet's radius comes from."""

from occurrence.digits import format_number, format_percent
from occurrence.lesson_models.by_hand import planet_radius, radius_error

from ...exercises import Number
from ..dice import Dice
from ..lesson import Calculation


def radius_from_depth(dice: Dice) -> Calculation:
    depth, star = dice.between(120, 950), dice.between(0.6, 1.3)
    radius = planet_radius(depth, star)
    return Calculation(
        "From a depth to a radius",
        "A planet's radius is its star's, times the square root of the transit's depth. The Sun's "
        f"radius is 109 R⊕. A transit is **{depth:g} ppm** deep, and the star has **{star:g}** "
        "times the Sun's radius. How large is the planet?",
        Number(radius, "R⊕", tolerance=0.03),
        f"109 × {star:g} × √{depth / 1e6:.5f} = {format_number(radius)} R⊕.",
    )


def error_of_a_radius(dice: Dice) -> Calculation:
    star, depth = round(dice.spread(3, 30)), dice.whole(4, 24)
    error = radius_error(star / 100, depth / 100)
    return Calculation(
        "The error of a radius",
        f"Another star's radius is known to **{star}%**, and its transit's depth to **{depth}%**. "
        "The two errors are independent. What is the relative error of the planet's radius?",
        Number(error, share=True, tolerance=0.04),
        "The square root halves the depth's error, and independent errors add in quadrature: "
        f"√({star}² + {depth / 2:g}²)% = {format_percent(error, 3)}.",
    )


CALCULATIONS = (radius_from_depth, error_of_a_radius)
