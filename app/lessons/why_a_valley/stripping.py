"""A planet loses its atmosphere, and drops across the valley."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from occurrence.digits import format_number
from occurrence.lesson_models.evaporation import EvaporationSettings, Life, life_of

from ...exercises import Choices, Option, Question, exercise
from ...plots.animation import Animation
from ...session.actions import action
from ..lesson import Figure, OnPaper, Part
from .scene import LIFE, evaporation

_FARTHER, _PUFFY = 8, 2.0


@exercise("move-it-out", "The same planet, farther out")
def move_it_out(life: Life) -> Question | None:
    period = round(_FARTHER * life.settings.period, 6)
    if not life.stripped or period > EvaporationSettings.setting("period").bounds[1]:
        return None
    after = life_of(life.settings.but(period=period))
    if after.radius[-1] < 1.08 * _PUFFY:
        return None
    kept, size = after.gas[-1] / after.gas[0], format_number(after.radius[-1], 2)
    return Question(
        prompt=f"With a period of **{life.settings.period:g} days**, this planet ends as bare "
        f"rock. Its twin orbits in **{period:g} days**, and gets a sixteenth of the X-rays. What "
        "is the twin like after five billion years?",
        answer=Choices(
            [
                Option(
                    "bare",
                    "Bare rock too: it only takes longer",
                    "There is no more time to be had. The X-rays fade, and the twin outlasts them.",
                ),
                Option(
                    "thin",
                    f"It has some gas, but is under {_PUFFY:g} R⊕",
                    "Few planets end there. It takes very little gas to make a planet large.",
                ),
                Option("puffy", f"It has gas, and is over {_PUFFY:g} R⊕", ""),
            ],
            "puffy",
        ),
        hint="For how long is the star fierce? Compare that with the time that the stripping took.",
        solution="Nearly all the damage is done in the first few hundred million years. The twin "
        f"loses its gas far more slowly, so it still has {kept:.0%} of it when the star has "
        f"calmed down. It stays a sub-Neptune of {size} R⊕.",
        change={"period": period},
        outcome=lambda: f"The twin shrinks as it cools, but stays above the valley, at {size} R⊕.",
    )


class Stripping(Part[Life]):
    key, title = "stripping", "A planet loses its air"
    start = EvaporationSettings()
    control_keys = ("period", "core_mass")
    buttons: ClassVar[Mapping[str, str]] = {"play_again": "Play again", "pause": "Pause or resume"}
    extras = "lessons/parts/evaporation.html"
    exercise = move_it_out
    on_paper = OnPaper(
        "A star's X-rays boil gas off its planets. They are fierce for its first 100 million "
        "years, and then fade quickly.",
        figures=("life",),
    )
    _plays, _paused_on = 0, None

    def compute(self, settings: EvaporationSettings) -> Life:
        return life_of(settings)

    @property
    def animation(self) -> Animation:
        return evaporation(self.result, self._plays)

    @property
    def paused(self) -> bool:
        """A new planet always plays."""
        return bool(self._paused_on == self.controls.settings)

    @action
    def play_again(self) -> None:
        self._plays, self._paused_on = self._plays + 1, None

    @action
    def pause(self) -> None:
        self._paused_on = None if self.paused else self.controls.settings

    def figures(self) -> Sequence[Figure]:
        return [Figure("life", LIFE.update(self.result, self.before))]

    def readout(self) -> str:
        life = self.result
        start, end = (format_number(each, 2) for each in life.radius[[0, -1]])
        if life.stripped_at is None:
            fate = f"keeps **{life.gas[-1] / life.gas[0]:.0%}** of its gas"
        else:
            age = format_number(float(f"{life.stripped_at:.2g}"), 2)
            fate = f"has lost all its gas after **{age}** million years"
        return f"This planet is born at **{start} R⊕**. It {fate}, and ends at **{end} R⊕**."

    def snippet(self) -> str:
        return f"""\
from occurrence.lesson_models.evaporation import EvaporationSettings, life_of

life = life_of({self.controls.settings!r})
print("radius at birth and at the end", life.radius[0], life.radius[-1])
print("core radius", life.core_radius)
print("share of the gas that is kept", life.gas[-1] / life.gas[0])
print("stripped at [Myr]", life.stripped_at and float(f"{{life.stripped_at:.2g}}"))
"""
