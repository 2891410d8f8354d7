"""What the tour's scenes share: a few steps, taken with the controls or with a clicker."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from occurrence.settings import Quantity, Settings, read_number

from ...plots.animation import Animation
from ...session.actions import action
from ...session.controls import Controls

Result = TypeVar("Result")


@dataclass(frozen=True)
class Step:
    """One step of a scene. Pressing its `button` makes the `change`.

    The student may instead move the settings in `controls`, and the step ends once `done` is true.
    """

    button: str
    change: Mapping[str, float] = field(default_factory=dict)
    controls: tuple[str, ...] = ()
    done: Callable[[Any], bool] = lambda scene: False


class Scene(Generic[Result]):
    """`step` counts the steps taken. Its words are in the template `tour/KEY.html`."""

    key: ClassVar[str]
    title: ClassVar[str]
    steps: ClassVar[tuple[Step, ...]]
    start: ClassVar[Settings] = Settings()
    last_controls: ClassVar[tuple[str, ...]] = ()
    """The settings to play with once every step is taken."""
    loops: ClassVar[bool] = False
    """Whether the picture keeps moving, and so needs a way to pause it."""

    def __init__(self, step: int = 0) -> None:
        self.step = step
        self.controls: Controls[Any, Result] = Controls(self.staged, self.compute)
        self.controls.watchers.append(self._move_on_if_done)

    def compute(self, settings: Any) -> Result:
        raise NotImplementedError

    def animation(self) -> Animation:
        raise NotImplementedError

    @property
    def result(self) -> Result:
        return self.controls.result

    @property
    def settings(self) -> Any:
        return self.controls.settings

    @property
    def finished(self) -> bool:
        return self.step == len(self.steps)

    @property
    def control_keys(self) -> tuple[str, ...]:
        return self.last_controls if self.finished else self.steps[self.step].controls

    @property
    def staged(self) -> Settings:
        """The settings that the buttons alone would have led to."""
        taken = self.steps[: self.step]
        return self.start.but(**{key: to for step in taken for key, to in step.change.items()})

    def take_step(self) -> None:
        self.controls.show(self.settings.but(**self.steps[self.step].change))
        self.step += 1

    def undo_step(self) -> None:
        self.step -= 1
        self.controls.show(self.staged)

    @action
    def drag_scene(self, key: str, value: str) -> None:
        """A drag on the picture moves a control, to the nearest value that its slider has."""
        if key in self.control_keys:
            setting = self.settings.setting(key)
            assert isinstance(setting, Quantity)
            low, high = setting.bounds
            step = setting.step or 0.01
            within = min(max(read_number(value), low), high)
            self.controls.change({key: round(round(within / step) * step, 6)})

    def _move_on_if_done(self, _: Result) -> None:
        if not self.finished and self.steps[self.step].done(self):
            self.step += 1
