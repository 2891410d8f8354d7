"""The Panel layer: reactive state, widgets, and the components that show pages and plots."""

from .notebook import in_notebook, prepare_notebook
from .pages import App, Kepler, Lab, Lesson
from .plots import plot

__all__ = ["App", "Kepler", "Lab", "Lesson", "plot"]

if in_notebook():
    prepare_notebook()
