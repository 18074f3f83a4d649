"""Drover compares real and simulated herds.

Each command of the `drover` program is a function here. It takes paths, pandas DataFrames or NumPy arrays, and settings
by their usual keys, and it writes nothing unless `out` is given.

    real = drover.analyze("drives.csv")
    real.summary["law"]["slope"], real.tables["bins"]
    drover.simulate("vicsek", {"herd.count": 50}).tracks

`herd_model`, `strategy` and `measure` add rules of your own, and `Simulation` runs one step at a time.
"""

# In a conda Python, pandas and pyarrow need newer libraries than the system's, and the first that is loaded stays.
import pandas as _pandas  # noqa: F401  # isort: skip

from . import _core
from ._commands import *  # noqa: F403
from ._errors import Error as Error
from ._errors import ResultWarning as ResultWarning
from ._errors import UsageError as UsageError
from ._render import render as render
from ._result import Result as Result
from ._rules import forget as forget
from ._rules import herd_model as herd_model
from ._rules import measure as measure
from ._rules import parameter as parameter
from ._rules import strategy as strategy
from ._simulation import Simulation as Simulation
from ._world import Frame as Frame
from ._world import Neighbours as Neighbours
from ._world import World as World

__version__ = _core.version

# `from drover import *` must not hide Python's own list.
__all__ = [name for name in dir() if not name.startswith("_") and name != "list"]
