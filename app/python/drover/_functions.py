"""Makes a function from what a command declares of itself."""

import importlib.util
import inspect
import json
import os
import textwrap
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _core
from ._errors import ResultWarning, UsageError
from ._inputs import FILE_OF, Inputs, word_of, words_of
from ._progress import shown
from ._result import Result

REQUIRED = inspect.Parameter.empty
TYPES = {"DATA": "Data", "SCENARIO": "File", "SWEEP": "File", "FILE": "File", "": "bool", "TRIALS": "object"}


@dataclass(frozen=True)
class Argument:
    name: str
    type: str
    help: str
    default: Any = None
    by_name: bool = True
    kind: str = ""  # as the command's help calls its value
    flag: str = ""


def arguments_of(command: dict[str, Any]) -> list[Argument]:
    kind, text = command["argument"], command["help"]
    if kind == "DATA":
        text += " A DataFrame, a GeoDataFrame, an array, a Dataset of movement or a Result can stand for a file."
    if kind in ("SCENARIO", "SWEEP"):
        text += " A dict that is laid out like the file can stand for it."
    names = ["real", "simulated"] if command["most"] == 2 else [kind.lower()] if kind else []
    hint = "Source" if command["most"] == 2 else TYPES.get(kind, "Paths" if kind == "VIDEO" else "Path")
    default = REQUIRED if command["fewest"] else None
    found = [Argument(name, hint, "" if i else text, default, False, kind) for i, name in enumerate(names)]
    found.append(Argument("settings", "Settings", "Values by their keys, as in {'run.seed': 2}.", None, False))
    for option in command["options"]:
        flag, kind = option["flag"], option["value"]
        found.append(
            Argument(flag[2:].replace("-", "_"), TYPES.get(kind, "Path"), option["help"], None, True, kind, flag)
        )
    if command["writes"]:
        found.append(Argument("out", "Path", "Where to write the files. Without it, nothing resumes."))
    if command["draws"]:
        found.append(
            Argument("figures", "str", "The figures' formats in `out`: 'png' unless given, 'png,pdf,svg' or 'none'.")
        )
    return [
        *found,
        Argument("threads", "int", "The most threads to use. Results do not depend on it."),
        Argument("progress", "Progress", "True, False, or a function that is given the activity and its fraction."),
    ]


def _call(command: dict[str, Any], arguments: list[Argument], given: dict[str, Any]) -> Result:
    settings, out = words_of(given.get("settings")), os.fsencode(given.get("out") or "")
    inputs = Inputs(settings)
    words: list[bytes] = []
    options: dict[str, list[bytes]] = {}
    for argument in arguments:
        value = given.get(argument.name)
        if argument.default is not REQUIRED and (value is None or value is False):
            continue
        if argument.flag:
            options[argument.flag] = (
                inputs.paths_of(value, argument.kind) if argument.kind in FILE_OF else [word_of(value)]
            )
        elif argument.kind and command["most"] > 2:
            words += inputs.paths_of(value, argument.kind)
        elif argument.kind:
            words.append(inputs.path_of(value, argument.kind))
    threads = given.get("threads") or 0
    if threads not in range(4097):
        raise UsageError(f"threads is {threads}, but must be a whole number from 1 to 4096.")
    figures = word_of(given.get("figures") or "png").decode()
    undrawn = figures != "none" and importlib.util.find_spec("matplotlib") is None
    with shown(given.get("progress")) as show:
        answer = _core.run(
            command["name"], words, settings, options, out, "none" if undrawn else figures, int(threads), show
        )
    result = Result(command["name"], answer, inputs)
    if undrawn and out and result.figures:
        text = "The figures were not written, as Matplotlib is not installed."
        warnings.warn(ResultWarning(text, "no_matplotlib"), stacklevel=3)
    for summary in (result.summary, json.loads(answer["aside"])):
        for warning in summary.get("warning_details", []):
            warnings.warn(ResultWarning(warning["text"], warning["code"]), stacklevel=3)
    return result


def _docstring(command: dict[str, Any]) -> str:
    lines = [f"{argument.name}: {argument.help}" for argument in arguments_of(command) if argument.help]
    wrapped = "\n".join(textwrap.fill(line, 110, subsequent_indent="    ") for line in lines)
    return f"{command['summary']}\n\n{wrapped}\n\nIt returns a Result, with a summary, tables and figures."


def _function(command: dict[str, Any]) -> Callable[..., Result]:
    arguments = arguments_of(command)
    kinds = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
    signature = inspect.Signature([inspect.Parameter(a.name, kinds[a.by_name], default=a.default) for a in arguments])

    def function(*args: Any, **kwargs: Any) -> Result:
        if unknown := sorted(kwargs.keys() - signature.parameters.keys()):
            raise TypeError(
                f"{command['name']} has no {unknown[0]!r}. Give a setting in a dict, as {{'import.fps': 25}}."
            )
        return _call(command, arguments, signature.bind(*args, **kwargs).arguments)

    function.__name__ = function.__qualname__ = command["name"]
    function.__module__ = "drover"
    function.__doc__ = _docstring(command)
    function.__dict__["__signature__"] = signature
    return function


def functions() -> dict[str, Callable[..., Result]]:
    return {command["name"]: _function(command) for command in json.loads(_core.commands())}
