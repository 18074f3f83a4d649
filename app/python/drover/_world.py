"""What a rule of your own is given."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import UsageError

Floats = NDArray[np.float64]
LARGEST = 1e6  # the simulation's single precision still resolves a step here


def points_in(content: bytearray) -> Floats:
    return np.frombuffer(content).reshape(-1, 2)


def bytes_of(points: ArrayLike, count: int | None, what: str) -> bytes:
    """Checks that they are `count` pairs of sound numbers. `what` begins the message."""
    array = np.asarray(points)
    if array.dtype.kind not in "iuf":
        raise UsageError(f"{what} must be an array of real numbers, but got {points!r:.60}.")
    if array.shape in ((2,), (1, 2)) and count in (None, 1):
        array = array.reshape(1, 2)
    if array.ndim != 2 or array.shape != (len(array) if count is None else count, 2):
        raise UsageError(f"{what} must have the shape ({'n' if count is None else count}, 2), but got {array.shape}.")
    if not np.abs(array).max(initial=0) <= LARGEST:
        row = np.flatnonzero(~(np.abs(array) <= LARGEST).all(axis=1))[0]
        raise UsageError(f"{what} must be finite and within ±1,000,000, but row {row} is {array[row].tolist()}.")
    return array.astype(np.float64, copy=False).tobytes()


def _size(value: float, what: str) -> float:
    if not value >= 0:
        raise UsageError(f"{what} is {value}, but must be 0 or more.")
    return min(float(value), 1e9)


@dataclass(frozen=True)
class Neighbours:
    """Pairs of an animal and one of its neighbours, one pair a row."""

    animal: NDArray[np.int64]
    other: NDArray[np.int64]
    offset: Floats
    """From the animal to the other, the short way round a periodic field."""
    count: NDArray[np.int64]
    """How many neighbours each animal has."""

    @property
    def distance(self) -> Floats:
        return np.asarray(np.hypot(self.offset[:, 0], self.offset[:, 1]))

    def sum(self, values: ArrayLike) -> Floats:
        """Adds up, for each animal, a number or a vector that is given for each pair."""
        array = np.asarray(values, dtype=float)
        if array.ndim not in (1, 2) or len(array) != len(self.animal):
            raise UsageError(f"sum needs a row for each of the {len(self.animal)} pairs, but got {array.shape}.")
        sums = [np.bincount(self.animal, column, len(self.count)) for column in np.atleast_2d(array.T)]
        return np.asarray(sums[0] if array.ndim == 1 else np.column_stack(sums), dtype=float)


class Frame:
    """A herd at one moment. Each array has a row of x and y for each animal."""

    positions: Floats
    velocities: Floats
    """NaN where a recording does not tell."""
    dogs: Floats
    """Their positions."""

    def __init__(self, positions: Floats, velocities: Floats, dogs: Floats, period: Sequence[float]) -> None:
        self.positions, self.velocities, self.dogs = positions, velocities, dogs
        self._searched, self._period = positions.tobytes(), period

    def within(self, radius: float) -> Neighbours:
        """Every other animal that is nearer than `radius`."""
        return self._neighbours(_size(radius, "The radius"), 0)

    def nearest(self, count: int) -> Neighbours:
        """Each animal's nearest neighbours, the nearest first."""
        return self._neighbours(0, round(_size(count, "The number of neighbours")))

    def _neighbours(self, radius: float, count: int) -> Neighbours:
        animals, others, offsets = _core.pairs(self._searched, self._period, radius, count)
        animal, other = np.frombuffer(animals, np.int64), np.frombuffer(others, np.int64)
        return Neighbours(animal, other, points_in(offsets), np.bincount(animal, minlength=len(self.positions)))


class World(Frame):
    """A simulation at the start of a step. A strategy is given it as the dogs see it."""

    ids: NDArray[np.int64]
    """Which animal each row is. Unless dogs have a range of sight, every animal has a row, and keeps it."""
    headings: Floats
    """Unit vectors."""
    dog_velocities: Floats
    arrived: NDArray[np.bool_]
    """Which animals are in the pen, or over the line."""
    dt: float
    """How long the step lasts."""
    time: float
    memory: dict[str, Any]
    """Yours to fill. It is kept from step to step, and is empty at the start of each run."""

    def __init__(self, state: dict[str, Any], memory: dict[str, Any], of_dogs: bool) -> None:
        positions, velocities, self.headings = points_in(state["herd"]).reshape(3, -1, 2)
        dogs = points_in(state["dogs"])
        super().__init__(positions, velocities, dogs[::2], state["period"])
        self.ids = np.frombuffer(state["ids"], np.int64)
        self.dog_velocities = dogs[1::2]
        self.arrived = np.frombuffer(state["arrived"], np.bool_)
        self.dt, self.time, self.memory = state["dt"], state["step"] * state["dt"], memory
        self._ground: _core.Ground = state["ground"]
        self._dog_count = len(self.dogs)
        self._movers = self._dog_count if of_dogs else len(positions)
        self._key: tuple[int, int, int, bool] = (state["seed"], state["step"], self._movers, of_dogs)
        self._draws = 0

    def uniform(self, columns: int | None = None) -> Floats:
        """A new number between 0 and 1, or a row of them, for each animal; in a strategy, for each dog."""
        return np.column_stack([self._draw(False) for _ in range(columns)]) if columns else self._draw(False)

    def normal(self, columns: int | None = None) -> Floats:
        """The same, from the standard normal distribution."""
        return np.column_stack([self._draw(True) for _ in range(columns)]) if columns else self._draw(True)

    def push(self, points: ArrayLike, reach: float) -> Floats:
        """Away from the walls, fences and rocks near each point, growing from 0 at `reach` to 1 at contact."""
        return points_in(self._ground.push(bytes_of(points, None, "The points"), max(_size(reach, "The reach"), 1e-9)))

    def to_goal(self, points: ArrayLike) -> Floats:
        """The unit direction in which a herd at each point should set off, to get round fences to the goal."""
        return points_in(self._ground.to_goal(bytes_of(points, None, "The points")))

    def run_to(self, targets: ArrayLike, speed: float) -> Floats:
        """The velocities that take the dogs to a target each, or all to one, round fences and without overshooting."""
        if np.shape(targets) in ((2,), (1, 2)):
            targets = np.tile(targets, (self._dog_count, 1))
        targets = bytes_of(targets, self._dog_count, "The dogs' targets")
        return points_in(self._ground.run_to(targets, _size(speed, "The speed")))

    def _draw(self, normal: bool) -> Floats:
        self._draws += 1
        return np.frombuffer(_core.draws(*self._key, self._draws - 1, normal))
