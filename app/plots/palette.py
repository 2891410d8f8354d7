"""Every colour of the app, in both themes. The hues follow Okabe and Ito's colour-blind set."""

from enum import Enum


class Colour(Enum):
    """A role's colour on a light and on a dark page. Styles know it as `var(--the-role)`."""

    PAGE = ("#f5f4f0", "#12161d")
    PAPER = ("#ffffff", "#1b212b")
    INK = ("#1c2430", "#e9edf3")
    MUTED = ("#566070", "#a7b1c0")
    BORDER = ("#d9d9d4", "#39424f")
    GRID = ("#eceef1", "#29313d")
    FAINT = ("#9aa5b4", "#6d7a8c")
    BLUE = ("#0b66a8", "#62b4f2")
    ORANGE = ("#dd8f00", "#f0b03c")
    GREEN = ("#00875f", "#35c79a")
    PINK = ("#b8518c", "#e590c0")
    RED = ("#b9420a", "#ff8f5c")
    # The two steps of a scale beyond orange, each further from the paper than the last.
    HOT = ("#b5560a", "#ffd98f")
    HOTTEST = ("#752404", "#fff8e6")

    @property
    def light(self) -> str:
        return self.value[0]

    @property
    def dark(self) -> str:
        return self.value[1]

    @property
    def variable(self) -> str:
        return f"--{self.name.lower()}"
