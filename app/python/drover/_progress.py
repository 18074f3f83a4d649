"""How far a long call has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Show = Callable[[str, float], object]
Progress = bool | Show | None


@contextmanager
def shown(progress: Progress) -> Iterator[Show]:
    """By default a bar appears in a terminal or a notebook, once a call has lasted a second."""
    if callable(progress):
        yield progress
        return
    wanted = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty()) if progress is None else progress
    start, line = time.monotonic(), ""

    def show(activity: str, fraction: float) -> None:
        nonlocal line
        now = f"[{'#' * int(20 * fraction):<20}] {activity:<50.50}"
        if wanted and now != line and time.monotonic() > start + 1:
            line = now
            print("\r" + line, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)
