"""The one command that draws, and so runs in a process of its own."""

import os
import shutil
import subprocess
import tempfile
from typing import Any

from ._errors import Error, UsageError
from ._inputs import Data, Path, Settings, content_of, sources_in, words_of


def render(
    data: Data,
    settings: Settings = None,
    *,
    out: Path,
    beside: "Data | None" = None,
    over: Path | None = None,
    speed: float | None = None,
) -> None:
    """Write an .mp4 clip of a recording: alone, beside another, or over its footage.

    It needs the `drover` program on the PATH, as this package draws nothing itself.
    """
    program = shutil.which("drover")
    if program is None:
        raise Error("render needs the drover program, which is not on the PATH.")
    with tempfile.TemporaryDirectory() as scratch:

        def file_of(value: Any) -> str:
            if isinstance(value, str | os.PathLike):
                return os.path.abspath(value)
            name, content = content_of(value, "DATA")
            with open(os.path.join(scratch, f"{len(os.listdir(scratch)) + 1} {name}"), "wb") as file:
                file.write(content)
            return file.name

        def files_of(value: Any) -> list[str]:
            return [file_of(one) for one in sources_in(value, "DATA")]

        words = [program, "render", *files_of(data), f"--out={out}"]
        words += [f"--set={key}={os.fsdecode(value)}" for key, value in words_of(settings).items()]
        words += [f"--{flag}={value}" for flag, value in (("over", over), ("speed", speed)) if value is not None]
        words += [] if beside is None else ["--beside", *files_of(beside)]
        done = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode != 0:
        raise (UsageError if done.returncode == 2 else Error)(done.stderr.strip().removeprefix("drover: "))
