"""One function for each command."""

from ._functions import functions as _functions

globals().update(_functions())
