"""Herd models, strategies and measures of the user's own."""

import inspect
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, overload

from . import _core
from ._errors import Error, UsageError
from ._world import Frame, World, bytes_of, points_in

Rule = TypeVar("Rule", bound=Callable[..., Any])
Declared = tuple[str, float, float, float, str, str, bool]

# Tables and summaries have these beside the measures.
TAKEN = set(
    "trial clip frame t animals x y length_unit run replicate seed success steps time splits state_hash error arrived "
    "score herd failure law five_measure spread".split()
)

_functions: dict[tuple[str, str], Callable[..., Any]] = {}


class _Parameter:
    about: tuple[float, float, str, str, bool]


class _Real(float, _Parameter):
    pass


class _Whole(int, _Parameter):
    pass


def parameter(
    default: float, low: float, high: float, unit: str = "", help: str = "", *, fit: bool = True, whole: bool = False
) -> Any:
    """Declares an argument of a rule as a setting, when it is that argument's default value.

    `calibrate` and `optimise` search from `low` to `high`, unless `fit` is False. A `unit` such as "m", "s", "m/s" or
    "1/s" lets Drover stretch the value to the size and the pace of a recorded herd. A `whole` one is rounded to an int.
    """
    if not -math.inf < low < high < math.inf:
        raise UsageError(f"A parameter needs a low end below its high end, but has {low} and {high}.")
    value: _Real | _Whole = _Real(default)
    if whole:
        value = _Whole(default)
    value.about = (low, high, _spelled(unit), help, fit)
    return value


def _spelled(unit: str) -> str:
    return unit.replace("^2", "²").replace("deg", "°")


def _parameters_of(function: Callable[..., Any]) -> dict[str, _Real | _Whole]:
    arguments = inspect.signature(function).parameters.values()
    return {one.name: one.default for one in arguments if isinstance(one.default, _Real | _Whole)}


def _name_of(function: Callable[..., Any]) -> str:
    name: str = getattr(function, "__name__", "")
    if not re.fullmatch(r"[a-z_][a-z0-9_]*", name):
        raise UsageError(f"A rule is known by its function's name, which must be in small letters, but is {name!r}.")
    return name


def _described(function: Callable[..., Any]) -> tuple[str, str, list[Declared]]:
    declared = [(name, float(value), *value.about) for name, value in _parameters_of(function).items()]
    return _name_of(function), (inspect.getdoc(function) or "Written in Python.").splitlines()[0], [*declared]


@overload
def herd_model(function: Rule, /) -> Rule: ...
@overload
def herd_model(
    *, time_step: float = ..., spacing: float = ..., speed: float = ..., flight_distance: float = ...
) -> Callable[[Rule], Rule]: ...
def herd_model(
    function: Any = None,
    /,
    *,
    time_step: float = 0.1,
    spacing: float = 1.0,
    speed: float = 1.0,
    flight_distance: float = 10.0,
) -> Any:
    """A decorator that adds a function of a `World` as a `herd.model`. It returns each animal's velocity.

    The other arguments say, in metres and seconds, what is usual under the rule: the distance to the nearest
    neighbour, the speed, and how near a dog must be to matter. The scaling to a recording goes by them.
    """
    sizes = {"spacing": spacing, "speed": speed, "flight_distance": flight_distance}
    for name, size in sizes.items():
        if not 1e-4 <= size <= 1e4:
            raise UsageError(f"{name} is {size}, but must be from 0.0001 to 10,000.")

    def add(rule: Rule) -> Rule:
        _core.add_model(*_described(rule), time_step, sizes)
        _functions["herd model", rule.__name__] = rule
        return rule

    return add if function is None else add(function)


def strategy(function: Rule, /) -> Rule:
    """A decorator that adds a function of a `World` as a `dogs.strategy`. It returns each dog's velocity."""
    _core.add_strategy(*_described(function))
    _functions["strategy", function.__name__] = function
    return function


@overload
def measure(function: Rule, /) -> Rule: ...
@overload
def measure(*, unit: str = ...) -> Callable[[Rule], Rule]: ...
def measure(function: Any = None, /, *, unit: str = "") -> Any:
    """A decorator that adds a function of a `Frame` to the group measures. It returns one number, or NaN for none."""

    def add(rule: Rule) -> Rule:
        if _name_of(rule) in TAKEN:
            raise UsageError(f"Drover's tables already have {rule.__name__!r}. Give the function another name.")
        _core.add_measure(rule.__name__, _spelled(unit))
        _functions["measure", rule.__name__] = rule
        return rule

    return add if function is None else add(function)


def forget(name: str) -> None:
    """Takes out a herd model, a strategy or a measure of your own."""
    if not _core.forget(name):
        raise UsageError(f"You have added no rule named {name!r}.")


def _failure(who: str, error: Exception) -> Error:
    return Error(f"{who}: {error}" if isinstance(error, Error) else f"{who}: {type(error).__name__}: {error}")


class Run:
    """A herd model or a strategy within one simulation."""

    def __init__(self, kind: str, name: str, numbers: dict[str, float]) -> None:
        self._kind, self._name, self._function = kind, name, _functions[kind, name]
        declared = _parameters_of(self._function)
        self._numbers = {key: round(x) if isinstance(declared.get(key), int) else x for key, x in numbers.items()}
        self._memory: dict[str, Any] = {}

    def __call__(self, state: dict[str, Any]) -> bytes:
        world = World(state, self._memory, self._kind == "strategy")
        try:
            return bytes_of(self._function(world, **self._numbers), world._movers, "The velocities that it returns")
        except Exception as error:
            raise _failure(f"The {self._kind} {self._name} failed in step {state['step'] + 1}", error) from error


def measured(name: str, herd: bytearray, velocities: bytearray, dogs: bytearray, period: Sequence[float]) -> float:
    try:
        value = _functions["measure", name](Frame(points_in(herd), points_in(velocities), points_in(dogs), period))
        if getattr(value, "shape", ()) != () or not hasattr(value, "__float__"):
            raise UsageError(f"It must return one number, but returned {value!r:.60}.")
        return float(value)
    except Exception as error:
        raise _failure(f"The measure {name} failed (drover.forget({name!r}) takes it out)", error) from error
