"""Turns what a script gives into the words and the files that a command reads."""

import io
import itertools
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from . import _core
from ._errors import UsageError
from ._result import Result
from ._tables import is_of, table_of_movement, table_of_points

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Sequence[Path]
Source: TypeAlias = "Path | pd.DataFrame | np.ndarray[Any, Any] | Result"
Data: TypeAlias = "Source | Sequence[Source]"
File: TypeAlias = "Path | Result | Mapping[str, Any]"
Settings: TypeAlias = Mapping[str, Any] | None

# The file of a Result that stands for each kind of argument.
FILE_OF = {"DATA": "tracks.csv", "SCENARIO": "scenario.toml", "FILE": "law.toml", "SWEEP": "sweep.toml"}

_folders = itertools.count(1)


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if item is not None}
    if hasattr(value, "tolist"):
        return value.tolist()
    return [_plain(item) for item in value] if isinstance(value, Iterable) and not isinstance(value, str) else value


def word_of(value: Any) -> bytes:
    """As it would be typed after --set."""
    value = _plain(value)
    if isinstance(value, dict):
        value = [f"{key}={item}" for key, item in value.items()]
    if isinstance(value, list) and not any(isinstance(item, list) for item in value):
        return b",".join(map(word_of, value))
    return os.fsencode(str(value))


def words_of(settings: Settings) -> dict[str, bytes]:
    if not isinstance(settings, Mapping | None):
        raise TypeError(f"settings must be a dict such as {{'herd.count': 50}}, not a {type(settings).__name__}.")
    words = {}
    for key, value in _plain(settings or {}).items():
        is_section = isinstance(value, dict) and "." not in key
        for full_key, item in ({f"{key}.{k}": v for k, v in value.items()} if is_section else {key: value}).items():
            words[full_key] = word_of(item)
    return words


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def content_of(value: Any, kind: str) -> tuple[str, bytes]:
    """The name and the bytes of a file that holds the value."""
    if isinstance(value, Result) and kind in FILE_OF:
        return FILE_OF[kind], value.files[value._name_of(FILE_OF[kind])]
    if kind == "DATA" and isinstance(value, np.ndarray) and value.dtype.names is None:
        stream = io.BytesIO()
        if isinstance(value, np.ma.MaskedArray):
            value = np.where(value.mask, np.nan, value.data)
        np.save(stream, value, allow_pickle=False)
        return "array.npy", stream.getvalue()
    if kind == "DATA" and isinstance(value, pd.DataFrame | np.ndarray):
        table = pd.DataFrame(value)
        if isinstance(table.index, pd.DatetimeIndex | pd.TimedeltaIndex) and table.index.name is None:
            table = table.rename_axis("t")
        named = any(name is not None and name not in table.columns for name in table.index.names)
        return "table.csv", table.to_csv(index=named or table.columns.nlevels > 1).encode()
    if isinstance(value, Mapping) and FILE_OF.get(kind, "").endswith(".toml"):
        lines = (f"{_toml(key)} = {_toml(item)}\n" for key, item in _plain(value).items())
        return FILE_OF[kind], "".join(lines).encode()
    raise TypeError(f"Drover cannot take a {type(value).__name__} as its {kind.lower()}.")


def sources_in(value: Any, kind: str) -> list[Any]:
    """One source or several, as a list."""
    is_one = isinstance(value, str | Mapping | pd.DataFrame | np.ndarray) or is_of(value, "xarray")
    several = isinstance(value, Iterable) and not is_one
    values = list(value) if several else [value]
    if sum(isinstance(one, np.ndarray) and one.ndim == 2 for one in values) > 1:
        raise UsageError("These arrays could be frames or animals. Join them into one, with numpy.stack.")
    if not values:
        raise UsageError(f"The {kind.lower()} is an empty list.")
    return values


class Inputs:
    """Holds in memory the files of one call, for as long as it lives."""

    def __init__(self, keys: Iterable[str] = ()) -> None:
        self._has_threshold = "clean.min_confidence" in keys
        self._folder = f"/<memory {next(_folders)}>/"
        self._files: dict[str, _core.MemoryFile] = {}

    def path_of(self, value: Any, kind: str) -> bytes:
        if isinstance(value, str | os.PathLike):
            # A study that is saved later, from another working folder, must still find its data.
            return os.fsencode(os.path.abspath(value) if kind in ("DATA", "VIDEO") and os.path.exists(value) else value)
        if kind == "SWEEP" and isinstance(value, Mapping) and "scenario" in value:
            value = {**value, "scenario": self._scenario_of_sweep(value["scenario"])}
        if kind == "DATA" and is_of(value, "geopandas"):
            value = table_of_points(value)
        if kind == "DATA" and is_of(value, "xarray"):
            value = table_of_movement(value, self._has_threshold)
        name, content = content_of(value, kind)
        if name in self._files:
            name = name.replace(".", f" {len(self._files) + 1}.")
        self._files[name] = _core.MemoryFile(os.fsencode(self._folder + name), content)
        return os.fsencode(self._folder + name)

    def paths_of(self, value: Any, kind: str) -> list[bytes]:
        return [self.path_of(one, kind) for one in sources_in(value, kind)]

    def _scenario_of_sweep(self, scenario: Any) -> str:
        path = os.fsdecode(self.path_of(scenario, "SCENARIO"))
        return os.path.abspath(path) if os.path.splitext(path)[1] else path
