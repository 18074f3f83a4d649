"""A simulation that a script steps."""

from __future__ import annotations

from numpy.typing import ArrayLike

from . import _core
from ._inputs import File, Inputs, Settings, words_of
from ._progress import shown
from ._world import World, bytes_of


class Simulation:
    """Runs a scenario one step at a time. Left to its own strategy, it takes the same course as in `simulate`."""

    __module__ = "drover"

    world: World
    """The herd and the dogs as they are now."""

    def __init__(self, scenario: File, settings: Settings = None, *, law: File | None = None) -> None:
        inputs = Inputs()
        law_file = None if law is None else inputs.path_of(law, "FILE")
        with shown(None) as show:
            self._stepper = _core.Stepper(inputs.path_of(scenario, "SCENARIO"), words_of(settings), law_file, show)
        self.world = World(self._stepper.state(), {}, True)

    def step(self, dogs: ArrayLike | None = None) -> World:
        """Takes a step. `dogs` holds the velocity that is wanted of each dog; their limits and the fences still act."""
        self._stepper.step(b"" if dogs is None else bytes_of(dogs, self.world._dog_count, "The dogs' velocities"))
        self.world = World(self._stepper.state(), self.world.memory, True)
        return self.world

    @property
    def goal_reached(self) -> bool:
        return self._stepper.goal_reached()

    @property
    def finished(self) -> bool:
        """Whether the goal is reached or `run.steps` have been taken."""
        return self._stepper.finished()

    @property
    def state_hash(self) -> str:
        """Equal for two runs that are in the same state, bit for bit."""
        return self._stepper.state_hash()
