"""Long work, done so that it never holds up anyone's sliders.

A job is a generator function at the top level of a module, with hashable and picklable arguments.
It should yield often: each yield reports progress, and is a point at which the job can be stopped
cleanly. A job that can be slow should estimate its running time with `@planned`.

The site decides how jobs run: `runner` gives them to other processes, and `stepper` takes them a
yield at a time.
"""

from .plan import planned
from .ticket import Jobs, State, Ticket

__all__ = ["Jobs", "State", "Ticket", "planned"]
